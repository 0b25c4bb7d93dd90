"""A file of labels and scores."""

import warnings
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from rocviz.errors import Option, OptionError
from rocviz.files.cells import Column, is_missing, plain, to_numbers
from rocviz.files.header import find_table
from rocviz.files.source import Source
from rocviz.inputs import KNOWN_PAIRS, positive_label, require_both_classes, spelling
from rocviz.scores import Scores
from rocviz.text import counted, dropped_rows, listed, rows_named

NO_CLASS = -1


def read_scores(
    path: Source,
    actual: str,
    score: str,
    positive: Any = None,
    *,
    negative: Any = None,
    drop_missing: bool = False,
    decimal: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Scores:
    """Read the columns named `actual` and `score` from a file.

    A missing value is an error, unless `drop_missing=True`. `negative` is a label or a list of them, and rows
    of any other class are left out. Whatever is left out is counted in a warning, and in the result's `notes`.

    >>> rv.read_scores(rv.datasets.example_file(), "subscribed", "new_model", positive="yes")
    Scores(new_model: 468 positives, 3,532 negatives, AUC 0.708)
    """
    options = {"negative": negative, "decimal": decimal, "sheet": sheet, "encoding": encoding}
    [scores] = read_models(path, actual, [score], positive, drop_missing=drop_missing, **options)
    for note in scores.notes:
        warnings.warn(note, stacklevel=2)
    return scores


def read_models(
    path: Source,
    actual: str,
    scores: Sequence[str],
    positive: Any = None,
    *,
    negative: Any = None,
    drop_missing: bool = False,
    decimal: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> list[Scores]:
    """A `Scores` for each score column, all on the same rows."""
    wanted = {plain(name) for name in (actual, *scores)}
    # A row of data may well hold 1 and 2, so such names cannot pick out the header.
    is_header = None if all(map(str.isdigit, wanted)) else wanted.issubset
    table = find_table(path, is_header, sheet, encoding)
    positions = [table.position(name) for name in (actual, *scores)]
    if positions[0] in positions[1:]:
        raise ValueError(f"Column {actual!r} cannot be both the actual class and a score.")
    columns, notes = table.read(positions)
    labels = Labels(columns[0])
    values = [to_numbers(column, table.grid.separator, decimal) for column in columns[1:]]

    missing = np.array([labels.codes == NO_CLASS, *map(np.isnan, values)])
    complete = missing.sum(axis=0) == 0
    label, named = labels.choose(positive, negative, among=complete) if complete.any() else ("", complete)
    other_class = ~named & ~missing[0] & complete.any()
    missing &= ~other_class
    if missing.any():
        if not (drop_missing and complete.any()):
            raise _missing_values(columns, missing)
        notes.append(dropped_rows(int(missing.any(axis=0).sum())))
    if other_class.any():
        others = [labels.classes[code] for code in np.unique(labels.codes[other_class])]
        notes.append(f"Left out {counted(other_class.sum(), 'row')} of neither class, labelled {listed(others)}.")

    keep = complete & named
    is_positive = labels.codes[keep] == labels.classes.index(label)
    index = (
        None if keep.all() else np.flatnonzero(keep)
    )  # lets compare_auc notice two readings that kept different rows
    return [
        Scores(is_positive, numbers[keep], name=column.name, called=label, index=index, notes=notes)
        for column, numbers in zip(columns[1:], values, strict=True)
    ]


class Labels:
    """A column's `classes`, and each row's place among them. Labels that differ only in spelling are one class."""

    def __init__(self, column: Column) -> None:
        self.column = column
        self.classes: list[str] = []
        self._code_of_spelling: dict[str, int] = {}
        code_of_cell = {cell: self._code(cell) for cell in dict.fromkeys(column.cells)}
        self.codes = np.fromiter(map(code_of_cell.get, column.cells), int, len(column.cells))

    def _code(self, cell: str) -> int:
        if is_missing(cell):
            return NO_CLASS
        code = self._code_of_spelling.setdefault(spelling(cell), len(self.classes))
        if code == len(self.classes):
            self.classes.append(cell.strip())
        return code

    def _named(self, label: Any, option: str) -> str:
        if spelling(label) not in self._code_of_spelling:
            raise OptionError(Option(option, label), f" is not among the labels, which are {listed(self.classes)}.")
        return self.classes[self._code_of_spelling[spelling(label)]]

    def choose(self, positive: Any, negative: Any, among: np.ndarray) -> tuple[str, np.ndarray]:
        """The positive class, and which rows are of it or of a negative class."""
        sizes = np.bincount(self.codes[among], minlength=len(self.classes))
        found = [self.classes[code] for code in np.argsort(-sizes, kind="stable") if sizes[code]]
        require_both_classes(found)
        positive = None if positive is None else self._named(positive, "positive")
        if negative is None:
            self._require_two(found)
            return positive_label(sorted(found), positive), np.ones(len(self.codes), dtype=bool)
        several = isinstance(negative, Iterable) and not isinstance(negative, str)
        negatives = [self._named(label, "negative") for label in (negative if several else [negative])]
        positive = self._only_candidate(found, negatives) if positive is None else positive
        if positive in negatives:
            raise ValueError(f"{positive!r} cannot be both the positive class and a negative one.")
        return positive, np.isin(self.codes, [self.classes.index(label) for label in (positive, *negatives)])

    def _require_two(self, found: list[str]) -> None:
        if len(found) > 2:
            row = self.column.rows[np.argmax(self.codes == self.classes.index(found[2]))]
            raise OptionError(
                f"Column {self.column.name!r} holds {len(found):,} classes, where two are needed: {listed(found)}. "
                f"Row {row} has {found[2]!r}. If this is the column of actual classes, name the negative ones with ",
                Option("negative"),
                ", and any others will be left out.",
            )

    @staticmethod
    def _only_candidate(found: list[str], negatives: list[str]) -> str:
        rest = [label for label in found if label not in negatives]
        partners = {yes for no, yes in KNOWN_PAIRS if no in map(spelling, negatives)}
        candidates = rest if len(rest) == 1 else [label for label in rest if spelling(label) in partners]
        if len(candidates) != 1:
            raise OptionError(f"The labels are {listed(found)}. Say which you look for, with ", Option("positive"), ".")
        return candidates[0]


def _missing_values(columns: list[Column], missing: np.ndarray) -> OptionError:
    first, *others = np.flatnonzero(missing.any(axis=0)).tolist()
    column = columns[missing[:, first].argmax()]
    held = f" ({column.cells[first].strip()!r})" if column.cells[first].strip() else ""
    more = f" So is one in {rows_named(column.rows[others])}." if others else ""
    return OptionError(
        f"{column.place(first)}: the value is missing{held}.{more} Mend the file, or drop such rows with ",
        Option("drop_missing", True),
        ".",
    )
