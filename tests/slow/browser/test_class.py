"""A class's files, from the lessons to the teacher's page."""

import re

import pytest
from playwright.sync_api import expect

from examples import MARKUP
from hand_in import cells_of, class_of, give, gradebook, progress, save, zipped
from rocviz.exercises.banks import bank
from rocviz.extras.handouts.printing import _as_text
from test_remembering import VARIANTS

pytestmark = pytest.mark.usefixtures("browser")

STUDENTS = range(30)
HOLDERS = {"02-fpr": set(STUDENTS[::3]), "04-precision": set(STUDENTS[::5]), "04-units": {1, 2}, "01-layout": {13}}
CURED = {7, 11}  # they begin with the mistake on FPR, and are right in the review
REVIEWERS = {0, 4, 13, *CURED}
ABSENT_FROM_04 = {17, 19}
# For each quiz: its lesson, and a student's first choice. They then all find the right one.
CHOICES = {
    "01-blocked": ("01-four-outcomes", lambda n: "A true positive" if n in (8, 9) else "A false positive"),
    "02-false-alarms": (
        "02-metrics-as-pictures",
        lambda n: (
            "who get flagged are" if n in HOLDERS["02-fpr"] | CURED else "ill people" if n == 14 else "healthy people"
        ),
    ),
    "04-precision": ("04-thresholds", lambda n: "Higher" if n in HOLDERS["04-precision"] else "Lower"),
    "04-any-number": ("04-thresholds", lambda n: "from 0 to 1" if n in HOLDERS["04-units"] else "Any number"),
}
SPAM = {0: "4/5", 1: "0.8", 2: "80%", 3: "0.5"}
CLICK = """([ask, ...texts]) => {
  const quiz = [...document.querySelectorAll(".quiz")].find((one) => one.textContent.includes(ask));
  for (const text of texts) [...quiz.querySelectorAll("button")].find((one) => one.textContent.includes(text)).click();
}"""
RIGHT = {"solved": True, "first": {"at": 1, "isRight": True}}


def do_the_homework(page, address, n):
    for key, (lesson, first_choice) in CHOICES.items():
        if key.startswith("04") and n in ABSENT_FROM_04:
            continue
        if lesson not in page.url:
            page.goto(f"{address}/{lesson}.html")
        quiz = bank("quiz")[key]
        right = next(option["text"] for option in quiz["options"] if option.get("right"))
        page.evaluate(CLICK, [quiz["ask"], first_choice(n), right])
        if key == "01-blocked" and n in SPAM:
            page.locator(".check input").fill(SPAM[n])
            page.get_by_role("button", name="Check").click()
    if n in REVIEWERS:
        page.goto(f"{address}/review.html")
        page.get_by_role("button", name="Start").click()
        while page.locator(".quiz").count():
            topic, variant = VARIANTS[page.locator(".ask").inner_text()]
            kind = "believes" if n in HOLDERS.get(topic["key"].removeprefix("mistake/"), ()) else "right"
            chosen = next(option["text"] for option in variant["options"] if option.get(kind))
            page.locator(".options").get_by_text(chosen.replace("`", ""), exact=True).click()
            page.locator(".review > button").click()
    return save(page, address, f"Student {n:02}")


def test_a_simulated_class_shows_exactly_the_misconceptions_that_it_holds(site, open_page, serious_faults):
    address, files = site.as_uri(), {}
    page = open_page(f"{address}/credits.html")
    for n in STUDENTS:
        files[f"Student {n:02}_{9000 + n}_assignsubmission_file_/progress.json"] = do_the_homework(page, address, n)
        page.evaluate("localStorage.clear()")
    page = class_of(open_page, address, {"moodle.zip": zipped(files)}, "30 students.")
    page.locator(".misconceptions details").evaluate_all("(all) => all.forEach((one) => (one.open = true))")
    found = {
        one.locator("b").inner_text(): one.locator("bdi").all_inner_texts() for one in page.locator(".beliefs li").all()
    }
    assert list(found.items()) == [
        (f"“{bank('mistake')[key]['belief']}”", [f"Student {n:02}" for n in sorted(holders)])
        for key, holders in HOLDERS.items()
    ]
    counts = [re.findall(r"\d+", text) for text in page.locator(".held").all_inner_texts()]
    assert counts == [["10", "30"], ["6", "28"], ["2", "28"], ["1", "5"]]
    assert cells_of(page, "false positive rate of 5%") == [
        "56% 17 of 30",
        "5% of the people who get flagged are healthy 12 students",
    ]
    assert cells_of(page, "spam filter") == ["0% 0 of 4", "0.8 3 students"]
    assert cells_of(page, "test for flu") == ["No answers", ""]
    assert serious_faults(page) == []
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Show the figure").first.click()
    expect(opened.value.locator(".present .Fraction")).to_contain_text("FPR")

    page.get_by_label("02 Metrics").uncheck()
    expect(page.locator(".beliefs li")).to_have_count(3)
    for n, row in zip(STUDENTS, gradebook(page), strict=True):
        in_04 = 0 if n in ABSENT_FROM_04 else 2
        wrong = (n in (8, 9)) + (n in SPAM) + (n in HOLDERS["04-precision"]) + (n in HOLDERS["04-units"])
        assert [value for name, value in row.items() if name.startswith("Done")] == [str(1 + in_04), "1", str(in_04)]
        assert (row["Name"], int(row["Wrong at the first try"])) == (f"Student {n:02}", wrong)
        assert int(row["Right at the first try"]) == 1 + in_04 + (n in SPAM) - wrong and str(9000 + n) in row["File"]
        assert (row["Review questions answered"] != "0") == (n in REVIEWERS)
        assert int(row["Percent done"]) == 100 * (1 + in_04) // int(row["Out of"])


