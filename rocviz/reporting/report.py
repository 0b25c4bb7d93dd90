"""`rv.report`, on scores, on a confusion matrix, or on the columns of a file."""

from typing import Any

import numpy as np

from rocviz.confusion import CELLS, Confusion, require_single
from rocviz.plot.curves import curves_of
from rocviz.reporting.columns import checked
from rocviz.reporting.decisions import Decision
from rocviz.reporting.options import OPTIONS, USUAL_TITLE, Options
from rocviz.reporting.page import Report
from rocviz.scores import unchecked
from rocviz.text import counted


def report(
    *models: Any,
    fp_cost: Any = None,
    fn_cost: Any = None,
    capacity: int | None = None,
    recall: float | None = None,
    threshold: float | None = None,
    prevalence: float | None = None,
    flag_rate: float | None = None,
    ids: Any = None,
    by: Any = None,
    title: str = USUAL_TITLE,
    dropped: int = 0,
    **reading: Any,
) -> Report:
    """A report on one model's `Scores`, on two that scored the same cases, or on the `Confusion` of predicted labels.

    It recommends a model and a threshold for one goal: `fp_cost` and `fn_cost`, a `capacity` (how many of these
    cases may be flagged), or a `recall` to reach. It judges a `threshold` that was chosen elsewhere. A cost is a
    number, or an array with an entry for each case. So are `ids`, which say whose row each is, and the groups to
    show the results `by`. If the cases were sampled by their class, give the real `prevalence`, and if by their
    predicted label, the real `flag_rate`. `dropped` is a number of rows that were left out earlier, to be mentioned.

    A file's path or a DataFrame can take the models' place. Then give columns by name, with the command's options.

    >>> rv.report(rv.datasets.simulate(), capacity=1000).headline
    'Flag everything: there is room for every case.'
    >>> rv.report(rv.datasets.example_file(), actual="subscribed", score=["old_model", "new_model"]).headline
    'Use “new_model”: it ranks the cases better.'
    """
    given = {name: value for name, value in locals().items() if name in OPTIONS and value is not None}
    if unknown := set(reading) - set(OPTIONS):
        raise TypeError(f"report() got an unexpected keyword argument {unknown.pop()!r}")
    if reading:
        from rocviz.reporting.request import Request  # the readers are slow to import

        if len(models) != 1:
            raise ValueError(f"{next(iter(reading))}= needs one file or DataFrame to read from.")
        request = Request(reading | given)
        found = request.report(request.read(models[0]))
    else:
        found = (
            _on_counts(models, given)
            if any(isinstance(one, Confusion) for one in models)
            else _on_scores(models, given)
        )
    found.cautions += [f"Dropped {counted(dropped, 'row')} with a missing value."] if dropped else []
    return found


def _on_scores(models: tuple[Any, ...], given: dict[str, Any]) -> Report:
    scores = [curve.scores for curve in curves_of(models)]
    columns = {}
    for name, values in given.items():
        if OPTIONS[name]["takes"] == "column" or (OPTIONS[name]["takes"] == "cost" and np.iterable(values)):
            columns[name] = checked(name, values, len(scores[0]), scores[0]._index)
            given[name] = str(getattr(values, "name", None) or "")
    return Report(Decision(scores, Options(**given), columns), columns.get("by"))


def _on_counts(models: tuple[Any, ...], given: dict[str, Any]) -> Report:
    if len(models) > 1 or {"ids", "by"} & set(given) or any(map(np.iterable, map(given.get, ("fp_cost", "fn_cost")))):
        raise ValueError(
            "A Confusion has no rows, so it cannot be paired with another model, or with a column. Pass a DataFrame, "
            'as in rv.report(frame, actual="truth", predicted=["old", "new"]).'
        )
    [counts] = models
    require_single(counts)
    if not (counts.observed.positives and counts.observed.negatives):
        raise ValueError("A report needs some actual positives and some actual negatives.")
    options = Options(**{name: getattr(counts, name) for name in counts.scaled_to} | given)
    actual, flags = np.array([True, True, False, False]), np.array([1.0, 0, 1, 0])
    cases = unchecked(actual, flags, positive="positive", name="", low_is_positive=False)
    copies = np.array([getattr(counts.observed, cell) for cell in CELLS])
    return Report(Decision([cases], options, {"copies": copies}, are_labels=True))
