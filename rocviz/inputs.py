"""Turning what users pass as labels and scores into clean arrays, or saying why not."""

import re
import unicodedata
from collections.abc import Callable
from importlib import import_module
from numbers import Real
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import NDArray

from rocviz.text import counted, listed

Flags = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]

# (negative, positive): the only labels whose meaning is safe to assume.
KNOWN_PAIRS = (("0", "1"), ("-1", "1"), ("false", "true"), ("no", "yes"))


class Option(NamedTuple):
    """A keyword argument, with the value to give it if there is one."""

    name: str
    value: Any = None

    def __str__(self) -> str:
        return f"{self.name}=" if self.value is None else f"{self.name}={self.value!r}"


class OptionError(ValueError):
    """A message made of text and `Option`s, so that Python, the command and the form can each spell them their way."""

    def __str__(self) -> str:
        return self.worded(str)

    def worded(self, spell: Callable[[Option], str]) -> str:
        return "".join(spell(part) if isinstance(part, Option) else part for part in self.args)


def labels_and_scores(actual: Any, score: Any, positive: Any) -> tuple[Flags, Floats, Any, Any]:
    """Whether each case is positive, its score, and the labels of the positive and the negative class."""
    labels, values = paired(actual, ranked_if_ordered(score), "score")
    classes = distinct_labels(labels, "actual")
    values = as_scores(values)
    if len(classes) > 2 and labels.dtype.kind in "iuf" and len(np.unique(values)) <= 2:
        raise ValueError(
            f"actual has {len(classes):,} different values and score has at most two. "
            "Are the arguments swapped? The order is Scores(actual, score)."
        )
    require_both_classes(classes)
    label = positive_label(classes, positive)
    return equal_to(labels, label, classes), values, label, next(other for other in classes if other != label)


def as_column(values: Any, name: str) -> np.ndarray:
    """A one-dimensional array from a list, an array, or a pandas or polars column."""
    if isinstance(values, np.ndarray) and np.any(mask := getattr(values, "mask", False)):
        refuse_rows(np.ravel(mask), name, "masked")
    array = np.asarray(values)
    if array.dtype.kind == "U" and not isinstance(values, np.ndarray):
        array = np.asarray(values, dtype=object)  # numpy would turn a NaN among words into the word "nan"
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim == 2 and array.shape[1] == 2 and name == "score":
        raise ValueError(
            f"score has shape {array.shape}, like both columns of predict_proba. "
            "Pass the positive class's column alone, usually predict_proba(X)[:, 1]."
        )
    if array.ndim != 1:
        raise ValueError(f"{name} must be one column with a value per case, but has shape {array.shape}.")
    return array


def index_of(values: Any) -> Any:
    """The row index of a pandas column, or None for anything else."""
    index = getattr(values, "index", None)
    return index if hasattr(index, "equals") else None


class RowLabels(np.ndarray):
    """The labels of a pandas Index, kept as an array so that only `as_index` needs pandas."""


def as_index(labels: Any) -> Any:
    return import_module("pandas").Index(np.asarray(labels)) if isinstance(labels, RowLabels) else labels


def paired(actual: Any, other: Any, name: str) -> tuple[np.ndarray, np.ndarray]:
    """Two columns that describe the same cases, row for row."""
    first, second = as_column(actual, "actual"), as_column(other, name)
    if len(first) != len(second):
        raise ValueError(
            f"The lengths are unequal: actual has {len(first):,} rows and {name} has {len(second):,}. "
            "Pass one of each per case."
        )
    if len(first) == 0:
        raise ValueError(f"There are no rows: actual and {name} are both empty.")
    if not same_index(index_of(actual), index_of(other)):
        raise ValueError(
            f"actual and {name} have different pandas indexes, so their rows may be different cases. "
            f"Align them with {name}.loc[actual.index], or pass .to_numpy() if the order is already right."
        )
    return first, second


def same_index(first: Any, second: Any) -> bool:
    if first is None or second is None:
        return True
    are_pandas = hasattr(first, "equals") and hasattr(second, "equals")
    return bool(first.equals(second) if are_pandas else np.array_equal(first, second))


def as_rows(rows: Any, index: Any, cases: int) -> np.ndarray:
    """A mask or row numbers, for so many cases with this index. Labels and codes must not pass for row numbers."""
    array = np.asarray(rows)
    if array.dtype.kind == "b":
        if not same_index(index, index_of(rows)):
            raise ValueError("The mask has a different pandas index. Align it, or pass .to_numpy() if it is in order.")
        return array
    if hasattr(rows, "get_indexer"):  # a pandas Index
        return _rows_labelled(rows, as_index(index))
    if hasattr(rows, "to_numpy") or (array.dtype.kind in "iu" and array.shape == (cases,) and array.max() < 2):
        raise ValueError(
            "Those values could be row numbers or a mask, or the codes of groups. For one group, write "
            "`scores[group == 1]`. Row numbers go in a list or a numpy array."
        )
    return array


def _rows_labelled(labels: Any, index: Any) -> np.ndarray:
    if not getattr(index, "is_unique", False):
        raise ValueError(
            "A pandas Index holds row labels, but these Scores have no unique ones to look them up in. "
            "Pick the cases with a mask, as in `scores[frame.Amount > 500]`."
        )
    rows = index.get_indexer(labels)
    if (rows < 0).any():
        raise ValueError(f"No case has the row label {listed(labels[rows < 0].tolist())}.")
    return rows


