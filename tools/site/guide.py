"""The lesson-by-lesson part of the teacher's guide, gathered from the notebooks and the question bank."""

import re
from collections.abc import Iterable

from nbformat import NotebookNode

from rocviz.exercises.questions import find
from tools.site import prose


def lesson_notes(lessons: dict[str, NotebookNode]) -> str:
    return "\n\n".join(_notes(name, notebook) for name, notebook in lessons.items())


def _notes(name: str, notebook: NotebookNode) -> str:
    blocks = [block for cell in notebook.cells if cell.cell_type == "markdown" for block in prose.blocks(cell.source)]
    keys = re.findall(r'rv\.quiz\("(.+?)"\)', "".join(cell.source for cell in notebook.cells))
    questions = []
    for question in (find("quiz", key) for key in keys):
        answer = next(option for option in question["options"] if option.get("right"))
        questions.append(f"- {question['ask']}\\\n  *Answer:* {answer['text'].rstrip('.')}. {answer['says']}")
    return "\n\n".join(
        [
            f"## {prose.title_of(blocks[0])}",
            f'[The lesson]({name}.ipynb) · <a href="slides/{name}.html">its slides</a>',
            "### What to ask",
            "\n".join(questions),
            "### What to move",
            *(block for block in blocks if block.startswith(prose.TRY_THIS)),
            "### What mistakes to expect",
            *(block for block in blocks if block.startswith(prose.MISTAKE)),
        ]
    )


def handout_links(seeds: Iterable[int]) -> str:
    def links(ending: str, noun: str) -> str:
        return ", ".join(
            f'<a href="handouts/worksheet-{n}{ending}.html" aria-label="{noun} {n}">{n}</a>' for n in seeds
        )

    return (
        '- <a href="handouts/ten-cards.html">The ten-card activity</a>, with its steps and its answer\n'
        f"- Worksheets {links('', 'Worksheet')}\n- Answer keys {links('-key', 'Answer key')}\n"
    )


def download_steps(wheel: str) -> str:
    return (
        f'## From this site\n\n<a href="{wheel}" download>Download the package</a>, which holds the lessons too. '
        "Open a terminal in the folder where you saved it, and run:\n\n"
        f"```text\npython3 -m venv .venv\n.venv/bin/pip install {wheel}\n.venv/bin/rocviz lab\n```\n\n"
        "On Windows, write `py` for `python3`, and `.venv\\Scripts\\` for `.venv/bin/`.\n"
    )
