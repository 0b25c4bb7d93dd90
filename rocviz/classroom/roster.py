"""Who gets a sheet, and on which lessons."""

import re
import unicodedata
from pathlib import Path

from rocviz.classroom.problems import BY_LESSON
from rocviz.files.source import Text, contents

MOST_STUDENTS, LONGEST_NAME = 2000, 100
HEADINGS = {"name", "names", "student", "students", "student name", "full name"}


def identity(name: str) -> str:
    """The same for every way of typing one name."""
    return unicodedata.normalize("NFKC", name).casefold()


def read_names(file: Path, encoding: str | None = None) -> list[str]:
    """One name a line. Empty lines and a heading such as "Name" are left out."""
    text = contents(file, encoding)
    if not isinstance(text, Text):
        raise ValueError(f"{file} must be plain text, with one name on each line.")
    lines: dict[str, tuple[int, str]] = {}
    for number, line in enumerate(text.lines(), 1):
        name = " ".join(
            re.sub(r'^"(.*)"$', lambda quoted: quoted[1].replace('""', '"'), line.strip(" \t\r\n,;")).split()
        )
        if not name or (not lines and identity(name) in HEADINGS):
            continue
        if identity(name) in lines:
            first = lines[identity(name)][0]
            raise ValueError(f"{file} has {name!r} on lines {first} and {number}. Add an initial or a number to one.")
        if len(name) > LONGEST_NAME or len(lines) == MOST_STUDENTS:
            raise ValueError(
                f"{file}, line {number}: the limit is {MOST_STUDENTS:,} names of {LONGEST_NAME} characters."
            )
        lines[identity(name)] = number, name
    if not lines:
        raise ValueError(f"{file} has no names. Put one on each line.")
    return [name for _, name in lines.values()]


def lessons_in(text: str) -> list[int]:
    """Such as "1-6" or "1-3,5"."""
    lessons: set[int] = set()
    for part in text.split(","):
        ends = re.fullmatch(r"\s*(\d+)\s*(?:[-–]\s*(\d+)\s*)?", part)
        first, last = (int(ends[1]), int(ends[2] or ends[1])) if ends else (0, 0)
        if not min(BY_LESSON) <= first <= last <= max(BY_LESSON):
            raise ValueError(
                f"--lessons takes lessons from 1 to {max(BY_LESSON)}, as in 1-6 or 1-3,5, but is {text!r}."
            )
        lessons.update(range(first, last + 1))
    return sorted(lessons)
