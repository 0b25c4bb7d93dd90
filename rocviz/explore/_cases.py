"""A few cases, each in a lane of its own, to drag to any score."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import traitlets

from rocviz.charts.axes import Axis, score_axis
from rocviz.charts.cells import CELL_COLOURS, boxes_by_cell, live_boxes, outcome_parts
from rocviz.charts.model import (
    LIVE_COUNTS,
    By,
    Chart,
    Dots,
    Line,
    Live,
    Mark,
    Matrix,
    Panel,
    Plot,
    Readings,
    Shape,
    Text,
    slider,
)
from rocviz.charts.names import USUAL_LABELS, USUAL_SCORE, Names
from rocviz.charts.roc import roc_plot
from rocviz.charts.threshold import corner_count
from rocviz.charts.thresholds import starting_threshold
from rocviz.confusion import Confusion
from rocviz.explore.explorer import Explorer
from rocviz.inputs import labels_and_scores
from rocviz.scores import Scores, require_scores, unchecked
from rocviz.text import rounded, share

LANE = 23  # pixels
MOST_PER_SIDE = 15


class cases(Explorer):
    """Drag up to 15 cases a class to new scores (`values`), and move the `threshold`.

    The matrix, the ROC curve and the pairs follow. `pairs=False` leaves out the pairs, and `roc=False` the curve too.

    >>> rv.explore.cases(ten, 0.5)
    At 0.5: TP 4, FN 1, FP 1, TN 4. 22 of 25 pairs are in the right order: AUC 0.880.
    """

    threshold = traitlets.CFloat().tag(sync=True)
    values = traitlets.List(traitlets.CFloat()).tag(sync=True)
    roc, pairs = traitlets.CBool(), traitlets.CBool()
    limits = {"threshold": (-math.inf, math.inf)}

    def __init__(
        self,
        scores: Scores,
        threshold: float | None = None,
        roc: bool = True,
        pairs: bool = True,
        *,
        labels: tuple[str, str] = USUAL_LABELS,
        score_name: str = USUAL_SCORE,
    ) -> None:
        _require_few_cases(scores)
        threshold = starting_threshold(scores, threshold)
        self._start = scores
        values = [float(str(score)) for score in scores.score]  # a float32 keeps its own short spelling
        super().__init__(values=values, threshold=threshold, roc=roc, pairs=pairs, labels=labels, score_name=score_name)

    @property
    def scores(self) -> Scores:
        """The cases as they stand, in the order given."""
        return _as_dragged(self._start.actual.tolist(), self.values, self._start.low_is_positive, self._start.name)

    @property
    def confusion(self) -> Confusion[float]:
        """The four counts at the present threshold."""
        return self.scores.at(self.threshold)

    def _is_tabulated(self, name: str, value: Any) -> bool:
        if name == "values":
            return len(value) == len(self._start) and set(value) <= set(self._shown.readings["steps"])
        return super()._is_tabulated(name, value)

    def chart(self) -> Chart:
        return _chart(self._start, self.values, self.threshold, self.roc, self.pairs, self.names)


def _as_dragged(actual: Sequence[bool], values: Sequence[float], low_is_positive: bool, name: str = "") -> Scores:
    """Dragged to both ends, the scores only look like predictions, so there is no warning."""
    is_positive, score, label, _ = labels_and_scores(actual, values, None)
    return unchecked(is_positive, score, positive=label, name=name, low_is_positive=low_is_positive)


def count_cases(readings: Readings) -> Readings:
    scores = _as_dragged(readings["actual"], readings["values"], readings["way"] < 0)
    threshold = readings["threshold"]
    rows = scores.rising.positives[::-1]
    columns = scores.rising.negatives[::-1]
    at = scores.at(threshold)
    found = boxes_by_cell(scores.score, np.array(readings["lanes"]), scores.actual, scores.flags(threshold))
    for outcome, order in (("won", 1), ("tied", 0), ("lost", -1)):
        up, across = np.nonzero(np.sign(rows[:, None] - columns) == order)
        found |= {
            outcome: len(up),
            f"{outcome}_x": (across + 0.5) / len(columns),
            f"{outcome}_y": (up + 0.5) / len(rows),
        }
    return found | {
        "labels": [readings["step_labels"][readings["steps"].index(value)] for value in readings["values"]],
        "corners": {cell: f"{cell.upper()} {found[cell]}" for cell in CELL_COLOURS},
        "curve_x": scores.sweep.fpr,
        "curve_y": scores.sweep.tpr,
        "point": [at.fpr, at.tpr],
        "wins": found["won"] + found["tied"] / 2,
        "auc": float(share(scores.auc, 3)),
        "area": f"AUC {share(scores.auc, 3)}",
    }


def _steps(axis: Axis, also: Sequence[float]) -> list[float]:
    """A hundred or so round numbers along the axis."""
    low, high = sorted([axis.low, axis.high])
    power = round(math.log10((high - low) / 100))
    multiples = range(math.ceil(low / 10.0**power - 1e-9), math.floor(high / 10.0**power + 1e-9) + 1)
    return sorted({*(float(f"{n}e{power}") for n in multiples), *also}, reverse=bool(axis.low > axis.high))


def _lanes(scores: Scores) -> list[int]:
    """Positives count up from the middle line, and negatives down."""
    return np.where(scores.actual, scores.actual.cumsum(), -(~scores.actual).cumsum()).tolist()


def _lanes_plot(axis: Axis, steps: list[float], lanes: list[int]) -> Plot:
    length = steps[-1] - steps[0]
    x = replace(axis, low=steps[0] - 0.04 * length, high=steps[-1] + 0.16 * length)  # with room for a label
    y = Axis("", min(lanes) - 1.6, max(lanes) + 1.6)
    zone = By("threshold", [[at, x.high, x.high, at] for at in steps])
    marks: list[Mark] = [Line([steps[0], steps[-1]], [lane, lane], "muted", width=1, opacity=0.3) for lane in lanes]
    marks += [
        Line([x.low, x.high], [0, 0], "muted", width=1),
        Shape(zone, [y.low, y.low, y.high, y.high], "muted", hatched=True),
        Line(By("threshold", [[at, at] for at in steps]), [y.low, y.high - 1.1], "ink"),  # under the top labels
    ]
    for n, lane in enumerate(lanes):
        marks.append(Text(Live("values", n), lane, text=Live("labels", n), align="left", offset=(14, 0), backed=True))
    for cell, colour in CELL_COLOURS.items():
        height = y.high - 0.55 if colour == "positive" else y.low + 0.55
        marks += [live_boxes(cell, 20, len(lanes)), corner_count(cell, x, height, Live("corners", cell))]
    return Plot(x, y, marks, (440, 30 + LANE * (len(lanes) + 3)), grid=False, drags="threshold")


def _curve_plot(with_pairs: bool) -> Plot:
    marks: list[Mark] = [Line(Live("curve_x"), Live("curve_y"), fill=0.14 if with_pairs else 0)]
    if with_pairs:
        marks += [
            Dots(Live("won_x"), Live("won_y"), "curve", size=14, symbol="square", sign="✓"),
            Dots(Live("tied_x"), Live("tied_y"), "curve", size=14, symbol="square", sign="½", pale=MOST_PER_SIDE**2),
            Dots(Live("lost_x"), Live("lost_y"), "muted", size=14, symbol="square", sign="✗", pale=MOST_PER_SIDE**2),
        ]
    return roc_plot([*marks, Dots(Live("point", 0), Live("point", 1), "ink")], (260, 250))


def _require_few_cases(scores: Scores) -> None:
    require_scores(scores)
    positives = np.count_nonzero(scores.actual)
    if max(positives, len(scores) - positives) > MOST_PER_SIDE:
        raise ValueError(
            f"At most {MOST_PER_SIDE} cases of each class can be dragged, but these are {positives:,} "
            f"and {len(scores) - positives:,}. For more, use explore.threshold."
        )


def _chart(start: Scores, values: Sequence[float], threshold: float, roc: bool, pairs: bool, names: Names) -> Chart:
    axis = score_axis(names.score, start, _as_dragged(start.actual.tolist(), values, start.low_is_positive))
    lanes = _lanes(start)
    steps = _steps(axis, [*values, threshold])
    plot = _lanes_plot(axis, steps, lanes)
    if roc and pairs:  # on a phone, the square is out of sight
        area = Text(plot.x.value(0.5), plot.y.high - 0.55, "curve", text=Live("area"), bold=True, backed=True)
        plot = replace(plot, marks=[*plot.marks, area])
    control = slider("threshold", names.threshold, threshold, steps, rounded, places=plot.x.position(steps))
    panels: list[Panel] = [plot, *([_curve_plot(pairs)] if roc else []), Matrix(LIVE_COUNTS, names.labels)]
    caption = ["At ", By("threshold", control.labels), ": ", *outcome_parts(LIVE_COUNTS), "."]
    if roc and pairs:
        total = len(start.positives) * len(start.negatives)
        caption += [" ", Live("wins"), f" of {total} pairs are in the right order: ", Live("area"), "."]
    fixed: Readings = {"actual": start.actual.tolist(), "lanes": lanes, "steps": steps, "step_labels": control.labels}
    fixed["way"] = start.turned(1)
    return Chart(panels, caption, [control], fixed, {"values": list(values)}, count_cases)
