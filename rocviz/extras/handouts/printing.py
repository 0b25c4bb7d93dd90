"""Writing the pages that a teacher prints."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from rocviz import datasets
from rocviz.extras.handouts.sheets import Sheet, sheet_for, sheets_for, stretched_key
from rocviz.web.pages import as_page, render, require_page_path
from rocviz.web.saving import checksum, require_replaceable, write_together

USUAL_LESSONS = range(1, 7)
VALUE_IN_WORDS = re.compile(r"true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*[ /-]?\d+", re.IGNORECASE)


def write_handouts(
    folder: Path, seeds: Iterable[int], lessons: Sequence[int] = USUAL_LESSONS, secret: str = ""
) -> list[Path]:
    """The cards, and for each seed a worksheet and its key."""
    ten = datasets.ten_cases()
    key = stretched_key(secret) if secret else ""
    cases = sorted(zip(ten.score.tolist(), ten.actual.tolist(), strict=True), reverse=True)
    cards = render("extras/handouts/templates/cards.html", cases=cases, scores=ten)
    pages = {folder / "ten-cards.html": ("The ten-card activity", cards)}
    for seed in seeds:
        sheets = [sheet_for(str(seed), lessons, key)]
        pages[folder / f"worksheet-{seed}.html"] = "Worksheet", _printed(sheets, named=False, key=False)
        pages[folder / f"worksheet-{seed}-key.html"] = "Answer key", _printed(sheets, named=False, key=True)
    files = _as_files(folder, pages)
    write_together(files)
    return list(files)


def write_homework(folder: Path, names: Sequence[str], lessons: Sequence[int], secret: str) -> list[Path]:
    """Every student's sheet in one file, their keys in another, and the answers as a table."""
    sheets = sheets_for(names, lessons, stretched_key(secret))
    table = _table(sheets)
    answers = folder / "answers.csv"
    keys = folder / "keys.html"
    pages = {
        folder / "sheets.html": ("Homework", _printed(sheets, named=True, key=False)),
        keys: ("Answer keys", _printed(sheets, named=True, key=True) + f"<!-- answers.csv {checksum(table)} -->"),
    }
    files = _as_files(folder, pages) | {answers: table}
    require_replaceable(answers, record=files[keys] + (keys.read_bytes() if keys.exists() else b""))
    write_together(files)
    return list(files)


def _printed(sheets: list[Sheet], named: bool, key: bool) -> str:
    return render("extras/handouts/templates/sheets.html", sheets=sheets, named=named, key=key)


def _as_files(folder: Path, pages: dict[Path, tuple[str, str]]) -> dict[Path, bytes]:
    """Each page from its title and body, once it is known that it may be written."""
    folder.mkdir(parents=True, exist_ok=True)
    for path in pages:
        require_page_path(path)
    return {path: as_page(*page, has_heading=False) for path, page in pages.items()}


def _table(sheets: list[Sheet]) -> bytes:
    text = io.StringIO()
    problems = sheets[0].problems.items()
    rows = csv.writer(text, quoting=csv.QUOTE_ALL)  # or a spreadsheet that splits at ; finds a formula in Ann;=1+1
    rows.writerow(["Name", *(f"Part {number}: {blank.label}" for number, one in problems for blank in one.blanks)])
    rows.writerows([_as_text(sheet.name), *sheet.answers] for sheet in sheets)
    return text.getvalue().encode("utf-8-sig")  # the mark tells Excel that it is UTF-8


def _as_text(name: str) -> str:
    """A spreadsheet takes "=1+1" for a formula and "007" for a number, unless an apostrophe comes first."""
    return name if name[0].isalpha() and not VALUE_IN_WORDS.fullmatch(name) else f"'{name}"
