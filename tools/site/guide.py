"""The lesson-by-lesson part of the teacher's guide, gathered from the notebooks and the question bank."""

from collections.abc import Iterable

from nbformat import NotebookNode

from rocviz.exercises.figure_tasks import PHRASE
from rocviz.exercises.questions import find
from tools.site.outline import sections


def lesson_notes(lessons: dict[str, NotebookNode]) -> str:
    return "\n\n".join(_notes(name, notebook) for name, notebook in lessons.items())


def _notes(name: str, notebook: NotebookNode) -> str:
    parts = sections(notebook)
    questions, moves = [], []
    for kind, key in (asked for part in parts for asked in part.asked):
        if kind == "quiz":
            answer = next(option for option in find(kind, key)["options"] if option.get("right"))
            questions.append(_answered(find(kind, key)["ask"], f"{answer['text'].rstrip('.')}. {answer['says']}"))
        elif kind == "tasks":
            moves += [_answered(PHRASE.sub(r"\1", task["do"]), task["says"]) for task in find(kind, key).values()]
    return "\n\n".join(
        [
            f"## {parts[0].heading}",
            f'[The lesson]({name}.ipynb) · <a href="slides/{name}.html">its slides</a>',
            "### What to ask",
            "\n".join(questions),
            "### What to move",
            "\n".join(moves),
            "### What mistakes to expect",
            "\n".join(f'- **"{belief}"** {truth}' for part in parts for belief, truth in part.beliefs.items()),
        ]
    )


def _answered(question: str, answer: str) -> str:
    return f"- {question}\\\n  *Answer:* {answer}"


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
