"""Precision against recall, and how prevalence changes it."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from rocviz.charts.axes import linear_axis
from rocviz.charts.model import By, Chart, Counts, Dots, Line, Mark, Matrix, Panel, Plot, slider
from rocviz.charts.names import USUAL, Names
from rocviz.charts.roc import roc_line, roc_plot
from rocviz.charts.style import SMALL_SQUARE, reference
from rocviz.charts.thinning import thinned_counts
from rocviz.confusion import CELLS, Confusion
from rocviz.scores import Scores
from rocviz.text import percent, rounded, share

PREVALENCES = np.array([0.01, 0.02, 0.05, 0.1, 0.17, 0.3, 0.5, 1, 2, 3, 5, 7.5, 10, 15, 20, 30, 40, 50]) / 100


def pr_plot(marks: Sequence[Mark | By], size: tuple[int, int]) -> Plot:
    return Plot(linear_axis("Recall"), linear_axis("Precision"), marks, size, aspect=1)


def precision_steps(counts: Confusion[np.ndarray]) -> np.ndarray:
    """Precision is undefined until something is flagged, so the first step runs back to 0."""
    return np.append(counts.precision[1], counts.precision[1:])


def _average_precisions(scores: Scores, prevalences: np.ndarray) -> list[float]:
    """The precision at each positive, averaged. By Bayes' rule, it follows from the prevalence and FPR / recall."""
    at = scores.at(scores.positives)
    ratios = at.fpr / at.recall
    return [np.mean(1 / (1 + ratios * ((1 - prevalence) / prevalence))) for prevalence in prevalences]


def moving_prevalence(scores: Scores, prevalence: float, threshold: float, names: Names = USUAL) -> Chart:
    rates = np.union1d(PREVALENCES.round(6), prevalence)
    own = scores.at(threshold)
    thinned = thinned_counts(scores, 200)
    control = slider("prevalence", "Prevalence", prevalence, rates, percent)
    expected = list(map(own.at_prevalence, rates))

    def each(values: Iterable[Any]) -> By:
        return By("prevalence", list(values))

    million: Counts = {cell: each(round(getattr(at, cell) / at.total * 1e6) for at in expected) for cell in CELLS}
    marks = [
        reference([0, 1], each([rate, rate] for rate in rates)),
        Line(
            thinned.recall, each(precision_steps(thinned.at_prevalence(rate)) for rate in rates), steps=True, fill=0.14
        ),
        Dots(own.recall, each(at.precision for at in expected), "ink"),
    ]
    panels: list[Panel] = [
        roc_plot([roc_line(scores), Dots(own.fpr, own.recall, "ink")], SMALL_SQUARE),
        pr_plot(marks, SMALL_SQUARE),
        Matrix(million, names.labels, title="In a million cases"),
    ]
    at_threshold = "At threshold" if names.score == USUAL.score else f"At {names.threshold}"
    sentences = (
        f"{at_threshold} {rounded(threshold)} and prevalence {percent(rate)}, precision is {share(at.precision)} and "
        f"average precision {share(average, 3)}. "
        f"Recall stays {share(own.recall)} and AUC {share(scores.auc, 3)}."
        for rate, at, average in zip(rates, expected, _average_precisions(scores, rates), strict=True)
    )
    precision = each(float(share(at.precision)) if at.flagged else None for at in expected)
    return Chart(
        panels, [each(sentences)], [control], million | {"precision": precision, "recall": float(share(own.recall))}
    )
