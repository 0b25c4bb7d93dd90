"""Confidence intervals for an AUC, and for the difference between two. docs/uncertainty.md has the methods."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Real

import numpy as np

from rocviz.confusion import wilson
from rocviz.counting import pairs_won
from rocviz.inputs import same_index
from rocviz.scores import Scores, require_scores
from rocviz.terms import divide
from rocviz.text import counted, percent, share

CAUTIOUS_VARIANCE_RATIO = 0.7  # chosen by simulation: see benchmarks/interval_coverage.py
Limits = Callable[[float], tuple[float, float]]  # the ends of an interval, for a critical value z


@dataclass(frozen=True)
class AucInterval:
    """An AUC (`estimate`), its confidence interval (`low`, `high`) and DeLong's standard error (`se`)."""

    estimate: float
    low: float
    high: float
    se: float
    level: float

    def __repr__(self) -> str:
        low, high = share(self.low, 3), share(self.high, 3)
        return f"AUC {share(self.estimate, 3)}, {percent(self.level)} interval {low} to {high}"


@dataclass(frozen=True)
class AucComparison:
    """The first AUC minus the second (`difference`), its interval (`low`, `high`), `z` and `p_value`."""

    difference: float
    low: float
    high: float
    se: float
    z: float
    p_value: float
    level: float

    def __repr__(self) -> str:
        p = "p < 0.001" if self.p_value < 0.001 else f"p = {self.p_value:.3f}"
        return (
            f"AUC difference {self.difference:+.3f}, {percent(self.level)} interval "
            f"{self.low:+.3f} to {self.high:+.3f}, {p}"
        )


def auc_interval(scores: Scores, level: float = 0.95, method: str = "guarded") -> AucInterval:
    """A confidence interval for the AUC.

    The default, which is rocviz's own, holds its level on small, tied and imbalanced samples. `method="delong"`
    is the usual AUC ± z SE, cut off at 0 and 1 (DeLong, DeLong and Clarke-Pearson, 1988). That matches R's pROC, but
    is too narrow on such samples.

    >>> rv.auc_interval(ten, method="delong")
    AUC 0.880, 95% interval 0.658 to 1.000
    """
    z = _z_for(level, method)
    _require_two_of_each(scores)
    scores = scores.rising
    auc = scores.auc
    se = _standard_error(*_placements(scores, scores.positives, scores.negatives))
    if method == "delong":
        return AucInterval(auc, max(auc - z * se, 0.0), min(auc + z * se, 1.0), se, level)
    return AucInterval(auc, *guarded_limits(scores, se, scores.rarer_size)(z), se, level)


def compare_auc(a: Scores, b: Scores, level: float = 0.95, method: str = "guarded") -> AucComparison:
    """The difference between the AUCs of two models that scored the same cases, in the same order.

    The default joins the two intervals of `auc_interval` by the method of variance estimates recovery, or MOVER
    (Newcombe, 1998). `method="delong"` is DeLong's paired test, as in pROC.

    >>> rv.compare_auc(ten, rv.Scores(ten.actual, ten.score.round(0) + 0.5)).p_value < 0.05
    False
    """
    z_level = _z_for(level, method)
    _require_two_of_each(a)
    require_same_cases(a, b)
    a, b = a.rising, b.rising
    first, second = (_placements(s, s.score[s.actual], s.score[~s.actual]) for s in (a, b))
    se = _standard_error(first[0] - second[0], first[1] - second[1])
    if method == "guarded":
        return guarded_comparison(a, b, (_standard_error(*first), _standard_error(*second), se), a.rarer_size, level)
    difference = a.auc - b.auc
    z = divide(difference, se) if difference else 0.0
    return _comparison(difference, difference - z_level * se, difference + z_level * se, se, z, level)


def _comparison(difference: float, low: float, high: float, se: float, z: float, level: float) -> AucComparison:
    return AucComparison(difference, max(low, -1.0), min(high, 1.0), se, z, math.erfc(abs(z) / math.sqrt(2)), level)


def require_same_cases(a: Scores, b: Scores) -> None:
    require_scores(b)
    if len(a) != len(b):
        found = f"one has {len(a):,} cases and the other {len(b):,}"
    elif not np.array_equal(a.actual, b.actual):
        found = f"their labels differ in {counted((a.actual != b.actual).sum(), 'row')}"
    elif not same_index(a._index, b._index):
        found = "their pandas indexes differ"
    else:
        return
    raise ValueError(f"The two models were scored on different cases: {found}. Score both on the same rows.")


