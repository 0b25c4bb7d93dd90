"""The cost of the mistakes: against the threshold, and as a line on the ROC square."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from rocviz.charts.axes import Axis, linear_axis
from rocviz.charts.thresholds import roundest
from rocviz.confusion import Confusion
from rocviz.scores import Scores
from rocviz.terms import divide


def cost_axis(models: Iterable[Scores], fp_cost: float, fn_cost: float, prevalence: float | None = None) -> Axis:
    """The cost of flagging everything can dwarf the part that matters, so the axis may stop short of it."""
    ends = [model.rising.at([np.inf, -np.inf]).at_prevalence(prevalence) for model in models]
    nothing, everything = np.max([counts.cost(fp_cost, fn_cost) for counts in ends], axis=0)
    return linear_axis("Total cost", 0, float(min(1.6 * nothing, 1.1 * max(nothing, everything)) or everything or 1))


def iso_cost_slope(scores: Scores, fp_cost: float, fn_cost: float) -> float:
    """On the ROC square, of a line whose points all cost the same."""
    return float(np.fmin(divide(fp_cost * len(scores.negatives), fn_cost * len(scores.positives)), 1e9))


def iso_cost_ends(at: Confusion[Any], slope: float, widest: float) -> tuple[np.ndarray, np.ndarray]:
    """The ends of that line through each point, well outside the square."""
    run = np.array([-2, 2]) / math.hypot(1, slope * widest)
    return np.add.outer(at.fpr, widest * run), np.add.outer(at.recall, slope * widest * run)


def fpr_worth_showing(scores: Scores, cheapest: float) -> float:
    """With rare positives, every sensible threshold sits at the far left of the ROC square."""
    needed = max(4 * scores.prevalence, 1.2 * scores.at(cheapest).fpr)
    return 1.0 if scores.prevalence > 0.05 else min(roundest(needed, 1.75 * needed), 1.0)
