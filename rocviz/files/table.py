"""Finding the table in a file: its sheet, its separator, its header and its columns."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from rocviz.files.source import NOT_A_TABLE, Sheet, Source, sheets
from rocviz.text import listed

SEPARATORS = "\t;|, "  # a comma comes late, as it may be a decimal mark
MISSING = ["", "NA", "N/A", "n/a", "NaN", "nan", "null", "NULL", "#N/A", "<NA>"]
SAMPLE_ROWS = 300
Rows = list[list[str]]


def plain(name: str) -> str:
    """A name without regard to letter case or stray spaces."""
    return " ".join(str(name).split()).casefold()


@dataclass
class Table:
    sheet: Sheet
    separator: str
    header_row: int  # counting from 1, as a spreadsheet does
    columns: list[str]
    sample: Rows

    def __post_init__(self) -> None:
        self.columns = [name.strip() for name in self.columns]
        filled = [row for row in self.sample if any(map(str.strip, row))]
        # R's write.table gives its row names no heading.
        if self.separator != "," and filled and all(len(row) == len(self.columns) + 1 and row[-1] for row in filled):
            self.columns.insert(0, "")

    def position(self, name: str) -> int:
        found = [n for n, column in enumerate(self.columns) if column == name]
        found = found or [n for n, column in enumerate(self.columns) if plain(column) == plain(name)]
        if not found:
            raise ValueError(f"There is no column {name!r}. The columns are {self.listing}.")
        if len(found) > 1:
            raise ValueError(f"{len(found)} columns are called {name!r}. Rename all but the one that you mean.")
        return found[0]

    @property
    def listing(self) -> str:
        return listed([column for column in self.columns if column], 40)

    def read(self, types: Mapping[int, Any], decimal: str = ".") -> pd.DataFrame:
        """Every column by position and every row by its number, without the empty rows."""
        width = max(map(len, [self.columns, *self.sample]))
        if not isinstance(self.sheet.whole, Path):
            self.sheet.whole.seek(0)
        try:
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                frame = pd.read_csv(
                    self.sheet.whole,
                    encoding=self.sheet.encoding,
                    compression=None,
                    sep=self.separator,
                    skiprows=self.header_row,
                    names=range(width),
                    dtype=dict(types),
                    decimal=decimal,
                    skip_blank_lines=False,
                    skipinitialspace=True,
                    keep_default_na=False,
                    na_values=MISSING,
                )
        except UnicodeDecodeError as error:
            raise ValueError("The file's text encoding is mixed or unusual. Save it again as UTF-8.") from error
        except pd.errors.ParserError as error:
            raise ValueError(f"The rows do not form a table: {str(error).split('error: ')[-1].strip()}.") from error
        frame.index += self.header_row + 1
        beyond = frame.iloc[:, len(self.columns) :].notna()
        if beyond.to_numpy().any():
            raise ValueError(
                f"Row {beyond.any(axis=1).idxmax()} has more values than the header has names. "
                f"Does a value hold a {self.separator!r} without quotes around it?"
            )
        first = frame[next(iter(types))]
        suspects = frame[first.isna() | first.eq("\t") | first.eq("\xa0")]
        empty = suspects.astype("string").apply(lambda cells: cells.str.strip()).fillna("").eq("").all(axis=1)
        if empty.sum() == len(frame):
            raise ValueError(f"There are no rows under the header, which has {self.listing}.")
        return frame.drop(suspects.index[empty]) if empty.any() else frame


def find_table(source: Source, is_header: Callable[[list[str]], bool], sheet: str | None = None) -> Table:
    """The table whose header `is_header` accepts; failing that the likeliest one, to name its columns."""
    texts = sheets(source, sheet)
    samples = {name: _samples(text.start) for name, text in texts.items()}
    for choose in (lambda rows: _accepted(rows, is_header), _likeliest):
        found = {}
        for name, by_separator in samples.items():
            for separator, rows in by_separator.items():
                if (row := choose(rows)) is not None:
                    found[name] = Table(texts[name], separator, row + 1, rows[row], rows[row + 1 :])
                    break
        if len(found) > 1 and choose is not _likeliest:
            raise ValueError(f"The sheets {listed(list(found))} all have such a table. Choose one with sheet=.")
        if found:
            return next(iter(found.values()))
    if not any(text.start.strip() for text in texts.values()):
        raise ValueError("The file is empty.")
    raise ValueError(f"No header was found: a table needs a row of names above two or more columns. {_start(texts)}")


def read_table(path: Source, *, sheet: str | None = None) -> pd.DataFrame:
    """Every named column of a file as text, to see what it holds. The index is the file's own row numbers."""
    table = find_table(path, lambda _: False, sheet)
    named = [n for n, name in enumerate(table.columns) if name]
    frame = table.read(dict.fromkeys(named, str))[named].apply(lambda cells: cells.str.strip())
    return frame.set_axis([table.columns[n] for n in named], axis=1)


def _samples(start: str) -> dict[str, Rows]:
    try:
        return {
            separator: list(
                islice(
                    csv.reader(io.StringIO(start, newline=""), delimiter=separator, skipinitialspace=True), SAMPLE_ROWS
                )
            )
            for separator in SEPARATORS
            if separator in start and (separator != " " or not re.search(r"[\t;|]|,.*\n.*,", start))
        }
    except csv.Error as error:
        raise ValueError(f"{NOT_A_TABLE} ({error})") from error


def _accepted(rows: Rows, is_header: Callable[[list[str]], bool]) -> int | None:
    width = _usual_width(rows)
    fits = (
        n for n, row in enumerate(rows) if len(row) >= max(width - 3, 2) and is_header([plain(cell) for cell in row])
    )
    return next(fits, None)


def _likeliest(rows: Rows) -> int | None:
    """The fullest row of names above the first run of rows with numbers; of equals, the one nearest to them."""
    width = _usual_width(rows)
    filled = {n: cells for n, row in enumerate(rows) if (cells := list(filter(str.strip, row)))}
    numeric = {n: any(re.fullmatch(r"[-+\d.,%e ]*\d[ %]*", cell) for cell in cells) for n, cells in filled.items()}
    names = [n for n in filled if len(filled[n]) >= 2 and not numeric[n] and abs(len(rows[n]) - width) <= 1]
    if not names or width < 2:
        return None
    later = [n for n in filled if n > names[0]]
    data = next((n for at, n in enumerate(later) if all(numeric[m] for m in later[at : at + 3])), names[0] + 1)
    return max((n for n in names if n < data), key=lambda n: (len(filled[n]), n))


def _usual_width(rows: Rows) -> int:
    widths = Counter(len(row) for row in rows[::-1] if any(row))
    return widths.most_common(1)[0][0] if widths else 0


def _start(texts: Mapping[str, Sheet]) -> str:
    first = next(text.start for text in texts.values() if text.start.strip()).lstrip()[:60]
    return f"The file starts with {first.splitlines()[0]!r}."
