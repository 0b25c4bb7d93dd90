"""What a teacher needs to know of a quiz, an exercise or a list of tasks, in Markdown."""

import re

from rocviz.exercises.banks import Entry
from rocviz.exercises.tasks import PHRASE


def as_text(text: str) -> str:
    """A bank's text is plain, but for `code`."""
    parts = text.split("`")
    return "`".join(part if n % 2 else re.sub(r"([\\*_<>[\]$&])", r"\\\1", part) for n, part in enumerate(parts))


def _option(option: Entry) -> str:
    return as_text(f"{option['text'].rstrip('.')}. {option.get('says', '')}").strip()


def right_option(quiz: Entry) -> Entry:
    return next(option for option in quiz["options"] if option.get("right"))


def right_answer(quiz: Entry) -> str:
    return _option(right_option(quiz))


def quiz_notes(quiz: Entry) -> list[str]:
    letters = {chr(65 + n): option for n, option in enumerate(quiz["options"])}
    right = next(letter for letter, option in letters.items() if option.get("right"))
    wrong = (f"- **{letter}:** {_option(option)}" for letter, option in letters.items() if letter != right)
    return [f"**Answer: {right}.** {right_answer(quiz)}", "**Mistakes to expect**", "\n".join(wrong)]


def exercise_notes(exercise: Entry) -> list[str]:
    wrong = [f"- `{one['code'].partition(' = ')[2]}`: {as_text(one['says'])}" for one in exercise.get("mistakes", [])]
    notes = [f"**Answer.** {as_text(exercise.get('says', ''))}", f"```\n{exercise['solution'].strip()}\n```"]
    return [*notes, "**Mistakes to expect**", "\n".join(wrong)] if wrong else notes


def answered(question: str, answer: str) -> str:
    return f"- {as_text(question)}\\\n  *Answer:* {answer}"


def task_notes(tasks: Entry) -> list[str]:
    return [answered(PHRASE.sub(r"\1", task["do"]), as_text(task["says"])) for task in tasks.values()]
