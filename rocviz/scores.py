"""A model's scores, and the metrics that look at every threshold: the ROC curve, AUC and KS.

Each case has an actual class and a score. A threshold flags the cases that score at or above it, which gives the four
counts. The ROC curve plots the TPR (the share of positives flagged) against the FPR (the share of negatives flagged)
at every threshold. Here are the two definitions in plain Python, on the course's ten cases:

>>> positives, negatives = ten.positives.tolist(), ten.negatives.tolist()

AUC is the area under the ROC curve. It equals the share of positive-negative pairs in which the positive has the
higher score. A tie counts half.

>>> wins = [1 if p > n else 0.5 if p == n else 0 for p in positives for n in negatives]
>>> sum(wins) / len(wins), ten.auc
(0.88, 0.88)

KS is the largest TPR - FPR at any threshold. It is one-sided, so a model that ranks the cases backwards gets 0.

>>> gaps = [ten.at(threshold).tpr - ten.at(threshold).fpr for threshold in positives + negatives]
>>> round(max(gaps), 2), ten.ks
(0.6, 0.6)

`Scores` gives exactly these numbers, and `counting.py` makes that fast.
"""

import math
import warnings
from collections.abc import Iterable
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np

from rocviz import counting, inputs
from rocviz.confusion import Confusion
from rocviz.inputs import Flags, Floats, Option, OptionError, frozen
from rocviz.text import apart, counted, exact, share


