"""Finding the table in a file: its sheet, its separator and its header."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from rocviz.extras.files.cells import caseless, is_number, is_word
from rocviz.extras.files.source import SAMPLE_ROWS, SEPARATORS, Grid, Row, Source, Text, contents
from rocviz.extras.files.table import Table
from rocviz.inputs import Option, OptionError
from rocviz.text import listed

MOST_COLUMNS = 50_000
LONGEST_ROW = 3 * 10**6
SAMPLE_CHARACTERS = 10**6
IsHeader = Callable[[Row], bool]


class Attempt(NamedTuple):
    """The first rows of one sheet, or of a text cut at one separator."""

    grid: Grid
    sample: list[Row]
    lines: tuple[str, ...] = ()

    @property
    def usual_width(self) -> int:
        """Of the rows that hold something. A workbook's rows have no set width."""
        widths = Counter(len(row) for row in reversed(self.sample) if any(row))
        return widths.most_common(1)[0][0] if widths and self.grid.separator else 2


def find_table(
    source: Source, is_header: IsHeader | None = None, sheet: str | None = None, encoding: str | None = None
) -> Table:
    """The table whose header `is_header` accepts; failing that, the likeliest one."""
    held = contents(source, encoding)
    attempts = _at_each_separator(held) if isinstance(held, Text) else _in_each_sheet(held, sheet)
    found = [(one, row) for one in attempts if is_header and (row := _accepted_row(one, is_header)) is not None]
    # A title or a cell may hold the same names between other separators.
    found.sort(key=lambda pair: (pair[0].grid.separator == " ", pair[0].usual_width < 2, pair[1]))
    tables = [_table(*pair, is_header) for pair in found] or list(map(_likeliest_table, _likeliest(attempts)))
    if not tables:
        raise ValueError("No table was found. One needs two or more columns, and a row for each case.")
    if len(tables) > 1 and not isinstance(held, Text):
        names = [table.grid.name for table in tables]
        raise OptionError(f"The sheets {listed(names, 20)} all have a table. Choose one with ", Option("sheet"), ".")
    return tables[0]


def sheet_names(source: Source) -> list[str]:
    """A workbook's visible sheets. Other files have none."""
    held = contents(source)
    return [] if isinstance(held, Text) else [grid.name for grid in held if grid.name and not grid.hidden]


def _in_each_sheet(grids: list[Grid], sheet: str | None) -> list[Attempt]:
    chosen = [grid for grid in grids if not grid.hidden]
    if sheet is not None and grids[0].name:
        chosen = [grid for grid in grids if grid.name == sheet]
        if not chosen:
            raise ValueError(
                f"There is no sheet {sheet!r}. The sheets are {listed([grid.name for grid in grids], 20)}."
            )
    return [Attempt(grid, list(islice(grid.rows(), SAMPLE_ROWS))) for grid in chosen]


def _at_each_separator(text: Text) -> list[Attempt]:
    lines = tuple(_first_lines(text))
    if not any(map(str.strip, lines)):
        raise ValueError("The file is empty.")
    start = Text("".join(lines).encode())
    separators = [separator for separator in SEPARATORS if separator.encode() in start.utf8]
    return [Attempt(text.cut_at(mark), list(start.cut_at(mark).rows()), lines) for mark in separators]


def _first_lines(text: Text) -> Iterator[str]:
    characters = 0
    for number, line in enumerate(islice(text.lines(), SAMPLE_ROWS), 1):
        if len(line) > LONGEST_ROW or max(map(line.count, SEPARATORS.strip(" "))) > MOST_COLUMNS:
            raise ValueError(
                f"Row {number} is too long: the limits are {MOST_COLUMNS:,} columns and {LONGEST_ROW:,} "
                "characters. Save only the columns that you need."
            )
        yield line
        characters += len(line)
        if characters > SAMPLE_CHARACTERS and number >= 5:
            return


def _accepted_row(attempt: Attempt, is_header: IsHeader) -> int | None:
    narrowest = max(attempt.usual_width - 3, 2)
    wide_enough = ((n, row) for n, row in enumerate(attempt.sample) if len(row) >= narrowest)
    return next((n for n, row in wide_enough if is_header(list(map(caseless, row)))), None)


