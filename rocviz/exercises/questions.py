"""The bank of questions: a TOML file for each lesson, whose number starts each of its keys."""

import tomllib
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

from rocviz.text import listed


@cache
def bank(kind: str) -> dict[str, dict[str, Any]]:
    """Every "quiz", "check", "tasks" or "mistake", by key."""
    files = sorted((Path(__file__).parent / "bank").glob("*.toml"))
    lessons = (tomllib.loads(file.read_text(encoding="utf-8")) for file in files)
    return {key: question for lesson in lessons for key, question in lesson.get(kind, {}).items()}


def find(kind: str, key: str) -> dict[str, Any]:
    if key not in bank(kind):
        similar = get_close_matches(str(key), bank(kind), n=3, cutoff=0)
        raise ValueError(f"There is no {kind} called {key!r}. The nearest are {listed(similar)}.")
    return bank(kind)[key]
