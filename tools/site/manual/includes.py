"""The files that the pages in docs/ include from `made/`, by name."""

from pathlib import Path

import nbformat

import rocviz as rv
from rocviz.cli.lessons import shipped
from rocviz.web.embedding import figure
from tools.site import downloads, notices
from tools.site.decks.plans import Class
from tools.site.decks.slide import Deck
from tools.site.front.cards import course_html, start_link
from tools.site.front.order import in_order, parts_of
from tools.site.hand_in.pages import class_page, progress_page
from tools.site.learner import tour
from tools.site.learner.review import review_html
from tools.site.lessons import prose
from tools.site.lessons.course import Lesson
from tools.site.manual import EXAMPLE
from tools.site.manual.class_plans import plans_markdown
from tools.site.manual.handouts import handout_links
from tools.site.manual.lesson_notes import lesson_notes
from tools.site.your_scores.page import page_html

AFTER_LESSONS = "review\nprogress\nyour-scores"


def write(folder: Path, parts: dict[str, str]) -> None:
    folder.mkdir()
    for name, text in parts.items():
        (folder / name).write_text(text, encoding="utf-8")


def about_lessons(
    lessons: list[Lesson], taught: list[Lesson], decks: dict[str, Deck], classes: list[Class], has_downloads: bool
) -> dict[str, str]:
    parts = parts_of(lessons[0], taught)
    course = in_order(parts)
    start = start_link(course[0])
    names = [lesson.name for lesson in course]
    pages = "\n".join([lesson.name for lesson in lessons if lesson.name not in names] + names)
    return {
        "start.html": f'<p class="start"><a href="tour.html">Take the ten-minute tour</a> {start}</p>',
        "contents.txt": f"```{{toctree}}\n:caption: The course\n:hidden:\n\ntour\n{pages}\n{AFTER_LESSONS}\n```\n",
        "course.html": course_html(parts),
        "tour.html": tour.tour_html(start),
        "review.html": review_html(course),
        "progress.html": progress_page(course),
        "class.html": class_page(course, decks, has_downloads),
        "lesson-notes.txt": lesson_notes(course),
        "plans.txt": plans_markdown(classes),
    }


def about_package(wheel: str, has_downloads: bool) -> dict[str, str]:
    of_data = (path.read_text(encoding="utf-8") for path in sorted(rv.datasets.FOLDER.glob("*.NOTICE.md")))
    sheet = rv.plot.sheet(EXAMPLE)
    return {
        "checklist.txt": _checklist(),
        "download.txt": _download_steps(wheel),
        "explorer.html": figure(tour.picture_of(["line", "words"], 0.7)),
        "sheet.html": figure(sheet.chart) + sheet.img(),  # for the screen, and for print
        "credits.txt": "\n".join([*of_data, notices.CREDITS, downloads.CREDITS if has_downloads else ""]),
        "your-scores.html": page_html(),
        "handouts.txt": handout_links(),
    }


def _checklist() -> str:
    """The numbered list that the last lesson ends with."""
    blocks = (block for cell in nbformat.read(shipped()[-1], 4).cells for block in prose.blocks_of(cell))
    return [block for block in blocks if block.startswith("1. ")][-1]


def _download_steps(wheel: str) -> str:
    return (
        f'## From this site\n\n<a href="{wheel}" download>Download the package</a>, which holds the lessons too. '
        "Open a terminal in the folder where you saved it, and run:\n\n"
        f"```text\npython3 -m venv .venv\n.venv/bin/pip install {wheel}\n.venv/bin/rocviz lab\n```\n\n"
        "On Windows, write `py` for `python3`, and `.venv\\Scripts\\` for `.venv/bin/`.\n"
    )
