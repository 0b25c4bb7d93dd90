"""Progress and the review."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from stored import STORED
from tools.site.learner.review import topics

pytestmark = pytest.mark.usefixtures("browser")

NO_STORAGE = (
    """Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } })"""
)
# What the pages of rocviz 0.2.0 left in a browser. It must open in every later release.
VERSION_1 = json.loads(Path(__file__).with_name("progress-0.2.0.json").read_bytes())
OWN = "rocviz/v2/rocviz/"
VARIANTS = {
    variant["ask"].replace("`", ""): (topic, variant) for topic in topics(STORED) for variant in topic["variants"]
}


def stored(page):
    entries = page.evaluate("Object.entries(localStorage)")
    return {name.removeprefix(OWN): json.loads(text) for name, text in entries if name.startswith(OWN)}


def start_over(page):
    page.once("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        page.get_by_role("button", name="Start over").click()


def do_some_of_lesson_01(page):
    page.get_by_role("button", name="A false positive").click()
    page.locator(".check input").fill("185/200")
    page.get_by_role("button", name="Check").click()
    page.locator(".show-me").nth(1).click()
    expect(page.locator(".lesson-progress")).to_have_text("3 of 13 done")


def expect_it_done(page):
    expect(page.get_by_role("button", name="A false positive")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".check.positive input")).to_have_value("185/200")
    expect(page.locator("li.done")).to_contain_text("A bigger circle")
    expect(page.locator(".lesson-progress")).to_have_text("3 of 13 done")


def test_answers_code_and_ticks_survive_until_starting_over(served, with_python, open_page):
    page = open_page(f"{served}/02-metrics-as-pictures.html")
    page.get_by_role("button", name="0.18").click()
    page.goto(f"{served}/01-four-outcomes.html")
    do_some_of_lesson_01(page)
    page.locator("textarea").fill("# never run")
    page.reload()
    expect_it_done(page)
    expect(page.locator("textarea")).to_have_value("# never run")
    assert stored(page).keys() == {
        "quiz/01-blocked",
        "check/01-spam",
        "check/01-misses",
        "tasks/01-circle",
        "quiz/02-f1",
    }
    page.goto(f"{served}/index.html")
    expect(page.locator(".lesson-progress").first).to_have_text("3 of 13 done")
    expect(page.locator(".continue-link")).to_have_text("Go on with lesson 02")
    for name, answer, left in (("index", "dismiss", 5), ("01-four-outcomes", "accept", 1), ("index", "accept", 0)):
        page.goto(f"{served}/{name}.html")
        page.once("dialog", lambda dialog, answer=answer: getattr(dialog, answer)())
        page.get_by_role("button", name="Start over").click()
        page.wait_for_timeout(500)
        page.wait_for_function(f"localStorage.length === {left}")


def with_version_1(page, entries=VERSION_1):
    page.evaluate("(entries) => Object.assign(localStorage, entries)", entries)
    return page


def test_what_version_1_stored_opens_whole_beside_what_cannot_be_read(site, with_python, open_page):
    address = site.as_uri()
    records = {name.removeprefix("rocviz/v1/"): json.loads(text) for name, text in VERSION_1.items()}
    page = with_version_1(open_page(f"{address}/credits.html"))
    page.goto(f"{address}/tour.html")
    assert stored(page) == records
    with_version_1(page, {"rocviz/v1/quiz/01-layout": "{broken", "rocviz/v1/tasks/01-names": "7", "rocviz/v3/": "{}"})
    expect(page.locator(".tour-nav")).to_contain_text("5 of")
    page.get_by_role("button", name="Back").click()
    expect(page.locator(".tour-task li.done")).to_have_count(1)
    page.goto(f"{address}/01-four-outcomes.html")
    expect_it_done(page)
    expect(page.locator("textarea")).to_have_value(records["check/01-misses"]["answer"])
    expect(page.locator(".check.negative")).to_contain_text("Your function never uses a.")
    page.goto(f"{address}/review.html")
    expect(page.locator(".review h2")).to_have_text("Question 2 of 5")
    expect(page.locator(".review [aria-pressed=true]")).to_contain_text("31 out of 53")
    page.get_by_role("button", name="Next question").click()
    answer_the_rest(page, lambda _: "right")
    expect(page.locator(".review h2")).to_have_text("Your result: 3 of 5 right")
    expect(page.locator(".beliefs.believes li")).to_have_count(1)
    expect(page.locator(".beliefs.wrong li")).to_have_count(1)


def test_what_version_1_stored_replaces_no_later_work_and_stays_forgotten(served, open_page):
    page = with_version_1(open_page(f"{served}/01-four-outcomes.html"))
    page.reload()
    page.locator(".check input").fill("later")
    # An old page is still open, and goes on writing.
    with_version_1(page, {"rocviz/v1/check/01-spam": '{"answer":["old"]}', "rocviz/v1/tour": '{"step":7}'})
    page.goto(f"{served}/index.html")
    assert (stored(page)["check/01-spam"]["answer"], stored(page)["tour"]) == (["later"], {"step": 7})
    start_over(page)
    expect(page.locator(".lesson-progress").first).to_have_text("0 of 13 done")
    assert stored(page) == {}
    assert VERSION_1.keys() <= set(page.evaluate("Object.keys(localStorage)")), "another course may need them"


def test_an_answer_stays_in_the_page_when_storage_is_full(site, open_page):
    full = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }"
    page = open_page(f"{site.as_uri()}/01-four-outcomes.html", script=full)
    do_some_of_lesson_01(page)
    expect_it_done(page)


def test_it_works_with_no_storage(site, open_page):
    page = open_page(f"{site.as_uri()}/01-four-outcomes.html", script=NO_STORAGE)
    do_some_of_lesson_01(page)
    page.get_by_role("button", name="Switch between").click()
    expect(page.locator("footer")).to_contain_text("keeps nothing")
    page.goto(f"{site.as_uri()}/review.html")
    assert len(take_a_round(page, lambda _: "right")) == 10


def take_a_round(page, choose):
    """`choose` gives the kind of option to take for each question's number."""
    page.get_by_role("button", name="Start").click()
    return answer_the_rest(page, choose)


