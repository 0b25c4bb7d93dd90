"""Runs in the browser: the form's answer, with the report that the command would write."""

import json
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from rocviz.datasets import example_file
from rocviz.extras.files import source
from rocviz.reporting import answers
from rocviz.reporting.page import Report

MOST_BYTES = 10**8
NO_PARQUET = "This page cannot read Parquet. Save it as CSV, or install rocviz and run its report command."
NO_MEMORY = "The browser ran out of memory. Use fewer rows, or install rocviz and run its command."
CACHE: answers.Cache = {}


def answer(file: str, choices: str, progress: Callable[[str], None]) -> str:
    """`file` is a path, or "" for the example. The rest is JSON, in and out."""
    source.MOST_BYTES = MOST_BYTES  # a small zip may hold a large file
    try:
        return json.dumps(_shown(file, json.loads(choices), progress))
    except MemoryError:
        CACHE.clear()
        return json.dumps({"problem": NO_MEMORY})


def _shown(file: str, choices: answers.Choices, progress: Callable[[str], None]) -> dict[str, Any]:
    path = Path(file) if file else example_file()
    with path.open("rb") as opened:
        if opened.read(4) == b"PAR1":
            return {"problem": NO_PARQUET}
    found = answers.answer(path, choices, CACHE, progress)
    shown = found.shown() | {"file": file and path.name}
    if not found.report:
        return shown
    progress("Drawing the page")
    return shown | {"summary": "The report is below.", "body": found.report.body(), "files": _saved(found.report)}


def _saved(report: Report) -> dict[str, str]:
    with TemporaryDirectory() as folder:
        page = Path(folder, "report.html")
        data = Path(folder, "report.json")
        report.save(page)
        report.save_json(data)
        return {"html": page.read_text(encoding="utf-8"), "json": data.read_text(encoding="utf-8")}
