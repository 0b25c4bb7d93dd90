"""Labels and scores: every threshold, and the metrics that sum them up."""

import math
import sys
import warnings
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from numbers import Real
from typing import Any

import numpy as np

from rocviz import inputs
from rocviz.confusion import Confusion
from rocviz.inputs import Flags, Floats, Option, OptionError, frozen
from rocviz.text import apart, counted, exact, share

WORTH_TWO_THREADS = 200_000  # cases


class Scores:
    """The actual class and the score of each case. A case is flagged at or above the threshold.

    With `low_is_positive`, as for scorecard points, it is flagged at or below. Thresholds stay in those units.
    `scores[rows]` takes some of the cases, by a mask, a slice, row numbers, or the labels in a pandas Index.

    `positive` is needed unless the labels are 0/1, -1/1, true/false or yes/no. `name` labels plots,
    and `called` is the positive class's name in a report, if its label is not. `index` says which row
    each case is, and `notes` are sentences for a report to repeat, such as what was left out of a file.
    `source` is that file's name.

    >>> scores = rv.Scores([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])
    >>> scores.auc, scores.ks, scores.at(0.5)
    (0.75, 0.5, Confusion(tp=1, fn=1, fp=1, tn=1))
    """

    actual: Flags
    """True for each positive case, in the order given."""
    score: Floats
    """The score of each case, in the order given."""
    positive: Any
    """The label of the positive class."""
    name: str
    low_is_positive: bool
    index: Any
    notes: tuple[str, ...]
    source: str

    def __init__(
        self,
        actual: Any,
        score: Any,
        positive: Any = None,
        name: str = "",
        *,
        low_is_positive: bool = False,
        called: Any = None,
        index: Any = None,
        notes: Iterable[str] = (),
        source: str = "",
    ) -> None:
        labels, values = inputs.paired(actual, inputs.ranked_if_ordered(score), "score")
        classes = inputs.distinct_labels(labels, "actual")
        values = inputs.as_scores(values)
        if len(classes) > 2 and labels.dtype.kind in "iuf" and len(np.unique(values)) <= 2:
            raise ValueError(
                f"actual has {len(classes):,} different values and score has at most two. "
                "Are the arguments swapped? The order is Scores(actual, score)."
            )
        inputs.require_both_classes(classes)
        label = inputs.positive_label(classes, positive)
        is_positive = inputs.equal_to(labels, label, classes)
        indexes = (index, inputs.index_of(actual), inputs.index_of(score))
        vars(self).update(
            actual=frozen(is_positive),
            score=frozen(values),
            positive=label if called is None else called,
            name=str(name),
            low_is_positive=bool(low_is_positive),
            index=next((one for one in indexes if one is not None), None),
            notes=tuple(notes),
            source=source,
        )
        if self.looks_like_predictions:
            warnings.warn(
                "These scores look like predictions: they take only two values, so the ROC curve has one "
                "corner. Pass probabilities, such as predict_proba(X)[:, 1].",
                stacklevel=2,
            )

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("Scores cannot be changed. Make a new one.")

    def __len__(self) -> int:
        return len(self.score)

    def __repr__(self) -> str:
        advice = ". AUC is below 0.5: check which class is positive" if self.auc < 0.5 else ""
        return (
            f"Scores({self.name + ': ' if self.name else ''}{counted(len(self.positives), 'positive')}, "
            f"{counted(len(self.negatives), 'negative')}, AUC {share(self.auc, 3)}{advice})"
        )

    def __getitem__(self, rows: Any) -> "Scores":
        rows = rows if isinstance(rows, slice) else inputs.as_rows(rows, self.index, len(self))
        try:
            actual = self.actual[rows]
        except (IndexError, TypeError) as error:
            raise ValueError(f"These {len(self):,} cases cannot be picked from that way: {error}.") from None
        if actual.ndim != 1 or actual.all() or not actual.any():
            picked = f"{counted(actual.sum(), 'positive')} and {counted((~actual).sum(), 'negative')}"
            raise ValueError(f"That picks {picked}, but a curve needs both. A Confusion can hold one class alone.")
        index = None if self.index is None else self.index[rows]
        return self._like(actual, self.score[rows], self.low_is_positive, index)

    __iter__ = None  # or Python would try to loop by asking for one case at a time

    def _like(self, actual: Flags, score: Floats, low_is_positive: bool, index: Any) -> "Scores":
        details = {"called": self.positive, "index": index, "notes": self.notes, "source": self.source}
        with warnings.catch_warnings(action="ignore"):  # any warning was given for the original
            return Scores(actual, score, name=self.name, low_is_positive=low_is_positive, **details)

    def turned(self, values: Any) -> Any:
        """Scores or thresholds as `rising` has them, or back again.

        >>> rv.Scores([1, 0], [480, 720], low_is_positive=True).turned(600)
        -600
        """
        return 0 - values if self.low_is_positive else values

    @property
    def rising(self) -> "Scores":
        """The same cases, with scores that rise as they look more positive. All counting is done on these."""
        return self._negated if self.low_is_positive else self

    @cached_property
    def _negated(self) -> "Scores":
        return self._like(self.actual, 0 - self.score, False, self.index)

    @property
    def flagged_side(self) -> str:
        return "at or below" if self.low_is_positive else "at or above"

    def flags(self, threshold: float) -> Flags:
        """True for each case that is flagged.

        >>> rv.Scores([0, 1, 1], [0.2, 0.5, 0.9]).flags(0.5).tolist()
        [False, True, True]
        """
        return self.rising.score >= self._as_rising(threshold)

    def _as_rising(self, threshold: Any) -> Any:
        given = np.asarray(threshold)
        if given.dtype.kind not in "iuf" or np.isnan(given).any():
            raise ValueError(f"A threshold must be a number, but is {threshold!r}.")
        with np.errstate(over="ignore"):
            return self.turned(given.astype(self.score.dtype))

    @cached_property
    def _sorted_classes(self) -> list[Floats]:
        if self.low_is_positive:
            return [frozen(self.turned(side[::-1])) for side in self.rising._sorted_classes]
        sort = partial(_sorted, self.score)
        classes = (self.actual, ~self.actual)
        if len(self) < WORTH_TWO_THREADS or sys.platform == "emscripten":  # a browser's Python has no threads
            return list(map(sort, classes))
        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(sort, classes))

    @property
    def positives(self) -> Floats:
        """The positives' scores, lowest first."""
        return self._sorted_classes[0]

    @property
    def negatives(self) -> Floats:
        """The negatives' scores, lowest first."""
        return self._sorted_classes[1]

    @property
    def prevalence(self) -> float:
        """The share of the cases that are positive."""
        return len(self.positives) / len(self)

    @property
    def rarer_size(self) -> int:
        """How many cases the smaller class has."""
        return min(len(self.positives), len(self.negatives))

    @property
    def bounds(self) -> tuple[float, float]:
        """The lowest and the highest score."""
        return float(min(self.positives[0], self.negatives[0])), float(max(self.positives[-1], self.negatives[-1]))

    @property
    def in_unit_range(self) -> bool:
        """Whether every score lies from 0 to 1, as probabilities do."""
        return self.bounds[0] >= 0 and self.bounds[1] <= 1

    @property
    def looks_like_predictions(self) -> bool:
        """Whether the scores are just two neighbouring whole numbers, such as 0 and 1."""
        could_be = set(self.score[:100].tolist()) <= {-1, 0, 1, 2}  # spares ordinary scores a sort
        return could_be and np.unique(self.score).tolist() in ([0, 1], [-1, 1], [1, 2])

    def at(self, threshold: Any) -> Confusion[Any]:
        """The four counts at a threshold, or arrays of them for a list of thresholds.

        >>> ten.at(0.7)
        Confusion(tp=3, fn=2, fp=0, tn=5)
        >>> ten.at([0.7, 0.3]).recall.tolist()
        [0.6, 1.0]
        """
        cut = self._as_rising(threshold)
        fn, tn = (count_below(side, cut) for side in self.rising._sorted_classes)
        return Confusion(tp=len(self.positives) - fn, fn=fn, fp=len(self.negatives) - tn, tn=tn)

    @cached_property
    def _merged(self) -> tuple[Floats, np.ndarray, np.ndarray]:
        """Each distinct score and then infinity, ascending, with `count_below` for the positives and the negatives.

        Merging the two classes finds them all at once, which is quicker than a search for each score.
        """
        joined = np.concatenate([self.negatives, self.positives, [np.inf]], dtype=self.score.dtype)
        order = joined.argsort(kind="stable")  # only merges, as both halves are in order
        merged = joined.take(order)
        positives_below = np.zeros(len(joined), dtype=np.int64)
        np.cumsum(order[:-1] >= len(self.negatives), out=positives_below[1:])
        cases_below = np.flatnonzero(np.append(True, merged[1:] != merged[:-1]))
        if len(cases_below) < len(merged):  # there are ties
            merged, positives_below = merged[cases_below], positives_below[cases_below]
        return frozen(merged), positives_below, cases_below - positives_below

    @property
    def thresholds(self) -> Floats:
        """Infinity (flag nothing), then each distinct score, the most suspicious first."""
        return self.turned(self.rising._merged[0][::-1])

    @cached_property
    def sweep(self) -> Confusion[np.ndarray]:
        """The counts at every one of `thresholds`, as a `Confusion` of arrays."""
        _, fn, tn = self.rising._merged
        counts = {"tp": len(self.positives) - fn, "fn": fn, "fp": len(self.negatives) - tn, "tn": tn}
        return Confusion(**{cell: frozen(count)[::-1] for cell, count in counts.items()})

    @cached_property
    def auc(self) -> float:
        """The share of positive-negative pairs in the right order, a tie counting half."""
        positives, negatives = self.rising._sorted_classes
        pairs = len(positives) * len(negatives)
        if len(positives) <= len(negatives):
            return float(pairs_won(positives, negatives).sum()) / pairs
        return float(pairs - pairs_won(negatives, positives).sum()) / pairs  # the same, in fewer searches

    @property
    def gini(self) -> float:
        """The AUC on a scale where guessing is 0 and perfection is 1."""
        return 2 * self.auc - 1

    @cached_property
    def _corners(self) -> tuple[Floats, Confusion[np.ndarray]]:
        """Infinity and the positives' own scores, strictest first: easing the threshold pays only there."""
        cuts = self.turned(np.append(np.inf, np.unique(self.rising.positives)[::-1]))
        return cuts, self.at(cuts)

    @cached_property
    def ks_threshold(self) -> float:
        """The strictest threshold at which TPR - FPR is largest (Youden's point)."""
        cuts, counts = self._corners
        gaps = counts.tp * len(self.negatives) - counts.fp * len(self.positives)  # whole, so ties are exact
        return float(cuts[gaps.argmax()])

    @property
    def ks(self) -> float:
        """The largest TPR - FPR at any threshold."""
        best = self.at(self.ks_threshold)
        return (best.tp * best.negatives - best.fp * best.positives) / (best.positives * best.negatives)

    @cached_property
    def average_precision(self) -> float:
        """The precision at each positive, averaged: the area under the precision-recall steps."""
        return area_under_steps(self._corners[1])

    def cheapest_threshold(self, fp_cost: float = 1, fn_cost: float = 1, prevalence: float | None = None) -> float:
        """The strictest threshold with the lowest total cost; infinity if flagging nothing is cheapest.

        `prevalence` is the real share of positives, if these cases were undersampled or balanced.

        >>> ten.cheapest_threshold(fp_cost=1, fn_cost=5), ten.cheapest_threshold(1, 5, prevalence=0.01)
        (0.38, 0.75)
        """
        cuts, counts = self._corners
        costs = counts.at_prevalence(prevalence).cost(fp_cost, fn_cost)
        return float(cuts[np.argmax(costs <= costs.min() * (1 + 1e-12))])  # 3 × 0.1 ties with 0.3

    def capacity_threshold(self, capacity: int) -> float:
        """The most lenient threshold that flags at most `capacity` cases. Tied cases are never split.

        >>> ten.capacity_threshold(3)
        0.75
        """
        require_capacity(capacity)
        cuts, fn, tn = self.rising._merged
        return float(self.turned(cuts[(fn + tn).searchsorted(max(len(self) - int(capacity), 0))]))

    def threshold_for(
        self, *, recall: float | None = None, specificity: float | None = None, precision: float | None = None
    ) -> float:
        """The threshold that reaches a `recall` with the fewest false alarms.

        Or, of those that keep a `specificity` or a `precision`, the strictest that catches the most.

        >>> ten.threshold_for(recall=0.8), ten.threshold_for(precision=1)
        (0.55, 0.75)
        """
        targets = {"recall": recall, "specificity": specificity, "precision": precision}
        given = {name: target for name, target in targets.items() if target is not None}
        if len(given) != 1 or not all(isinstance(target, Real) and 0 <= target <= 1 for target in given.values()):
            raise ValueError(f"Give one of recall, specificity and precision, from 0 to 1, but got {given or 'none'}.")
        [(name, target)] = given.items()
        cuts, counts = self._corners
        reached = getattr(counts, name)
        if not len(meeting := np.flatnonzero(reached >= target - 1e-12)):
            best = int(np.nanargmax(reached))
            wanted, most = apart(target, reached[best])
            raise ValueError(f"No threshold has a {name} of {wanted}. The best is {most}, at {exact(cuts[best])}.")
        return float(cuts[meeting[0 if name == "recall" else -1]])

    def partial_auc(self, max_fpr: float) -> float:
        """The area up to an FPR of `max_fpr`, on a scale where guessing is 0.5 and perfection 1, as in scikit-learn.

        >>> round(ten.partial_auc(0.2), 3)
        0.778
        """
        if not isinstance(max_fpr, Real) or not 0 < max_fpr <= 1:
            raise ValueError(f"max_fpr is a false positive rate above 0 and up to 1, but is {max_fpr!r}.")
        # Each negative is one step right, and the curve's mean height over that step is the pairs that it loses.
        positives, negatives = self.rising._sorted_classes
        reach = max_fpr * len(negatives)
        last = negatives[-math.ceil(reach)]
        whole = negatives[count_below(negatives, last, or_equal=True) :]
        lost = len(whole) * len(positives) - pairs_won(whole, positives).sum()
        # The reach may end part of the way along the slope of a tie.
        before, after = self.rising.at(np.nextafter(last, np.inf)), self.rising.at(last)
        rest = reach - before.fp
        lost += rest * (before.tp + (after.tp - before.tp) * rest / (after.fp - before.fp) / 2)
        area, guessing = lost / (len(positives) * len(negatives)), max_fpr**2 / 2
        return float(0.5 + 0.5 * (area - guessing) / (max_fpr - guessing))


