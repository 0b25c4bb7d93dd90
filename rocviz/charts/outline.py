"""The outline around the flagged cases, placed so that every region's area is true to its count."""

import numpy as np

from rocviz.confusion import Confusion

ASPECT = 1.6  # the rectangle's width over its height
_X = -np.cos(np.linspace(0, np.pi, 121))


def regions(counts: Confusion[float]) -> dict[str, np.ndarray]:
    """Each cell's corners, in a unit square whose left `prevalence` share is the positives."""
    divide = counts.prevalence
    x, y = upper_edge(counts)
    edge = np.column_stack([x, y])
    crossing = [[divide, np.interp(divide, x, y)]]
    found = {}
    for inside, outside, side, half in (("tp", "fn", 0, edge[x < divide][::-1]), ("fp", "tn", 1, edge[x > divide])):
        outwards = np.vstack([crossing, half])
        found[inside] = np.vstack([outwards, outwards[::-1] * [1, -1]]) + [0, 0.5]
        found[outside] = np.vstack([found[inside], [[divide, 0], [side, 0], [side, 1], [divide, 1]]])
    return found


def upper_edge(counts: Confusion[float]) -> tuple[np.ndarray, np.ndarray]:
    """Heights above the middle. The outline starts as a circle, stretches until it fits, and squares off if it must."""
    divide = counts.prevalence
    area = counts.flag_rate
    if not area:
        return np.array([divide]), np.zeros(1)
    diameter = min(np.sqrt(4 * area * ASPECT / np.pi), 0.94)
    for strain in np.linspace(0, 2, 81):
        squareness = max(strain - 1, 0)
        height = diameter + (0.94 - diameter) * min(strain, 1) + 0.06 * squareness
        power = 2 / (1 - squareness) if squareness < 1 else np.inf
        y = (1 - np.abs(_X) ** power) ** (1 / power) * height / 2
        swept = np.append(0, np.cumsum(np.diff(_X) * (y[1:] + y[:-1])))
        split = _where_reached(counts.precision * swept[-1], swept, y)
        x = divide + (_X - split) * area / swept[-1]
        if x[0] >= 0.04 * divide * (1 - squareness) and x[-1] <= 1 - 0.04 * (1 - divide) * (1 - squareness):
            break
    return x, y


def _where_reached(area: float, swept: np.ndarray, y: np.ndarray) -> float:
    """The x with this much of the shape to its left. Within one strip, area is quadratic in x."""
    i = int(np.clip(swept.searchsorted(area) - 1, 0, len(y) - 2))
    rest, slope = area - swept[i], (y[i + 1] - y[i]) / (_X[i + 1] - _X[i])
    return _X[i] + (rest and rest / (y[i] + np.sqrt(max(y[i] ** 2 + slope * rest, 0))))


def magnified(counts: Confusion[float]) -> Confusion[float]:
    """The left end of the rectangle alone, when the rest is nearly all true negatives."""
    others = counts.total - counts.tn
    if not 0 < others < 0.15 * counts.total or counts.total <= 200:
        return counts
    return Confusion(tp=counts.tp, fn=counts.fn, fp=counts.fp, tn=0.8 * others)
