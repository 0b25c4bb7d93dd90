"""Thresholds with few digits, for sliders, captions and advice.

"Highest" and "above" are as the rising scores have them. Thresholds come and go in the scores' own units.
"""

from collections.abc import Callable, Iterable
from decimal import ROUND_FLOOR, Decimal
from functools import wraps
from itertools import pairwise

import numpy as np
from numpy.typing import DTypeLike

from rocviz.charts.thinning import ranked_scores
from rocviz.scores import Scores, require_scores


def roundest(low: float, high: float, precision: DTypeLike = float) -> float:
    """The number with the fewest digits above `low` and at most `high`, even once it is stored at that `precision`."""
    if low < 0 <= high:
        return 0.0
    top = Decimal(repr(float(high)))
    for digits in range(17):
        rounded = float(top.quantize(Decimal(1).scaleb(top.adjusted() - digits), ROUND_FLOOR))
        with np.errstate(over="ignore"):
            if rounded > low and float(np.array(rounded, precision)) > low:
                return rounded
    return high


def fills_unit_range(scores: Scores) -> bool:
    """Whether 0 to 1 is the natural frame for these scores."""
    return scores.in_unit_range and scores.bounds[1] > 0.1


def above_all(scores: Scores) -> float:
    """A readable threshold that flags nothing."""
    high = scores.bounds[1]
    if fills_unit_range(scores) and high < 1:
        return 1.0
    return roundest(high, high + _margin(scores), scores.score.dtype)


def _margin(scores: Scores) -> float:
    low, high = scores.bounds
    if low == high:
        return abs(high) or 1
    return max((high - low) / 50, abs(high) * 4 * float(np.finfo(scores.score.dtype).eps))


def slider_thresholds(scores: Scores, also: Iterable[float] = (), most: int = 150) -> np.ndarray:
    """Readable thresholds, ascending, from flagging everything to flagging nothing, with those in `also`."""
    if scores.low_is_positive:
        even = (np.arange(101) / 100).tolist() if fills_unit_range(scores) else []
        return scores.turned(slider_thresholds(scores.rising, map(scores.turned, [*also, *even]), most))
    ranked = ranked_scores(scores, most)
    low = scores.bounds[0]
    first = 0.0 if fills_unit_range(scores) else roundest(low - _margin(scores), low)
    even = np.arange(101 if fills_unit_range(scores) else 0) / 100
    fixed = np.unique([first, above_all(scores), *even, *(value for value in also if np.isfinite(value))])
    # A gap between ranked scores needs a step of its own only if no fixed step falls in it.
    taken = np.diff(fixed.astype(scores.score.dtype).searchsorted(ranked, side="right")) > 0
    gaps = [gap for gap, has_step in zip(pairwise(ranked), taken, strict=True) if not has_step]
    return np.union1d(fixed, [roundest(low, high, scores.score.dtype) for low, high in gaps])


def _in_either_direction(choose: Callable[[Scores, float], float]) -> Callable[[Scores, float], float]:
    """So that `choose` need only deal with scores that rise."""
    return wraps(choose)(lambda scores, threshold: scores.turned(choose(scores.rising, scores.turned(threshold))))


@_in_either_direction
def short_threshold(scores: Scores, threshold: float) -> float:
    """A short number, at or just under `threshold`, that flags exactly the same cases."""
    if threshold == np.inf:
        return above_all(scores)
    below = _highest_unflagged(scores, threshold)
    return roundest(max(below, threshold - abs(threshold) / 500), threshold, scores.score.dtype) if threshold else 0.0


def starting_threshold(scores: Scores, given: float | None = None) -> float:
    require_scores(scores)
    if given is not None:
        return given
    return 0.5 if fills_unit_range(scores) else short_threshold(scores, scores.positives[len(scores.positives) // 2])


@_in_either_direction
def mid_gap(scores: Scores, lowest_flagged: float) -> float:
    """A short number half way down to the next score. It flags the same cases, with room for new ones on each side."""
    if lowest_flagged == np.inf:
        return above_all(scores)
    below = _highest_unflagged(scores, lowest_flagged)
    if lowest_flagged % 1 == 0 and lowest_flagged - below == 1:  # with points or ratings, nothing lies between
        return lowest_flagged
    third = lowest_flagged / 3 - below / 3
    middle = roundest(below + third, lowest_flagged - third, scores.score.dtype)
    # Between neighbouring floats there is no middle.
    return middle if scores.at(middle) == scores.at(lowest_flagged) else short_threshold(scores, lowest_flagged)


def _highest_unflagged(scores: Scores, threshold: float) -> float:
    counts = scores.at(threshold)
    unflagged = (*scores.positives[: counts.fn][-1:], *scores.negatives[: counts.tn][-1:])
    return float(max(unflagged, default=threshold - _margin(scores)))


def thinned_thresholds(scores: Scores, most: int) -> np.ndarray:
    """Readable thresholds, highest first, each flagging more than the last: from nothing to everything."""
    cuts = scores.turned(np.append([np.inf], ranked_scores(scores.rising, most)[::-1]))
    return np.array([short_threshold(scores, cut) for cut in cuts])
