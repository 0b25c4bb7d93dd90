"""Decks from a teacher's lessons and plans, which must lose nothing silently."""

import io
import re
from base64 import b64encode
from contextlib import redirect_stdout

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image
from playwright.sync_api import expect

from examples import MARKUP
from test_slides import OVERFLOWING, open_deck
from tools.site.build import build
from tools.site.decks.derived import deck_of
from tools.site.decks.plans import classes_from

pytestmark = pytest.mark.usefixtures("browser")

OPTIONS = ", ".join(f'{{ text = "{"A long option. " * 7}{n}", right = {str(not n).lower()} }}' for n in range(7))
BANK = f"""
[quiz.long]
ask = "{"A long question. " * 12}"
options = [{OPTIONS}]
[check.half]
name = "half"
solution = "half = 0.5"
[check.double]
name = "double"
calls = ["1", "3"]
solution = "double = lambda n: 2 * n"
"""
CELLS = [
    "# My week\n\nWelcome.\n\n## Only text\n\nShort.\n\nThe second paragraph of a section with no figure.",
    "## Pictures\n\nI pasted this.\n\n![pasted](attachment:image.png)\n\n![a file](<my pictures/photo (1).png>)",
    '<img src="my%20pictures/photo (1).png" width="90">\n\n![private](../private.png)\n\nType `![x](image.png)`.',
    "## A table\n\n| n | square |\n|---|---|\n" + "\n".join(f"| {n} | {n * n} |" for n in range(1, 13)),
    "## Questions\n\nWhat is one half?",
    "import rocviz as rv\nhalf = ...\nrv.check('half', half, bank='mine.toml')",
    "def double(n):\n    return ...\nrv.check('double', double, bank='mine.toml')",
    "rv.quiz('long', bank='mine.toml')",
    "print('Only printed')",
    "rv.plot.roc(rv.datasets.ten_cases())",
    "## Recap\n\n1. The first point.\n2. The second point.",
]
CLASS = '[class.a]\nplan = "P"\ntitle = "T"\n'
WRITTEN = f"""{CLASS}[[class.a.parts]]
minutes = 2.5
topic = "Mine"
do = "Go."
slides = [
  {{ title = "{MARKUP}", text = "Why?" }},
  {{ title = "A curve", figure = "curve", text = "Look.", notes = "Say this." }},
  {{ title = "A photo", text = "![a file](my%20pictures/photo%20(1).png)" }},
  {{ title = "Vote", quiz = "long" }},
]
"""


def png(width):
    buffer = io.BytesIO()
    Image.new("RGB", (width, 900), "teal").save(buffer, "PNG")
    return buffer.getvalue()


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The site, and what its build printed."""
    folder, site = tmp_path_factory.mktemp("teacher") / "lessons", tmp_path_factory.mktemp("site")
    (folder / "my pictures").mkdir(parents=True)
    (folder / "my pictures" / "photo (1).png").write_bytes(png(2000))
    (folder.parent / "private.png").write_bytes(png(77))
    (folder / "mine.toml").write_text(BANK, encoding="utf-8")
    (folder / "plans.toml").write_text(WRITTEN, encoding="utf-8")
    cells = [new_markdown_cell(text) if text[0] in "#<" else new_code_cell(text) for text in CELLS]
    cells[1].attachments = {"image.png": {"image/png": b64encode(png(300)).decode()}}
    cells[-2].metadata["key"] = "curve"
    nbformat.write(new_notebook(cells=cells), folder / "week.ipynb")
    with redirect_stdout(io.StringIO()) as printed:
        assert build(site, own=folder) == 0
    return site, printed.getvalue()


def page_through(page):
    """Each slide's text, the widths of its pictures, and whether it is drawn smaller."""
    for number in range(page.evaluate("Reveal.getTotalSlides()")):
        page.evaluate(f"Reveal.slide({number})")
        page.wait_for_function(f"!({OVERFLOWING})(Reveal.getCurrentSlide()).length", timeout=3000)
        content = page.locator(".present .slide-content")
        widths = content.locator("img").evaluate_all("(all) => all.map((one) => one.naturalWidth)")
        yield content.inner_text(), widths, bool(content.get_attribute("style"))


