import builtins
import re
import symtable
import tomllib

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from examples import TAUGHT
from handling import HARD_TO_READ, STICKING_OUT, answer_every_way, drag, move_every_slider
from rocviz.exercises.banks import bank
from tools.site.decks.derived import deck_of
from tools.site.decks.losses import is_too_long
from tools.site.decks.plans import SHIPPED, classes_from
from tools.site.lessons import prose
from tools.site.lessons.calls import calls_in, tags_of

pytestmark = pytest.mark.usefixtures("browser")

TERMS = "positive|flag|(?<!_)score|threshold|precision|recall|prevalence|majority baseline|ROC curve|AUC|specificity"
WRITTEN = ("class-one", "class-first", "class-second")
DEFINITIONS = {"0", "0.5", "1", "2", "95"}  # as in Gini's formula, or a 95% range
CUSTOMARY_NAMES = "rv np pd model X y X_train y_train X_test y_test y_true y_pred"
OVERFLOWING = """(slide) => {
  const title = slide.querySelector("h1, h2").getBoundingClientRect();
  const parts = ".body > *, .body :is(.stage, .slot, .footer, li, table, pre, img, math)";
  return [...slide.querySelectorAll(parts)].filter((part) => {
    const box = part.getBoundingClientRect();
    const isOnTitle = box.top < title.bottom - 1 && box.left < title.right;
    const outside = isOnTitle || box.bottom > 716 || box.left < 0 || box.right > 1280;
    return box.width && (outside || (part.clientWidth && part.scrollWidth > part.clientWidth + 9));
  }).map((part) => part.outerHTML.slice(0, 80));
}"""


@pytest.fixture(scope="module")
def decks(executed_lessons):
    return {lesson.name: deck_of(lesson) for lesson in executed_lessons[1:]}


@pytest.fixture(scope="module")
def classes(decks):
    return classes_from(decks, None)


def open_deck(open_page, place, name, **options):
    page = open_page(f"{place}/slides/{name}.html", **options)
    page.wait_for_function("Reveal.isReady()")
    return page


def go_to(page, selector, which=0):
    number = page.evaluate(
        "(part) => Reveal.getSlides().flatMap((one, n) => (one.querySelector(part) ? [n] : []))", selector
    )
    page.evaluate(f"Reveal.slide({number[which]})")
    return number[which]


def is_at(page, number):
    page.wait_for_function(f"window.Reveal?.isReady() && Reveal.getIndices().h === {number}")


def open_speaker(projector, number):
    with projector.expect_popup() as opened:
        projector.keyboard.press("s")
    is_at(opened.value, number)
    return opened.value


@pytest.mark.parametrize("name", [*TAUGHT, *WRITTEN])
def test_every_slide_fits_is_legible_and_is_live(site, decks, classes, open_page, name):
    slides = (decks | {f"class-{one.name}": one for one in classes})[name].slides
    assert not any(map(is_too_long, slides))
    page = open_deck(open_page, site.as_uri(), name)
    slide = page.locator("section.present")
    for number, written in enumerate(slides):
        page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")

        def stays_and_fits(number=number):
            assert page.evaluate("Reveal.getIndices().h") == number
            assert slide.evaluate(OVERFLOWING) == slide.locator(".body").evaluate(STICKING_OUT) == [], number + 1
            assert not slide.locator(".slide-content").get_attribute("style"), f"slide {number + 1} is drawn smaller"

        stays_and_fits()
        assert slide.locator(".body").evaluate(HARD_TO_READ, 22) == [], f"slide {number + 1}"
        if use := {"explorer": move_every_slider, "quiz": answer_every_way}.get(written.kind):
            use(slide.locator(".rocviz"), stays_and_fits)
        page.keyboard.press("PageDown")


def test_all_the_prose_is_on_a_slide_or_in_the_notes(site, executed_lessons):
    for lesson in executed_lessons[1:]:
        deck = BeautifulSoup((site / "slides" / f"{lesson.name}.html").read_bytes(), "html.parser").get_text()
        cells = (
            cell for cell in lesson.notebook.cells if cell.cell_type == "markdown" and "lab-only" not in tags_of(cell)
        )
        for block in (block for cell in cells for block in prose.blocks(cell.source) if not block.startswith("#")):
            assert BeautifulSoup(prose.to_html(block), "html.parser").get_text().strip() in deck


