"""Reading the wanted columns of a table, with every row accounted for."""

import csv
import re
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, islice, repeat, takewhile
from operator import itemgetter

import numpy as np

from rocviz.extras.files.cells import (
    UNSAVED_FORMULA,
    Column,
    caseless,
    encoding_hint,
    is_missing,
    is_number,
    is_word,
    rows_named,
)
from rocviz.extras.files.source import SAMPLE_ROWS, Grid, Row
from rocviz.inputs import Option, OptionError, spelling
from rocviz.text import listed

BATCH = 256  # rows are checked a batch at a time, and one by one only in a batch that is untidy
STRAY_QUOTE = (
    'A cell in row {} starts with a quote mark ("), and takes in the cells after it. '
    "Remove that quote mark, or save the file again from a spreadsheet as .xlsx."
)
UNEVEN = {
    "more": "Give every column a name, and put quotes around any value that holds the separator.",
    "fewer": "Nothing shows which one is missing. Write NA in its place, or export the table again as CSV.",
}


class Scan:
    """One pass over the rows under the header, which are counted from 0."""

    def __init__(self, rows: Iterator[Row], width: int, named: int, positions: Sequence[int]) -> None:
        self.columns: list[list[str]] = [[] for _ in positions]
        self.empty: list[int] = []
        self.uneven: dict[int, str] = {}  # whether a row has "more" values than it should, or "fewer"
        self.last_untidy = deque[tuple[int, Row]](maxlen=SAMPLE_ROWS)
        while batch := list(islice(rows, BATCH)):
            is_even = set(map(len, batch)) == {width} and not any(any(row[named:]) for row in batch if width > named)
            if not is_even or not all(map(str.strip, map(itemgetter(positions[0]), batch))):
                for number, row in enumerate(batch, len(self.columns[0])):
                    self._check(row, number, width, named)
                    row += [""] * (max(positions) + 1 - len(row))
            for cells, position in zip(self.columns, positions, strict=True):
                cells += map(itemgetter(position), batch)

    def _check(self, row: Row, number: int, width: int, named: int) -> None:
        if not any(map(str.strip, row)):
            self.empty.append(number)
            return
        self.last_untidy.append((number, row))
        if len(row) > width or any(map(str.strip, row[named:])):
            self.uneven[number] = "more"
        elif len(row) < width:
            self.uneven[number] = "fewer"


@dataclass
class Table:
    grid: Grid
    first_rows: list[Row]
    rows_above: int  # any title, and the header
    names: list[str]

    def position(self, name: str) -> int:
        found = [n for n, column in enumerate(self.names) if column == name]
        found = found or [n for n, column in enumerate(self.names) if caseless(column) == caseless(name)]
        if not found:
            raise OptionError(f"There is no column {name!r}. ", *self.listing())
        if len(found) > 1:
            raise ValueError(f"{len(found)} columns are called {name!r}. Rename all but the one that you mean.")
        return found[0]

    def listing(self) -> list[str | Option]:
        """The end of a message about a column that is not there."""
        names = listed([name[:60] for name in self.names if name], 40)
        return [f"The columns are {names}.", *encoding_hint(names if self.grid.separator else "")]

    def read(self, positions: Sequence[int]) -> tuple[list[Column], list[str]]:
        """These columns as text, without empty rows, repeats of the header or notes; and a warning of any notes."""
        scan = self._scan(positions)
        header = [self.names[at] for at in positions]
        keep = np.ones(len(scan.columns[0]), dtype=bool)
        keep[scan.empty + _repeats_of(header, scan.columns)] = False
        notes = _notes(scan, np.flatnonzero(keep)) if self.grid.first_row else []
        keep[notes] = False
        if not keep.any():
            raise ValueError(f"There are no rows under the header, which has {listed(self.names, 40)}.")
        kept, size = scan.columns, int(keep.sum())
        if not keep[:size].all():
            kept = [list(compress(cells, keep.tolist())) for cells in kept]
        for cells in kept:
            del cells[size:]
        numbers = np.arange(len(keep)) + self.grid.first_row + self.rows_above
        for at, amount in scan.uneven.items():
            if keep[at] and self.grid.separator:
                problem = f"has {amount} values than the header or the other rows, when cut at {self.grid.separator!r}"
                raise ValueError(f"Row {numbers[at]} {problem}. {UNEVEN[amount]}")
        self._refuse_rows_above(positions, kept)
        columns = list(map(Column, header, kept, repeat(numbers[keep])))
        return columns, [f"Left out the notes under the table, in {rows_named(numbers[notes])}."] if notes else []

    def _scan(self, positions: Sequence[int]) -> Scan:
        # Every row has as many cells as the others, or there is no telling which column a cell belongs to.
        lengths = Counter(len(row) for row in self.first_rows[self.rows_above :] if any(row))
        named = max(at for at, name in enumerate(self.names) if name) + 1
        width = next((length for length, _ in lengths.most_common() if length >= named), named)
        reader = self.grid.rows()
        try:
            scan = Scan(islice(reader, self.rows_above, None), width, len(self.names), positions)
        except csv.Error as error:
            raise ValueError(f'A quote mark (") is never closed, or a cell is too long: {error}.') from error
        last_row = self.rows_above + len(scan.columns[0])
        if getattr(reader, "line_num", 0) > last_row:
            if scan.empty[-1:] != [len(scan.columns[0]) - 1]:
                raise ValueError(STRAY_QUOTE.format(last_row))
            self._refuse_swallowed_rows(positions, scan.columns, width)
        return scan

    def _refuse_rows_above(self, positions: Sequence[int], columns: list[list[str]]) -> None:
        """A title is skipped, but a row of the table never is."""
        header_is_sure = any(not self.names[at].isdigit() or self.names[at] == "0" for at in positions)
        above = self.first_rows[: self.rows_above - 1 if header_is_sure else self.rows_above]
        doubtful = {n: _picked(row, positions) for n, row in enumerate(above, 1) if any(row[1:])}
        matches = _matcher(columns) if doubtful and self.grid.first_row else None
        for number, cells in doubtful.items():
            if matches and matches(cells) > 1:
                raise ValueError(
                    f"Row {number} looks like a row of the table, but the table starts in row {self.rows_above + 1}. "
                    "Put a header of words in the first row, and delete any rows that are not part of the table."
                )

    def _refuse_swallowed_rows(self, positions: Sequence[int], columns: list[list[str]], width: int) -> None:
        """A cell may span lines, but a stray quote mark makes whole rows into one cell."""
        separator, matches = self.grid.separator, _matcher(columns)
        for number, row in enumerate(self.grid.rows(), 1):
            lines = separator.join(row).splitlines()
            if len(lines) < 2:
                continue
            apart = [line.split(None if separator == " " else separator) for line in lines]
            whole = [_picked(cells, positions) for cells in apart if len(cells) == width]
            own = [_picked(row, positions)]
            if whole != own and [cells for cells in whole if matches(cells) > 1] not in ([], own):
                raise ValueError(STRAY_QUOTE.format(number))


