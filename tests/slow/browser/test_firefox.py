"""The site's main checks, in a second browser."""

import pytest
from selenium.webdriver import ActionChains, Keys

from awkward import AWKWARD
from driving import (
    find,
    require_a_report_with_the_commands_figures,
    require_that_a_cell_is_edited_run_and_remembered,
    require_that_code_is_judged_and_remembered,
    require_that_two_tabs_and_going_back_lose_nothing,
    running_firefox,
    wait_for,
    wait_until,
)
from examples import LESSONS, PROJECT, TAUGHT
from hand_in import progress, zipped
from handling import HARD_TO_READ, STICKING_OUT
from rocviz.web.embedding import assets, figure
from test_remembering import VERSION_1
from test_site import calls


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def firefox(downloads):
    with running_firefox(downloads) as browser:
        yield browser


def open_at_width(firefox, write, page, width):
    """Firefox's window cannot be as narrow as a phone, but a frame can."""
    frame = f'<iframe src="{page.as_uri()}" style="width: {width}px; height: 720px; border: 0"></iframe>'
    firefox.get(write(frame, "frame.html").as_uri())
    firefox.switch_to.frame(0)
    wait_for(firefox, ".rocviz")


def faults_of(firefox, drawn):
    return firefox.execute_script(f"return [{STICKING_OUT}, {HARD_TO_READ}].flatMap((f) => f(arguments[0]))", drawn)


@pytest.mark.parametrize("width", [390, 1400])
@pytest.mark.parametrize("name", [*LESSONS, "index", "glossary", "picture-sheet"])
def test_a_page_is_legible_and_live(firefox, site, write, name, width):
    open_at_width(firefox, write, site / f"{name}.html", width)
    firefox.execute_script(
        "for (const button of document.querySelectorAll('.prediction-prompt button')) button.click()"
    )
    figures = find(firefox, ":is(.rocviz.still, .rocviz.explorer):not(.cover *)")
    assert (figures or name == PROJECT) and not find(firefox, "[data-state]")
    for drawn in figures:
        assert faults_of(firefox, drawn) == []
    assert firefox.execute_script("return document.documentElement.scrollWidth <= innerWidth")
    for explorer in find(firefox, ".explorer"):
        [caption] = find(explorer, ".says")
        for slider in find(explorer, "input[type=range]"):
            slider.send_keys(Keys.HOME)
            said = caption.text
            slider.send_keys(Keys.END)
            assert caption.text != said
    quizzes = find(firefox, ".quiz")
    assert len(quizzes) == (calls(name, "rv.quiz(") if name in LESSONS else 0)
    for quiz in quizzes:
        find(quiz, "button")[0].send_keys(Keys.SPACE)
        assert find(quiz, ".feedback")[0].text[0] in "✓✗"


def test_long_names_and_large_counts_stay_legible(firefox, write):
    shown = (make() for make in AWKWARD.values())
    body = "".join(one.html("") if hasattr(one, "html") else figure(one) for one in shown)
    open_at_width(firefox, write, write(f'<!doctype html><meta charset="utf-8">{body}{assets()}', "all.html"), 390)
    for name, drawn in zip(AWKWARD, find(firefox, ".rocviz"), strict=True):
        assert faults_of(firefox, drawn) == [], name


def test_the_threshold_line_can_be_dragged(firefox, site):
    firefox.get((site / "index.html").as_uri())
    cases = wait_for(firefox, ".draggable")
    ActionChains(firefox).drag_and_drop_by_offset(cases, -0.2 * cases.size["width"], 0).perform()
    assert "5 rightly, and 2 wrongly" in find(firefox, ".says")[0].text


def test_the_two_windows_share_a_slider_a_player_and_a_vote(firefox, site):
    def go_to(part):
        firefox.execute_script(f"Reveal.slide(Reveal.getSlides().findIndex((one) => one.querySelector('{part}')))")

    def shown(window, part):
        firefox.switch_to.window(window)
        return wait_for(firefox, f".ready .present {part}")

    firefox.get((site / "slides" / "class-one.html").as_uri())
    projector = firefox.current_window_handle
    wait_for(firefox, ".ready")
    go_to(".draggable")
    shown(projector, "input").send_keys("s")
    wait_until(firefox, lambda: len(firefox.window_handles) == 2)
    speaker = next(handle for handle in firefox.window_handles if handle != projector)
    shown(speaker, ".over-plot input").send_keys(Keys.HOME)
    wait_until(firefox, lambda: "FP 5" in shown(projector, ".says").get_attribute("textContent"))
    go_to(".player")
    shown(projector, ".player button").click()
    wait_until(firefox, lambda: shown(speaker, ".player button").text == "Pause")
    shown(speaker, ".player button").click()
    wait_until(firefox, lambda: shown(projector, ".player button").text == "Play")
    go_to(".quiz")
    shown(speaker, ".options button").click()
    wait_until(firefox, lambda: shown(projector, ".feedback").text)
    shown(speaker, ".vote-again").click()
    firefox.close()
    wait_until(firefox, lambda: not shown(projector, ".feedback").text)