class Scores:
    """The actual class and the score of each case. A case is flagged at or above the threshold.

    With `low_is_positive`, as for scorecard points, it is flagged at or below. Thresholds stay in those units.
    `scores[rows]` takes some of the cases, by a mask, a slice, row numbers, or the labels in a pandas Index.

    `positive` is needed unless the labels are 0/1, -1/1, true/false or yes/no. `name` labels plots,
    and `called` gives the positive class another name in reports. `index` says which row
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
    """The label of the positive class, or `called` if that was given."""
    name: str
    low_is_positive: bool
    _index: Any = None
    _origin: Any = None  # for a report: the negative labels, and a file's sheet and column of actual classes
    notes: tuple[str, ...] = ()
    source: str = ""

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
        is_positive, values, label, negative = inputs.labels_and_scores(actual, score, positive)
        indexes = (index, inputs.index_of(actual), inputs.index_of(score))
        vars(self).update(
            actual=frozen(is_positive),
            score=frozen(values),
            positive=label if called is None else called,
            name=str(name),
            low_is_positive=bool(low_is_positive),
            _index=next((one for one in indexes if one is not None), None),
            _origin={"negatives": [str(negative)]},
            notes=tuple(notes),
            source=source,
        )
        warn_if_predictions(self)

    # The definitions. `self.rising` is just `self`, unless a low score means positive: then its scores are negated.

    def at(self, threshold: Any) -> Confusion[Any]:
        """The four counts at a threshold, or arrays of them for a list of thresholds.

        >>> ten.at(0.7)
        Confusion(tp=3, fn=2, fp=0, tn=5)
        >>> ten.at([0.7, 0.3]).recall.tolist()
        [0.6, 1.0]
        """
        positives, negatives, threshold = self.rising.positives, self.rising.negatives, self._as_rising(threshold)
        fn = counting.count_below(positives, threshold)
        tn = counting.count_below(negatives, threshold)
        return Confusion(tp=len(positives) - fn, fn=fn, fp=len(negatives) - tn, tn=tn)

    @cached_property
    def auc(self) -> float:
        """The area under the ROC curve: the share of positive-negative pairs in the right order, a tie counting half.

        Hanley and McNeil (1982) show that the two are equal. In scikit-learn it is `roc_auc_score`.
        """
        positives, negatives = self.rising.positives, self.rising.negatives
        return counting.pairs_in_order(positives, negatives) / (len(positives) * len(negatives))

    @property
    def ks(self) -> float:
        """The Kolmogorov-Smirnov statistic: the largest TPR - FPR at any threshold. It is also called Youden's J."""
        return _pairs_gap(self.at(self.ks_threshold)) / (len(self.positives) * len(self.negatives))

    @cached_property
    def ks_threshold(self) -> float:
        """The strictest threshold at which TPR - FPR is largest (Youden, 1950)."""
        thresholds, counts = self._corners
        return float(thresholds[_pairs_gap(counts).argmax()])

    @property
    def gini(self) -> float:
        """The Gini coefficient, 2 × AUC - 1. Guessing gets 0, and a perfect model gets 1."""
        return 2 * self.auc - 1

    @cached_property
    def average_precision(self) -> float:
        """The precision at each positive, averaged. In scikit-learn it is `average_precision_score`."""
        _, counts = self._corners
        return counting.area_under_steps(counts)

    def partial_auc(self, max_fpr: float) -> float:
        """The area up to an FPR of `max_fpr`, scaled so that guessing gets 0.5 and a perfect model 1 (McClish, 1989).

        In scikit-learn it is `roc_auc_score` with `max_fpr`.

        >>> round(ten.partial_auc(0.2), 3)
        0.778
        """
        if not isinstance(max_fpr, Real) or not 0 < max_fpr <= 1:
            raise ValueError(f"max_fpr is a false positive rate above 0 and up to 1, but is {max_fpr!r}.")
        area = counting.roc_area_up_to(max_fpr, self.rising.positives, self.rising.negatives)
        guessing = max_fpr**2 / 2
        return float(0.5 + 0.5 * (area - guessing) / (max_fpr - guessing))

    @property
    def thresholds(self) -> Floats:
        """An infinite threshold, which flags nothing, and then each distinct score, the strictest first."""
        return self.turned(self.rising._below_each_score[0][::-1])

    @cached_property
    def sweep(self) -> Confusion[np.ndarray]:
        """The counts at each of `thresholds`, as a `Confusion` of arrays. Its `fpr` and `tpr` are the ROC curve."""
        _, fn, tn = self.rising._below_each_score
        counts = {"tp": len(self.positives) - fn, "fn": fn, "fp": len(self.negatives) - tn, "tn": tn}
        return Confusion(**{cell: frozen(count)[::-1] for cell, count in counts.items()})

    # Choosing a threshold

    def cheapest_threshold(self, fp_cost: float = 1, fn_cost: float = 1, prevalence: float | None = None) -> float:
        """The strictest threshold with the lowest total cost. It is infinite if flagging nothing is cheapest.

        `prevalence` is the real share of positives, if these cases were undersampled or balanced.

        >>> ten.cheapest_threshold(fp_cost=1, fn_cost=5), ten.cheapest_threshold(1, 5, prevalence=0.01)
        (0.38, 0.75)
        """
        thresholds, counts = self._corners
        costs = counts.at_prevalence(prevalence).cost(fp_cost, fn_cost)
        return float(thresholds[np.argmax(costs <= costs.min() * (1 + 1e-12))])  # 3 × 0.1 ties with 0.3

    def capacity_threshold(self, capacity: int) -> float:
        """The most lenient threshold that flags at most `capacity` cases. Tied cases are never split.

        >>> ten.capacity_threshold(3)
        0.75
        """
        require_capacity(capacity)
        thresholds, fn, tn = self.rising._below_each_score
        return float(self.turned(thresholds[(fn + tn).searchsorted(max(len(self) - int(capacity), 0))]))

    def threshold_for(
        self, *, recall: float | None = None, specificity: float | None = None, precision: float | None = None
    ) -> float:
        """The threshold that reaches a `recall` with the fewest false positives.

        Or, of those that keep a `specificity` or a `precision`, the strictest with the highest recall.

        >>> ten.threshold_for(recall=0.8), ten.threshold_for(precision=1)
        (0.55, 0.75)
        """
        targets = {"recall": recall, "specificity": specificity, "precision": precision}
        given = {name: target for name, target in targets.items() if target is not None}
        if len(given) != 1 or not all(isinstance(target, Real) and 0 <= target <= 1 for target in given.values()):
            raise ValueError(f"Give one of recall, specificity and precision, from 0 to 1, but got {given or 'none'}.")
        [(name, target)] = given.items()
        thresholds, counts = self._corners
        reached = getattr(counts, name)
        if not len(meeting := np.flatnonzero(reached >= target - 1e-12)):
            best = int(np.nanargmax(reached))
            wanted, most = apart(target, reached[best])
            at = exact(thresholds[best])
            raise ValueError(f"No threshold has a {name} of {wanted}. The best is {most}, at {at}.")
        return float(thresholds[meeting[0 if name == "recall" else -1]])

    @cached_property
    def _corners(self) -> tuple[Floats, Confusion[np.ndarray]]:
        """Infinity and the positives' own scores, strictest first. The ROC curve rises only at these thresholds."""
        thresholds = self.turned(np.append([np.inf], np.unique(self.rising.positives)[::-1]))
        return thresholds, self.at(thresholds)

    # The cases

    @property
    def index(self) -> Any:
        """Each case's row label, or None."""
        return inputs.as_index(self._index)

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
        """Whether the scores are just 0 and 1, or -1 and 1, or 1 and 2, as predicted labels are."""
        could_be = set(self.score[:100].tolist()) <= {-1, 0, 1, 2}  # spares ordinary scores a sort
        return could_be and np.unique(self.score).tolist() in ([0, 1], [-1, 1], [1, 2])

    def flags(self, threshold: float) -> Flags:
        """True for each case that is flagged.

        >>> rv.Scores([0, 1, 1], [0.2, 0.5, 0.9]).flags(0.5).tolist()
        [False, True, True]
        """
        return self.rising.score >= self._as_rising(threshold)

    @cached_property
    def _sorted_classes(self) -> list[Floats]:
        if self.low_is_positive:
            return [frozen(self.turned(side[::-1])) for side in self.rising._sorted_classes]
        return counting.sort_each_class(self.actual, self.score)

    @cached_property
    def _below_each_score(self) -> tuple[Floats, np.ndarray, np.ndarray]:
        return counting.count_below_each_score(self.positives, self.negatives)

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
        rows = rows if isinstance(rows, slice) else inputs.as_rows(rows, self._index, len(self))
        try:
            actual = self.actual[rows]
        except (IndexError, TypeError) as error:
            raise ValueError(f"These {len(self):,} cases cannot be picked from that way: {error}.") from None
        if actual.ndim != 1 or actual.all() or not actual.any():
            picked = f"{counted(actual.sum(), 'positive')} and {counted((~actual).sum(), 'negative')}"
            raise ValueError(f"That picks {picked}, but a curve needs both. A Confusion can hold one class alone.")
        index = None if self._index is None else self._index[rows]
        return altered(self, actual=actual, score=self.score[rows], _index=index)

    __iter__ = None  # or Python would try to loop by asking for one case at a time

    # Where a low score means positive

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
        return altered(self, score=0 - self.score, low_is_positive=False)

    @property
    def flagged_side(self) -> str:
        return "at or below" if self.low_is_positive else "at or above"

    def _as_rising(self, threshold: Any) -> Any:
        given = np.asarray(threshold)
        if given.dtype.kind not in "iuf" or np.isnan(given).any():
            raise ValueError(f"A threshold must be a number, but is {threshold!r}.")
        with np.errstate(over="ignore"):
            return self.turned(given.astype(self.score.dtype))