def test_each_question_has_its_slide_and_the_notes_have_its_answer(decks, executed_lessons):
    for lesson in executed_lessons[1:]:
        for call in (call for cell in lesson.notebook.cells for call in calls_in(cell) if call.kind != "check"):
            slide = [slide for slide in decks[lesson.name].slides if slide.key == call.key][-1]
            notes = BeautifulSoup(prose.to_html("\n\n".join(slide.answers)), "html.parser").get_text()
            entry = lesson.entry(call)
            assert all(one["says"].replace("`", "") in notes for one in entry.get("options") or entry.values())


def test_code_on_a_slide_uses_only_names_that_were_shown(executed_lessons):
    for lesson in executed_lessons:
        known = {*dir(builtins), *CUSTOMARY_NAMES.split()}
        for cell in (cell for cell in lesson.notebook.cells if "slide" in tags_of(cell)):
            names = symtable.symtable(cell.source, lesson.name, "exec").get_symbols()
            known |= {name.get_name() for name in names if name.is_assigned() or name.is_imported()}
            assert {name.get_name() for name in names} <= known


def test_a_class_fills_its_minutes_and_its_table_describes_its_deck(site, classes):
    guide = BeautifulSoup((site / "teaching.html").read_bytes(), "html.parser")
    assert [sum(part.minutes for part in one.parts) for one in classes] == [50] + [75] * 8
    for one in classes:
        deck = BeautifulSoup((site / "slides" / f"class-{one.name}.html").read_bytes(), "html.parser").select("section")
        links = guide.select(f"td a[href^='slides/class-{one.name}.html#']")
        assert len(deck) == len(one.slides) == int(links[-1].text.split("–")[-1])
        for part, link in zip(one.parts, links, strict=True):
            least = 0.5 if part.topic == "Summary" else 0.75 * part.minutes  # one slide, with a whole minute
            assert least <= part.minutes_of_slides <= part.minutes, (one.name, part.topic)
            assert deck[int(link["href"].split("#/")[1]) - 1].select_one("h1, h2").text == part.slides[0].title


def test_a_plan_defines_each_term_on_a_slide_before_it_leans_on_it(classes):
    """An opening slide may name what is to come, and a figure may be met just before its words."""
    for plan in {one.plan for one in classes}:
        slides = [slide for one in classes if one.plan == plan for slide in one.slides]
        ahead = 1 if plan in (classes[0].plan, classes[1].plan) else 3  # a written deck has no such excuse
        bold = [" ".join(re.findall("<strong>(.+?)</strong>", slide.body)).lower() for slide in slides]
        for number, slide in enumerate(slides):
            for term in re.findall(TERMS, slide.words) if slide.kind != "opening" else []:
                assert term.lower() in " ".join(bold[: number + ahead]), (plan, number, term)


def test_a_vote_comes_before_its_answer(decks, classes):
    votes = {
        "03-do-nothing": r"99",
        "08-test": r"0\.083|\b8%",
        "07-luck": r"one year in twenty|0\.56",
        "04-lower": r"TP 5, FN 0",
    }
    for one in [*decks.values(), *classes]:
        for number, slide in enumerate(one.slides):
            if slide.key in votes and slide.key in bank("quiz"):
                earlier = [f"{other.title} {other.words}" for other in one.slides[max(number - 4, 0) : number]]
                assert not re.search(votes[slide.key], " ".join(earlier)), (one.title, slide.key)
    assert {slide.key for slide in classes[0].slides} >= {"03-do-nothing", "04-lower"}


def test_a_written_deck_goes_from_a_question_to_a_summary_with_notes_on_every_slide(classes):
    for one in classes[:3]:
        assert one.slides[0].kind == "opening" and one.slides[0].title.endswith("?")
        assert one.slides[-1].title == f"Summary: {one.slides[0].title[0].lower()}{one.slides[0].title[1:]}"
        assert all(slide.notes or slide.answers or slide.kind == "activity" for slide in one.slides)
        assert all(slide.text for slide in one.slides if slide.kind != "quiz"), "a figure needs its introduction"