def test_every_misconception_of_the_course_links_to_its_figure(site, open_page):
    records = {f"review/mistake/{key}": {"outcome": "believes", "at": 1} for key in bank("mistake")}
    page = class_of(open_page, site.as_uri(), {"a.json": progress("Ann", records)}, "1 student.")
    page.locator("[type=checkbox]").evaluate_all("(all) => all.forEach((one) => one.checked || one.click())")
    links = page.get_by_role("link", name="Show the figure").evaluate_all("(all) => all.map((one) => one.href)")
    assert len(links) == len(bank("mistake"))
    for link in dict.fromkeys(links):
        page.goto(link)
        expect(page.locator(".present :is([data-rocviz=chart], .printed)")).to_be_visible()


def test_each_bad_file_is_named_and_the_rest_count(site, open_page):
    good = progress("Ann", {"quiz/01-blocked": RIGHT})
    broken = bytearray(zipped({"hurt.json": progress("Hurt", {"x": {"code": "abc" * 99}}), "di.json": progress("Di")}))
    broken[60:64] = b"\0\0\0\0"
    bad = {
        "again.json": (good, "It repeats what is in ann.json"),
        "older.json": (progress("ANN", savedAt="2026-12-01", browsers=["Ann"]), "It repeats what is in ann.json"),
        "cut.json": (good[:-20], "damaged"),
        "nameless.json": (progress(" "), "damaged"),
        "odd.json": (progress("Odd", {"quiz/01-blocked": {"first": "yes"}}), "damaged"),
        "null.json": (progress("Null", {"quiz/01-blocked": None}), "damaged"),
        "empty.json": (b"", "empty"),
        "report.json": (b'{"format": "rocviz report"}', "not a progress file"),
        "essay.pdf": (b"%PDF\xff\xfe", "not a progress file"),
        "deep.json": (b"[" * 10**6, "not a progress file"),
        "history.json": (progress("His", course="history"), "another course"),
        "future.json": (progress("Fut", version=2), "newer edition"),
        "huge.json": (progress("Big", {"cell/a/b": {"code": "x" * 2_000_000}}), "larger than 2 MB"),
        "fake.zip": (b"PK", "cannot be unpacked"),
        "many.zip": (zipped({f"{n}.json": b"" for n in range(2001)}), "more than 2,000 files"),
    }
    canvas = {
        "bob_LATE_11_22_progress-Bob.json": b"\xef\xbb\xbf" + progress("Bob"),
        "cy_12_23_Archive.zip": zipped({"progress.json": progress("Cy"), "__MACOSX/._progress.json": b"\0"}),
        "ed_13_24_bomb.json": b" " * 50_000_000,
    }
    files = {"ann.json": good, "submissions.zip": zipped(canvas), "broken.zip": bytes(broken)}
    files |= {name: content for name, (content, _) in bad.items()}
    page = class_of(open_page, site.as_uri(), files, f"4 students. {len(bad) + 2} files set aside.")
    said = dict(text.split(": ", 1) for text in page.locator(".set-aside li").all_inner_texts())
    causes = {name: cause for name, (_, cause) in bad.items()}
    causes |= {"submissions.zip/ed_13_24_bomb.json": "larger than 2 MB", "broken.zip/hurt.json": "cannot be unpacked"}
    assert {name: cause in said[name] for name, cause in causes.items()} == dict.fromkeys(causes, True)
    assert [row["Name"] for row in gradebook(page)] == ["Ann", "Bob", "Cy", "Di"]
    give(page, {f"{n}.json": good for n in range(1990)})
    expect(page.locator(".drop [role=status]")).to_contain_text("4 students. 17 files set aside. Those files were not")


def test_a_students_files_are_merged_and_a_doubtful_pair_is_left_to_the_teacher(site, open_page):
    files = {
        "phone.json": progress("Ana", {"quiz/01-blocked": RIGHT}, savedAt="2027-01-05"),
        "laptop.json": progress("Ana", {"quiz/01-blocked": RIGHT, "quiz/01-layout": RIGHT}),
        "wei-1.json": progress("Wei Wang", {"quiz/01-blocked": RIGHT}, browsers=["one"]),
        "wei-2.json": progress("Wei Wang", {"quiz/01-layout": RIGHT}, browsers=["two"]),
        "ben.json": progress("Ben", browsers=["library", "home"]),
        "dee.json": progress("Dee", browsers=["library", "home"]),
    }
    page = class_of(open_page, site.as_uri(), files, "5 students.")
    expect(page.locator(".merged")).to_have_text("laptop.json: Its work was added to that in phone.json.")
    expect(page.locator(".doubts li")).to_have_text([re.compile("wei-1.*wei-2"), re.compile("ben.json.*dee.json")])
    assert [row["Done"] for row in gradebook(page)] == ["2", "0", "0", "1", "1"]
    page.get_by_role("button", name="Count them as one").first.click()
    assert {row["Name"]: row["Done"] for row in gradebook(page)} == {
        "Ana": "2",
        "Ben": "0",
        "Dee": "0",
        "Wei Wang": "2",
    }


