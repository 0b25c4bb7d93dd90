"""Reading the wanted columns of a table, with every row accounted for."""

import csv
import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, islice
from operator import itemgetter

import numpy as np

from rocviz.errors import Option, OptionError
from rocviz.files.cells import Column, is_number, is_word, plain, starts_with_digit
from rocviz.files.source import SAMPLE_ROWS, Grid, Row
from rocviz.text import listed, rows_named

BATCH = 256  # rows are checked a batch at a time, and one by one only in a batch that is untidy
TOTAL = re.compile(r"\W*((grand |sub-?)?totals?|sum|mean|average)\W*", re.IGNORECASE)


class Scan:
    """One pass over the rows under the header, which are counted from 0."""

    def __init__(self, rows: Iterator[Row], width: int, positions: Sequence[int]) -> None:
        self.width, self.positions = width, positions
        self.columns: list[list[str]] = [[] for _ in positions]
        self.empty: list[int] = []
        self.too_long: list[int] = []
        self.too_short: list[int] = []
        self._last_batches = deque[tuple[int, list[Row]]](maxlen=2)
        while batch := list(islice(rows, BATCH)):
            self._add(batch)

    def __len__(self) -> int:
        return len(self.columns[0])

    def _add(self, batch: list[Row]) -> None:
        leading_cells = map(itemgetter(self.positions[0]), batch)
        if set(map(len, batch)) != {self.width} or not all(map(str.strip, leading_cells)):
            batch = [self._fitted(row, number) for number, row in enumerate(batch, len(self))]
        if any(map(any, batch)):
            self._last_batches.append((len(self), batch))
        for cells, position in zip(self.columns, self.positions, strict=True):
            cells += map(itemgetter(position), batch)

    def _fitted(self, row: Row, number: int) -> Row:
        if not any(map(str.strip, row)):
            self.empty.append(number)
        elif any(map(str.strip, row[self.width :])):
            self.too_long.append(number)
        elif len(row) < self.width:
            self.too_short.append(number)
        return row + [""] * (max(self.positions) + 1 - len(row))

    def from_the_end(self) -> Iterator[tuple[int, Row]]:
        for start, batch in reversed(self._last_batches):
            yield from reversed(list(enumerate(batch, start)))


@dataclass
class Table:
    grid: Grid
    rows_above: int  # any title, and the header
    names: list[str]

    def position(self, name: str) -> int:
        found = [n for n, column in enumerate(self.names) if column == name]
        found = found or [n for n, column in enumerate(self.names) if plain(column) == plain(name)]
        if not found:
            raise OptionError(f"There is no column {name!r}. ", *self.listing())
        if len(found) > 1:
            raise ValueError(f"{len(found)} columns are called {name!r}. Rename all but the one that you mean.")
        return found[0]

    def listing(self) -> list[str | Option]:
        """The end of a message about a column that is not there."""
        names = listed([name[:60] for name in self.names if name], 40)
        if names.isascii() or not self.grid.separator:
            return [f"The columns are {names}."]
        hint = "If those letters look wrong, name the file's encoding, as with "
        return [f"The columns are {names}. {hint}", Option("encoding", "cp1251"), "."]

    def read(self, positions: Sequence[int]) -> tuple[list[Column], list[str]]:
        """These columns as text, without empty rows, repeats of the header or a footer; and a note of any footer."""
        scan = self._scan(positions)
        numbers = np.arange(len(scan)) + self.grid.first_row + self.rows_above
        keep = np.ones(len(scan), dtype=bool)
        keep[scan.empty + self._repeated_headers(scan)] = False
        footer = self._footer(scan, keep)
        keep[footer] = False
        self._refuse_misfits(scan, keep, numbers)
        if not keep.any():
            raise ValueError(f"There are no rows under the header, which has {listed(self.names, 40)}.")
        kept = scan.columns if keep.all() else [list(compress(cells, keep.tolist())) for cells in scan.columns]
        columns = [Column(self.names[at], cells, numbers[keep]) for at, cells in zip(positions, kept, strict=True)]
        return columns, [
            f"Left out totals or notes under the table, in {rows_named(numbers[footer])}."
        ] if footer else []

    def _scan(self, positions: Sequence[int]) -> Scan:
        reader = self.grid.rows()
        try:
            scan = Scan(islice(reader, self.rows_above, None), len(self.names), positions)
        except csv.Error as error:
            raise ValueError(f'A quote mark (") is never closed, or a cell is too long: {error}.') from error
        if getattr(reader, "line_num", 0) > self.rows_above + len(scan):
            self._refuse_swallowed_rows(positions)
        return scan

    def _refuse_swallowed_rows(self, positions: Sequence[int]) -> None:
        """A cell may span lines, but a stray quote mark makes whole rows into one cell."""
        separator = self.grid.separator

        def is_a_case(line: str) -> bool:
            cells = line.split(separator)
            return any(is_number(cells[at]) for at in positions if at < len(cells)) and len(cells) >= len(self.names)

        for number, row in enumerate(self.grid.rows(), 1):
            lines = separator.join(row).splitlines()
            if len(lines) > 1 and sum(map(is_a_case, lines)) > 1:
                raise ValueError(
                    f'A cell in row {number} starts with a quote mark ("), and takes in the rows after it. '
                    "Remove that quote mark, or save the file again from a spreadsheet."
                )

    def _refuse_misfits(self, scan: Scan, keep: np.ndarray, numbers: np.ndarray) -> None:
        separator = self.grid.separator
        too_long, too_short = (numbers[rows][keep[rows]] for rows in (scan.too_long, scan.too_short))
        if separator and len(too_long):
            raise ValueError(
                f"Row {too_long[0]} has more values than the header has names. Give every column a name, "
                f"and put quotes around any value that holds a {separator!r}."
            )
        if separator == " " and len(too_short):
            raise ValueError(
                f"Row {too_short[0]} has fewer values than the header has names. "
                "Between spaces, nothing shows which one is missing: write NA in its place."
            )

    def _repeated_headers(self, scan: Scan) -> list[int]:
        """Files that were pasted together bring a header each."""
        header = [self.names[at] for at in scan.positions]
        if not all(map(is_word, header)) or header[0] not in map(str.strip, scan.columns[0]):
            return []
        return [n for n, cells in enumerate(zip(*scan.columns, strict=True)) if list(map(str.strip, cells)) == header]

    def _footer(self, scan: Scan, keep: np.ndarray) -> list[int]:
        """The last rows, for as long as they are totals or prose."""
        first_rows = list(islice(self.grid.rows(), SAMPLE_ROWS))

        def is_total(row: Row) -> bool:  # "Average" may also be a rating
            totals = (at for at, cell in enumerate(row) if TOTAL.fullmatch(cell))
            return any(sum(other[at : at + 1] == [row[at]] for other in first_rows) < 2 for at in totals)

        def is_prose(number: int, row: Row) -> bool:
            wanted = [(cells[number], cells) for cells in scan.columns]
            seen_above = any(is_word(cell) and cells.index(cell) < number for cell, cells in wanted)
            return any(map(is_word, row)) and not seen_above and not any(starts_with_digit(cell) for cell, _ in wanted)

        footer: list[int] = []
        for number, row in scan.from_the_end():
            if keep[number]:
                if not is_total(row) and not is_prose(number, row):
                    return footer
                footer.insert(0, number)
        return []  # with no case above them, they are no footer
