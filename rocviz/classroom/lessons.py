"""Giving a learner their own copy of the lessons."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

from rocviz.saving import write_whole

START_PAGE = "00-start-here.ipynb"


def shipped() -> list[Path]:
    """The shipped notebooks: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parents[1]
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
    for lesson in shipped():
        content = lesson.read_bytes()
        copy = folder / lesson.name
        if os.path.lexists(copy):
            state = _compare(copy, edition(json.loads(content)))
        else:
            write_whole(copy, content)
            state = "copied"
        outcome.setdefault(state, []).append(lesson.name)
    _trust(shipped())
    return outcome


def _trust(notebooks: list[Path]) -> None:
    """Jupyter runs saved figures only in a trusted notebook, and a half-run one is trusted only if it began so.

    A signature is of the shipped content, so it vouches for nothing that anyone has changed.
    """
    import nbformat
    from nbformat.sign import NotebookNotary

    notary = NotebookNotary()
    for path in notebooks:
        notary.sign(nbformat.read(path, 4))
    notary.store.close()


def _compare(copy: Path, current: str) -> str:
    try:
        theirs = json.loads(copy.read_bytes())
        if edition(theirs) == current:
            return "same"
        return "edited" if theirs["metadata"]["rocviz"]["edition"] == current else "older"
    except (OSError, ValueError, LookupError, TypeError):  # whatever it is now, it is theirs to keep
        return "edited"
