"""What a cell holds: nothing, a word, or a number as spreadsheets write it (0.25, 0,25, 25%, 1,234.50)."""

import math
import re
import unicodedata
from typing import NamedTuple, NoReturn

import numpy as np

from rocviz.inputs import Option, OptionError

MISSING = {"", "na", "n/a", "nan", "null", "<na>", ".", "?"}
NO_NUMBER = {"none", "-", "–", "—"}  # as labels, these may be classes
FAILED_FORMULA = re.compile(r"#(N/A|NV|[A-Z/0]+[!?])")
UNSAVED_FORMULA = "(formula with no saved value)"
SEVERAL_NUMBERS = re.compile(r"\s*(\[.*\d\.?[\s,;]+|\(.*\d\.?[,;] )[-+.\d]")

# Currencies, Weka's star, Keras's brackets, and the quotes that keep a spreadsheet from reformatting.
DECORATION = re.compile(r"""[\s$€£₹¥*\[\]="]""")
GROUPING = re.compile(r"(?<=\d)[\s'’](?=\d{3}\b)")
NUMBER = re.compile(r"[-+]?(([1-9]\d{0,2}(,\d{2,3})*,\d{3}|\d+)(\.\d*)?|\.\d+)([eE][-+]?\d+|%)?")
SWAP_MARKS = str.maketrans(",.", ".,")


class Column(NamedTuple):
    name: str
    cells: list[str]
    rows: np.ndarray  # each cell's row number, as a spreadsheet shows it

    def place(self, at: int) -> str:
        return f"Row {self.rows[at]}, column {self.name!r}"

    def refuse(self, at: int, problem: str, *advice: str | Option) -> NoReturn:
        if self.cells[at] == UNSAVED_FORMULA:
            raise ValueError(
                f"{self.place(at)}: the formula has no saved value. Open the workbook in a spreadsheet, and save it."
            )
        raise OptionError(f"{self.place(at)}: {self.cells[at].strip()[:40]!r} {problem}", *advice)

    def only(self, keep: np.ndarray) -> "Column":
        return Column(self.name, [self.cells[at] for at in np.flatnonzero(keep)], self.rows[keep])


def plain(name: str) -> str:
    """A name without regard to letter case, spaces, underscores or how its accents are stored."""
    return unicodedata.normalize("NFC", " ".join(str(name).replace("_", " ").split()).casefold())


def encoding_hint(shown: str) -> list[str | Option]:
    """The end of a message that shows text from a file."""
    hint = " If those letters look wrong, name the file's encoding, as with "
    return [] if shown.isascii() else [hint, Option("encoding", "cp1251"), "."]


def is_missing(cell: str) -> bool:
    return cell.strip().casefold() in MISSING or bool(FAILED_FORMULA.fullmatch(cell.strip()))


def holds_no_number(cell: str) -> bool:
    return is_missing(cell) or cell.strip().casefold() in NO_NUMBER


def is_word(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not re.match(r"\W*\d", cell) and not is_missing(cell)


def is_number(cell: str) -> bool:
    return bool(_marks_that_fit(cell))


def to_numbers(column: Column, separator: str, decimal: str | None = None) -> np.ndarray:
    """Each cell as exactly the float that it spells, or NaN if it is missing. Anything else is an error."""
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal is '.' or ',', but is {decimal!r}.")
    mark = decimal or _decimal_mark(column, separator)
    cells = column.cells if mark == "." else "\0".join(column.cells).translate(SWAP_MARKS).split("\0")
    try:
        numbers = np.array(cells, dtype=float)
    except ValueError:
        numbers = np.array(list(map(_number, cells)))
    for at in np.flatnonzero(~(np.abs(numbers) < 2**53)).tolist():
        cell = column.cells[at]
        if not np.isfinite(numbers[at]) and not holds_no_number(cell):
            if SEVERAL_NUMBERS.match(cell):
                column.refuse(at, "holds several numbers. Save the positive class's number in a column of its own.")
            style = f" where the decimal mark is {mark!r}" if is_number(cell) and np.isnan(numbers[at]) else ""
            column.refuse(at, f"is not a usable number{style}. Mend the cell, or empty it if the value is missing.")
        if cell.strip(" +-").isdigit() and abs(int(cell)) > 2**53:
            column.refuse(at, "is a whole number beyond 2**53, which floats cannot tell apart. Use ranks.")
    return numbers


def ends_in_its_sum(numbers: np.ndarray) -> bool:
    """To within 1%, as a spreadsheet saves rounded numbers."""
    return len(numbers) > 2 and math.isclose(np.nansum(numbers[:-1]), numbers[-1], rel_tol=0.01)


def _number(cell: str) -> float:
    """For a cell whose decimal mark is a point."""
    try:
        return float(cell)
    except ValueError:
        text = _bare(cell)
    # 7.1e-2 is exactly the float 0.071, which 7.1 / 100 is not.
    return float(text.replace(",", "").replace("%", "e-2")) if NUMBER.fullmatch(text) else np.nan


def _bare(cell: str) -> str:
    text = GROUPING.sub("", unicodedata.normalize("NFKC", cell)).strip().lstrip("'").replace("−", "-")
    if re.search(r"\d\s+\d", text) or SEVERAL_NUMBERS.match(text):  # two numbers, which must not run together
        return text
    text = DECORATION.sub("", text)
    return f"-{text[1:-1]}" if text.startswith("(") and text.endswith(")") else text  # an accountant's minus


def _marks_that_fit(cell: str) -> list[str]:
    text = _bare(cell)
    return [mark for mark, swapped in ((".", text), (",", text.translate(SWAP_MARKS))) if NUMBER.fullmatch(swapped)]


def _decimal_mark(column: Column, separator: str) -> str:
    """The first cell that can be read only one way settles it for the column."""
    doubtful = None
    for at, cell in enumerate(column.cells):
        if "." in cell or "," in cell:
            marks = _marks_that_fit(cell)
            if len(marks) == 1:
                return marks[0]
            if marks and (doubtful is None or "," in cell):
                doubtful = at
    if doubtful is None:
        return "."
    # Points with three decimals are ordinary, except in a European file or beside whole numbers: 985, 998, 1.002.
    beside_whole = any(_bare(cell).lstrip("-").isdigit() for cell in column.cells)
    if "," in column.cells[doubtful] or separator == ";" or beside_whole:
        column.refuse(
            doubtful,
            "has a mark that could be a decimal mark or could group thousands. Say which is the decimal mark, with ",
            *(Option("decimal", "."), " or ", Option("decimal", ","), "."),
        )
    return "."
