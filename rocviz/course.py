"""Giving a learner their own copy of the lessons."""

import hashlib
import json
from pathlib import Path
from typing import Any

START_PAGE = "00-start-here.ipynb"


def lessons() -> list[Path]:
    """The shipped notebooks: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    folder = package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    return sorted(folder.glob("[0-9][0-9]-*.ipynb"))


def edition(notebook: dict[str, Any]) -> str:
    """A fingerprint of the cells' text. Running a notebook does not change it."""
    sources = ["".join(cell["source"]) for cell in notebook["cells"]]
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()[:12]


def copy_lessons(folder: Path) -> dict[str, list[str]]:
    """Copy the lessons that `folder` lacks. Returns their names under "copied", "same", "edited" or "older"."""
    folder.mkdir(parents=True, exist_ok=True)
    outcome: dict[str, list[str]] = {}
    for lesson in lessons():
        content, copy = lesson.read_bytes(), folder / lesson.name
        try:
            with copy.open("xb") as file:
                file.write(content)
            state = "copied"
        except FileExistsError:
            state = _compare(copy, edition(json.loads(content)))
        outcome.setdefault(state, []).append(lesson.name)
    return outcome


def _compare(copy: Path, current: str) -> str:
    try:
        theirs = json.loads(copy.read_bytes())
        if edition(theirs) == current:
            return "same"
        return "edited" if theirs["metadata"]["rocviz"]["edition"] == current else "older"
    except (OSError, ValueError, LookupError, TypeError):  # whatever it is now, it is theirs to keep
        return "edited"
