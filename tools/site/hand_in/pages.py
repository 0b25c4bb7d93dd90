"""What progress.html and class.html know of the course."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader

from rocviz.exercises.banks import Entry
from tools.site.decks.slide import Deck, numbered_figures, words_in
from tools.site.learner.progress import progress_html, progress_items
from tools.site.learner.review import topics
from tools.site.lessons import prose
from tools.site.lessons.calls import calls_in
from tools.site.lessons.course import Lesson
from tools.site.lessons.sections import sections

FOLDER = Path(__file__).parent
TEMPLATES = Environment(loader=FileSystemLoader(FOLDER), autoescape=True)


def progress_page(lessons: list[Lesson]) -> str:
    bars = [(lesson, bar) for lesson in lessons if (bar := progress_html(lesson))]
    return TEMPLATES.get_template("progress.html").render(bars=bars)


def class_page(lessons: list[Lesson], decks: dict[str, Deck], reads_zip: bool) -> str:
    course = {
        "lessons": [
            {"title": lesson.title, "items": progress_items(lesson), "questions": list(_questions(lesson))}
            for lesson in lessons
        ],
        "misconceptions": list(_misconceptions(lessons, decks)),
    }
    data = json.dumps(course, ensure_ascii=False, separators=(",", ":"))
    return TEMPLATES.get_template("class.html").render(course=data, reads_zip=reads_zip)


def write_scripts(downloads: Path | None, static: Path) -> None:
    shutil.copy(FOLDER.parent / "built" / "class-page.js", static)
    if downloads:
        package = downloads / "node_modules" / "@zip.js" / "zip.js"
        shutil.copy(package / "dist" / "zip-core.min.js", static / "zip.js")
        shutil.copy(package / "LICENSE", static / "zip-licence.txt")


def _questions(lesson: Lesson) -> Iterator[dict[str, str]]:
    """Each quiz and exercise. An exercise is set by the paragraph just before it."""
    anchors = {(call.kind, call.key): section.anchor for section in sections(lesson) for call in section.asked}
    before: list[str] = []
    for cell in lesson.notebook.cells:
        for call in calls_in(cell):
            if call.kind != "tasks" and (anchor := anchors.pop((call.kind, call.key), None)) is not None:
                entry = lesson.entry(call)
                ask = entry.get("ask") or _plain("".join(before)).removeprefix("Your turn. ") or f"`{entry['name']}`"
                address = f"{lesson.name}.html#{anchor}"
                yield {"key": f"{call.kind}/{call.key}", "ask": ask, "lesson": lesson.title, "address": address}
        before = prose.blocks_of(cell)[-1:]


def _plain(markdown: str) -> str:
    return words_in(prose.to_html(markdown))


def _misconceptions(lessons: list[Lesson], decks: dict[str, Deck]) -> Iterator[dict[str, Any]]:
    entries = {
        f"{call.kind}/{call.key}": lesson.entry(call)
        for lesson in lessons
        for section in sections(lesson)
        for call in section.asked
    }
    figures = {slide.key: f"slides/{name}.html#/{number}" for name, number, slide in numbered_figures(decks)}
    for topic in (topic for topic in topics(lessons) if "belief" in topic):
        mistake = lessons[topic["lesson"]].mistakes()[topic["key"].removeprefix("mistake/")]
        yield {name: topic[name] for name in ("key", "belief", "lesson", "section")} | {
            "truth": _plain(topic["truth"]),
            "figure": figures.get(mistake.get("figure", "")),
            "answers": {key: answers for key in topic["askedBy"] if (answers := _believing(entries[key]))},
        }


def _believing(question: Entry) -> list[str]:
    """The answers that follow from a misconception: a quiz's options, or the feedback on an exercise's mistakes."""
    options, mistakes = question.get("options", []), question.get("mistakes", [])
    return [one.get("text", one.get("says")) for one in (*options, *mistakes) if one.get("believes")]
