"""Precision-recall curves."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from rocviz.charts.model import Chart, Mark
from rocviz.charts.precision_recall import pr_plot, precision_steps
from rocviz.charts.style import SQUARE, reference, series
from rocviz.charts.thinning import curve
from rocviz.confusion import Confusion
from rocviz.counting import area_under_slopes, area_under_steps
from rocviz.plot.curves import Models, named_models, threshold_tips
from rocviz.plot.picture import OptionalAxes, Picture
from rocviz.plot.threshold_names import named_thresholds
from rocviz.scores import Scores, require_scores
from rocviz.text import percent, rounded, share


def _tip(_: float, at: Confusion[float]) -> tuple[float, float, str]:
    return at.recall, at.precision, f"recall {share(at.recall)}, precision {share(at.precision)}"


def pr(
    *models: Models, thresholds: Iterable[float] = (), prevalence: float | None = None, ax: OptionalAxes = None
) -> Picture:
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
        marks.append(series(number, counts.recall, precision_steps(counts), notes[-1], steps=True, fill=fill))
        marks.append(threshold_tips(name, model, lambda cut, at: _tip(cut, at_prevalence(at))))
    for floor in dict.fromkeys(prevalence or model.prevalence for _, model in named):
        marks.append(reference([0, 1], [floor, floor], f"Random: {percent(floor)}"))
        notes.append(f"prevalence {percent(floor)}")
    marked = {threshold: at_prevalence(named[0][1].at(threshold)) for threshold in thresholds}
    marks += named_thresholds((threshold, at.recall, at.precision) for threshold, at in marked.items() if at.flagged)
    notes += [f"threshold {rounded(threshold)} flags nothing" for threshold, at in marked.items() if not at.flagged]
    return Picture.of(Chart([pr_plot(marks, SQUARE)], f"Precision-recall. {'; '.join(notes)}."), ax)


def trapezoids(scores: Scores, *, ax: OptionalAxes = None) -> Picture:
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
        series(0, counts.recall, precision_steps(counts), f"Steps: {steps}", steps=True, fill=0.14),
        series(1, counts.recall, np.append(1, counts.precision[1:]), f"Trapezoids: {slopes}"),
        threshold_tips("", scores, _tip),
    ]
    return Picture.of(Chart([pr_plot(marks, SQUARE)], f"The steps give AP {steps}. Trapezoids give {slopes}."), ax)
