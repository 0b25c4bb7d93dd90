"""The explorers of the applied course that change what a model faces: prevalence, cost and calibration."""

import math
import warnings

import numpy as np
import traitlets

from rocviz import plot
from rocviz.calibration import as_probabilities, brier, log_loss, reliability
from rocviz.confusion import CELLS, Confusion
from rocviz.explore import panels
from rocviz.explore.core import AtThreshold, starting_threshold
from rocviz.explore.explorer import Count, Explorer
from rocviz.explore.panels import Table, by, mark, positions
from rocviz.plot.comparisons import CALIBRATION_AXES, reliability_axis
from rocviz.plot.curves import fpr_worth_showing, iso_cost_slope, pr_steps
from rocviz.plot.cutoff import cost_ceiling
from rocviz.plot.score_axis import score_axis
from rocviz.scores import Scores, area_under_steps
from rocviz.steps import curve, readable, slider_thresholds
from rocviz.text import amount, exact, percent, rounded, share

PREVALENCES = np.array([0.01, 0.02, 0.05, 0.1, 0.17, 0.3, 0.5, 1, 2, 3, 5, 7.5, 10, 15, 20, 30, 40, 50]) / 100
MISS_COSTS = np.array([0.2, 0.5, 1, 2, 3, 5, 10, 15, 25, 50, 100, 200, 500])


class prevalence(Explorer):
    """Change the `prevalence` at a fixed threshold: the ROC curve stays, and precision does not."""

    prevalence = traitlets.CFloat().tag(sync=True)
    scores, threshold = traitlets.Instance(Scores), traitlets.CFloat()
    limits = {"prevalence": (1e-5, 0.999)}

    def __init__(self, scores: Scores, prevalence: float | None = None, threshold: float | None = None) -> None:
        threshold = starting_threshold(scores, threshold)
        prevalence = scores.prevalence if prevalence is None else prevalence
        super().__init__(scores=scores, threshold=threshold, prevalence=prevalence)

    @property
    def confusion(self) -> Confusion[float]:
        """The expected counts at the present prevalence."""
        return self.scores.at(self.threshold).at_prevalence(self.prevalence)

    def tabulate(self) -> Table:
        rates, own = np.union1d(PREVALENCES.round(6), self.prevalence), self.scores.at(self.threshold)
        expected = [own.at_prevalence(rate) for rate in rates]
        million = {
            cell: by("prevalence", [round(getattr(at, cell) / at.total * 1e6) for at in expected]) for cell in CELLS
        }
        thinned = curve(self.scores, 200)[1]
        heights = by("prevalence", [positions(pr_steps(thinned.at_prevalence(rate))) for rate in rates])
        average = by(
            "prevalence", [share(area_under_steps(self.scores.sweep.at_prevalence(rate)), 3) for rate in rates]
        )
        slider = panels.control("prevalence", "Prevalence", rates, percent)
        return {
            "controls": [slider],
            "panels": [
                panels.roc_chart(panels.roc_line(self.scores), mark("point", own.fpr, own.recall, "ink")),
                panels.chart(
                    panels.axis("Recall"),
                    panels.axis("Precision"),
                    mark("line", [0, 1], by("prevalence", [positions([rate] * 2) for rate in rates]), "ink dashed"),
                    *(mark(kind, thinned.recall, heights, steps=True) for kind in ("area", "line")),
                    mark("point", own.recall, by("prevalence", positions([at.precision for at in expected])), "ink"),
                ),
                panels.matrix(million, "In a million cases"),
            ],
            "caption": [
                f"At threshold {rounded(self.threshold)} and prevalence ", by("prevalence", slider["labels"]),
                ", precision is ", by("prevalence", [share(at.precision) for at in expected]),
                " and average precision ", average,
                f". Recall stays {share(own.recall)} and AUC {share(self.scores.auc, 3)}.",
            ],
        }  # fmt: skip

    def still(self) -> plot.Picture:
        picture = plot.Picture(None, 8.4, 4.3, panels=2)
        plot.roc(self.scores, thresholds=[self.threshold], ax=picture.axes[0])
        plot.pr(self.scores, thresholds=[self.threshold], prevalence=self.prevalence, ax=picture.axes[1])
        return picture


