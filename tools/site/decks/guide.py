"""The lesson-by-lesson part of the teacher's guide, gathered from the notebooks and the question bank."""

from tools.site.decks import answers
from tools.site.lessons.course import Lesson
from tools.site.lessons.sections import sections

# Which seeds the site prints, and on which lessons.
WORKSHEETS = {range(1, 7): range(1, 6), range(7, 10): range(1, 8), range(10, 13): range(8, 13)}


def lesson_notes(lessons: list[Lesson]) -> str:
    return "\n\n".join(map(_notes, lessons))


def _notes(lesson: Lesson) -> str:
    parts = sections(lesson)
    asked = [(call.kind, lesson.entry(call)) for part in parts for call in part.asked]
    lists = {
        "ask": [answers.answered(one["ask"], answers.right_answer(one)) for kind, one in asked if kind == "quiz"],
        "move": [line for kind, one in asked if kind == "tasks" for line in answers.task_notes(one)],
        "expect": [f'- **"{belief}"** {truth}' for part in parts for belief, truth in part.beliefs.items()],
    }
    links = f'[The lesson]({lesson.name}.ipynb) · <a href="slides/{lesson.name}.html">its slides</a>'
    headed = (f"### What to {verb}\n\n" + "\n".join(lines) for verb, lines in lists.items() if lines)
    return "\n\n".join([f"## {lesson.title}", links, *headed])


def handout_links() -> str:
    def links(seeds: range, ending: str, noun: str) -> str:
        return ", ".join(
            f'<a href="handouts/worksheet-{n}{ending}.html" aria-label="{noun} {n}">{n}</a>' for n in seeds
        )

    lines = ['- <a href="handouts/ten-cards.html">The ten-card activity</a>, with its steps and its answer']
    for seeds, lessons in WORKSHEETS.items():
        sheets, keys = links(seeds, "", "Worksheet"), links(seeds, "-key", "Answer key")
        lines.append(f"- On lessons {lessons[0]:02} to {lessons[-1]:02}: worksheets {sheets}, and their keys {keys}")
    return "\n".join(lines) + "\n"


def download_steps(wheel: str) -> str:
    return (
        f'## From this site\n\n<a href="{wheel}" download>Download the package</a>, which holds the lessons too. '
        "Open a terminal in the folder where you saved it, and run:\n\n"
        f"```text\npython3 -m venv .venv\n.venv/bin/pip install {wheel}\n.venv/bin/rocviz lab\n```\n\n"
        "On Windows, write `py` for `python3`, and `.venv\\Scripts\\` for `.venv/bin/`.\n"
    )