def _sorted(values: Floats, keep: Flags) -> Floats:
    # compress is quicker than a mask unless nearly everything is kept.
    chosen = values[keep] if np.count_nonzero(keep) > 0.9 * len(keep) else values.compress(keep)
    chosen.sort()
    return frozen(chosen)


def area_under_steps(sweep: Confusion[np.ndarray]) -> float:
    """Average precision: each gain in recall, times the precision that came with it."""
    return float(np.sum(np.diff(sweep.tp) * sweep.precision[1:]) / sweep.tp[-1])


def area_under_slopes(x: np.ndarray, y: np.ndarray) -> float:
    """With the points joined by straight lines."""
    return float(np.diff(x) @ (y[1:] + y[:-1]) / 2)


def count_below(sorted_class: Floats, scores: Any, or_equal: bool = False) -> Any:
    """How many cases of a class lie below each score. Every count and area here comes from this question."""
    below = sorted_class.searchsorted(scores, side="right" if or_equal else "left")
    return below.astype(np.int64, copy=False)  # in a browser it has 32 bits, which a product of counts overflows


def pairs_won(scores: Floats, sorted_rivals: Floats) -> np.ndarray:
    """For each score, the rivals below it, and half of those that it ties."""
    below = count_below(sorted_rivals, scores)
    wins = below.astype(float)
    tied = np.flatnonzero(sorted_rivals.take(below, mode="clip") == scores)
    wins[tied] = (below[tied] + count_below(sorted_rivals, scores[tied], or_equal=True)) / 2
    return wins


def require_scores(scores: Any) -> None:
    if not isinstance(scores, Scores):
        raise ValueError(f"This needs Scores(actual, score), but was given a {type(scores).__name__}.")


def require_capacity(cases: int) -> None:
    if not isinstance(cases, Real) or not 0 <= cases < math.inf or cases % 1:
        raise OptionError(Option("capacity"), f" is a whole number of cases, zero or more, but is {cases!r}.")
