"""What a lesson holds, section by section."""

import re
from dataclasses import dataclass, field

from docutils.nodes import make_id
from nbformat import NotebookNode

from rocviz.exercises.questions import find
from tools.site import prose

ASKED = re.compile(r'rv\.(quiz|check|tasks)\("(.+?)"')
BELIEF = re.compile(re.escape(prose.MISTAKE) + r'\.\*\* "(.+?)" (.+)', re.DOTALL)


@dataclass
class Section:
    heading: str
    asked: list[tuple[str, str]] = field(default_factory=list)
    """The kind and the key of each quiz, check and list of tasks."""
    beliefs: dict[str, str] = field(default_factory=dict)
    """Each common mistake, and the truth."""

    @property
    def anchor(self) -> str:
        return make_id(self.heading)


def sections(notebook: NotebookNode) -> list[Section]:
    found: list[Section] = []
    for cell in notebook.cells:
        for block in prose.blocks(cell.source) if cell.cell_type == "markdown" else []:
            if block.startswith("#"):
                found.append(Section(prose.title_of(block)))
            elif belief := BELIEF.match(block):
                found[-1].beliefs[belief[1]] = belief[2]
        if cell.cell_type == "code":
            found[-1].asked += ASKED.findall(cell.source)
    return found


def things_to_do(notebook: NotebookNode) -> list[list[str]]:
    """Where the page stores each, and for a task its name too."""
    things = []
    for kind, key in (asked for section in sections(notebook) for asked in section.asked):
        things += [[f"tasks/{key}", name] for name in find(kind, key)] if kind == "tasks" else [[f"{kind}/{key}"]]
    return things
