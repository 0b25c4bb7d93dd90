"""Progress and the review."""

import json
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from examples import STORED
from tools.site.review import topics

pytestmark = pytest.mark.usefixtures("browser")

NO_STORAGE = (
    """Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } })"""
)
# What version 1 stores. It must open in every later release.
VERSION_1 = {
    "quiz/01-blocked": {"answer": "A false positive", "solved": True, "missedAt": 1},
    "check/01-spam": {"answer": ["185/200"], "verdict": {"status": "right", "message": "Yes."}, "solved": True},
    "check/01-misses": {"answer": "def count_misses(a, p):\n    return 0", "solved": False},
    "tasks/01-circle": {"done": ["no-miss"]},
}
VARIANTS = {
    variant["ask"].replace("`", ""): (topic, variant) for topic in topics(STORED) for variant in topic["variants"]
}


def stored(page):
    entries = page.evaluate("Object.entries(localStorage)")
    return {name.removeprefix("rocviz/v1/"): json.loads(text) for name, text in entries}


def do_some_of_lesson_01(page):
    page.get_by_role("button", name="A false positive").click()
    page.locator(".check input").fill("185/200")
    page.get_by_role("button", name="Check").click()
    page.locator(".show-me").nth(1).click()
    expect(page.locator(".done-so-far")).to_have_text("3 of 13 done")


def expect_it_done(page):
    expect(page.get_by_role("button", name="A false positive")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".check.positive input")).to_have_value("185/200")
    expect(page.locator("li.done")).to_contain_text("A bigger circle")
    expect(page.locator(".done-so-far")).to_have_text("3 of 13 done")


def test_answers_code_and_ticks_survive_until_starting_over(served, with_python, open_page):
    page = open_page(f"{served}/02-metrics-as-pictures.html")
    page.get_by_role("button", name="0.18").click()
    page.goto(f"{served}/01-four-outcomes.html")
    do_some_of_lesson_01(page)
    page.locator("textarea").fill("# never run")
    page.reload()
    expect_it_done(page)
    expect(page.locator("textarea")).to_have_value("# never run")
    assert stored(page).keys() == {*VERSION_1, "quiz/02-f1"}
    page.goto(f"{served}/index.html")
    expect(page.locator(".done-so-far").first).to_have_text("3 of 13 done")
    expect(page.locator(".go-on")).to_have_text("Go on with lesson 02")
    for name, answer, left in (("index", "dismiss", 5), ("01-four-outcomes", "accept", 1), ("index", "accept", 0)):
        page.goto(f"{served}/{name}.html")
        page.once("dialog", lambda dialog, answer=answer: getattr(dialog, answer)())
        page.get_by_role("button", name="Start over").click()
        page.wait_for_timeout(500)
        page.wait_for_function(f"localStorage.length === {left}")


def test_version_1_opens_beside_what_cannot_be_read(site, with_python, open_page):
    entries = {f"rocviz/v1/{key}": json.dumps(record) for key, record in VERSION_1.items()}
    entries |= {"rocviz/v1/quiz/01-layout": "{broken", "rocviz/v1/tasks/01-names": "7", "rocviz/v2/later": "{}"}
    page = open_page(
        f"{site.as_uri()}/01-four-outcomes.html", script=f"Object.assign(localStorage, {json.dumps(entries)})"
    )
    expect_it_done(page)
    expect(page.locator("textarea")).to_have_value(VERSION_1["check/01-misses"]["answer"])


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


def test_each_cure_leads_to_the_section_that_holds_it(site):
    for topic in topics(STORED):
        name, anchor = topic["cure"]["address"].split("#")
        text = (site / name).read_text(encoding="utf-8")
        section = re.search(f'<section id="{anchor}">(.+?)</?section', text, re.DOTALL)[1]
        assert topic.get("belief", topic["key"].partition("/")[2]) in section.replace("’", "'")
