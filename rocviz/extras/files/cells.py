"""What a cell holds: nothing, a word, or a number as spreadsheets write it (0.25, 0,25, 25%, 1,234.50)."""

import math
import re
import unicodedata
from contextlib import suppress
from itertools import count
from typing import NamedTuple, NoReturn

import numpy as np

from rocviz.inputs import Option, OptionError
from rocviz.text import listed

MISSING = {"", "na", "n/a", "nan", "null", "<na>", ".", "?"}
USUAL_GAPS = {"": "nan", "NA": "nan"}
NO_NUMBER = {"none", "-", "–", "—"}  # as labels, these may be classes
FAILED_FORMULA = re.compile(r"#(N/A|NV|[A-Z/0]+[!?])")
UNSAVED_FORMULA = "(formula with no saved value)"
SEVERAL_NUMBERS = re.compile(r"\s*(\[.*\d\.?[\s,;]+|\(.*\d\.?[,;] )[-+.\d]")

# Currencies, Weka's star, Keras's brackets, and the quotes that keep a spreadsheet from reformatting.
DECORATION = re.compile(r"""[\s$€£₹¥*\[\]="]""")
GROUPING = re.compile(r"(?<=\d)[\s'’](?=\d{3}\b)")
NUMBER = re.compile(r"[-+]?(([1-9]\d{0,2}(,\d{2,3})*,\d{3}|\d+)(\.\d*)?|\.\d+)([eE][-+]?\d+|%)?")
SWAP_MARKS = bytes.maketrans(b",.", b".,")
SAME_DIGIT = bytes.maketrans(b"23456789", b"11111111")
BATCH, SMALL_BATCH = 4096, 128  # cells; a small one is for work that the first few cells usually end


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


def rows_named(numbers: np.ndarray) -> str:
    return f"{'row' if len(numbers) == 1 else 'rows'} {listed(numbers)}"


def caseless(name: str) -> str:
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
    numbers = np.empty(len(column.cells))
    for start in range(0, len(numbers), BATCH):
        numbers[start : start + BATCH] = _floats(column.cells[start : start + BATCH], mark)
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


def typed_number(text: str, decimal: str | None = None) -> float:
    """A number that someone typed, or NaN. In "1,000" the comma groups thousands, unless it is the `decimal` mark."""
    marks = _marks_that_fit(text)
    return float(_floats([text], decimal if decimal and decimal in marks else marks[:1])[0])


def to_ids(column: Column) -> np.ndarray:
    """The same number for cells with exactly the same text, or NaN where it is missing. 007 and 7 are two IDs."""
    first_row: dict[str, int] = {}
    ids = np.fromiter(map(first_row.setdefault, map(str.strip, column.cells), count()), float, len(column.cells))
    marks = {spell(mark) for mark in (*MISSING, "NaN", "#N/A") for spell in (str, str.upper, str.title)} | {"NaT"}
    return np.where(np.isin(ids, [first_row[mark] for mark in marks if mark in first_row]), np.nan, ids)


def ends_in_its_sum(numbers: np.ndarray) -> bool:
    """To within 1%, as a spreadsheet saves rounded numbers."""
    return len(numbers) > 2 and math.isclose(np.nansum(numbers[:-1]), numbers[-1], rel_tol=0.01)


def _floats(cells: list[str], mark: str) -> np.ndarray:
    """NaN where a cell is no number. Each shape is judged once, and the cells are rewritten all together."""
    if mark == ",":
        cells = _translated(_joined(cells), SWAP_MARKS).split("\0")
    for texts in (cells, map(USUAL_GAPS.get, cells, cells)):
        with suppress(ValueError):
            return np.fromiter(map(float, texts), float)
    text = _joined(cells)
    shapes = _shapes(text)
    fits = {shape: "." in _marks_that_fit(shape) for shape in set(shapes)}
    for symbol in set("".join(filter(fits.get, fits))):
        text = text.replace(symbol, _as_python(symbol))
    if all(fits.values()):
        return np.fromiter(map(float, text.split("\0")), float)
    rewritten = zip(cells, shapes, text.split("\0"), strict=True)
    return np.array([float(new) if fits[shape] else _float_or_nan(cell) for cell, shape, new in rewritten])


def _joined(cells: list[str]) -> str:
    text = "\0".join(cells)
    return text if text.count("\0") < len(cells) else _joined([cell.replace("\0", "?") for cell in cells])


def _translated(text: str, table: bytes) -> str:
    return text.encode(errors="replace").translate(table).decode()  # str.translate is slow beyond ASCII


def _shapes(joined: str) -> list[str]:
    """12.34% and 56.70% are both 11.11%. A leading 0 stays, as 0,123 cannot be a grouping of thousands."""
    return _translated(joined, SAME_DIGIT).replace("10", "11").split("\0")


def _as_python(symbol: str) -> str:
    """A character of a number, as `float` needs it. 7.1e-2 is exactly the float 0.071, which 7.1 / 100 is not."""
    text = unicodedata.normalize("NFKC", symbol).replace("%", "e-2")
    return re.sub(r"[^-+.\deE]", "", re.sub("[(−]", "-", text))


def _float_or_nan(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return math.nan


def _bare(cell: str) -> str:
    text = GROUPING.sub("", unicodedata.normalize("NFKC", cell)).strip().lstrip("'").replace("−", "-")
    if re.search(r"\d\s+\d", text) or SEVERAL_NUMBERS.match(text):  # two numbers, which must not run together
        return text
    text = DECORATION.sub("", text)
    return f"-{text[1:-1]}" if text.startswith("(") and text.endswith(")") else text  # an accountant's minus


def _marks_that_fit(cell: str) -> str:
    text = _bare(cell)
    readings = {".": text, ",": _translated(text, SWAP_MARKS)}
    return "".join(mark for mark, reading in readings.items() if NUMBER.fullmatch(reading))


def _decimal_mark(column: Column, separator: str) -> str:
    """The first cell that can be read only one way settles it for the column."""
    first_at: dict[str, int] = {}  # of each shape
    for start in range(0, len(column.cells), SMALL_BATCH):
        shapes = _shapes(_joined(column.cells[start : start + SMALL_BATCH]))
        for shape in sorted(set(shapes).difference(first_at), key=shapes.index):
            if ("." in shape or "," in shape) and len(marks := _marks_that_fit(shape)) == 1:
                return marks
            first_at[shape] = start + shapes.index(shape)
    doubtful = [shape for shape in first_at if ("." in shape or "," in shape) and is_number(shape)]
    with_comma = [shape for shape in doubtful if "," in shape]
    # Points with three decimals are ordinary, except in a European file or beside whole numbers: 985, 998, 1.002.
    if doubtful and (with_comma or separator == ";" or any(_bare(shape).lstrip("-").isdigit() for shape in first_at)):
        column.refuse(
            first_at[(with_comma or doubtful)[0]],
            "has a mark that could be a decimal mark or could group thousands. Say which is the decimal mark, with ",
            *(Option("decimal", "."), " or ", Option("decimal", ","), "."),
        )
    return "."
