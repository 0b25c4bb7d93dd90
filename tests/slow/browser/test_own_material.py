"""A site from a teacher's folder."""

import re
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from examples import MANUAL, MARKUP, QUIZ, ROOT
from hand_in import cells_of, class_of, progress, save
from stored import STORED
from test_answering import verdict_on
from test_remembering import start_over, with_version_1
from test_site import test_no_link_is_broken as require_whole_links
from tools.browser import write_notebook
from tools.site.build import build
from tools.site.lessons.course import lessons_in

pytestmark = pytest.mark.usefixtures("browser")

CELLS = [
    "%matplotlib inline\nimport rocviz as rv\nimport matplotlib.pyplot as plt\nBANK = 'mine.toml'",
    "scores = rv.read_scores('glucose.csv', actual='ill', score='glucose')\nplt.plot([1, 2]);",
    f"rv.tasks('tie', rv.explore.threshold(scores, labels=({MARKUP!r}, 'Well'), score_name='Glucose'), bank=BANK)",
    "rv.quiz('tie', bank=BANK)",
    "def mine(score, threshold):\n    return ...\n\nrv.check('tie', mine, bank=BANK)",
    "rv.quiz('04-lower')",
]


@pytest.fixture(scope="module")
def own_site(tmp_path_factory):
    folder, site = tmp_path_factory.mktemp("lessons"), tmp_path_factory.mktemp("own")
    manual = (ROOT / "docs/own-material.md").read_text("utf-8")
    shutil.copy(STORED[4].path, folder)
    words = new_markdown_cell('> **A common mistake.** "A tie is not flagged." It is.')
    nbformat.write(new_notebook(cells=[*map(new_code_cell, CELLS), words]), folder / "Week 2 (draft).ipynb")
    for name, text in {
        "mine.toml": MANUAL,
        "plans.toml": re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)[-1],
        "glucose.csv": "ill,glucose\n1,0.9\n0,0.2\n1,0.4\n0,0.5\n",
        "names.txt": "Private Person",
    }.items():
        (folder / name).write_text(text, encoding="utf-8")
    assert build(site, own=folder) == 0
    return site


def test_a_teachers_folder_becomes_a_site_with_decks(open_page, with_python, own_site):
    site = own_site
    assert {path.name for path in (site / "notebooks").iterdir()} == {
        STORED[4].path.name,
        "Week 2 (draft).ipynb",
        "mine.toml",
    }
    assert sorted(path.stem for path in (site / "slides").glob("*.html")) == [
        "04-thresholds",
        "Week-2-draft",
        "class-monday",
    ]
    require_whole_links(site)
    guide = (site / "teaching.html").read_text("utf-8")
    assert "Our week" in guide and not re.search("Electives|AI judge|blank notebook", guide.partition("<article")[2])

    page = open_page((site / "index.html").as_uri())
    page.locator(".cards").get_by_text("Week 2").click()
    expect(page.locator(".matrix")).to_contain_text(f"Actual {MARKUP}")
    page.get_by_role("button", name="Start at 0.7").click()
    page.locator(".explorer input[type=range]").press("Home")
    page.get_by_role("button", name="No", exact=False).first.click()
    exercise = page.locator(".check")
    assert "You left out a tie" in verdict_on(exercise, "mine = lambda s, t: s > t")
    assert verdict_on(exercise, "mine = lambda s, t: s >= t").startswith("✓")
    expect(page.locator(".lesson-progress")).to_have_text("2 of 4 done")
    page.goto((site / "review.html").as_uri())
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".ask")).to_contain_text("flagged at a threshold of")
    page.goto((site / "slides" / "Week-2-draft.html").as_uri())
    assert page.locator(".quiz").count() == 2 and "Answer: B. Yes" in page.locator("main").text_content()


def test_a_teachers_students_hand_in_their_work(open_page, own_site):
    address = own_site.as_uri()
    page = open_page(f"{address}/Week-2-draft.html")
    page.get_by_role("button", name="No", exact=False).first.click()
    files = {"ann.json": save(page, address, "Ann"), "ours.json": progress("Bob")}
    page = class_of(open_page, address, files, "1 student. 1 file set aside.")
    expect(page.locator(".set-aside")).to_contain_text("ours.json: It is from another course.")
    expect(page.locator(".beliefs b")).to_have_text("“A tie is not flagged.”")
    assert cells_of(page, "Is a score of 0.7 flagged") == ["0% 0 of 1", "No 1 student"]
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Show the figure").click()
    expect(opened.value.locator(".present .explorer")).to_contain_text("Glucose")