def _picked(row: Row, positions: Sequence[int]) -> Row:
    return [row[at].strip() if at < len(row) else "" for at in positions]


def _matcher(columns: list[list[str]]) -> Callable[[Row], int]:
    """Counts the cells of a row that are like those in their columns. The first column holds labels or dates."""

    def pattern(cell: str) -> str:
        return re.sub(r"\d", "9", spelling(cell[:100]))

    samples = [islice(dict.fromkeys(columns[0]), SAMPLE_ROWS), *(cells[:SAMPLE_ROWS] for cells in columns[1:])]
    patterns = [set(map(pattern, cells)) - {""} for cells in samples]
    numeric = [at > 0 and any(map(is_number, known)) for at, known in enumerate(patterns)]
    return lambda row: sum(
        pattern(cell) in patterns[at] or (numeric[at] and is_number(cell)) for at, cell in enumerate(row)
    )


def _repeats_of(header: Row, columns: list[list[str]]) -> list[int]:
    """Files that were pasted together bring a header each."""
    if not any(map(is_word, header)) or header[0] not in map(str.strip, set(columns[0])):
        return []
    repeats = [n for n, cells in enumerate(zip(*columns, strict=True)) if list(map(str.strip, cells)) == header]
    # Two columns of labels may be named after their classes.
    names_are_values = all(sum(cells.count(name) for cells in columns) > len(repeats) for name in header)
    return [] if names_are_values else repeats


def _notes(scan: Scan, rows: np.ndarray) -> list[int]:
    """The last rows, for as long as they hold no number, no mark of a missing value, and no label or date."""
    untidy = dict(scan.last_untidy)
    has_numbers = any(is_number(cells[at]) for cells in scan.columns for at in rows[:SAMPLE_ROWS])

    def wanted(at: int) -> Row:
        return [cells[at] for cells in scan.columns]

    def may_be_a_note(at: int) -> bool:
        if not has_numbers and at not in scan.uneven and all(wanted(at)):  # a whole row of a table of words
            return False
        filled = filter(str.strip, untidy.get(at, wanted(at)))
        return not any(is_number(cell) or is_missing(cell) or cell == UNSAVED_FORMULA for cell in filled)

    last = list(takewhile(may_be_a_note, rows[::-1][:SAMPLE_ROWS].tolist()))
    if len(last) in (0, len(rows)):
        return []
    matches = _matcher([cells[: last[-1]] for cells in scan.columns])
    return sorted(takewhile(lambda at: not matches(wanted(at)), last))
