"""The notebooks and banks that a reader can download."""

import json
import os
from base64 import b64encode
from copy import deepcopy
from pathlib import Path
from typing import Any
from uuid import NAMESPACE_URL, uuid5

import nbformat
from nbformat import NotebookNode

from rocviz.cli.lessons import GLOSSARY
from tools.site.lessons.calls import tags_of
from tools.site.lessons.course import Lesson
from tools.site.lessons.pictures import attach_files
from tools.site.lessons.standalone import standalone

STAND_IN = f"{uuid5(NAMESPACE_URL, 'rocviz')}/"  # for the site's address, and found in no lesson


def write_notebooks(site: Path, lessons: list[Lesson]) -> None:
    """Each file is written inside a script too. download-links.js says why."""
    (site / "notebooks").mkdir()
    (site / "_static" / "copies").mkdir()
    pages = {GLOSSARY: "glossary"} | {lesson.path.name: lesson.name for lesson in lessons}
    for lesson in lessons:
        notebook, banks = as_published(nbformat.read(lesson.path, 4)), _banks_within_its_folder(lesson)
        for cell in (cell for cell in notebook.cells if cell.cell_type == "markdown"):
            attach_files(cell, lesson.path.parent)
        stored, served = (standalone(notebook, address, pages, banks) for address in (_site_url(), STAND_IN))
        content = f"{nbformat.writes(stored)}\n".encode()
        _write(site, lesson.path.name, content, standIn=STAND_IN, addressed=_cells_with_the_address(served))
        for bank in lesson.banks:
            _write(site, bank.name, bank.read_bytes())


def as_published(notebook: NotebookNode) -> NotebookNode:
    """The page leaves out a "lab-only" cell, so a teacher would not notice that its saved output is public."""
    notebook = deepcopy(notebook)
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code" and "lab-only" in tags_of(cell)):
        cell.outputs, cell.execution_count = [], None
    return notebook


def _site_url() -> str:
    address = os.environ.get("SITE_URL", "").strip().rstrip("/")
    return f"{address}/" if address.startswith(("http://", "https://")) else ""


def _banks_within_its_folder(lesson: Lesson) -> dict[str, bytes]:
    """A notebook writes nothing outside the folder that it runs in."""
    names = {bank: Path(os.path.relpath(bank, lesson.path.parent)) for bank in lesson.banks}
    return {name.as_posix(): bank.read_bytes() for bank, name in names.items() if ".." not in name.parts}


def _cells_with_the_address(notebook: NotebookNode) -> str:
    """As JSON, by their positions."""
    cells = json.loads(nbformat.writes(notebook))["cells"]
    return json.dumps({number: cell for number, cell in enumerate(cells) if STAND_IN in "".join(cell["source"])})


def _write(site: Path, name: str, content: bytes, **more: Any) -> None:
    (site / "notebooks" / name).write_bytes(content)
    held = json.dumps({"content": b64encode(content).decode(), **more})
    (site / "_static" / "copies" / f"{name}.js").write_text(f"document.currentScript.copy = {held};", encoding="utf-8")
