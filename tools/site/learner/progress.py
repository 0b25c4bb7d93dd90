"""What counts towards a lesson's progress bar, which progress.js fills."""

import json
from collections.abc import Iterator
from html import escape, unescape

from rocviz.web.exporting import STATE_ATTRIBUTE
from tools.site.lessons.course import Lesson
from tools.site.lessons.outputs import html_of
from tools.site.lessons.sections import sections


def progress_html(lesson: Lesson) -> str:
    items = progress_items(lesson)
    return f'<span class="lesson-progress" data-items="{escape(json.dumps(items))}"></span>' if items else ""


def progress_items(lesson: Lesson) -> list[list[str]]:
    """The storage key of each quiz, exercise and task, and for a task its name too."""
    items: list[tuple[str, ...]] = []
    offered = list(_offered_tasks(lesson))
    for call in (call for section in sections(lesson) for call in section.asked):
        place = f"{call.kind}/{call.key}"
        items += [(place, name) for key, name in offered if key == call.key] if call.kind == "tasks" else [(place,)]
    return list(map(list, dict.fromkeys(items)))


def _offered_tasks(lesson: Lesson) -> Iterator[tuple[str, str]]:
    """The key and name of each task that a figure shows, and does not tell the learner to skip."""
    for output in (output for cell in lesson.notebook.cells for output in cell.get("outputs", [])):
        for state in STATE_ATTRIBUTE.findall(html_of(output)):
            if tasks := json.loads(unescape(state)).get("tasks"):
                yield from ((tasks["key"], task["name"]) for task in tasks["items"] if "skip" not in task)
