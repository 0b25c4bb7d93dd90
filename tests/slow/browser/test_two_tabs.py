"""Pages that are open at the same time. Firefox and WebKit have such a test in their own files."""

import pytest
from playwright.sync_api import expect

from test_remembering import do_some_of_lesson_01, expect_it_done, start_over, stored

pytestmark = pytest.mark.usefixtures("browser")


def another_tab(page, address=None):
    tab = page.context.new_page()
    tab.goto(address or page.url)
    return tab


def test_an_older_tab_keeps_what_a_newer_one_did(served, with_python, open_page):
    old = open_page(f"{served}/01-four-outcomes.html")
    new = another_tab(old)
    do_some_of_lesson_01(new)
    new.locator("textarea").fill("# from the newer tab")
    expect_it_done(old)
    expect(old.locator("textarea")).to_have_value("# from the newer tab")
    old.locator(".show-me").first.click()
    old.get_by_role("button", name="A false negative").first.click()
    expect(new.locator("li.done")).to_have_count(2)
    new.reload()
    expect(new.locator(".lesson-progress")).to_have_text("4 of 13 done")
    expect(new.locator("textarea")).to_have_value("# from the newer tab")


def test_a_guess_in_one_tab_shows_the_answer_in_the_other(site, open_page):
    old = open_page(f"{site.as_uri()}/04-thresholds.html")
    another_tab(old).get_by_role("button", name="Both fall").click()
    expect(old.get_by_text("No fraud escapes now")).to_be_visible()


def test_starting_over_in_an_old_tab_forgets_everything_for_good(served, with_python, open_page):
    front = open_page(f"{served}/index.html")
    lesson, tour, review = (
        another_tab(front, f"{served}/{name}.html") for name in ("01-four-outcomes", "tour", "review")
    )
    do_some_of_lesson_01(lesson)
    lesson.locator("textarea").fill("# to be forgotten")
    tour.get_by_role("button", name="Next").click()
    review.get_by_role("button", name="Start").click()
    review.locator(".options button").first.click()
    front.wait_for_function("localStorage.length === 7")
    start_over(front)
    assert stored(front) == {}
    expect(lesson.locator("li.done, [aria-pressed=true], .check.positive")).to_have_count(0)
    expect(lesson.locator("textarea")).not_to_have_value("# to be forgotten")
    expect(lesson.locator(".check input")).to_have_value("")
    expect(review.locator(".review h2")).to_have_text("A new round")
    expect(tour.locator(".tour-nav")).to_contain_text("1 of")
    tour.reload()
    lesson.locator(".show-me").first.click()
    expect(lesson.locator(".lesson-progress")).to_have_text("1 of 13 done")
    assert stored(lesson).keys() == {"tasks/01-circle"}


def test_the_tour_and_the_review_go_on_in_either_tab(served, open_page):
    old = open_page(f"{served}/tour.html")
    new = another_tab(old)
    for step in (2, 3):
        new.get_by_role("button", name="Next").click()
        expect(old.locator(".tour-nav")).to_contain_text(f"{step} of")
    new.get_by_text("Skip to the page").press("Enter")
    new.locator(".show-me").click()
    expect(old.locator(".tour-task li.done")).to_have_count(1)
    assert stored(another_tab(old, f"{served}/tour.html#step-1"))["tour"] == {"step": 3}

    for tab in (old, new):
        tab.goto(f"{served}/review.html")
    old.get_by_role("button", name="Start").click()
    for number, tab in enumerate((new, old, new), 1):
        expect(tab.locator(".review h2")).to_contain_text(f"Question {number} of")
        tab.locator(".options button").first.click()
        tab.get_by_role("button", name="Next question").click()
    assert sum("outcome" in item for item in stored(new)["round"]["items"]) == 3


def test_after_back_the_code_is_the_newest_and_the_controls_agree_with_their_figures(served, with_python, open_page):
    """Playwright has no back-forward cache. The page is loaded again, and the browser refills the controls it may."""
    page = open_page(f"{served}/01-four-outcomes.html")
    controls = page.locator(".explorer input:visible")
    at_first = [control.input_value() for control in controls.all()]
    page.locator("textarea").fill("# older")
    for control in controls.all():
        control.press("ArrowUp")
    page.goto(f"{served}/index.html")
    another_tab(page, f"{served}/01-four-outcomes.html").locator("textarea").fill("# newer")
    page.go_back()
    expect(page.locator("textarea")).to_have_value("# newer")
    assert [control.input_value() for control in controls.all()] == at_first != []
