"""Banks of questions. The course's own has a TOML file for each lesson, whose number starts each of its keys."""

import os
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from rocviz.exercises.bank_format import Entry, read_bank
from rocviz.text import listed

BankFile = str | os.PathLike[str] | None


def merged(kind: str, files: Iterable[Path]) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    found_in: dict[str, Path] = {}
    for file in files:
        for key, entry in read_bank(file).get(kind, {}).items():
            if key in found_in:
                raise ValueError(f"[{kind}.{key}] is in both {found_in[key].name} and {file.name}. Rename one.")
            entries[key], found_in[key] = entry, file
    return entries


@cache
def bank(kind: str) -> dict[str, Entry]:
    """Every "quiz", "check", "tasks" or "mistake" of the course, by key."""
    return merged(kind, sorted((Path(__file__).parent / "bank").glob("*.toml")))


def find(kind: str, key: str, file: BankFile = None) -> Entry:
    """A teacher's `file` is read afresh, so that an edit shows when the cell is run again."""
    entries = bank(kind) if file is None else merged(kind, [Path(file).expanduser()])
    if key not in entries:
        place = "" if file is None else f" in {file}"
        similar = get_close_matches(str(key), entries, n=3, cutoff=0)
        advice = f"The nearest are {listed(similar)}." if similar else f"It has no [{kind}.KEY] at all."
        raise ValueError(f"There is no {kind} called {key!r}{place}. {advice}")
    return entries[key]
