"""The grid of positive-negative pairs."""

import numpy as np

from rocviz.charts.axes import Axis, linear_axis
from rocviz.charts.model import Chart, Colour, Line, Mark, Plot, Text
from rocviz.charts.style import SQUARE, box
from rocviz.charts.thinning import thinned_counts
from rocviz.plot.picture import OptionalAxes, Picture
from rocviz.scores import Scores, require_scores
from rocviz.text import amount, share

MOST_PER_SIDE = 15
OUTCOMES: dict[int, tuple[str, Colour, float]] = {
    1: ("✓", "curve", 0.3),
    0: ("½", "curve", 0.15),
    -1: ("✗", "muted", 0.08),
}


def pairs(scores: Scores, *, ax: OptionalAxes = None) -> Picture:
    """Every positive against every negative. The pairs in the right order fill the area under the ROC curve.

    >>> rv.plot.pairs(ten)
    22 of 25 pairs are in the right order: AUC 0.880.
    """
    require_scores(scores)
    rows = scores.rising.positives[::-1]
    columns = scores.rising.negatives[::-1]
    counts = thinned_counts(scores)
    marks: list[Mark] = []
    if max(len(rows), len(columns)) <= MOST_PER_SIDE:
        for (up, across), order in np.ndenumerate(np.sign(rows[:, None] - columns)):
            sign, colour, fill = OUTCOMES[int(order)]
            marks.append(box(across + 0.02, up + 0.02, across + 0.98, up + 0.98, colour, fill=fill))
            marks.append(Text(across + 0.5, up + 0.5, text=sign, size=16))
        marks.append(Line(counts.fp, counts.tp))
        x = _one_by_one("The negative's score", scores.turned(columns))
        y = _one_by_one("The positive's score", scores.turned(rows))
    else:
        first = "low" if scores.low_is_positive else "high"
        marks.append(box(0, 0, len(columns), len(rows), "muted", fill=0.08))
        marks.append(Line(counts.fp, counts.tp, label=f"Under the curve, the positive scored {first}er", fill=0.3))
        x = linear_axis(f"Negatives, {first}est score first", 0, len(columns))
        y = linear_axis(f"Positives, {first}est score first", 0, len(rows))
    total = len(rows) * len(columns)
    ties = " (a tie counts half)" if np.isin(rows, columns).any() else ""
    won = f"{amount(round(2 * scores.auc * total) / 2)} of {total:,} pairs"
    return Picture.of(
        Chart(
            [Plot(x, y, marks, SQUARE, aspect=1, grid=False)],
            f"{won} are in the right order{ties}: AUC {share(scores.auc, 3)}.",
        ),
        ax,
    )


def _one_by_one(title: str, scores: np.ndarray) -> Axis:
    middles = [n + 0.5 for n in range(len(scores))]
    return Axis(title, 0, len(scores), middles, [f"{score:.6g}" for score in scores], categories=True)
