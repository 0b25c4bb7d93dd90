"""A file of labels and scores."""

import warnings
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from rocviz.files.numbers import bare_decimal, to_numbers
from rocviz.files.source import Source
from rocviz.files.table import MISSING, Table, find_table, plain
from rocviz.inputs import positive_label, require_both_classes, spelling
from rocviz.scores import Scores
from rocviz.text import dropped_rows, listed


def read_scores(
    path: Source,
    actual: str,
    score: str,
    positive: Any = None,
    *,
    drop_missing: bool = False,
    decimal: str | None = None,
    sheet: str | None = None,
) -> Scores:
    """Read the columns named `actual` and `score` from a CSV, TSV or xlsx file.

    A missing or unreadable value is an error. `drop_missing=True` drops such rows, and warns how many.
    """
    models, dropped = read_models(path, actual, [score], positive, drop_missing, decimal, sheet)
    if dropped:
        warnings.warn(dropped_rows(dropped), stacklevel=2)
    return models[0]


def read_models(
    path: Source,
    actual: str,
    scores: Sequence[str],
    positive: Any = None,
    drop_missing: bool = False,
    decimal: str | None = None,
    sheet: str | None = None,
) -> tuple[list[Scores], int]:
    """A `Scores` for each score column, all on the same rows, and the number of rows dropped."""
    table = find_table(path, lambda header: {plain(name) for name in (actual, *scores)} <= set(header), sheet)
    label_at, score_at = table.position(actual), [table.position(name) for name in scores]
    if label_at in score_at:
        raise ValueError(f"Column {actual!r} cannot be both the actual class and a score.")
    frame = _read(table, label_at, score_at, decimal)
    labels = _one_spelling_each(frame[label_at])
    values = {
        at: frame[at]
        if frame[at].dtype == float
        else to_numbers(frame[at], table.columns[at], table.separator, decimal)
        for at in score_at
    }
    bad = {label_at: labels.isna().to_numpy()} | {at: ~np.isfinite(values[at].to_numpy()) for at in score_at}
    keep, index = ~np.any(list(bad.values()), axis=0), None
    if not keep.all():
        if not (drop_missing and keep.any()):
            raise ValueError(_describe_bad(table, frame, pd.DataFrame(bad, frame.index).loc[~keep]))
        labels = labels.loc[keep].cat.remove_unused_categories()
        values = {at: numbers.loc[keep] for at, numbers in values.items()}
        index = np.flatnonzero(keep)  # lets compare_auc notice two readings that kept different rows
    label = _positive_class(labels, positive, table.columns[label_at])
    is_positive = labels.eq(label).to_numpy()
    actuals = is_positive if index is None else pd.Series(is_positive, index)
    models = [Scores(actuals, values[at].to_numpy(), name=table.columns[at], called=label) for at in score_at]
    return models, len(frame) - len(labels)


def _read(table: Table, label_at: int, score_at: list[int], decimal: str | None) -> pd.DataFrame:
    """Scores as floats if pandas can read them all, which is quick; otherwise as text."""
    mark = bare_decimal(
        [row[at] for row in table.sample for at in score_at if at < len(row) and row[at] not in MISSING],
        table.separator,
    )
    if mark and mark != table.separator and decimal in (None, mark):
        with suppress(ValueError):  # a later cell is not a bare number
            return table.read({label_at: "category"} | dict.fromkeys(score_at, float), mark)
    return table.read({label_at: "category"} | dict.fromkeys(score_at, str))


def _one_spelling_each(labels: pd.Series) -> pd.Series:
    """Labels that differ only in case, spaces or a ".0" take their commonest spelling."""
    found = [str(label).strip() for label in labels.cat.categories]
    if len(set(map(spelling, found))) == len(found) and set(found).isdisjoint(MISSING):
        return labels.cat.rename_categories(found)
    names: dict[str, str] = {}
    for label in map(str, labels.value_counts().index):
        if label.strip() not in MISSING:
            names.setdefault(spelling(label), label.strip())
    classes = {name: code for code, name in enumerate(names)}
    codes = np.array([*(classes.get(spelling(label), -1) for label in labels.cat.categories), -1])
    return pd.Series(
        pd.Categorical.from_codes(codes[labels.cat.codes], pd.Index([*names.values()], dtype=object)), labels.index
    )


def _positive_class(labels: pd.Series, positive: Any, column: str) -> str:
    classes = labels.cat.categories.tolist()
    if len(classes) > 2:
        classes = labels.value_counts().index.tolist()
        raise ValueError(
            f"Column {column!r} holds {len(classes):,} classes, where two are needed: {listed(classes)}. "
            f"Row {labels.eq(classes[2]).idxmax()} has {classes[2]!r}. Is this the column of actual classes?"
        )
    require_both_classes(classes)
    if positive is not None:
        positive = next((label for label in classes if spelling(label) == spelling(positive)), positive)
    return positive_label(classes, positive)


def _describe_bad(table: Table, frame: pd.DataFrame, bad: pd.DataFrame) -> str:
    row, at = bad.index[0], int(bad.columns[bad.iloc[0]][0])
    cell = frame[at][row]
    problem = (
        "the value is missing"
        if pd.isna(cell) or not str(cell).strip()
        else f"{str(cell)[:40]!r} is not a usable number"
    )
    others = f" Rows {listed(bad.index[1:].to_numpy())} have such values too." if len(bad) > 1 else ""
    advice = "Mend the file, or drop such rows with drop_missing=True."
    return f"Row {row}, column {table.columns[at]!r}: {problem}.{others} {advice}"