def test_work_is_saved_merged_and_read_by_the_teacher_on_disk(firefox, site, downloads, write):
    def saved(button, name):
        wait_for(firefox, button).click()
        wait_until(firefox, lambda: (downloads / name).exists() and (downloads / name).stat().st_size)
        return (downloads / name).read_bytes()

    def give(content, name, says):
        (file := write("", name)).write_bytes(content)
        wait_for(firefox, "input[type=file]").send_keys(str(file))
        wait_until(firefox, lambda: says in find(firefox, ".hand-in [role=status]")[0].text)

    firefox.get((site / "_static" / "storage.html").as_uri())
    firefox.execute_script("localStorage.clear()")
    firefox.get((site / "02-metrics-as-pictures.html").as_uri())
    wait_for(firefox, ".quiz")
    firefox.find_element("xpath", "//button[contains(., 'who get flagged are healthy')]").click()
    firefox.get((site / "progress.html").as_uri())
    wait_for(firefox, "form:not([hidden])")
    give(progress("Zoë", {"quiz/01-blocked": {"solved": True}}), "phone.json", "You had 0 done, and now have 1.")
    files = {"Zoë_1_assignsubmission_file_/a.json": saved("form .main", "progress-Zoë.json"), "b.json": b"{"}
    firefox.get((site / "class.html").as_uri())
    give(zipped(files), "moodle.zip", "1 student. 1 file set aside.")
    assert [one.text for one in find(firefox, ".beliefs b")] == ["“FPR is 1 − precision.”"]
    assert saved(".results .main", "class.csv").decode("utf-8-sig").splitlines()[1].startswith('"Zoë","3","1",')


@pytest.mark.parametrize("name", TAUGHT[3:6])
def test_a_deck_turns_and_draws(firefox, site, name):
    firefox.get((site / "slides" / f"{name}.html").as_uri())
    wait_until(firefox, lambda: firefox.execute_script("return Reveal.isReady()"))
    drawn = 0
    while not firefox.execute_script("return Reveal.isLastSlide()"):
        ActionChains(firefox, duration=0).send_keys(Keys.PAGE_DOWN).perform()
        widths = "return [...document.querySelectorAll('.present .plot')].map((one) => one.clientWidth)"
        drawn += any(width > 300 for width in firefox.execute_script(widths))
    assert drawn >= 3


def test_a_cell_is_edited_run_and_remembered_on_disk(firefox, site, with_python):
    require_that_a_cell_is_edited_run_and_remembered(firefox, site.as_uri())


def test_code_is_judged_and_remembered_across_pages_on_disk(firefox, site, with_python):
    require_that_code_is_judged_and_remembered(firefox, site.as_uri())


@pytest.mark.parametrize("place", ["disk", "server"])
def test_a_report_on_ones_own_file_has_the_commands_figures(firefox, site, served, with_python, write, place):
    require_a_report_with_the_commands_figures(firefox, site.as_uri() if place == "disk" else served, write)


def test_two_tabs_and_going_back_lose_nothing_on_disk(firefox, site):
    require_that_two_tabs_and_going_back_lose_nothing(firefox, site.as_uri())


def test_what_version_1_stored_on_disk_opens(firefox, site):
    firefox.get((site / "_static" / "storage.html").as_uri())
    firefox.execute_script("localStorage.clear(); Object.assign(localStorage, arguments[0])", VERSION_1)
    firefox.get((site / "index.html").as_uri())
    assert wait_for(firefox, ".lesson-progress progress").get_attribute("value") == "3"


def test_a_notebook_is_saved_from_disk(firefox, site, downloads):
    firefox.get((site / "04-thresholds.html").as_uri())
    wait_for(firefox, "a[download]").click()
    saved, notebook = downloads / "04-thresholds.ipynb", (site / "notebooks" / "04-thresholds.ipynb").read_bytes()
    wait_until(firefox, lambda: saved.exists() and saved.read_bytes() == notebook)
    assert firefox.current_url.endswith("04-thresholds.html")
