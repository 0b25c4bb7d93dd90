"""What a lesson holds, section by section."""

import re
from dataclasses import dataclass, field

from docutils.nodes import make_id

from tools.site import prose
from tools.site.calls import Call, calls_in
from tools.site.course import Lesson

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
    things = []
    for call in (call for section in sections(lesson) for call in section.asked):
        place = f"{call.kind}/{call.key}"
        things += [[place, name] for name in lesson.entry(call)] if call.kind == "tasks" else [[place]]
    return things