def test_a_later_answer_clears_a_misconception_unless_the_review_found_it(site, open_page):
    def first(at, answer):
        return {"solved": True, "first": {"at": at, "isRight": answer == "40", "answer": answer}}

    wrong, right = {"quiz/01-blocked": first(2, "A false negative")}, {"quiz/01-positives": first(3, "40")}
    students = {
        "Cleared in a lesson": wrong | right,
        "Cleared in the review": wrong | {"review/mistake/01-fp": {"outcome": "right", "at": 3}},
        "Holds after the review": wrong | {"review/mistake/01-fp": {"outcome": "right", "at": 1}},
        "Holds in the review": right | {"review/mistake/01-fp": {"outcome": "believes", "at": 1}},
        "Holds, with no first try": {"quiz/01-blocked": {"answer": "A false negative", "missedAt": 1}},
        "Unknown": {"quiz/01-blocked": {"answer": "A false negative", "missedAt": 1, "solved": True}},
    }
    files = {f"{name}.json": progress(name, records) for name, records in students.items()}
    page = class_of(open_page, site.as_uri(), files, "6 students.")
    assert page.locator(".beliefs bdi").all_text_contents() == [name for name in students if "Holds" in name]
    expect(page.locator(".held")).to_contain_text("3 of 5 students")


def test_names_stay_text_and_nothing_is_sent_or_kept(served, open_page, serious_faults):
    names = [MARKUP, "=1+1", "@SUM(A1)", "-2", "007", 'Doe, "Jo"', "March 5", "true", "李明", "W" * 100]
    wrong = {"quiz/01-blocked": {"first": {"at": 1, "isRight": False, "answer": MARKUP}}, "__proto__": {}}
    files = {f"={n}<i>.json": progress(name, wrong) for n, name in enumerate(names)}
    page = open_page(f"{served}/class.html", width=320, color_scheme="dark")
    page.wait_for_load_state("networkidle")
    requests = []
    page.on("request", lambda request: request.resource_type != "font" and requests.append(request.url))
    give(page, files | {"<b>.zip": zipped({"<img src=x>": b"?"})})
    expect(page.locator(".set-aside")).to_contain_text("<b>.zip/<img src=x>")
    assert sorted(page.locator(".students tbody th").all_inner_texts()) == sorted(names)
    assert cells_of(page, "train ticket")[1] == f"{MARKUP} 10 students"
    assert serious_faults(page) == [] and page.evaluate("document.documentElement.scrollWidth") <= 320
    rows = gradebook(page)
    assert sorted(row["Name"] for row in rows) == sorted(map(_as_text, names))
    assert all(row["File"].startswith("'=") for row in rows)
    kept = "async () => [localStorage.length, sessionStorage.length, document.cookie, await indexedDB.databases()]"
    assert [url for url in requests if not url.startswith("blob:")] == [] and page.evaluate(kept) == [0, 0, "", []]
    page.reload()
    expect(page.locator(".results")).to_be_empty()


@pytest.mark.parametrize("place", ["disk", "server"])
def test_a_folder_can_be_chosen_or_dropped(site, served, open_page, tmp_path, place):
    for n in range(120):  # a browser lists a folder a hundred entries at a time
        (folder := tmp_path / "class" / f"Student {n}_assignsubmission_file_").mkdir(parents=True)
        (folder / "progress.json").write_bytes(progress(f"Student {n}"))
    (tmp_path / "class" / ".DS_Store").write_bytes(b"\0")
    (tmp_path / "late.zip").write_bytes(zipped({"late.json": progress("Late")}))
    page = open_page(f"{site.as_uri() if place == 'disk' else served}/class.html")
    page.locator("#class-folder").set_input_files(tmp_path / "class")
    expect(page.locator(".drop [role=status]")).to_have_text("120 students.")
    page.get_by_role("button", name="Clear").click()
    data = {"items": [], "files": [str(tmp_path / "class"), str(tmp_path / "late.zip")], "dragOperationsMask": 1}
    mouse = page.context.new_cdp_session(page)
    for kind in ("dragEnter", "dragOver", "drop"):
        mouse.send("Input.dispatchDragEvent", {"type": kind, "x": 100, "y": 200, "data": data})
    if place == "disk":  # Chromium does not list a dropped folder there
        expect(page.locator(".set-aside")).to_have_text(re.compile("^class: .*Choose a folder"))
    expect(page.locator(".drop [role=status]")).to_contain_text("1 student." if place == "disk" else "121 students.")