def refuse_rows(bad: Flags, name: str, problem: str) -> NoReturn:
    rows = np.flatnonzero(bad)
    raise ValueError(
        f"{name} is {problem} in {counted(len(rows), 'row')} (counting from 0): {listed(rows)}. "
        "Mend or drop those rows."
    )


def is_missing(value: Any) -> bool:
    try:
        return bool(value is None or value != value or value in ("", np.inf, -np.inf))
    except TypeError:  # pandas.NA refuses to be true or false
        return True


def distinct_labels(labels: np.ndarray, name: str) -> list[Any]:
    """The classes in a column of labels, none of them missing."""
    if labels.dtype.kind == "O":
        found = list(dict.fromkeys(labels.tolist()))
    else:
        # Two comparisons settle the usual case without a sort.
        is_first = labels == labels[0]
        other = labels[is_first.argmin()]
        at_most_two = (is_first | (labels == other)).all()
        found = np.unique([labels[0], other] if at_most_two else labels).tolist()
    if any(map(is_missing, found)):
        refuse_rows(np.array([is_missing(label) for label in labels.tolist()]), name, "missing or infinite")
    return found


def spelling(label: Any) -> str:
    """One spelling for 1, 1.0 and "1", and for True and " TRUE"."""
    text = unicodedata.normalize("NFC", str(label).strip().casefold())
    whole = re.fullmatch(r"([-+]?\d+)([.,]0*)?", text)
    return str(int(whole[1])) if whole else text


def require_one_spelling(found: list[Any]) -> None:
    """Whether "Yes" and "yes" are one class or two is not for us to guess."""
    if len({spelling(label) for label in found}) < len(found):
        if len({isinstance(label, str) for label in found}) > 1:
            raise ValueError(f"The labels mix text with other types: {listed(found)}. Convert them all to one type.")
        raise ValueError(
            f"The labels {listed(found)} spell one class two ways. Spell them alike, or rename one if they do differ."
        )


def positive_label(found: list[Any], positive: Any) -> Any:
    """Which label is the positive class. It is absent from `found` only if all cases are negative."""
    require_one_spelling(found)
    by_spelling = {spelling(label): label for label in found}
    if len(found) > 2:
        raise ValueError(
            f"The labels hold {len(found):,} classes: {listed(found)}. These metrics need two: "
            "pass True for the class you look for and False for the rest."
        )
    pair = next((pair for pair in KNOWN_PAIRS if set(by_spelling) <= set(pair)), None)
    if positive is None:
        if pair is None:
            choices = [part for label in found for part in (" or ", Option("positive", label))][1:]
            raise OptionError(
                f"The labels are {listed(found)}. Say which is the class you look for, with ", *choices, "."
            )
        return by_spelling.get(pair[1], pair[1])
    if positive in found or (len(found) == 1 and pair and spelling(positive) in set(pair) - set(by_spelling)):
        return positive
    raise OptionError(Option("positive", positive), f" is not among the labels, which are {listed(found)}.")


def require_both_classes(found: list[Any]) -> None:
    if len(found) == 1:
        raise ValueError(f"The labels hold only one class, {listed(found)}. Both positives and negatives are needed.")


def equal_to(labels: np.ndarray, label: Any, found: list[Any]) -> Flags:
    return np.asarray(labels == label) if label in found else np.zeros(len(labels), dtype=bool)


def ordered_levels(values: Any) -> list[Any]:
    """The categories of a column that has an order of its own, such as low < medium < high. Others have none."""
    kind: Any = getattr(values, "dtype", None)
    is_ordered = getattr(kind, "ordered", False) or type(kind).__name__ == "Enum"  # from pandas, or from polars
    return list(kind.categories) if is_ordered else []


def ranked_if_ordered(values: Any) -> Any:
    """Ordered categories as 1, 2, 3. Anything else is left as it is."""
    levels = ordered_levels(values)
    if all(isinstance(level, Real) for level in levels) and levels == sorted(levels):
        return values
    ranks = {level: rank for rank, level in enumerate(levels, 1)}
    ranked = [ranks.get(value, np.nan) for value in values]
    return ranked if index_of(values) is None else type(values)(ranked, values.index)


def as_scores(values: np.ndarray) -> Floats:
    """A copy as finite floats. float32 stays float32, so that its 0.7 still meets a threshold of 0.7."""
    if values.dtype.kind in "iu" and max(int(values.max()), -int(values.min())) > 2**53:
        raise ValueError("score holds whole numbers beyond 2**53, which floats cannot tell apart. Pass ranks.")
    if values.dtype.kind not in "biuf":
        cells = values.tolist() if values.dtype.kind == "O" else list(values)
        missing = np.array([is_missing(cell) for cell in cells])
        if missing.any():
            refuse_rows(missing, "score", "missing or infinite")
        is_text = np.array([isinstance(cell, str | bytes) or not hasattr(cell, "__float__") for cell in cells])
        if is_text.any() or values.dtype.kind != "O":
            raise ValueError(
                f"score must hold numbers, but holds {listed(values[is_text] if is_text.any() else values, 3)}. "
                "Are the arguments swapped? The order is Scores(actual, score)."
            )
    scores = np.array(values, dtype=values.dtype if values.dtype.kind == "f" else float)
    if not np.isfinite(scores).all():
        refuse_rows(~np.isfinite(scores), "score", "missing or infinite")
    return scores


def frozen(array: np.ndarray) -> np.ndarray:
    array.flags.writeable = False
    return array
