"""Exact chances of a count so extreme. The normal curve is far off where few positives are expected."""

import numpy as np


def binomial_tails(count: int, trials: int, chance: float) -> tuple[float, float]:
    """The chance of at most `count` successes, and of at least `count`."""
    chance = min(max(chance, 1e-300), 1 - 1e-16)
    successes = np.arange(trials, dtype=float)
    return _tails((trials - successes) / (successes + 1) * (chance / (1 - chance)), count)


def chance_of_finding(found: int, flagged: int, positives: int, negatives: int) -> float:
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