def test_everything_is_on_a_slide_that_fits_or_is_named_by_the_build(built, open_page):
    site, printed = built
    texts, widths, smaller = zip(*page_through(open_deck(open_page, site.as_uri(), "week")), strict=True)
    shown = "\n".join(texts)
    for words in ("Short.", "second paragraph", "I pasted", "one half", "def double", "second point", "12\t144"):
        assert words in shown
    assert [one for one in widths if one] == [[300], [2000], [2000]]
    assert sum("square" in text for text in texts) == 2 and len(re.findall(r"(?m)^\d+\t\d+$", shown)) == 12
    named = [int(number) for number in re.findall(r"week.html: Slide (\d+), .* is too long", printed)]
    assert named == [number for number, is_smaller in enumerate(smaller, 1) if is_smaller] and len(named) == 1
    listed = (site / "slides" / "left-out.txt").read_text("utf-8")
    assert "Only printed" in listed and "Only printed" not in shown and "left-out.txt" in printed


def test_pictures_are_in_the_page_and_the_download_but_none_from_outside_the_folder(built, open_page):
    site, printed = built
    page = open_page((site / "week.html").as_uri(), width=390)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    widths = page.locator("article img[src^=data]").evaluate_all("(all) => all.map((one) => one.naturalWidth)")
    assert widths == [300, 2000, 2000]
    expect(page.locator("article")).to_contain_text("![x](image.png)")
    cells = nbformat.read(site / "notebooks" / "week.ipynb", 4).cells
    assert sum(len(cell.get("attachments", {})) for cell in cells) == 3
    assert "../private.png is left out" in printed
    assert not any(png(77) == path.read_bytes() for path in site.rglob("*.png"))


def test_a_teacher_writes_a_deck_slide_by_slide(built, open_page):
    page = open_deck(open_page, built[0].as_uri(), "class-a")
    texts, widths, smaller = zip(*page_through(page), strict=True)
    assert [text.splitlines()[0] for text in texts] == [MARKUP, "A curve", "A photo", "Vote"]
    assert "AUC 0.880" in texts[1] and widths[2] == [2000] and not smaller[2]
    notes = page.locator(".notes").all_text_contents()
    assert "Minutes 0–2.5. Go." in notes[1] and "Say this." in notes[1] and "Answer: A" in notes[3]


@pytest.fixture(scope="module")
def decks(executed_lessons):
    return {lesson.name: deck_of(lesson) for lesson in executed_lessons[1:5]}


def part(fields):
    return f'{CLASS}parts = [{{ minutes = 5, do = "Go.", {fields} }}]'


@pytest.mark.parametrize(
    ("plans", "message"),
    [
        (part("lesson = 1"), "part 1, lesson must be text in quotes, but is 1"),
        (part('lesson = "01", section = ["Accuracy"]'), "part 1 has 'section', but can only have .*'sections'"),
        (part('lesson = "01", sections = "Accuracy"'), "sections must be a list"),
        (part('lesson = "01", without = ["Nothing starts so"]'), "names 'Nothing starts so', which 01 Four"),
        (part('lesson = "01", sections = ["Recap"], without = ["words"]'), "no slides in part 1"),
        (part('lesson = "77"'), "names the lesson '77'"),
        (part('activity = "Pairs"'), "part 1 has no 'shows'"),
        (part('lessons = "01"'), "part 1 needs one of 'lesson'"),
        (part('topic = "A", slides = [{ title = "B", figure = "01-blocked" }]'), "names the figure '01-blocked'"),
        (part('topic = "A", slides = [{ title = "B", figure = "01-matrix", quiz = "01-blocked" }]'), "has both"),
        (part('lesson = "01"').replace("5", '"five"'), "minutes must be a number"),
        (f"{CLASS}parts = []", "has no parts"),
        ("[classes.a]", "it has 'classes'"),
        ("[class.a]\nplan = P", "line 2"),
        ("a = " + "[" * 2000 + "]" * 2000, "nested too deeply"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_slip_in_the_plans_is_named(decks, write, plans, message):
    with pytest.raises(ValueError, match=f"plans.toml: .*{message}"):
        classes_from(decks, write(plans, "plans.toml").parent)


def test_without_takes_headings_keys_first_words_and_kinds(decks, write):
    def slides(without):
        return classes_from(decks, write(part(f'lesson = "01", without = {without}'), "plans.toml").parent)[0].slides

    whole = slides([])
    for name, count in {
        "Recap": 1,
        "01-blocked": 1,
        "Every useful total": 1,
        "quiz": 3,
        "Here are the same": 0,
    }.items():
        assert len(whole) - len(slides([name])) == count, name
    assert not any("Here are the same" in slide.words for slide in slides(["Here are the same"]))


def test_the_courses_plans_that_cannot_be_filled_are_named(decks, tmp_path, capsys):
    assert [one.name for one in classes_from(decks, tmp_path)] == ["first", "week-1", "week-2"]
    assert "From four outcomes to the ROC curve" in capsys.readouterr().out
