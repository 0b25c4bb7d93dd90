"""Precision against recall, and how prevalence changes it."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from rocviz.charts.axes import linear_axis
from rocviz.charts.model import By, Chart, Counts, Dots, Line, Mark, Matrix, Panel, Plot, picture
from rocviz.charts.names import USUAL, Names
from rocviz.charts.points import named_thresholds
from rocviz.charts.roc import roc_line, roc_plot
from rocviz.charts.steps import curve
from rocviz.charts.style import SMALL_SQUARE, SQUARE, Models, named_models, reference, series, slider, threshold_tips
from rocviz.confusion import CELLS, Confusion
from rocviz.counting import area_under_slopes, area_under_steps
from rocviz.scores import Scores, require_scores
from rocviz.text import percent, rounded, share

PREVALENCES = np.array([0.01, 0.02, 0.05, 0.1, 0.17, 0.3, 0.5, 1, 2, 3, 5, 7.5, 10, 15, 20, 30, 40, 50]) / 100


def _plot(marks: Sequence[Mark | By], size: tuple[int, int]) -> Plot:
    return Plot(linear_axis("Recall"), linear_axis("Precision"), marks, size, aspect=1)


def _heights(counts: Confusion[np.ndarray]) -> np.ndarray:
    """Precision is undefined until something is flagged, so the first step runs back to 0."""
    return np.append(counts.precision[1], counts.precision[1:])


def _tip(_: float, at: Confusion[float]) -> tuple[float, float, str]:
    return at.recall, at.precision, f"recall {share(at.recall)}, precision {share(at.precision)}"


@picture
def pr(*models: Models, thresholds: Iterable[float] = (), prevalence: float | None = None) -> Chart:
    """Precision against recall, as steps over the prevalence: the data's own, or the one given.

    `thresholds` marks points on the first curve.

    >>> rv.plot.pr(ten)
    Precision-recall. AP 0.903; prevalence 50%.
    """

    def at_prevalence(counts: Confusion[Any]) -> Confusion[Any]:
        return counts if prevalence is None else counts.at_prevalence(prevalence)

    named, notes = named_models(models), []
    marks: list[Mark] = []
    for number, (name, model) in enumerate(named):
        counts = at_prevalence(curve(model)[1])
        average = model.average_precision if prevalence is None else area_under_steps(at_prevalence(model.sweep))
        notes.append(f"{name}AP {share(average, 3)}")
        fill = 0.14 if len(named) == 1 else 0
        marks.append(series(number, counts.recall, _heights(counts), notes[-1], steps=True, fill=fill))
        marks.append(threshold_tips(name, model, lambda cut, at: _tip(cut, at_prevalence(at))))
    for floor in dict.fromkeys(prevalence or model.prevalence for _, model in named):
        marks.append(reference([0, 1], [floor, floor], f"Random: {percent(floor)}"))
        notes.append(f"prevalence {percent(floor)}")
    marked = {threshold: at_prevalence(named[0][1].at(threshold)) for threshold in thresholds}
    marks += named_thresholds((threshold, at.recall, at.precision) for threshold, at in marked.items() if at.flagged)
    notes += [f"threshold {rounded(threshold)} flags nothing" for threshold, at in marked.items() if not at.flagged]
    return Chart([_plot(marks, SQUARE)], f"Precision-recall. {'; '.join(notes)}.")


@picture
def trapezoids(scores: Scores) -> Chart:
    """The precision-recall steps, and the sloping lines that overstate or understate their area.

    >>> rv.plot.trapezoids(ten)
    The steps give AP 0.903. Trapezoids give 0.893.
    """
    require_scores(scores)
    counts = curve(scores)[1]
    sweep = scores.sweep
    tops = np.append(1, sweep.precision[1:])  # scikit-learn starts the curve at a precision of 1
    steps = share(scores.average_precision, 3)
    slopes = share(area_under_slopes(sweep.recall, tops), 3)
    marks = [
        series(0, counts.recall, _heights(counts), f"Steps: {steps}", steps=True, fill=0.14),
        series(1, counts.recall, np.append(1, counts.precision[1:]), f"Trapezoids: {slopes}"),
        threshold_tips("", scores, _tip),
    ]
    return Chart([_plot(marks, SQUARE)], f"The steps give AP {steps}. Trapezoids give {slopes}.")


def moving_prevalence(scores: Scores, prevalence: float, threshold: float, names: Names = USUAL) -> Chart:
    rates = np.union1d(PREVALENCES.round(6), prevalence)
    own = scores.at(threshold)
    thinned = curve(scores, 200)[1]
    control = slider("prevalence", "Prevalence", prevalence, rates, percent)
    expected = list(map(own.at_prevalence, rates))

    def each(values: Iterable[Any]) -> By:
        return By("prevalence", list(values))

    million: Counts = {cell: each(round(getattr(at, cell) / at.total * 1e6) for at in expected) for cell in CELLS}
    marks = [
        reference([0, 1], each([rate, rate] for rate in rates)),
        Line(thinned.recall, each(_heights(thinned.at_prevalence(rate)) for rate in rates), steps=True, fill=0.14),
        Dots(own.recall, each(at.precision for at in expected), "ink"),
    ]
    panels: list[Panel] = [
        roc_plot([roc_line(scores), Dots(own.fpr, own.recall, "ink")], SMALL_SQUARE),
        _plot(marks, SMALL_SQUARE),
        Matrix(million, names.labels, title="In a million cases"),
    ]
    at_threshold = "At threshold" if names.score == USUAL.score else f"At {names.threshold}"
    sentences = (
        f"{at_threshold} {rounded(threshold)} and prevalence {percent(rate)}, precision is {share(at.precision)} and "
        f"average precision {share(area_under_steps(scores.sweep.at_prevalence(rate)), 3)}. "
        f"Recall stays {share(own.recall)} and AUC {share(scores.auc, 3)}."
        for rate, at in zip(rates, expected, strict=True)
    )
    precision = each(float(share(at.precision)) if at.flagged else None for at in expected)
    return Chart(
        panels, [each(sentences)], [control], million | {"precision": precision, "recall": float(share(own.recall))}
    )