def _likeliest(attempts: list[Attempt]) -> list[Attempt]:
    """Every sheet with a table of numbers, or the one separator that sets the most numbers apart."""

    def numbers(attempt: Attempt) -> int:
        return sum(is_number(cell) for row in attempt.sample if len(row) > 1 for cell in row[:100])

    tabular = [one for one in attempts if one.usual_width > 1 and any(_filled(row) > 1 for row in one.sample)]
    if any(attempt.grid.separator for attempt in tabular):
        # Prose has spaces too, so they separate only where nothing else does.
        return [max([one for one in tabular if one.grid.separator != " "] or tabular, key=numbers)]
    return [one for one in tabular if numbers(one) > 1] or tabular[:1]


def _likeliest_table(attempt: Attempt) -> Table:
    """The header is the row with the most names above the first three rows of data. Of equals, it is the nearest."""
    if attempt.grid.first_row == 0:
        return _table(attempt, 0)
    rows = {n: row for n, row in enumerate(attempt.sample) if _filled(row)}
    names: list[int] = []
    data: list[int] = []
    for n, row in rows.items():
        if not _holds_names(row, [other for at, other in rows.items() if at > n]):
            data.append(n)
        elif _filled(row) > 1 and (not attempt.grid.separator or len(row) >= attempt.usual_width - 1):
            names, data = [*names, n], []
        if len(data) == 3:
            break
    if not names:
        width = attempt.usual_width if attempt.grid.separator else max(map(len, attempt.sample))
        return Table(attempt.grid, attempt.sample, data[0] if data else 0, [str(n + 1) for n in range(width)])
    if not any(is_number(cell) for n in data for cell in rows[n]):
        return _table(attempt, max(names, key=lambda n: _filled(rows[n])))  # any row of words might be names
    return _table(attempt, max(names, key=lambda n: (_filled(rows[n]) - sum(map(is_number, rows[n])), n)))


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _holds_names(row: Row, below: list[Row]) -> bool:
    """Whether a row has a word above a column of numbers; or else a word, no number, and no value twice."""
    others = [other for other in below if other != row][:50]
    numbered = row[1:] if not row[0] else row
    if numbered == [str(n) for n in range(len(numbered))]:  # as pandas heads unnamed columns
        return any("." in cell for other in others for cell in other)
    columns = [[other[at] for other in others if at < len(other) and other[at].strip()] for at in range(len(row))]
    named = [(name, column) for name, column in zip(row, columns, strict=True) if name.strip()]
    if any(is_word(name) and 2 * sum(map(is_number, column)) > len(column) for name, column in named):
        return True
    # A whole number may be a name above fractions, as in y, 0, 1.
    return any(map(is_word, row)) and not any(
        not any("." in cell for cell in column) if name.isdigit() else is_number(name) or name in column
        for name, column in named
    )


def _table(attempt: Attempt, header: int, is_header: IsHeader | None = None) -> Table:
    columns = [" ".join(name.split()) for name in attempt.sample[header]]
    if _has_row_names(attempt, header, is_header):
        columns.insert(0, "")
    return Table(attempt.grid, attempt.sample, header + 1, columns)


def _has_row_names(attempt: Attempt, header: int, is_header: IsHeader | None) -> bool:
    """R's write.table gives its row names no heading. A last column with no heading looks much the same."""
    names, *below = attempt.sample[header:]
    rows = [row for row in below if _filled(row)]
    firsts = [row[0] for row in rows]
    if not attempt.grid.separator or {len(row) for row in rows} != {len(names) + 1} or len(set(firsts)) < len(firsts):
        return False
    if not all(row[-1] for row in rows):
        return False
    # R quotes every name and row name, and never a number. Without quotes, 1, 2, 3 is no column that anyone asks for.
    top, line = (attempt.lines[min(at, len(attempt.lines) - 1)] for at in (header, header + 1))
    if top.count('"') == 2 * len(names) and line.startswith('"'):
        return line.count('"') < 2 * len(rows[0])
    asked_for = not (is_header and is_header([caseless(name) for name in names[1:]]))
    return asked_for and attempt.grid.separator in " \t" and firsts == [str(n + 1) for n in range(len(rows))]