class cost(AtThreshold):
    """Set the cost of a miss (`fn_cost`), then hunt for the cheapest `threshold`."""

    fn_cost = traitlets.CFloat().tag(sync=True)
    fp_cost = traitlets.CFloat()
    limits = {"fn_cost": (1e-9, math.inf), "threshold": (-math.inf, math.inf)}

    def __init__(self, scores: Scores, fp_cost: float = 1, fn_cost: float = 25, threshold: float | None = None) -> None:
        super().__init__(scores, threshold, fp_cost=fp_cost, fn_cost=fn_cost)

    def tabulate(self) -> Table:
        scores, scale = self.scores, score_axis(self.scores)
        prices = np.union1d((MISS_COSTS * (self.fp_cost or 1)).round(9), self.fn_cost)
        best = np.array([readable(scores, scores.cheapest_threshold(self.fp_cost, price)) for price in prices])
        steps = slider_thresholds(scores, also=[self.threshold, *best], most=100)
        at = scores.at(steps)
        totals = np.array([at.cost(self.fp_cost, price) for price in prices])
        ceilings = np.array([cost_ceiling(scores, self.fp_cost, price) for price in prices])
        heights, lowest = np.minimum(totals / ceilings[:, None], 9), totals.min(axis=1)
        widest = fpr_worth_showing(scores)
        here = by("threshold", positions(at.fpr / widest)), by("threshold", positions(at.recall))
        slopes = by("fn_cost", [iso_cost_slope(scores, self.fp_cost, price) * widest for price in prices])
        now, least = (
            by("fn_cost threshold", [list(map(amount, row)) for row in totals]),
            by("fn_cost", map(amount, lowest)),
        )
        where = ["by flagging nothing" if not scores.at(cut).flagged else f"at {exact(cut)}" for cut in best]
        sliders = [
            panels.control("fn_cost", "A miss costs", prices, amount),
            panels.control("threshold", "Threshold", steps),
        ]
        return {
            "controls": sliders,
            "panels": [
                panels.chart(
                    panels.narrow_axis(scale.title("Threshold"), scale),
                    by("fn_cost", [panels.amount_axis("Total cost", top) for top in ceilings]),
                    mark("line", scale.position(steps), by("fn_cost", positions(heights)), steps=True),
                    mark(
                        "point",
                        by("fn_cost", positions(scale.position(best))),
                        by("fn_cost", positions(lowest / ceilings)),
                        "second hollow",
                        label="cheapest",
                    ),
                    mark(
                        "point",
                        by("threshold", positions(scale.position(steps))),
                        by("fn_cost threshold", positions(heights.clip(max=1))),
                        "ink",
                        label="your threshold",
                    ),
                ),
                panels.roc_chart(
                    panels.roc_line(scores, widest),
                    mark("ray", *here, "second", slope=slopes, label="same cost as yours"),
                    mark("point", *here, "ink"),
                    widest=widest,
                ),
                panels.figures(
                    {
                        "Misses": by("threshold", map(amount, at.fn)),
                        "False alarms": by("threshold", map(amount, at.fp)),
                        "Total cost": now,
                    }
                ),
            ],
            "caption": [
                f"With a false alarm at {amount(self.fp_cost)} and a miss at ",
                by("fn_cost", sliders[0]["labels"]),
                ", threshold ",
                by("threshold", sliders[1]["labels"]),
                " costs ",
                now,
                ". The lowest cost is ",
                least,
                ", ",
                by("fn_cost", where),
                ".",
            ],
        }

    def still(self) -> plot.Picture:
        picture = plot.Picture(None, 9, 4.3, panels=2)
        plot.cost(self.scores, fp_cost=self.fp_cost, fn_cost=self.fn_cost, ax=picture.axes[0])
        plot.iso_cost(self.scores, fp_cost=self.fp_cost, fn_cost=self.fn_cost, ax=picture.axes[1])
        picture.axes[0].axvline(self.threshold, color=plot.PALETTE["muted"])
        picture.axes[1].plot(self.confusion.fpr, self.confusion.recall, "D", color=plot.PALETTE["muted"])
        return picture


