"""Precision-recall curves."""

from collections.abc import Iterable

import numpy as np

from rocviz.charts.model import Chart, Mark
from rocviz.charts.precision_recall import pr_plot, precision_steps
from rocviz.charts.style import SQUARE, reference, series
from rocviz.charts.thinning import thinned_counts
from rocviz.confusion import Confusion
from rocviz.counting import area_under_slopes
from rocviz.plot.curves import Colors, Curve, Labels, Models, curves_of
from rocviz.plot.picture import OptionalAxes, Picture
from rocviz.plot.threshold_names import named_thresholds
from rocviz.scores import Scores, average_precision_at, require_scores
from rocviz.text import percent, rounded, share


def _tip(_: float, at: Confusion[float]) -> tuple[float, float, str]:
    return at.recall, at.precision, f"recall {share(at.recall)}, precision {share(at.precision)}"


def pr(
    *models: Models,
    thresholds: Iterable[float] = (),
    prevalence: float | None = None,
    color: Colors = None,
    label: Labels = None,
    ax: OptionalAxes = None,
) -> Picture:
    """Precision against recall, as steps over the prevalence: the data's own, or the one given.

    `thresholds` marks points on the first curve. `color` and `label` are as in `roc`.

    >>> rv.plot.pr(ten)
    Precision-recall. AP 0.903; prevalence 50%.
    """
    curves, notes = curves_of(models, color, label), []
    marks: list[Mark] = []
    for curve in curves:
        scores = curve.scores
        counts = thinned_counts(scores).at_prevalence(prevalence)
        average = average_precision_at(scores, prevalence)
        notes.append(f"{curve.prefix}AP {share(average, 3)}")
        fill = 0.14 if len(curves) == 1 else 0
        marks.append(curve.line(counts.recall, precision_steps(counts), notes[-1], steps=True, fill=fill))
        marks.append(curve.tips(lambda cut, at: _tip(cut, at.at_prevalence(prevalence))))
    for floor in dict.fromkeys(prevalence or curve.scores.prevalence for curve in curves):
        marks.append(reference([0, 1], [floor, floor], f"Random: {percent(floor)}"))
        notes.append(f"prevalence {percent(floor)}")
    marked = {threshold: curves[0].scores.at(threshold).at_prevalence(prevalence) for threshold in thresholds}
    marks += named_thresholds((threshold, at.recall, at.precision) for threshold, at in marked.items() if at.flagged)
    notes += [f"threshold {rounded(threshold)} flags nothing" for threshold, at in marked.items() if not at.flagged]
    return Picture.of(Chart([pr_plot(marks, SQUARE)], f"Precision-recall. {'; '.join(notes)}."), ax)


def trapezoids(scores: Scores, *, ax: OptionalAxes = None) -> Picture:
    """The precision-recall steps, and the sloping lines that overstate or understate their area.

    >>> rv.plot.trapezoids(ten)
    The steps give AP 0.903. Trapezoids give 0.893.
    """
    require_scores(scores)
    counts = thinned_counts(scores)
    sweep = scores.sweep
    tops = np.append(1, sweep.precision[1:])  # scikit-learn starts the curve at a precision of 1
    steps = share(scores.average_precision, 3)
    slopes = share(area_under_slopes(sweep.recall, tops), 3)
    marks = [
        series(0, counts.recall, precision_steps(counts), f"Steps: {steps}", steps=True, fill=0.14),
        series(1, counts.recall, np.append(1, counts.precision[1:]), f"Trapezoids: {slopes}"),
        Curve(scores).tips(_tip),
    ]
    return Picture.of(Chart([pr_plot(marks, SQUARE)], f"The steps give AP {steps}. Trapezoids give {slopes}."), ax)
