"""Fast ways to count, for `scores.py`. Each class's scores are sorted once, and every count is then a binary search."""

import math
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np

from rocviz.confusion import Confusion
from rocviz.inputs import Flags, Floats, frozen

WORTH_TWO_THREADS = 200_000  # cases


def sort_each_class(actual: Flags, score: Floats) -> list[Floats]:
    """The positives' scores and the negatives', each with the lowest first."""
    sort, classes = partial(_sorted, score), (actual, ~actual)
    if len(score) < WORTH_TWO_THREADS or sys.platform == "emscripten":  # a browser's Python has no threads
        return list(map(sort, classes))
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(sort, classes))


def _sorted(values: Floats, keep: Flags) -> Floats:
    # compress is quicker than a mask unless nearly everything is kept.
    chosen = values[keep] if np.count_nonzero(keep) > 0.9 * len(keep) else values.compress(keep)
    chosen.sort()
    return frozen(chosen)


def count_below(sorted_class: Floats, scores: Any, or_equal: bool = False) -> Any:
    """How many cases of a class lie below each score."""
    below = sorted_class.searchsorted(scores, side="right" if or_equal else "left")
    return below.astype(np.int64, copy=False)  # in a browser it has 32 bits, which a product of counts overflows


def pairs_won(scores: Floats, sorted_rivals: Floats) -> np.ndarray:
    """For each score, the rivals below it, and half of those that it ties."""
    below = count_below(sorted_rivals, scores)
    wins = below.astype(float)
    tied = np.flatnonzero(sorted_rivals.take(below, mode="clip") == scores)
    wins[tied] = (below[tied] + count_below(sorted_rivals, scores[tied], or_equal=True)) / 2
    return wins


def pairs_in_order(positives: Floats, negatives: Floats) -> float:
    """How many positive-negative pairs have the positive on top, a tie counting half. Both classes are sorted."""
    if len(positives) <= len(negatives):
        return float(pairs_won(positives, negatives).sum())
    return len(positives) * len(negatives) - pairs_in_order(negatives, positives)  # the same, in fewer searches


def count_below_each_score(positives: Floats, negatives: Floats) -> tuple[Floats, np.ndarray, np.ndarray]:
    """Each distinct score and then infinity, lowest first, with `count_below` for the positives and the negatives.

    Merging the two sorted classes finds them all at once, which is quicker than a search for each score.
    """
    joined = np.concatenate([negatives, positives, [np.inf]], dtype=positives.dtype)
    order = joined.argsort(kind="stable")  # only merges, as both halves are in order
    merged = joined.take(order)
    positives_below = np.zeros(len(joined), dtype=np.int64)
    np.cumsum(order[:-1] >= len(negatives), out=positives_below[1:])
    cases_below = np.flatnonzero(np.append(True, merged[1:] != merged[:-1]))
    if len(cases_below) < len(merged):  # there are ties
        merged, positives_below = merged[cases_below], positives_below[cases_below]
    return frozen(merged), positives_below, cases_below - positives_below


def roc_area_up_to(max_fpr: float, positives: Floats, negatives: Floats) -> float:
    """The area under the ROC curve from an FPR of 0 to `max_fpr`, without building the curve."""
    # Each negative is one step right, and the curve's mean height over that step is the pairs that it loses.
    reach = max_fpr * len(negatives)
    last = negatives[-math.ceil(reach)]
    whole = negatives[count_below(negatives, last, or_equal=True) :]
    lost = len(whole) * len(positives) - pairs_won(whole, positives).sum()
    # The reach may end part of the way along the slope of a tie.
    below, up_to = count_below(positives, last), count_below(positives, last, or_equal=True)
    tied_negatives = len(negatives) - len(whole) - count_below(negatives, last)
    rest = reach - len(whole)
    lost += rest * (len(positives) - up_to + (up_to - below) * rest / tied_negatives / 2)
    return float(lost) / (len(positives) * len(negatives))


def area_under_steps(sweep: Confusion[np.ndarray]) -> float:
    """Average precision: each gain in recall, times the precision that came with it."""
    return float(np.sum(np.diff(sweep.tp) * sweep.precision[1:]) / sweep.tp[-1])


def area_under_slopes(x: np.ndarray, y: np.ndarray) -> float:
    """The trapezoid rule, which joins the points by straight lines."""
    return float(np.diff(x) @ (y[1:] + y[:-1]) / 2)