def average_precision_at(scores: Scores, prevalence: float | None) -> float:
    """What to expect if positives were this share of the cases. With None, it is the cases' own."""
    return counting.area_under_steps(scores.sweep.at_prevalence(prevalence)) if prevalence else scores.average_precision


def _pairs_gap(counts: Confusion[Any]) -> Any:
    """TPR - FPR, times the number of pairs. That is a whole number, so equal gaps compare as equal."""
    return counts.tp * counts.negatives - counts.fp * counts.positives


def unchecked(actual: Flags, score: Floats, **details: Any) -> Scores:
    """Scores from clean arrays that rocviz made, with the other attributes in `details`. Nothing warns."""
    scores = object.__new__(Scores)
    vars(scores).update(details, actual=frozen(actual), score=frozen(score))
    return scores


def altered(scores: Scores, **changes: Any) -> Scores:
    """An unchecked copy, with some attributes replaced."""
    return unchecked(**{name: getattr(scores, name) for name in Scores.__annotations__} | changes)


def warn_if_predictions(scores: Scores) -> None:
    if scores.looks_like_predictions:
        warnings.warn(
            "These scores look like predictions: they take only two values, so the ROC curve has one "
            "corner. Pass probabilities, such as predict_proba(X)[:, 1].",
            stacklevel=3,
        )


def require_scores(scores: Any) -> None:
    if not isinstance(scores, Scores):
        raise ValueError(f"This needs Scores(actual, score), but was given a {type(scores).__name__}.")


def require_capacity(cases: int) -> None:
    if not isinstance(cases, Real) or not 0 <= cases < math.inf or cases % 1:
        raise OptionError(Option("capacity"), f" is a whole number of cases, zero or more, but is {cases!r}.")