def _z_for(level: float, method: str) -> float:
    from statistics import NormalDist  # slow to import, and seldom needed

    if method not in ("guarded", "delong"):
        raise ValueError(f"method is 'guarded' or 'delong', but is {method!r}.")
    if not isinstance(level, Real) or not 0 < level < 1:
        raise ValueError(f"level is a share between 0 and 1, such as 0.95, but is {level!r}.")
    return NormalDist().inv_cdf((1 + level) / 2)


def _require_two_of_each(scores: Scores) -> None:
    require_scores(scores)
    if scores.rarer_size < 2:
        raise ValueError(
            f"A standard error needs at least two cases of each class, but there are "
            f"{counted(len(scores.positives), 'positive')} and {counted(len(scores.negatives), 'negative')}."
        )


def _placements(scores: Scores, positives: np.ndarray, negatives: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """DeLong's placement values, as counts: how many cases of the other class lie below each case."""
    return pairs_won(positives, scores.negatives), pairs_won(negatives, scores.positives)


def _standard_error(of_positives: np.ndarray, of_negatives: np.ndarray) -> float:
    m, n = len(of_positives), len(of_negatives)
    return math.sqrt(of_positives.var(ddof=1) / (n * n * m) + of_negatives.var(ddof=1) / (m * m * n))


def _effective_size(scores: Scores, se: float, rarer: float) -> float:
    """The effective sample size: how many independent trials give a proportion the variance that this AUC has.

    That variance is ratio × auc × (1 - auc) / rarer, where the ratio is at most 1 for any scores.
    A sample with few misranked cases understates the ratio, so its estimate is shrunk towards a cautious value.
    """
    auc = scores.auc
    ratio = se * se * rarer / (auc * (1 - auc)) if 0 < auc < 1 else 0.0
    untied = (_untied(side) for side in (scores.positives, scores.negatives) if len(side) == scores.rarer_size)
    misranked = min(rarer * min(auc, 1 - auc), *untied)
    shrinkage = math.exp(-misranked / 2) if ratio else 1.0
    return rarer / (ratio + shrinkage * max(CAUTIOUS_VARIANCE_RATIO - ratio, 0))


def _untied(scores: np.ndarray) -> int:
    """How many differ from the commonest score. Only they can show how the class varies."""
    return len(scores) - int(np.unique(scores, return_counts=True)[1].max())


def student_t(z: float, size: float) -> float:
    """Close to the critical value of Student's t that stands in for `z`, in a sample of this size."""
    return z + (z**3 + z) / (4 * (size - 1))


def guarded_limits(scores: Scores, se: float, rarer: float) -> Limits:
    """Wilson's interval, with two corrections that fade as the `rarer` class gains independent cases."""
    trials = _effective_size(scores, se, rarer)
    # A continuity correction of up to half a trial. After one misranked case, Wilson's interval stops short of 1.
    ends = np.sort([scores.auc, min(max(scores.auc + (scores.auc - 0.5) / trials, 0), 1)])

    def limits(z: float) -> tuple[float, float]:
        lows, highs = wilson(ends, trials, student_t(z, rarer))  # t, as the trials are an estimate
        return float(lows[0]), float(highs[1])

    return limits


def guarded_comparison(a: Scores, b: Scores, errors: Sequence[float], rarer: float, level: float) -> AucComparison:
    """MOVER, from the standard `errors` of each AUC and of their difference."""
    (se_a, se_b, se), difference = errors, a.auc - b.auc
    limits_a, limits_b = guarded_limits(a, se_a, rarer), guarded_limits(b, se_b, rarer)
    correlation = (se_a**2 + se_b**2 - se**2) / (2 * se_a * se_b) if se_a * se_b else 0.0

    def joined(reach_a: float, reach_b: float) -> float:
        """The distance from each AUC to its limit stands in for z standard errors on that side."""
        return math.sqrt(max(reach_a**2 + reach_b**2 - 2 * correlation * reach_a * reach_b, 0))

    def limits(z: float) -> tuple[float, float]:
        (low_a, high_a), (low_b, high_b) = limits_a(z), limits_b(z)
        return difference - joined(a.auc - low_a, high_b - b.auc), difference + joined(high_a - a.auc, b.auc - low_b)

    z = math.copysign(_z_that_reaches_zero(limits), difference) if difference else 0.0
    return _comparison(difference, *limits(_z_for(level, "guarded")), se, z, level)


def _z_that_reaches_zero(limits: Limits) -> float:
    """Found by bisection, so that the p-value is under 0.05 just when the 95% interval leaves 0 out."""
    too_small, enough = 0.0, 1000.0
    for _ in range(36):
        middle = (too_small + enough) / 2
        low, high = limits(middle)
        too_small, enough = (too_small, middle) if low <= 0 <= high else (middle, enough)
    return enough