def test_a_written_deck_leaves_its_results_to_the_figures():
    for written in (one for file in SHIPPED for one in tomllib.loads(file.read_text("utf-8"))["class"].values()):
        for slide in (slide for part in written["parts"] for slide in part.get("slides", [])):
            assert set(re.findall(r"\b\d[\d.]*\d|\b\d", slide.get("text", ""))) <= DEFINITIONS, slide["title"]


def test_the_shortest_class_shows_a_curve_with_axes_and_spells_out_its_terms(site, open_page):
    page = open_deck(open_page, site.as_uri(), "class-one")
    shown = " ".join(page.locator(".slide-content").all_text_contents())
    for words in ("receiver operating characteristic", "area under the curve", "random positive scores higher"):
        assert words in shown
    curves = page.locator("section", has_text="How to read a ROC curve")
    for axis in ("False positive rate", "True positive rate"):
        expect(curves.locator("svg text", has_text=axis)).to_have_count(1)


def test_no_slide_or_note_speaks_of_what_the_class_cannot_see(decks, classes):
    for one in [*decks.values(), *classes]:
        for slide in one.slides:
            if slide.kind in ("opening", "words") and "<pre" not in slide.text:
                assert not re.search(r"<strong>(Drag|Move|Press)", slide.text), slide.words
            assert not re.search(r"\btasks?\b", slide.words if slide.kind != "explorer" else slide.text), slide.words
            assert slide.kind == "code" or "`" not in "".join(slide.notes), (one.title, slide.title)


@pytest.mark.parametrize("place", ["disk", "server"])
def test_the_two_windows_share_everything_both_ways(site, served, open_page, serious_faults, place):
    address = site.as_uri() if place == "disk" else served
    projector = open_deck(open_page, address, "04-thresholds")
    number = go_to(projector, ".explorer")
    drag(projector.locator(".present .draggable"), 0.9, 0.3)
    speaker = open_speaker(projector, number)
    expect(speaker.locator(".present .says")).to_contain_text("5 rightly, and 2 wrongly")
    for one, other, key, option in ((speaker, projector, "Home", 0), (projector, speaker, "End", 2)):
        is_at(other, go_to(one, ".explorer"))
        one.locator(".present input").press(key)
        expect(other.locator(".present .says")).to_have_text(one.locator(".present .says").inner_text())
        is_at(other, go_to(one, ".grip"))
        one.locator(".present .grip").first.press(key)
        expect(other.locator(".present .grip").first).to_have_attribute("aria-valuenow", str(int(key == "End")))
        is_at(other, go_to(one, ".quiz"))
        one.locator(".present .options button").nth(option).click()
        expect(other.locator(".present .options button").nth(option)).to_have_attribute("aria-pressed", "true")
    expect(speaker.locator(".presenter-notes")).to_contain_text("Answer: C. None does")
    assert "Answer:" not in projector.locator("body").inner_text()
    assert serious_faults(projector) == serious_faults(speaker) == []
    speaker.keyboard.press("b")
    projector.wait_for_function("Reveal.isPaused()")
    projector.goto(f"{address}/slides/class-one.html#/4")
    expect(speaker).to_have_title(projector.title())
    is_at(speaker, 3)
    speaker.keyboard.press("ArrowRight")
    is_at(projector, 4)


def test_keys_do_what_the_guide_says_whatever_was_touched_last(site, open_page):
    page = open_deck(open_page, site.as_uri(), "04-thresholds")
    number, press = go_to(page, ".explorer"), page.keyboard.press
    drag(page.locator(".present .draggable"), 0.9, 0.3)
    expect(page.locator(".present input")).to_be_focused()
    before = page.locator(".present input").input_value()
    press("ArrowRight")
    assert page.locator(".present input").input_value() != before
    for key, state in (("b", "Reveal.isPaused()"), ("o", "Reveal.isOverview()"), ("f", "!!document.fullscreenElement")):
        for wanted in ("", "!"):
            page.locator(".present input").evaluate("(slider) => slider.focus()")
            press(key)
            page.wait_for_function(wanted + state)
    for keys, moved in ((["Escape", "ArrowRight"], 1), (["PageDown", "ArrowRight"], 2), (["PageUp"], -1)):
        go_to(page, ".explorer")
        page.locator(".present input").click()
        for key in keys:
            press(key)
        is_at(page, number + moved)
    number = go_to(page, ".quiz")
    page.locator(".present .options button").first.click()
    press("Space")
    is_at(page, number + 1)


