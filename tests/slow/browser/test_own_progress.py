"""First tries, and moving progress from one device to another."""

import json

import pytest
from playwright.sync_api import expect

from hand_in import cells_of, class_of, give, load, progress, save
from handling import run_cell
from test_answering import verdict_on
from test_remembering import VERSION_1, do_some_of_lesson_01, expect_it_done, start_over, stored, with_version_1

pytestmark = pytest.mark.usefixtures("browser")

LESSON = "01-four-outcomes.html"


def test_the_first_try_is_kept_whatever_follows(site, with_python, open_page):
    page = open_page(f"{site.as_uri()}/{LESSON}")
    page.get_by_role("button", name="A true positive").click()
    page.get_by_role("button", name="Check").click()  # an empty box is no try
    for typed in ("oops", "4/5", "0.1"):
        page.locator(".check input").fill(typed)
        page.get_by_role("button", name="Check").click()
    page.reload()
    do_some_of_lesson_01(page)
    exercise = page.locator(".check", has=page.locator("textarea"))
    verdict_on(exercise, "def count_misses(a, p):\n    return ...")
    assert verdict_on(exercise, "def count_misses(a, p):\n    return list(zip(a, p)).count((1, 0))").startswith("✓")
    verdict_on(exercise, "def count_misses(a, p):\n    return 0")
    firsts = {key: record["first"] for key, record in stored(page).items() if "first" in record}
    assert {key: (first["isRight"], first.get("answer")) for key, first in firsts.items()} == {
        "quiz/01-blocked": (False, "A true positive"),
        "check/01-spam": (False, ["4/5"]),
        "check/01-misses": (True, None),
    }


def test_work_from_before_first_tries_is_unknown_even_if_it_is_answered_again(site, open_page):
    address = site.as_uri()
    page = with_version_1(open_page(f"{address}/credits.html"))
    page.goto(f"{address}/{LESSON}")
    page.get_by_role("button", name="A false positive").click()
    page.get_by_role("button", name="Check").click()
    fresh = {"solved": True, "first": {"at": 2e12, "isRight": True}}
    load(page, address, progress("Ann", {"quiz/01-blocked": fresh}))
    file = save(page, address, "Ann")
    assert json.loads(file)["records"].keys() == {name.removeprefix("rocviz/v1/") for name in VERSION_1}
    page = class_of(open_page, address, {"ann.json": file}, "1 student.")
    assert cells_of(page, "train ticket")[0] == cells_of(page, "spam filter")[0] == "Unknown 1 not recorded"
    assert cells_of(page, "Ann")[1] == "Unknown 4 not recorded"


def test_two_devices_merge_and_neither_loses_anything(site, served, with_python, open_page, serious_faults):
    laptop, phone = open_page(f"{served}/{LESSON}"), open_page(f"{site.as_uri()}/{LESSON}", width=390, has_touch=True)
    phone.get_by_role("button", name="A true negative").tap()
    phone.locator(".show-me").nth(0).tap()
    phone.get_by_role("button", name="D 40").tap()
    for page, words in ((phone, "phone"), (laptop, "laptop")):
        page.locator(".check textarea").fill(f"# an exercise on the {words}")
        run_cell(page.locator(".tag_editable", has_text="[1] * 8").first, f"# a cell on the {words}")
    laptop.get_by_role("button", name="A false positive").click()
    laptop.locator(".check input").fill("185/200")
    laptop.get_by_role("button", name="Check").click()
    laptop.locator(".show-me").nth(1).click()
    files = save(laptop, served, "Zoë  Li "), save(phone, site.as_uri(), "zoë li")
    load(phone, site.as_uri(), files[0], "You had 2 done, and now have 5. Some answers differed.")
    load(laptop, served, files[1], "You had 3 done, and now have 5.")
    assert phone.locator(".other-answers pre").all_inner_texts() == [
        "# a cell on the phone",
        "# an exercise on the phone",
    ]
    assert serious_faults(phone) == [] and phone.evaluate("document.documentElement.scrollWidth") <= 390

    def work(page):
        return {key: record for key, record in stored(page).items() if key != "learner"}

    assert work(phone) == work(laptop) and work(phone)["quiz/01-blocked"]["first"]["answer"] == "A true negative"
    for file in files:
        load(laptop, served, file, "It had nothing new.")
    phone.goto(f"{site.as_uri()}/{LESSON}")
    expect(phone.locator(".lesson-progress")).to_have_text("5 of 13 done")
    expect(phone.locator(".check textarea")).to_have_value("# an exercise on the laptop")
    both = {"old.json": files[1], "new.json": save(laptop, served, "Zoë Li")}
    assert cells_of(class_of(open_page, served, both, "1 student. 1 file set aside."), "Zoë Li")[2] == "5"


def test_a_file_brings_back_what_the_browser_deleted(site, open_page):
    address = site.as_uri()
    page = open_page(f"{address}/{LESSON}")
    do_some_of_lesson_01(page)
    file = save(page, address, "Ann")
    before = stored(page)
    page.goto(f"{address}/index.html")
    start_over(page)
    load(page, address, file)
    expect(page.get_by_label("Your name")).to_have_value("Ann")
    assert stored(page) == before
    page.goto(f"{address}/{LESSON}")
    expect_it_done(page)


def test_a_wrong_file_or_another_persons_changes_nothing(site, open_page):
    address, done = site.as_uri(), {"quiz/01-layout": {"solved": True}}
    page = open_page(f"{address}/{LESSON}")
    do_some_of_lesson_01(page)
    save(page, address, "Ann")
    before = stored(page)
    page.get_by_label("Your name").fill("Dee")
    page.get_by_role("button", name="Save my progress").click()  # the question is dismissed
    expect(page.locator(".hand-in [role=status]")).to_contain_text("Nothing was saved")
    for content, cause in {
        progress("Bob", done): "was not loaded. Nothing",  # the question is dismissed
        progress("Ann", done)[:-9]: "damaged",
        progress("Ann", done | {"tasks/01-circle": {"done": 7}}): "damaged",
        progress("Ann", done, course="other"): "another course",
        progress("Ann", done, version=2): "newer edition",
        b"%PDF-1.7": "not a progress file",
    }.items():
        load(page, address, content, cause)
        assert stored(page) == before


def test_full_storage_is_not_passed_off_as_success(site, open_page):
    full = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }"
    page = open_page(f"{site.as_uri()}/progress.html", script=full)
    give(page, {"mine.json": progress("Ann", {"quiz/01-layout": {"solved": True}})})
    expect(page.locator(".hand-in [role=status]")).to_contain_text("could not store")
