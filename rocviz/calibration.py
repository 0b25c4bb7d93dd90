"""Calibration: whether scores can be believed as probabilities. Of the cases that score 0.2, 20% should be positive."""

from dataclasses import dataclass
from numbers import Integral

import numpy as np

from rocviz.confusion import wilson
from rocviz.inputs import frozen
from rocviz.scores import Scores, altered, require_scores
from rocviz.terms import divide
from rocviz.text import exact, share

ROUNDING_ERROR = 5e-7  # a few steps of a float32 near 1


@dataclass(frozen=True, eq=False)
class Reliability:
    """Cases grouped by score. Each array has one entry per bin, lowest scores first."""

    edges: np.ndarray
    """The lowest score in each bin."""
    count: np.ndarray
    """How many cases the bin holds."""
    positives: np.ndarray
    """How many of them are positive."""
    predicted: np.ndarray
    """Their mean score."""

    @property
    def observed(self) -> np.ndarray:
        """The share of the bin that is positive."""
        return divide(self.positives, self.count)

    @property
    def observed_limits(self) -> tuple[np.ndarray, np.ndarray]:
        """Wilson's 95% interval around `observed`."""
        return wilson(self.observed, self.count)

    def __repr__(self) -> str:
        rows = zip(self.count, self.positives, self.predicted, self.observed, strict=True)
        lines = [f"{n:>9,} {hits:>10,} {share(said, 3):>10} {share(seen, 3):>10}" for n, hits, said, seen in rows]
        return "\n".join([f"{'cases':>9} {'positives':>10} {'predicted':>10} {'observed':>10}", *lines])


def reliability(scores: Scores, bins: int = 10) -> Reliability:
    """The table behind a reliability diagram: the mean score and the share of positives in up to `bins` bins.

    With balanced classes the bins are equally full. Otherwise they shrink steadily towards the rare class's
    end of the scores, so that a crowd of near-zero scores cannot take them all. Tied scores share a bin.

    >>> rv.reliability(ten, bins=2).observed.tolist()
    [0.2, 0.8]
    """
    scores = as_probabilities(scores)
    if not isinstance(bins, Integral) or bins < 1:
        raise ValueError(f"bins is a whole number of 1 or more, but is {bins!r}.")
    ordered = np.sort(scores.score).astype(float)
    sizes = np.geomspace(len(scores.negatives), len(scores.positives), bins)
    cuts = ordered.take(np.round(len(ordered) * (sizes.cumsum() - sizes) / sizes.sum()).astype(int), mode="clip")
    # A tie larger than a bin is closed off, so that it cannot swallow the scores above it.
    heavy = cuts[1:][cuts[1:] == cuts[:-1]]
    edges = np.union1d(cuts, ordered.take(ordered.searchsorted(heavy, side="right"), mode="clip"))
    starts = ordered.searchsorted(edges)
    count = np.diff(starts, append=len(ordered))
    positives = -np.diff(scores.at(edges).tp, append=0)
    return Reliability(*map(frozen, (edges, count, positives, np.add.reduceat(ordered, starts) / count)))


def brier(scores: Scores) -> float:
    """The Brier score: the mean of (probability - outcome)², where the outcome is 1 or 0. Lower is better.

    In scikit-learn it is `brier_score_loss`.

    >>> rv.brier(rv.Scores([1, 0], [0.5, 0.5]))
    0.25
    """
    scores = as_probabilities(scores)
    return float(np.mean((scores.score.astype(float) - scores.actual) ** 2))


def log_loss(scores: Scores) -> float:
    """The mean of -ln(probability given to what happened). Infinite if a certainty turned out wrong.

    In scikit-learn it is `log_loss`, which clips the probabilities and so stays finite.

    >>> round(rv.log_loss(rv.Scores([1, 0], [0.5, 0.5])), 3)
    0.693
    """
    scores = as_probabilities(scores)
    with np.errstate(divide="ignore"):
        total = np.log(scores.positives, dtype=float).sum() + np.log1p(-scores.negatives, dtype=float).sum()
    return abs(float(total)) / len(scores)


def could_be_probabilities(scores: Scores) -> bool:
    low, high = scores.bounds
    return low >= -ROUNDING_ERROR and high <= 1 + ROUNDING_ERROR


def as_probabilities(scores: Scores) -> Scores:
    """The same scores, less any rounding error beyond 0 and 1. Where low is positive, they are 1 minus each score."""
    require_scores(scores)
    if not could_be_probabilities(scores):
        low, high = map(exact, scores.bounds)
        raise ValueError(
            f"Calibration needs probabilities from 0 to 1, but these scores run from {low} to {high}. "
            "Pass predict_proba(X)[:, 1], or divide percentages by 100."
        )
    if scores.in_unit_range and not scores.low_is_positive:
        return scores
    chances = 1 - scores.score.astype(float) if scores.low_is_positive else scores.score
    return altered(scores, score=chances.clip(0, 1), low_is_positive=False)
