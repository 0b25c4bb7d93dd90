"""What a lesson holds, section by section."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape

from docutils.nodes import make_id

from rocviz.web.exporting import STATE_ATTRIBUTE
from tools.site.lessons import prose
from tools.site.lessons.calls import Call, calls_in
from tools.site.lessons.course import Lesson
from tools.site.lessons.outputs import html_of

BELIEF = re.compile(re.escape(prose.MISTAKE) + r'\.\*\* "(.+?)" (.+)', re.DOTALL)


@dataclass
class Section:
    heading: str
    asked: list[Call] = field(default_factory=list)
    beliefs: dict[str, str] = field(default_factory=dict)
    """Each common mistake, and the truth."""

    @property
    def anchor(self) -> str:
        return make_id(self.heading)


def sections(lesson: Lesson) -> list[Section]:
    found: list[Section] = []
    for cell in lesson.notebook.cells:
        for block in prose.blocks_of(cell):
            if block.startswith("#"):
                found.append(Section(prose.title_of(block)))
            elif belief := BELIEF.match(block):
                found[-1].beliefs[belief[1]] = belief[2]
        found[-1].asked += calls_in(cell)
    return found


def things_to_do(lesson: Lesson) -> list[list[str]]:
    """Where the page stores each, and for a task its name too."""
    things: list[tuple[str, ...]] = []
    offered = list(_offered_tasks(lesson))
    for call in (call for section in sections(lesson) for call in section.asked):
        place = f"{call.kind}/{call.key}"
        things += [(place, name) for key, name in offered if key == call.key] if call.kind == "tasks" else [(place,)]
    return list(map(list, dict.fromkeys(things)))


def _offered_tasks(lesson: Lesson) -> Iterator[tuple[str, str]]:
    """The key and name of each task that a figure shows, and does not tell the learner to skip."""
    for output in (output for cell in lesson.notebook.cells for output in cell.get("outputs", [])):
        for state in STATE_ATTRIBUTE.findall(html_of(output)):
            if tasks := json.loads(unescape(state)).get("tasks"):
                yield from ((tasks["key"], task["name"]) for task in tasks["items"] if "skip" not in task)
