"""Banks of quizzes, exercises and tasks. The course has one TOML file a lesson, whose number starts each key."""

import ast
import os
import re
import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from numbers import Real
from pathlib import Path
from typing import Any

from rocviz.text import listed

Entry = dict[str, Any]
BankFile = str | os.PathLike[str] | None

KINDS = ("quiz", "check", "tasks", "mistake")
# Each table's fields, and what they hold. A list names what its items are. Those marked "?" may be left out.
FIELDS: dict[str, dict[str, Any]] = {
    "quiz": {"ask": str, "options": ["option"], "hint?": str, "in_context?": bool},
    "option": {"text": str, "says?": str, "right?": bool, "believes?": bool},
    "check": {"name": str, "solution": str, "given?": str, "calls?": [str], "parts?": [str], "effect?": str}
    | {"hint?": str, "says?": str, "mistakes?": ["known mistake"]},
    "known mistake": {"code": str, "says": str, "believes?": bool},
    "task": {"do": str, "says": str, "goal?": [str], "example?": dict, "assumes?": [str]},
    "mistake": {"belief": str, "asked_by": [str], "numbers": str, "ask": str, "options": ["option"], "figure?": str},
}
HELD_IN: dict[type, type] = {list: list, str: dict}  # a name stands for one of those tables
IN_WORDS = {str: "text in quotes", bool: "true or false", dict: "a table", list: "a list in square brackets"}
IN_WORDS |= {Real: "a number"}
MOST_OPTIONS = 26


def find(kind: str, key: str, file: BankFile = None) -> Entry:
    """A teacher's `file` is read afresh, so that an edit shows when the cell is run again."""
    entries = bank(kind) if file is None else merged(kind, [Path(file).expanduser()])
    if key not in entries:
        place = "" if file is None else f" in {file}"
        similar = get_close_matches(str(key), entries, n=3, cutoff=0)
        advice = f"The nearest are {listed(similar)}." if similar else f"It has no [{kind}.KEY] at all."
        raise ValueError(f"There is no {kind} called {key!r}{place}. {advice}")
    return entries[key]


@cache
def bank(kind: str) -> dict[str, Entry]:
    """Every "quiz", "check", "tasks" or "mistake" of the course, by key."""
    return merged(kind, sorted((Path(__file__).parent / "bank").glob("*.toml")))


def merged(kind: str, files: Iterable[Path]) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    found_in: dict[str, Path] = {}
    for file in files:
        for key, entry in read_bank(file).get(kind, {}).items():
            if key in found_in:
                raise ValueError(f"[{kind}.{key}] is in both {found_in[key].name} and {file.name}. Rename one.")
            entries[key], found_in[key] = entry, file
    return entries


def read_bank(file: Path) -> dict[str, dict[str, Entry]]:
    """Whatever is wrong with the file, the error names the place."""
    try:
        tables = _parsed(file)
        for kind, entries in tables.items():
            if kind not in KINDS or not isinstance(entries, dict):
                raise ValueError(f"{kind!r} is not a kind of entry. Each starts like [quiz.KEY], with {listed(KINDS)}.")
            for key, entry in entries.items():
                _require_entry(entry, kind, f"{kind}.{key}")
    except ValueError as error:
        raise ValueError(f"{file}: {error}") from None
    except (RecursionError, MemoryError):  # Python's own parser raises the second
        raise ValueError(f"{file}: it is nested too deeply to read. Look for a long run of brackets.") from None
    return tables


def _parsed(file: Path) -> dict[str, Any]:
    if not file.is_file():
        raise ValueError("there is no such file. Put the bank beside the notebook, or give its whole path.")
    try:
        text = file.read_text(encoding="utf-8-sig")
        return tomllib.loads(text)
    except UnicodeDecodeError:
        raise ValueError("a bank must be saved as UTF-8. Choose that encoding when you save it.") from None
    except tomllib.TOMLDecodeError as error:
        number = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(number[1]) - 1].strip() if number else ""
        raise ValueError(f"{error}: {line[:120]}".removesuffix(": ")) from None


def _require_entry(entry: Any, kind: str, key: str) -> None:
    place = f"[{key}]"
    if kind == "tasks":
        require_fields(entry, dict, place)
        for name, task in entry.items():
            require_fields(task, "task", f"[{key}.{name}]")
        return
    if kind == "quiz" and isinstance(entry, dict):
        entry.pop("paper", None)  # it does nothing, but banks that teachers have stored may have it
    require_fields(entry, kind, place)
    if kind == "check":
        _require_code(entry, place)
    elif not 2 <= len(entry["options"]) <= MOST_OPTIONS:
        raise ValueError(f"{place} needs from 2 to {MOST_OPTIONS} options, but has {len(entry['options'])}.")
    elif (right := sum(option.get("right", False) for option in entry["options"])) != 1:
        raise ValueError(f"{place} needs one option with right = true, but has {right}.")


def require_fields(value: Any, wanted: Any, place: str, tables: dict[str, dict[str, Any]] = FIELDS) -> None:
    kind: Any = HELD_IN.get(type(wanted), wanted)
    if not isinstance(value, kind):
        raise ValueError(f"{place} must be {IN_WORDS[kind]}, but is {value!r:.60}.")
    if isinstance(wanted, list):
        for number, item in enumerate(value, 1):
            require_fields(item, wanted[0], f"{place}, item {number}", tables)
    elif isinstance(wanted, str):
        fields = {name.rstrip("?"): holds for name, holds in tables[wanted].items()}
        if unknown := [name for name in value if name not in fields]:
            raise ValueError(f"{place} has {listed(unknown)}, but can only have {listed(list(fields), len(fields))}.")
        if missing := [name for name in tables[wanted] if name[-1] != "?" and name not in value]:
            raise ValueError(f"{place} has no {listed(missing)}.")
        for name, part in value.items():
            require_fields(part, fields[name], f"{place}, {name}", tables)


def _require_code(exercise: Entry, place: str) -> None:
    if exercise.get("calls") == []:
        raise ValueError(f"{place} has no calls to try. Add some, or leave `calls` out if the answer is a value.")
    codes = {name: exercise.get(name, "") for name in ("given", "solution")}
    codes |= {f"calls, item {n}": f"({call},)" for n, call in enumerate(exercise.get("calls", []), 1)}
    codes |= {f"mistakes, item {n}": one["code"] for n, one in enumerate(exercise.get("mistakes", []), 1)}
    for name, code in codes.items():
        try:
            ast.parse(code)
        except SyntaxError as error:
            raise ValueError(f"{place}, {name}, is not Python: {error.msg}, at its line {error.lineno}.") from None