class calibration(Explorer):
    """Multiply the scores' log-odds by `stretch` and add `shift`: the AUC stays, the probabilities do not."""

    stretch = traitlets.CFloat().tag(sync=True)
    shift = traitlets.CFloat().tag(sync=True)
    scores, bins = traitlets.Instance(Scores), Count()
    limits = {"stretch": (0.01, 10), "shift": (-10, 10)}

    def __init__(self, scores: Scores, stretch: float = 1, shift: float = 0, bins: int = 10) -> None:
        super().__init__(scores=as_probabilities(scores), bins=bins, stretch=stretch, shift=shift)

    def _distorted(self, stretch: float, shift: float) -> Scores:
        score = self.scores.score.astype(float)
        with np.errstate(divide="ignore", over="ignore"):
            moved = 1 / (1 + np.exp(-stretch * np.log(score / (1 - score)) - shift))
        # Rounding must not turn a doubt into a certainty, whose log loss would be infinite.
        moved = np.where(score % 1 > 0, moved.clip(1e-300, 1 - 1e-16), score)
        with warnings.catch_warnings(action="ignore"):  # any warning was given for the original
            return Scores(self.scores.actual, moved, name=self.scores.name)

    @property
    def distorted(self) -> Scores:
        """The scores with the present stretch and shift."""
        return self._distorted(self.stretch, self.shift)

    def tabulate(self) -> Table:
        stretches = np.union1d([0.25, 0.35, 0.5, 0.7, 1, 1.4, 2, 3], self.stretch)
        shifts = np.union1d(np.arange(-6, 7) / 2, self.shift)
        bins = reliability(self.scores, self.bins)
        scale = reliability_axis([bins])
        # The order of the cases never changes, so each bin keeps its cases and moves only sideways.
        bin_of = bins.edges.searchsorted(self.scores.score, side="right") - 1

        def measure(model: Scores) -> tuple[object, str, str]:
            predicted = np.bincount(bin_of, model.score) / bins.count
            return positions(scale.position(predicted)), share(brier(model), 4), f"{log_loss(model):.4f}"

        grid = [[measure(self._distorted(stretch, shift)) for shift in shifts] for stretch in stretches]
        x, squared, logged = (by("stretch shift", [[cell[n] for cell in row] for row in grid]) for n in range(3))
        observed, auc = scale.position(bins.observed), share(self.scores.auc, 3)
        low, high = (positions(scale.position(limit)) for limit in bins.observed_limits)
        return {
            "controls": [panels.control("stretch", "Stretch", stretches), panels.control("shift", "Shift", shifts)],
            "panels": [
                panels.chart(
                    panels.narrow_axis(CALIBRATION_AXES[0], scale),
                    panels.axis(CALIBRATION_AXES[1], scale),
                    mark("line", [0, 1], [0, 1], "ink dashed", label="perfectly calibrated"),
                    mark("spans", x, observed, low=low, high=high),
                    *(mark(kind, x, observed) for kind in ("line", "dots")),
                ),
                panels.roc_chart(panels.roc_line(self.scores) | {"label": "ROC"}),
                panels.figures({"AUC": auc, "Brier score": squared, "Log loss": logged}),
            ],
            "caption": [f"AUC stays {auc}. The Brier score is ", squared, " and the log loss ", logged, "."],
        }

    def still(self) -> plot.Picture:
        picture = plot.Picture(None, 8.4, 4.4, panels=2)
        plot.calibration(self.distorted, bins=self.bins, ax=picture.axes[0])
        plot.roc(self.scores, ax=picture.axes[1])
        return picture
