"""The cases on a line, cut by a threshold."""

from dataclasses import replace

from rocviz.charts.axes import Axis
from rocviz.charts.cells import outcome_words
from rocviz.charts.model import Chart, Text
from rocviz.charts.threshold import cases_plot
from rocviz.plot.picture import OptionalAxes, Picture
from rocviz.scores import Scores, require_scores
from rocviz.text import rounded


def threshold_line(scores: Scores, threshold: float | None = None, *, ax: OptionalAxes = None) -> Picture:
    """Each case as a box at its score, or each class as a histogram, cut by a threshold if one is given.

    >>> rv.plot.threshold_line(ten, 0.7)
    Cases at or above 0.7 are flagged (hatched): TP 3, FN 2, FP 0, TN 5.
    """
    require_scores(scores)
    if threshold is None:
        sizes = f"{len(scores.positives):,} positives and {len(scores.negatives):,} negatives"
        return Picture.of(Chart([cases_plot(scores)], f"{sizes}, placed by their scores."), ax)
    flagged = f"Cases {scores.flagged_side} {rounded(threshold)} are flagged (hatched)"
    caption = f"{flagged}: {outcome_words(scores.at(threshold))}."
    plot = cases_plot(scores, [threshold])
    name = Text(plot.x.within(threshold), 1.12, text=f"Threshold {rounded(threshold)}", bold=True)
    return Picture.of(Chart([replace(plot, y=Axis("", -1, 1.25), marks=[*plot.marks, name])], caption), ax)
