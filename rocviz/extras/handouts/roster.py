"""Reading the list of students."""

import re
import unicodedata
from itertools import pairwise
from pathlib import Path

from rocviz.extras.files.source import Text, contents

MOST_STUDENTS, LONGEST_NAME = 2000, 100
HEADINGS = {"name", "names", "student", "students", "student name", "full name", "id", "student id", "email"}
WORDS_OF_TITLES = re.compile(r"\b((sur)?names?|first|class|list|roster|course|section|students)\b|^#|:$", re.IGNORECASE)
ONE_A_LINE = "The list must have one name on each line, and nothing else."


def identity(name: str) -> str:
    """The same for every way of typing one name."""
    return unicodedata.normalize("NFKC", name).casefold()


def read_names(file: Path, encoding: str | None = None) -> list[str]:
    """One name a line. Empty lines and a heading such as "Name" are left out. A title or a table is refused."""
    text = contents(file, encoding)
    if not isinstance(text, Text):
        raise ValueError(f"{file} must be plain text, with one name on each line.")
    written = {n: bare for n, line in enumerate(text.lines(), 1) if (bare := line.strip(" \t\r\n,;\xa0"))}
    _refuse_columns(file, written)
    names = {n: " ".join(_unquoted(line).split()) for n, line in written.items() if line.strip('",; ')}
    headings = [number for number, name in names.items() if identity(name).removesuffix(":") in HEADINGS]
    if names and min(names) not in headings and (headings or _starts_with_a_title(names)):
        raise ValueError(
            f"{file} seems to start with a title, {names[min(names)][:60]!r}. {ONE_A_LINE} "
            "If that is a student, add a first line that says Name."
        )
    lines: dict[str, tuple[int, str]] = {}
    for number, name in names.items():
        if number in headings:
            continue
        if name.startswith('"') and name.count('"') == 1:
            raise ValueError(f"{file}, line {number}, has a quote mark that is not closed. {ONE_A_LINE}")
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


def _unquoted(line: str) -> str:
    return re.sub(r'^"(.*)"$', lambda quoted: quoted[1].replace('""', '"'), line)


def _refuse_columns(file: Path, lines: dict[int, str]) -> None:
    """Most lines of a table have a separator. A comma with a space after it is part of a name, as in Doe, Jo."""
    divided = [n for n, line in lines.items() if re.search(r"[\t;|]|,(?! \D)|\d,|,.*,", re.sub('"[^"]*"', "_", line))]
    with_address = [n for n, line in lines.items() if re.search(r"\w@\w", line) and re.search(r"[\s,;]", line)]
    is_one_row = len(lines) == 1 and any(re.search(r"([,;\t]).+\1", line) for line in lines.values())
    if found := divided if is_one_row or len(divided) > max(1, len(lines) / 2) else with_address:
        raise ValueError(
            f"{file} has several columns, as on line {found[0]}: {lines[found[0]][:60]!r}. {ONE_A_LINE} "
            "Write each as Jo Doe, or as Doe, Jo."
        )


def _starts_with_a_title(names: dict[int, str]) -> bool:
    """Whether the first line is unlike the others: set apart, alone in having a number, or worded like a title."""
    gaps = [after - before > 1 for before, after in pairwise(names)]
    has_number = [bool(re.search(r"[\s\d]\d", name)) for name in names.values()]
    stands_out = any(marks[:1] == [True] and len(marks) > 1 and not any(marks[1:]) for marks in (gaps, has_number))
    return stands_out or bool(WORDS_OF_TITLES.search(names[min(names)]))