def answer_the_rest(page, choose):
    asked = []
    while page.locator(".quiz").count():
        topic, variant = VARIANTS[page.locator(".ask").inner_text()]
        kinds = {
            next((kind for kind in ("right", "believes") if one.get(kind)), "wrong"): one for one in variant["options"]
        }
        page.locator(".options").get_by_text(kinds[choose(len(asked))]["text"], exact=True).click()
        page.locator(".options").get_by_text(kinds["right"]["text"], exact=True).click()  # too late to count
        page.locator(".review > button").click()
        asked.append((topic, variant["ask"]))
    return asked


def test_the_review_names_what_is_still_held_and_brings_it_back_with_new_numbers(
    site, open_page, serious_faults, tmp_path
):
    page = open_page(f"{site.as_uri()}/review.html", width=390)
    first = take_a_round(page, lambda number: "believes" if number in (3, 7) else "right")
    held = [first[3][0], first[7][0]]
    assert len({topic["lesson"] for topic, _ in first}) > 3
    page.reload()
    expect(page.locator(".review h2")).to_have_text("Your result: 8 of 10 right")
    assert sorted(page.locator(".believes b").all_inner_texts()) == sorted(f"“{topic['belief']}”" for topic in held)
    assert serious_faults(page) == []
    page.pdf(path=tmp_path / "result.pdf")
    [sheet] = PdfReader(tmp_path / "result.pdf").pages
    assert "still hold" in sheet.extract_text() and "Another round" not in sheet.extract_text()
    page.get_by_role("button", name="Another round").click()
    second = take_a_round(page, lambda _: "right")
    assert {topic["key"] for topic, _ in second[:2]} == {topic["key"] for topic in held}
    assert not {ask for _, ask in first} & {ask for _, ask in second}
    expect(page.locator(".beliefs")).to_have_count(0)


def test_a_miss_in_a_lesson_comes_first_and_later_lessons_wait(site, open_page):
    page = open_page(f"{site.as_uri()}/02-metrics-as-pictures.html")
    for option in ("5% of the people who get flagged", "0.18", "0.55"):  # the last is only curiosity
        page.get_by_role("button", name=option).click()
    page.goto(f"{site.as_uri()}/review.html")
    asked = take_a_round(page, lambda _: "right")
    assert asked[0][0]["key"] == "mistake/02-fpr" and {topic["lesson"] for topic, _ in asked} == {1, 2}
    assert len(asked) == 5


def test_each_topic_links_to_the_section_that_explains_it(site):
    for topic in topics(STORED):
        name, anchor = topic["section"]["address"].split("#")
        text = (site / name).read_text(encoding="utf-8")
        section = re.search(f'<section id="{anchor}">(.+?)</?section', text, re.DOTALL)[1]
        assert topic.get("belief", topic["key"].partition("/")[2]) in section.replace("’", "'")
