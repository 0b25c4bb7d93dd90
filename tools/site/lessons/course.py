"""The lessons that a site is made from: the shipped ones, or a teacher's folder."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from rocviz.cli.lessons import GLOSSARY, shipped
from rocviz.exercises.banks import KINDS, Entry, bank, merged
from tools.notebooks import execute_all
from tools.site import ROOT
from tools.site.cells import values
from tools.site.lessons import prose
from tools.site.lessons.calls import Call, banks_named_in, calls_in
from tools.site.lessons.pictures import with_pictures
from tools.site.lessons.standalone import as_written
from tools.site.lessons.worked import with_solutions

RESERVED = {"search", *(page.stem for page in (ROOT / "docs").glob("*.md"))}
RECORD_VALUES = f"__import__('runpy').run_path({values.__file__!r})['record_in'](get_ipython())"
EMPTY_RECORD = {"values": {}, "only_changed": [], "result": ""}  # an empty cell is not run
# Python would print the path of the file that warns, which may hold the teacher's user name.
PLAIN_WARNINGS = "__import__('warnings').formatwarning = lambda text, kind, *_, **__: f'{kind.__name__}: {text}\\n'"


@dataclass
class Lesson:
    path: Path
    notebook: NotebookNode
    records: list[dict[str, Any]] = field(default_factory=list)
    """For each code cell, what cells/values.py recorded of the values that it set."""

    @property
    def name(self) -> str:
        return page_name(self.path)

    @property
    def title(self) -> str:
        return prose.title_of(self.notebook.cells[0].source)

    @cached_property
    def banks(self) -> list[Path]:
        """The files beside it that it names. No other file of a teacher's is ever published."""
        return banks_named_in(nbformat.read(self.path, 4), self.path.parent)

    def entry(self, call: Call) -> Entry:
        return call.entry(self.banks)

    def mistakes(self) -> dict[str, Entry]:
        return bank("mistake") | merged("mistake", self.banks)


def page_name(path: Path) -> str:
    return re.sub(r"[^\w-]+", "-", path.stem).strip("-")


def lessons_in(folder: Path | None) -> list[Lesson]:
    """Run them all. "Week 2" comes before "Week 10"."""
    paths = shipped()
    if folder:
        paths = [path for path in folder.glob("*.ipynb") if not _is_the_courses_glossary(path)]
        paths.sort(key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(9), path.stem.lower()))
        _require_page_names(folder, paths)
    notebooks = execute_all(paths, beside=folder, prepare=_prepared, first=f"{RECORD_VALUES}; {PLAIN_WARNINGS}")
    lessons = [Lesson(path, notebook, _take_records(notebook)) for path, notebook in zip(paths, notebooks, strict=True)]
    for lesson in lessons:
        cells = lesson.notebook.cells
        if not cells or cells[0].cell_type != "markdown" or not cells[0].source.startswith("# "):
            cells.insert(0, new_markdown_cell(f"# {lesson.path.stem}"))
        for cell in (cell for cell in cells if folder and cell.cell_type == "markdown"):
            cell.source = with_pictures(relinked(cell.source, lessons), lesson.path.parent, cell.pop("attachments", {}))
    _require_distinct_keys(lessons)
    return lessons


def _take_records(notebook: NotebookNode) -> list[dict[str, Any]]:
    """They are taken out of the outputs, so that nothing publishes them by accident."""
    taken = []
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        records = [output for output in cell.outputs if values.RECORD in output.get("data", {})]
        cell.outputs = [output for output in cell.outputs if output not in records]
        taken.append(records[-1].data[values.RECORD] if records else EMPTY_RECORD)
    return taken


def relinked(markdown: str, lessons: list[Lesson]) -> str:
    """A link to a notebook goes to its page, or becomes plain words if this site has no such lesson."""
    pages = {lesson.path.name: lesson.name for lesson in lessons}

    def link(found: re.Match[str]) -> str:
        page = pages.get(unquote(found[2]))
        return f"[{found[1]}]({page}.ipynb)" if page else found[1]

    return re.sub(r"\[([^]]+)\]\((?:\./|\.\./notebooks/)?([^)/]+\.ipynb)\)", link, markdown)


def _prepared(notebook: NotebookNode, folder: Path) -> NotebookNode:
    return with_solutions(as_written(notebook), folder)


def _is_the_courses_glossary(path: Path) -> bool:
    """`rocviz lessons` copies it with the lessons, but the site makes its own."""
    return path.name == GLOSSARY and "rocviz" in nbformat.read(path, 4).metadata


def _require_page_names(folder: Path, paths: list[Path]) -> None:
    if not paths:
        raise ValueError(f"There are no notebooks in {folder}.")
    taken = set(RESERVED)
    for path in paths:
        if page_name(path).lower() in taken or not page_name(path):
            raise ValueError(f"{path.name} would have the same address as another page of the site. Rename it.")
        taken.add(page_name(path).lower())


def _require_distinct_keys(lessons: list[Lesson]) -> None:
    """A learner's answers are kept by key, so on one site a key means one thing."""
    for kind in KINDS:
        merged(kind, dict.fromkeys(file.resolve() for lesson in lessons for file in lesson.banks))
    meanings: dict[tuple[str, str], tuple[Entry, str]] = {}
    for lesson in lessons:
        for call in (call for cell in lesson.notebook.cells for call in calls_in(cell)):
            entry, first = meanings.setdefault((call.kind, call.key), (lesson.entry(call), lesson.path.name))
            if entry != lesson.entry(call):
                raise ValueError(
                    f"[{call.kind}.{call.key}] means one thing in {first}, and another in {lesson.path.name}."
                )
