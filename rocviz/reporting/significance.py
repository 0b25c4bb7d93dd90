"""The report's significance tests. Counts get exact ones, as the normal curve is far off where few are expected."""

import math
from typing import NamedTuple

import numpy as np

from rocviz.confusion import Confusion
from rocviz.reporting.sample import Sample

SIGNIFICANCE_LEVEL = 0.025  # one side of a 95% interval
CRITICAL_VALUE = 2.25  # standard errors; over 1.96, as thresholds vary by chance too


class Difference(NamedTuple):
    """How far one way of flagging is ahead of another on the same cases."""

    size: float
    is_significant: bool


def paired_test(sample: Sample, per_case: np.ndarray, step: float = 0) -> Difference:
    """For a difference to which each case adds its own value, and one more customer could add `step`."""
    correction = max(np.abs(sample.by_customer(per_case)).max(), step)  # for continuity, as in McNemar's test
    size = float(per_case.sum())
    if abs(size) < 1e-9 * correction:  # rounding error
        return Difference(0, False)
    return Difference(size, bool(abs(size) > CRITICAL_VALUE * sample.standard_error(per_case) + correction))


def beats_random(counts: Confusion[float]) -> bool:
    sizes = (round(size) for size in (counts.flagged, counts.positives, counts.negatives))
    return fisher_p_value(math.floor(counts.tp + 1e-6), *sizes) < SIGNIFICANCE_LEVEL


def binomial_tails(count: int, trials: int, chance: float) -> tuple[float, float]:
    """The chance of at most `count` successes, and of at least `count`."""
    chance = min(max(chance, 1e-300), 1 - 1e-16)
    successes = np.arange(trials, dtype=float)
    return _tails((trials - successes) / (successes + 1) * (chance / (1 - chance)), count)


def fisher_p_value(found: int, flagged: int, positives: int, negatives: int) -> float:
    """The chance that flagging so many cases at random finds at least so many positives (Fisher's exact test)."""
    fewest = max(flagged - negatives, 0)
    hits = np.arange(fewest, min(flagged, positives), dtype=float)
    ratios = (positives - hits) * (flagged - hits) / ((hits + 1) * (negatives - flagged + hits + 1))
    return _tails(ratios, max(found - fewest, 0))[1]


def _tails(ratios: np.ndarray, at: int) -> tuple[float, float]:
    """For a distribution in which each outcome is so many times as likely as the one before."""
    logs = np.append(0, np.log(ratios).cumsum())
    chances = np.exp(logs - logs.max())
    chances /= chances.sum()
    return float(chances[: at + 1].sum()), float(chances[at:].sum())
