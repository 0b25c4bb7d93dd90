"""The columns beside the classes and the scores: costs, IDs and groups. Together they make a `Sample`."""

import re
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from rocviz.inputs import Option, OptionError, as_column, index_of, is_missing, refuse_rows, same_index, spelling
from rocviz.reporting.options import Options
from rocviz.reporting.sample import Sample
from rocviz.scores import Scores

MOST_GROUPS = 60
NO_GROUP = "(empty)"


def checked(name: str, values: Any, cases: int, index: Any) -> np.ndarray:
    """An array or a Series from Python, as the reader would have given that column."""
    if np.isscalar(values):
        raise OptionError(Option(name, values), " is not a column. Pass an array with one entry for each case.")
    column = as_column(values, name)
    if len(column) != cases:
        raise ValueError(f"{name} has {len(column):,} entries, but there are {cases:,} cases. Pass one for each case.")
    if not same_index(index, index_of(values)):
        raise ValueError(f"{name} has a different pandas index. Align it, or pass .to_numpy() if it is in order.")
    if name == "by":
        return column
    if name == "ids" and column.dtype.kind in "OU":  # each is looked at once, and not in each of its rows
        numbers = _numbered(column)
        column, missing = numbers, np.array(list(map(is_missing, column[_first_rows(numbers)])))[numbers]
    else:
        missing = np.array(list(map(is_missing, column))) if column.dtype.kind in "OU" else ~np.isfinite(column)
    if missing.any():
        refuse_rows(missing, name, "missing or infinite")
    if name.endswith("cost"):
        if column.dtype.kind not in "iuf" and (is_text := np.array([isinstance(one, str) for one in column])).any():
            refuse_rows(is_text, name, "text, and not a number,")
        if (column < 0).any():
            refuse_rows(column < 0, name, "negative")
    return column


def sample_of(first: Scores, options: Options, columns: dict[str, np.ndarray]) -> Sample:
    """The cases that the `first` model scored, with their IDs, costs and weights."""
    cases = Sample(first.actual, _numbered(columns["ids"]) if "ids" in columns else None, copies=columns.get("copies"))
    if options.fp_cost is not None:
        prices: list[Any] = [columns.get(name, getattr(options, name)) for name in ("fn_cost", "fp_cost")]
        cases = replace(cases, price=np.where(cases.actual, *prices).astype(float))
        if not np.any(cases.price):
            raise OptionError(Option("fp_cost"), " and ", Option("fn_cost"), " are both 0, so nothing costs anything.")
    if options.flag_rate:
        if not (cases.add(first.score) and cases.add(1 - first.score)):
            raise OptionError(Option("flag_rate"), " needs some cases that the first model flags, and some others.")
        return cases.weighted(first.score > 0, options.flag_rate)
    return cases.weighted(cases.actual, options.prevalence) if options.prevalence else cases


def _numbered(values: np.ndarray) -> np.ndarray:
    """Equal values get equal numbers, from 0 and with none left out."""
    if values.dtype.kind in "OU":
        seen: dict[Any, int] = {}
        values = np.fromiter(map(seen.setdefault, values.tolist(), count()), np.intp, len(values))
    if values.dtype.kind != "i" or not 0 <= values.min() <= values.max() < 2 * len(values):
        return np.unique(values, return_inverse=True)[1]
    return ((np.bincount(values) > 0).cumsum() - 1)[values]  # quicker than a sort


def _first_rows(numbers: np.ndarray) -> np.ndarray:
    firsts = np.full(numbers.max() + 1, len(numbers))
    np.minimum.at(firsts, numbers, np.arange(len(numbers)))
    return firsts


def _group_name(value: Any) -> str:
    """Without what pandas and spreadsheets add to a whole number or a date. "NA" may well be North America."""
    name = re.sub(r"^(\d+)\.0$|[T ]00:00:00(\.0+)?$", r"\1", " ".join(str(value).split()))
    return NO_GROUP if is_missing(value) or name in ("", "nan", "NaT", "<NA>") else name


def rows_of_groups(values: np.ndarray) -> dict[str, np.ndarray]:
    """Each group's name and rows. Numbers and dates that start with the year are sorted; others keep their order."""
    numbers = _numbered(values)
    firsts = _first_rows(numbers)
    names: dict[str, str] = {}  # by their spelling, as "North" and "north " are one group
    group_of = np.empty(len(firsts), np.uint8)
    for number in firsts.argsort():
        name = _group_name(values[firsts[number]])
        names.setdefault(spelling(name), name)
        if len(names) > MOST_GROUPS:
            raise OptionError(
                Option("by"),
                f" has {len(firsts):,} different values, but a report shows at most {MOST_GROUPS} groups. "
                "Make a column with wider groups, such as months in place of days, or bands in place of amounts.",
            )
        group_of[number] = list(names).index(spelling(name))
    groups = group_of[numbers]
    rows = np.split(groups.argsort(kind="stable"), np.bincount(groups).cumsum()[:-1])
    found = dict(zip(names.values(), rows, strict=True))
    if all(re.fullmatch(r"\d+|\d{4}\D.*", name) for name in set(found) - {NO_GROUP}):
        return dict(sorted(found.items(), key=lambda group: list(map(int, re.findall(r"\d+", group[0])))))
    return found