def test_a_teachers_site_is_searched_with_its_own_lessons(open_page, own_site):
    page = open_page(f"{own_site.as_uri()}/search.html?q=threshold")
    expect(page.locator(".entry .taught")).to_contain_text("04 Thresholds")
    page.goto(f"{own_site.as_uri()}/search.html?q=gini")
    expect(page.locator(".entry")).to_contain_text("2 × AUC − 1")
    expect(page.locator(".taught, #in-lessons")).to_have_count(0)
    page.goto(f"{own_site.as_uri()}/search.html?q=tie is not flagged")
    page.locator("#in-lessons").get_by_role("link", name="Week 2 (draft)").click()
    expect(page.locator(".mistake mark").first).to_be_in_viewport()


def test_a_teachers_notebook_and_bank_are_saved_from_disk_under_their_names(open_page, own_site):
    page = open_page((own_site / "Week-2-draft.html").as_uri())
    for words, name in {"Download the notebook": "Week 2 (draft).ipynb", "mine.toml": "mine.toml"}.items():
        with page.expect_download() as saved:
            page.get_by_role("link", name=words).click()
        assert saved.value.suggested_filename == name
        assert saved.value.path().read_bytes() == (own_site / "notebooks" / name).read_bytes()


def test_two_courses_on_one_host_keep_their_progress_apart_and_through_a_move(open_page, site, served, own_site):
    def guess(address):
        page.goto(f"{address}/04-thresholds.html")
        return page.get_by_role("button", name="Both fall")

    def forget_all(address):
        page.goto(f"{address}/index.html")
        start_over(page)

    theirs, moved = (f"{served.rpartition('/')[0]}/{name}" for name in ("theirs", "moved"))
    for name in ("theirs", "moved"):
        (site.parent / name).symlink_to(own_site)
    page = with_version_1(open_page(f"{served}/credits.html"), {"rocviz/v1/quiz/tie": '{"answer":"Yes","solved":true}'})
    guess(theirs).click()
    expect(guess(served)).to_have_attribute("aria-pressed", "false")
    guess(served).click()
    forget_all(served)
    expect(guess(moved)).to_have_attribute("aria-pressed", "true")
    page.goto(f"{moved}/Week-2-draft.html")
    expect(page.locator(".lesson-progress")).to_have_text("1 of 4 done")
    guess(served).click()
    forget_all(moved)
    expect(guess(theirs)).to_have_attribute("aria-pressed", "false")
    expect(guess(served)).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize(
    ("notebooks", "message"),
    [
        ({}, "no notebooks"),
        ({"index": "1"}, "index.ipynb would have the same address"),
        ({"a": "1 / 0"}, "(?s)a.ipynb does not run.*ZeroDivisionError"),
        ({name: f"import rocviz\nrocviz.quiz('q', '{name}.toml')" for name in "ab"}, r"in both a.toml and b.toml"),
    ],
)
def test_a_folder_that_cannot_be_a_site_is_refused_by_name(write, tmp_path, notebooks, message):
    for name, code in notebooks.items():
        write_notebook(tmp_path / f"{name}.ipynb", code)
        write(QUIZ, f"{name}.toml")
    with pytest.raises(ValueError, match=message):
        lessons_in(tmp_path)


def test_a_worked_exercise_runs_its_own_banks_solution_and_our_glossary_is_no_lesson(tmp_path):
    (tmp_path / "mine.toml").write_text(
        '[check.twice]\nname = "y"\nsolution = "y = 2 * x\\nprint(y)"', encoding="utf-8"
    )
    worked = new_code_cell("y = ...\nrv.check('twice', y, bank='mine.toml')", metadata={"tags": ["worked"]})
    nbformat.write(new_notebook(cells=[new_code_cell("x = 21"), worked]), tmp_path / "a.ipynb")
    shutil.copy(ROOT / "notebooks" / "glossary.ipynb", tmp_path)
    [lesson] = lessons_in(tmp_path)
    assert lesson.notebook.cells[-1].outputs[0].text == "42\n" and lesson.banks == [tmp_path / "mine.toml"]
