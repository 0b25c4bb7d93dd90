"""A file of labels and scores."""

import os
import re
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from rocviz.confusion import Confusion
from rocviz.extras.files.cells import (
    Column,
    caseless,
    ends_in_its_sum,
    is_number,
    is_word,
    rows_named,
    to_ids,
    to_numbers,
)
from rocviz.extras.files.header import find_table
from rocviz.extras.files.labels import ALL_OTHERS, COUNTS_ADVICE, NO_CLASS, Labels, as_list
from rocviz.extras.files.source import SAMPLE_ROWS, Source, only_columns
from rocviz.extras.files.table import Table
from rocviz.inputs import Option, OptionError
from rocviz.scores import Scores, unchecked, warn_if_predictions
from rocviz.text import counted, listed

MOST_COUNTED = 10**7


class Cases(NamedTuple):
    """A `Scores` for each model, and the other columns of the same rows, by the option that named each."""

    models: list[Scores]
    columns: dict[str, np.ndarray]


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
    count: str | None = None,
    low_is_positive: bool = False,
) -> Scores:
    """Read the columns named `actual` and `score` from a file, or from a DataFrame.

    A missing value is an error, unless `drop_missing=True`. `positive` and `negative` are each a label, or a list
    of labels that form one class. With `negative`, rows of any other class are left out; `negative="rest"` takes them
    all. Whatever is left out is counted in a warning, and in the result's `notes`. `count` names a column that says
    how many cases each row stands for.

    >>> rv.read_scores(rv.datasets.example_file(), "subscribed", "new_model", positive="yes")
    Scores(new_model: 468 positives, 3,532 negatives, AUC 0.708)
    """
    options = {"negative": negative, "decimal": decimal, "sheet": sheet, "encoding": encoding, "count": count}
    [scores], _ = read_models(
        path, actual, [score], positive, drop_missing=drop_missing, low=[bool(low_is_positive)], **options
    )
    warn_if_predictions(scores)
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
    count: str | None = None,
    low: Sequence[bool] = (),
    hard: bool = False,
    **others: str,
) -> Cases:
    """`low` says for each score column whether a low score means positive. If `hard`, they hold predicted labels.

    Those score 1 or 0. `others` names any columns for "ids", "by", "fp_cost" and "fn_cost".
    """
    names = [actual, *scores, *([count] if count else [])]
    wanted = set(map(caseless, [*names, *others.values()]))
    # A row of data may well hold 1 and 2, so such names cannot pick out the header.
    is_header = None if all(map(str.isdigit, wanted)) else wanted.issubset
    table = find_table(only_columns(path, wanted), is_header, sheet, encoding)
    positions = list(map(table.position, names))
    if count and positions[-1] in positions[:-1]:
        raise OptionError(Option("count", count), f" needs a column of its own. {COUNTS_ADVICE}")
    if positions[0] in positions[1:]:
        raise ValueError(f"Column {actual!r} cannot be both the actual class and a score.")
    beside_at = {name: table.position(column) for name, column in others.items()}
    for name in (name for name, at in beside_at.items() if at == positions[0]):
        raise OptionError(Option(name), f" needs a column of its own, but {actual!r} is the actual class.")
    columns, notes = table.read([*positions, *beside_at.values()])
    numbers_in = partial(to_numbers, separator=table.grid.separator, decimal=decimal)
    labels = Labels(columns[0])
    if labels.ends_in_no_class(positive, negative) and _ends_in_sums(table, columns, numbers_in):
        notes.insert(0, f"Left out the totals under the table, in row {columns[0].rows[-1]}.")
        columns = [Column(name, cells[:-1], rows[:-1]) for name, cells, rows in columns]
        labels = Labels(columns[0])
    beside = dict(zip(others, columns[len(names) :], strict=True))
    groups = beside.pop("by", None)  # an empty cell there is a group of its own
    columns = columns[: len(names)]
    answers = [Labels(column) for column in columns[1 : 1 + len(scores)] if hard]
    for column in columns[1 + len(answers) : 1 + len(scores)]:
        _refuse_words(column)
    values = [np.where(one.codes == NO_CLASS, np.nan, 0) for one in answers]
    values += map(numbers_in, columns[1 + len(answers) :])
    extra = {name: to_ids(column) if name == "ids" else numbers_in(column) for name, column in beside.items()}

    needed = [*columns, *beside.values()]
    missing = np.array([labels.codes == NO_CLASS, *map(np.isnan, [*values, *extra.values()])])
    complete = missing.sum(axis=0) == 0
    if missing.any() and np.count_nonzero(np.bincount(labels.codes[complete])) < 2:
        raise _missing_values(needed, missing, "Fewer than two classes have a whole row, so mend the file.")
    positives, negatives = labels.choose(positive, negative, among=complete)
    label, sides = " or ".join(positives), [labels.rows_of(positives), labels.rows_of(negatives)]
    other_class = ~(sides[0] | sides[1] | missing[0])
    missing &= ~other_class
    keep = complete & ~other_class
    _refuse_totals_with_a_label(labels, values[len(answers) :], keep)
    sizes = values[-1] if count else np.ones(len(keep))
    if missing.any():
        if not drop_missing:
            advice = "Mend the file, or drop such rows with ", Option("drop_missing", True), "."
            raise _missing_values(needed, missing, *advice)
        notes.append(_dropped(~complete & ~other_class, sides, sizes))
    for name, numbers in extra.items():
        for at in np.flatnonzero(keep & (numbers < 0)).tolist():
            beside[name].refuse(at, "is negative, but a cost is zero or more.")
    if other_class.any():
        unused = [labels.classes[code] for code in np.unique(labels.codes[other_class])]
        left_out = counted(np.nansum(sizes[other_class]), "case" if count else "row")
        notes.append(f"Left out {left_out} of neither class, labelled {listed(unused)}.")
    if as_list(negative) == [ALL_OTHERS] and len(negatives) > 1:
        notes.append(f"Took these labels as negative: {listed(negatives, 50)}.")

    rows = _repeats(columns.pop(), values.pop(), keep) if count else np.flatnonzero(keep)
    values = [one.predict(positives, labels).astype(float) for one in answers] or values
    is_positive = sides[0][rows]
    if is_positive.all() or not is_positive.any():
        raise ValueError(
            f"{'Every' if is_positive.any() else 'No'} case is labelled {label!r}. Both classes are needed."
        )
    details: dict[str, Any] = {
        "positive": label,
        "_index": None if keep.all() else rows,  # lets compare_auc notice two readings that kept different rows
        "notes": tuple(notes),
        "source": Path(path).name if isinstance(path, str | os.PathLike) else "",
        "_origin": {"sheet": table.grid.name, "actual": columns[0].name, "negatives": negatives},
    }
    models = [
        unchecked(is_positive, numbers[rows], name=column.name, low_is_positive=is_low, **details)
        for column, numbers, is_low in zip(columns[1:], values, low or [False] * len(scores), strict=True)
    ]
    extra |= {"by": np.fromiter(groups.cells, object, len(keep))} if groups else {}
    return Cases(models, extra if keep.all() and not count else {name: one[rows] for name, one in extra.items()})


