"""The lesson-by-lesson part of the teacher's guide, gathered from the notebooks and the question bank."""

from tools.site.decks import answers
from tools.site.lessons.course import Lesson
from tools.site.lessons.sections import sections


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
