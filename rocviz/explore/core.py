"""The explorers of the core course: counts, threshold, roc_builder and separation."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import Any

import numpy as np
import traitlets

from rocviz import plot
from rocviz.confusion import CELLS, Confusion, require_single
from rocviz.explore import panels
from rocviz.explore.explorer import Count, Explorer
from rocviz.explore.panels import Table, by, mark, positions
from rocviz.plot.animation import Construction
from rocviz.plot.cases import bar_heights
from rocviz.plot.score_axis import ScoreAxis, score_axis
from rocviz.plot.style import CELL_NAMES
from rocviz.scores import Scores, require_scores
from rocviz.steps import fills_unit_range, readable, slider_thresholds
from rocviz.text import exact

EXAMPLE = Confusion(tp=30, fn=20, fp=10, tn=40)


def outcome_words(counts: Table) -> list[object]:
    return [part for cell in CELLS for part in (f"{', ' * (cell != 'tp')}{cell.upper()} ", counts[cell])]


class counts(Explorer):
    """Move the four counts (`tp`, `fn`, `fp`, `tn`) and watch the rectangle, the matrix and the `metrics`.

    `matrix=False` leaves the matrix out, to make room for more metrics.
    """

    tp, fn, fp, tn = (Count().tag(sync=True) for _ in CELLS)
    metrics, matrix = traitlets.Any(), traitlets.CBool()
    limits = dict.fromkeys(CELLS, (0, math.inf))

    def __init__(
        self,
        start: Confusion[float] = EXAMPLE,
        metrics: Sequence[str] = ("accuracy", "precision", "recall"),
        matrix: bool = True,
    ) -> None:
        require_single(start)
        super().__init__(metrics=metrics, matrix=matrix, **{cell: getattr(start, cell) for cell in CELLS})

    @property
    def confusion(self) -> Confusion[float]:
        """The four counts as they stand."""
        return Confusion(**{cell: getattr(self, cell) for cell in CELLS})

    def tabulate(self) -> Table:
        live = {cell: by(cell) for cell in CELLS}
        controls = []
        for cell, side in zip(CELLS, ("positives", "positives", "negatives", "negatives"), strict=True):
            # There is room to move a whole class into either of its cells.
            most = max(100, math.ceil(getattr(self.confusion, side) / 100) * 100)
            label = f"{cell.upper()}: {CELL_NAMES[cell]}"
            controls.append({"name": cell, "label": label, "max": most, "look": side[:-1]})
        shown = [
            {"kind": "rectangle", "counts": live},
            *[panels.matrix(live)] * self.matrix,
            panels.formulas(live, self.metrics),
        ]
        return {"controls": controls, "panels": shown, "caption": ["The four counts are ", *outcome_words(live), "."]}

    def still(self) -> plot.Picture:
        picture = plot.Picture(None, 8.8, 3.9, panels=(3, 2))
        if self.confusion.total:
            plot.rectangle(self.confusion, ax=picture.axes[0])
        plot.matrix(self.confusion, ax=picture.axes[1])
        return picture


def starting_threshold(scores: Scores, given: float | None) -> float:
    require_scores(scores)
    if given is not None:
        return given
    return 0.5 if fills_unit_range(scores) else readable(scores, scores.positives[len(scores.positives) // 2])


class AtThreshold(Explorer):
    """An explorer with `scores` and a `threshold`."""

    threshold = traitlets.CFloat().tag(sync=True)

    scores = traitlets.Instance(Scores)

    def __init__(self, scores: Scores, threshold: float | None, **state: Any) -> None:
        super().__init__(scores=scores, threshold=starting_threshold(scores, threshold), **state)

    def finite(self, name: str, value: float) -> float:
        if name != "threshold" or not math.isinf(value):
            return value
        return readable(self.scores, max(value, self.scores.bounds[0]))

    @property
    def confusion(self) -> Confusion[float]:
        """The four counts at the present threshold."""
        return self.scores.at(self.threshold)


class threshold(AtThreshold):
    """Move the `threshold` through the cases; the matrix, the `metrics` and the ROC point follow.

    `roc=False` leaves the curve out.
    """

    metrics, roc = traitlets.Any(), traitlets.CBool()
    limits = {"threshold": (-math.inf, math.inf)}

    def __init__(
        self,
        scores: Scores,
        threshold: float | None = None,
        metrics: Sequence[str] = ("accuracy", "precision", "recall", "fpr"),
        roc: bool = True,
    ) -> None:
        super().__init__(scores, threshold, metrics=metrics, roc=roc)

    def tabulate(self) -> Table:
        scale = score_axis(self.scores)
        steps = slider_thresholds(self.scores, also=[self.threshold, *scale.ticks])
        slider, line = (
            panels.control("threshold", "Threshold", steps),
            panels.cases(self.scores, scale, "threshold", steps),
        )
        shown = [line, panels.matrix(line["counts"]), panels.formulas(line["counts"], self.metrics)]
        if self.roc:
            at = self.scores.at(steps)
            point = mark("point", by("threshold", positions(at.fpr)), by("threshold", positions(at.recall)), "ink")
            shown.append(panels.roc_chart(panels.roc_line(self.scores), point))
        name = f"{self.scores.name}: c" if self.scores.name else "C"
        caption = [f"{name}ases at or above ", by("threshold", slider["labels"]), " are flagged: "]
        return {"controls": [slider], "panels": shown, "caption": [*caption, *outcome_words(line["counts"]), "."]}

    def still(self) -> plot.Picture:
        picture = plot.Picture(None, 8.6, 3.2, panels=(2, 1))
        plot.threshold_line(self.scores, self.threshold, ax=picture.axes[0])
        plot.matrix(self.confusion, ax=picture.axes[1])
        return picture


class roc_builder(Explorer):
    """Play, pause, step or scrub (`step`) as the threshold falls through the cases and traces the ROC curve."""

    step = Count().tag(sync=True)

    def __init__(self, scores: Scores, step: int = 0) -> None:
        self.construction = Construction(scores, most=200)
        self.limits = {"step": (0, len(self.construction.thresholds) - 1)}
        super().__init__(step=step)

    @property
    def scores(self) -> Scores:
        """The cases. For others, make a new builder."""
        return self.construction.scores

    @property
    def threshold(self) -> float:
        """The threshold at the present step."""
        return float(self.construction.thresholds[self.step])

    def tabulate(self) -> Table:
        scores, cuts, at = self.construction.scores, self.construction.thresholds, self.construction.counts
        steps = range(len(cuts))
        so_far = by("step", [step + 1 for step in steps])
        traced = [mark(kind, at.fpr, at.recall, count=so_far) for kind in ("area", "line")]
        point = mark("point", by("step", positions(at.fpr)), by("step", positions(at.recall)), "ink")
        return {
            "controls": [panels.control("step", "Threshold", steps, lambda step: exact(cuts[int(step)]), play=True)],
            "panels": [panels.cases(scores, score_axis(scores), "step", cuts), panels.roc_chart(*traced, point)],
            "caption": [by("step", map(self.construction.narrate, steps))],
        }

    def still(self) -> plot.Picture:
        return self.construction.frame(self.step)


class separation(Explorer):
    """Slide two equal bell curves apart by `distance` standard deviations, and watch AUC and KS."""

    distance = traitlets.CFloat().tag(sync=True)
    limits = {"distance": (-7, 7)}
    scale = ScoreAxis(-7, 7, [-6, -4, -2, 0, 2, 4, 6])

    def __init__(self, distance: float = 1.0) -> None:
        # Evenly spaced quantiles make a bell curve without sampling noise.
        self.bell = np.array([NormalDist().inv_cdf((rank + 0.5) / 2000) for rank in range(2000)])
        super().__init__(distance=distance)

    def _apart(self, distance: float) -> Scores:
        return Scores(np.repeat([1, 0], len(self.bell)), np.append(self.bell + distance / 2, self.bell - distance / 2))

    @property
    def scores(self) -> Scores:
        """The 2,000 positives and 2,000 negatives as they stand."""
        return self._apart(self.distance)

    def tabulate(self) -> Table:
        distances = np.r_[-70:-30:5, -30:31, 35:71:5] / 10
        distances = np.union1d(distances, self.distance)
        models = [self._apart(distance) for distance in distances]
        curves = [model.at([np.inf, *np.linspace(6, -6, 49), -np.inf]) for model in models]
        # Equal bell curves are furthest apart half way between their centres.
        cuts = [0.0 if distance >= 0 else np.inf for distance in distances]
        best = [model.at(cut) for model, cut in zip(models, cuts, strict=True)]
        x, y = (by("distance", [positions(getattr(counts, rate)) for counts in curves]) for rate in ("fpr", "recall"))
        auc, ks = (by("distance", [f"{getattr(model, name):.3f}" for model in models]) for name in ("auc", "ks"))
        gap = (
            by("distance", [positions([at.fpr] * 2) for at in best]),
            by("distance", [positions([at.fpr, at.recall]) for at in best]),
        )
        slider = panels.control("distance", "Distance apart", distances)
        line = {"kind": "cases", "axis": panels.axis("Score", self.scale)}
        line["bars"] = by("distance", [positions(bar_heights(model, self.scale)) for model in models])
        return {
            "controls": [slider],
            "panels": [
                line,
                panels.roc_chart(
                    mark("area", x, y), mark("line", x, y, label="ROC"), mark("line", *gap, "second", label="KS")
                ),
                panels.figures({"AUC": auc, "KS": ks}),
            ],
            "caption": [
                "At a distance of ",
                by("distance", slider["labels"]),
                ", AUC is ",
                auc,
                " and KS is ",
                ks,
                ".",
            ],
        }

    def still(self) -> plot.Picture:
        picture = plot.Picture(None, 8.6, 3.8, panels=(3, 2))
        plot.threshold_line(self.scores, ax=picture.axes[0])
        plot.roc(self.scores, ks=True, ax=picture.axes[1])
        return picture