def test_a_finger_on_a_slider_does_not_swipe_the_slide(site, open_page):
    page = open_deck(open_page, site.as_uri(), "04-thresholds", has_touch=True)
    number, touch = go_to(page, ".explorer"), page.context.new_cdp_session(page)
    for part in ("input", ".draggable"):
        box, said = (page.locator(f".present {part}").bounding_box(), page.locator(".present .says").inner_text())
        for kind, at in (("touchStart", 0.89), ("touchMove", 0.5), ("touchMove", 0.3 if part == "input" else 0.1)):
            point = {"x": box["x"] + at * box["width"], "y": box["y"] + box["height"] / 2}
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        expect(page.locator(".present .says")).not_to_have_text(said)
        assert page.evaluate("Reveal.getIndices().h") == number


def test_the_arrows_stay_with_the_knob_the_player_and_the_notes(site, open_page):
    page = open_deck(open_page, site.as_uri(), "class-one")
    for part, touch in (
        (".knob", lambda knob: drag(knob, 0.5, 1.5)),
        (".player :text('Step')", lambda one: one.click()),
    ):
        number = go_to(page, part.split()[0])
        touch(page.locator(f".present {part}"))
        before = page.locator(".present input").input_value()
        page.keyboard.press("ArrowLeft")
        assert page.locator(".present input").input_value() != before
        assert page.evaluate("Reveal.getIndices().h") == number
    speaker = open_speaker(page, go_to(page, ".quiz"))
    speaker.set_viewport_size({"width": 700, "height": 300})
    speaker.locator(".presenter-notes p").first.click()
    speaker.keyboard.press("ArrowDown")
    speaker.wait_for_function("document.querySelector('.presenter-notes').scrollTop > 0")
    expect(page.locator(".present .quiz")).to_be_visible()


def test_either_window_pauses_a_player_and_clears_a_vote(site, open_page):
    projector = open_deck(open_page, site.as_uri(), "class-one")
    speaker = open_speaker(projector, go_to(projector, ".player"))
    for one, other in ((projector, speaker), (speaker, projector)):
        one.get_by_role("button", name="Play").click()
        other.get_by_role("button", name="Pause").click()
        expect(one.get_by_role("button", name="Play")).to_be_visible()
        said = one.locator(".present .says").inner_text()
        one.wait_for_timeout(1200)
        assert one.locator(".present .says").inner_text() == other.locator(".present .says").inner_text() == said
    is_at(speaker, go_to(projector, ".quiz"))
    for clear in (projector.get_by_role("button", name="Clear").click, lambda: speaker.keyboard.press("c")):
        speaker.locator(".present .options button").first.click()
        expect(projector.locator(".present .feedback")).to_contain_text("Not quite")
        clear()
        for window in (projector, speaker):
            expect(window.locator(".present .feedback")).to_be_empty()
            expect(window.locator(".present :is([aria-pressed=true], .vote-again:visible)")).to_have_count(0)


def test_the_room_sees_only_the_slide_that_is_chosen_in_the_overview(site, open_page):
    projector = open_deck(open_page, site.as_uri(), "class-one")
    speaker = open_speaker(projector, go_to(projector, "table"))
    projector.evaluate("window.seen = []; Reveal.on('slidechanged', ({ indexh }) => seen.push(indexh))")
    for key in ("o", "ArrowRight", "ArrowRight", "Escape"):
        speaker.keyboard.press(key)
    is_at(speaker, 2)
    for key in ("o", "ArrowRight", "ArrowRight", "ArrowRight", "Enter", "o"):
        speaker.keyboard.press(key)
    is_at(projector, 5)
    speaker.locator("section").nth(6).click()
    is_at(projector, 6)
    assert projector.evaluate("seen") == [5, 6] and not speaker.evaluate("Reveal.isOverview()")
    expect(projector.locator(".present .feedback")).to_be_empty()
