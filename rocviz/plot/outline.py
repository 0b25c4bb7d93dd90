"""The outline around the flagged cases, placed so that every region's area is true to its count."""

import numpy as np

from rocviz.confusion import Confusion

ASPECT = 1.6  # the rectangle's width over its height
_X = -np.cos(np.linspace(0, np.pi, 121))


def flagged_halves(counts: Confusion[float]) -> tuple[np.ndarray, np.ndarray]:
    """The TP and FP polygons, in a unit square whose left `prevalence` share is the positives.

    The outline starts as a circle, stretches until it fits, and squares off if it must.
    """
    divide, area = counts.prevalence, counts.flagged / counts.total
    if not area:
        return np.empty((0, 2)), np.empty((0, 2))
    diameter = min(np.sqrt(4 * area * ASPECT / np.pi), 0.94)
    for strain in np.linspace(0, 2, 81):
        squareness = max(strain - 1, 0)
        height = diameter + (0.94 - diameter) * min(strain, 1) + 0.06 * squareness
        power = 2 / (1 - squareness) if squareness < 1 else np.inf
        y = (1 - np.abs(_X) ** power) ** (1 / power) * height / 2
        swept = np.append(0, np.cumsum(np.diff(_X) * (y[1:] + y[:-1])))
        split = np.interp(counts.precision * swept[-1], swept, _X)
        x = divide + (_X - split) * area / swept[-1]
        if x[0] >= 0.04 * divide * (1 - squareness) and x[-1] <= 1 - 0.04 * (1 - divide) * (1 - squareness):
            break
    at_divide = [[divide, np.interp(divide, x, y)]]
    top = np.column_stack([x, y])
    halves = np.vstack([top[x < divide], at_divide]), np.vstack([at_divide, top[x > divide]])
    left, right = (np.vstack([half, half[::-1] * [1, -1]]) + [0, 0.5] for half in halves)
    return left, right


def magnified(counts: Confusion[float]) -> Confusion[float]:
    """The left end of the rectangle alone, when the rest is nearly all true negatives."""
    others = counts.total - counts.tn
    if not 0 < others < 0.15 * counts.total or counts.total <= 40:
        return counts
    return Confusion(tp=counts.tp, fn=counts.fn, fp=counts.fp, tn=0.8 * others)