def _ends_in_sums(table: Table, columns: list[Column], numbers_in: Callable[[Column], np.ndarray]) -> bool:
    """Whether a number in the last row is the sum of its column. Others may be means, but a label may not."""
    try:
        if is_number(columns[0].cells[-1]) and not ends_in_its_sum(numbers_in(columns[0])):
            return False
        if not any(column.cells[-1].strip() for column in columns):  # only other columns may be summed
            columns, _ = table.read(range(len(table.names)))
        return any(ends_in_its_sum(numbers_in(column)) for column in columns if is_number(column.cells[-1]))
    except ValueError:  # which is raised again later, if the column must hold numbers
        return False


def _refuse_totals_with_a_label(labels: Labels, values: list[np.ndarray], keep: np.ndarray) -> None:
    """Where one row is labelled 1, the sum of the labels is a label too."""
    end = len(keep) - int(keep[::-1].argmax())
    values_are_sums = bool(values) and all(ends_in_its_sum(numbers[:end]) for numbers in values)
    if values_are_sums and ends_in_its_sum(labels.numbers()[:end]):
        raise ValueError(
            f"Row {labels.column.rows[end - 1]} holds the sums of the rows above it. "
            "Delete it if it is a row of totals. If it is a case, move it to the top of the table."
        )


def _refuse_words(column: Column) -> None:
    first = dict.fromkeys(column.cells[:SAMPLE_ROWS])
    if (
        not any(map(is_number, first))
        and not re.search(r"\d\.\d", "".join(first))
        and (word := next(filter(is_word, first), None))
    ):
        column.refuse(
            column.cells.index(word),
            "is a word, but a score is a number. Write grades as numbers. If these are predicted labels, use "
            "--predicted in the command, “Predicted labels” in a form, or rv.Confusion.from_labels in Python.",
        )


def _dropped(dropped: np.ndarray, sides: list[np.ndarray], counts: np.ndarray) -> str:
    """How many cases each class lost, and whether chance explains the difference."""
    sizes = np.nan_to_num(counts).clip(0)
    lost, left = ([int(sizes[side & rows].sum()) for side in sides] for rows in (dropped, ~dropped))
    note = (
        f"Dropped {counted(dropped.sum(), 'row')} with a missing value. "
        f"That is {lost[0]:,} of {counted(lost[0] + left[0], 'positive')} "
        f"and {lost[1]:,} of {counted(lost[1] + left[1], 'negative')}"
    )
    if unlabelled := int(sizes[dropped & ~sides[0] & ~sides[1]].sum()):
        note += f", and {counted(unlabelled, 'case')} with no label"
    if uncounted := int(np.isnan(counts[dropped]).sum()):
        note += f", besides {counted(uncounted, 'row')} with no count"
    table = Confusion(tp=lost[0], fn=left[0], fp=lost[1], tn=left[1]) if sum(lost) else None
    if table and table.total * table.mcc**2 > 3.84:  # Pearson's chi-squared test, at 5%
        note += ". One class lost a clearly larger share than the other, so the results may be biased"
    return f"{note}."


def _repeats(column: Column, counts: np.ndarray, keep: np.ndarray) -> np.ndarray:
    """The kept rows' numbers, each as often as its count says."""
    for at in np.flatnonzero(keep & ((counts < 0) | (counts % 1 != 0))).tolist():
        column.refuse(at, "is not a count. Counts are whole numbers of cases, and not weights.")
    if not 0 < (total := counts[keep].sum()) <= MOST_COUNTED:
        raise ValueError(f"The counts add up to {total:,.0f} cases, but must come to between 1 and {MOST_COUNTED:,}.")
    return np.repeat(np.flatnonzero(keep), counts[keep].astype(np.intp))


def _missing_values(columns: list[Column], missing: np.ndarray, *advice: str | Option) -> OptionError:
    first, *others = np.flatnonzero(missing.any(axis=0)).tolist()
    column = columns[missing[:, first].argmax()]
    held = f" ({column.cells[first].strip()!r})" if column.cells[first].strip() else ""
    more = f" So is one in {rows_named(column.rows[others])}." if others else ""
    return OptionError(f"{column.place(first)}: the value is missing{held}.{more} ", *advice)
