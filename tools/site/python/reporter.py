"""Runs in the browser: from a chosen file to the report that the command would write."""

import json
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from rocviz.datasets import example_file
from rocviz.extras.files import source
from rocviz.extras.files.scores import Cases, read_models
from rocviz.inputs import Option, OptionError
from rocviz.reporting.choices import EXAMPLE_NOTE, Choices, menus, request_for
from rocviz.reporting.page import Report

MOST_BYTES = 10**8
ELSEWHERE = "Save it as CSV, or install rocviz and run its report command."
OF_THE_MENUS = ("sheet", "encoding", "actual", "score")


def answer(file: str, choices: str, progress: Callable[[str], None]) -> str:
    """`file` is a path that is never used twice, or "" for the example. The rest is JSON, in and out."""
    source.MOST_BYTES = MOST_BYTES  # a small zip may hold a large file
    found: dict[str, Any] = {"menus": []}
    try:
        _fill(found, Path(file) if file else example_file(), json.loads(choices), progress)
    except OptionError as error:
        found["problem"] = [part._asdict() if isinstance(part, Option) else part for part in error.args]
    except ValueError as error:
        found["problem"] = [str(error)]
    except MemoryError:
        found["problem"] = ["The browser ran out of memory. Use fewer rows, or install rocviz and run its command."]
    return json.dumps(found)


def _fill(found: dict[str, Any], path: Path, choices: Choices, progress: Callable[[str], None]) -> None:
    with path.open("rb") as file:
        if file.read(4) == b"PAR1":
            raise ValueError(f"This page cannot read Parquet. {ELSEWHERE}")
    progress("Reading the file")
    for menu in _menus(path, *(choices.get(name) for name in OF_THE_MENUS)):
        if isinstance(menu, ValueError):
            raise menu
        found["menus"].append(menu)
    offered = {name: options for name, options, _ in found["menus"]}
    if not all(choices.get(name) in offered.get(name, ()) for name in ("actual", "score", "positive")):
        return
    request = request_for(choices)
    models = _models(path, json.dumps(request.reading))
    progress(f"Measuring {len(models.models[0]):,} cases")
    report = request.report(models)
    if path == example_file():
        report.cautions.append(EXAMPLE_NOTE)
    progress("Drawing the page")
    found |= {"body": report.body(), **_saved(report)}


@lru_cache(1)
def _menus(path: Path, *chosen: str | None) -> list[Any]:
    """Kept, like the models, so that a new goal does not mean reading a large file again."""
    found: list[Any] = []
    try:
        found.extend(menus(path, dict(zip(OF_THE_MENUS, chosen, strict=True))))
    except ValueError as error:
        found.append(error)
    return found


@lru_cache(1)
def _models(path: Path, reading: str) -> Cases:
    return read_models(path, **json.loads(reading))


def _saved(report: Report) -> dict[str, str]:
    with TemporaryDirectory() as folder:
        page = Path(folder, "report.html")
        data = Path(folder, "report.json")
        report.save(page)
        report.save_json(data)
        return {"page": page.read_text(encoding="utf-8"), "json": data.read_text(encoding="utf-8")}
