"""What a lesson holds, section by section."""

import re
from dataclasses import dataclass, field

from docutils.nodes import make_id

from tools.site.lessons import prose
from tools.site.lessons.calls import Call, calls_in
from tools.site.lessons.course import Lesson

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
