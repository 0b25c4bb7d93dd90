"""The confusion matrix: four counts, from which every metric in `metrics.py` follows.

                 Predicted positive     Predicted negative
Actual positive  true positives (TP)    false negatives (FN)
Actual negative  false positives (FP)   true negatives (TN)

A case that is predicted positive is said to be flagged.
"""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from rocviz import inputs
from rocviz.metrics import BY_NAME, CHANCE, find_metric, metric_named
from rocviz.terms import divide
from rocviz.text import listed, share

CELLS = ("tp", "fn", "fp", "tn")
Z_95 = 1.959964  # 95% of a normal curve lies within this many standard deviations of its mean

# One number per count, or one per threshold.
Value = TypeVar("Value", float, np.ndarray)


@dataclass(frozen=True, kw_only=True)
class Confusion(Generic[Value]):
    """A confusion matrix: true positives, false negatives, false positives and true negatives.

    The counts are numbers, or arrays with one entry per threshold. Each metric in the glossary is an attribute,
    under each of its names that starts with a letter. One that comes to 0 / 0 is NaN.

    >>> counts = rv.Confusion(tp=30, fn=10, fp=20, tn=40)
    >>> counts.precision, counts.recall, counts.sensitivity
    (0.6, 0.75, 0.75)
    >>> counts.explain("precision")
    'TP / (TP + FP) = 30 / 50 = 0.60'
    """

    tp: Value
    fn: Value
    fp: Value
    tn: Value
    _scaled_from = None  # set by at_prevalence

    def __post_init__(self) -> None:
        for cell in CELLS:
            count = np.asarray(getattr(self, cell))
            if count.dtype.kind not in "iuf" or not 0 <= count.min() <= count.max() < math.inf:
                raise ValueError(f"{cell} must be a count of zero or more, but is {getattr(self, cell)!r}.")
            if count.shape != np.shape(self.tp):
                raise ValueError(f"{cell} has shape {count.shape}, but tp has shape {np.shape(self.tp)}.")
            if count.ndim and count.flags.writeable:
                count = inputs.frozen(count.astype(float if count.dtype.kind == "f" else np.int64))
            object.__setattr__(self, cell, count if count.ndim else count.item())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Confusion) and all(
            np.array_equal(getattr(self, cell), getattr(other, cell)) for cell in CELLS
        )

    @staticmethod
    def from_labels(actual: Any, predicted: Any, positive: Any = None) -> "Confusion[float]":
        """Count the outcomes. `positive` is needed unless labels are 0/1, -1/1, true/false or yes/no.

        >>> rv.Confusion.from_labels(["Up", "Up", "Down"], ["Up", "Down", "Down"], positive="Up")
        Confusion(tp=1, fn=1, fp=0, tn=1)
        """
        actual, predicted = inputs.paired(actual, predicted, "predicted")
        classes = inputs.distinct_labels(actual, "actual")
        answers = inputs.distinct_labels(predicted, "predicted")
        if any(isinstance(answer, float) and answer % 1 and answer not in classes for answer in answers):
            raise ValueError(
                f"predicted holds scores such as {listed(answers, 3)}, where labels are needed. "
                "Use Scores(actual, score).at(threshold)."
            )
        label = inputs.positive_label(list(dict.fromkeys(classes + answers)), positive)
        is_positive = inputs.equal_to(actual, label, classes)
        flagged = inputs.equal_to(predicted, label, answers)
        tn, fp, fn, tp = np.bincount(2 * is_positive + flagged, minlength=4).tolist()
        return Confusion(tp=tp, fn=fn, fp=fp, tn=tn)

    def sum(self, cells: tuple[str, ...]) -> Value:
        """The named cells added up.

        >>> ten.at(0.3).sum(("tp", "fp"))
        7
        """
        return sum((getattr(self, cell) for cell in cells[1:]), start=getattr(self, cells[0]))

    def __getattr__(self, name: str) -> Value:
        if name.startswith("_") or not (metric := find_metric(name)):
            raise AttributeError(f"A Confusion has no count or metric called {name!r}.", name=name, obj=self)
        return metric.formula.value(self)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *filter(str.isidentifier, BY_NAME)]

    @property
    def positives(self) -> Value:
        """How many cases are actually positive: TP + FN."""
        return self.tp + self.fn

    @property
    def negatives(self) -> Value:
        """How many cases are actually negative: FP + TN."""
        return self.fp + self.tn

    @property
    def flagged(self) -> Value:
        """How many cases were predicted positive: TP + FP."""
        return self.tp + self.fp

    @property
    def total(self) -> Value:
        """How many cases there are."""
        return self.sum(CELLS)

    @property
    def observed(self) -> "Confusion[Value]":
        """The cases that were really counted: these, unless they came from `at_prevalence`."""
        return self._scaled_from or self

    @property
    def chance_accuracy(self) -> Value:
        """The accuracy expected from flagging the same number of cases at random."""
        return CHANCE.value(self)

    def cost(self, fp_cost: float = 1, fn_cost: float = 1) -> Value:
        """The total cost of the false positives and the false negatives.

        >>> rv.Confusion(tp=30, fn=10, fp=20, tn=40).cost(fp_cost=1, fn_cost=5)
        70
        """
        for name, price in (("fp_cost", fp_cost), ("fn_cost", fn_cost)):
            if not isinstance(price, Real) or not 0 <= price < math.inf:
                raise ValueError(f"{name} must be a finite number of zero or more, but is {price!r}.")
        return np.asarray(fp_cost).item() * self.fp + np.asarray(fn_cost).item() * self.fn

    def fbeta(self, beta: float) -> Value:
        """F-beta, (1 + β²) TP / ((1 + β²) TP + β² FN + FP). Recall matters `beta` times as much as precision.

        >>> rv.Confusion(tp=30, fn=10, fp=20, tn=40).fbeta(2) == 150 / 210
        True
        """
        if not isinstance(beta, Real) or not 0 <= beta < 1e100:
            raise ValueError(f"beta must be a number of zero or more, but is {beta!r}.")
        weight = float(beta) ** 2
        found = (1 + weight) * self.tp
        return divide(found, found + weight * self.fn + self.fp)

    def net_benefit(self, risk: float) -> Value:
        """Net benefit, (TP - FP × risk / (1 - risk)) / total (Vickers and Elkin, 2006).

        `risk` is the threshold probability: the lowest chance of being positive at which a case is worth treating.

        >>> rv.Confusion(tp=30, fn=10, fp=20, tn=40).net_benefit(0.2)
        0.25
        """
        if not isinstance(risk, Real) or not 0 <= risk < 1:
            raise ValueError(f"risk is a probability from 0 up to 1 (20% is 0.2), but is {risk!r}.")
        return divide(self.tp - self.fp * (float(risk) / (1 - float(risk))), self.total)

    def interval(self, metric: str) -> "Interval":
        """Wilson's 95% interval (`low`, `high`) for a metric that is a proportion, such as recall.

        After `at_prevalence`, it is based on the `observed` counts, as scaling them adds no evidence.

        >>> print(rv.Confusion(tp=25, fn=2, fp=0, tn=9).interval("recall"))
        0.926, 95% interval 0.766 to 0.979
        """
        found = metric_named(metric)
        if not found.is_share_of_cases or len(set(found.top.cells)) < len(found.top.cells):
            raise ValueError(f"{found.title} is not a share of cases, as recall is, so it has no such interval.")
        estimate = found.formula.value(self)
        if self._scaled_from:
            values = found.formula.value(plausible_counts(self))
            limits = np.minimum(np.fmin.reduce(values), estimate), np.maximum(np.fmax.reduce(values), estimate)
        else:
            trials = np.maximum(found.bottom.value(self), 1e-9)  # with none, the estimate is already undefined
            limits = wilson(estimate, trials)
        return Interval(estimate, *(limit if limit.ndim else float(limit) for limit in limits))

    def at_prevalence(self, prevalence: float | None) -> "Confusion[Value]":
        """The expected counts if positives were this share of as many cases, with recall and FPR unchanged.

        With None, the counts stay as they are.

        >>> rv.Confusion(tp=40, fn=10, fp=10, tn=40).at_prevalence(0.2)
        Confusion(tp=16.0, fn=4.0, fp=16.0, tn=64.0)
        """
        if prevalence is None:
            return self
        if not isinstance(prevalence, Real) or not 0 <= prevalence <= 1:
            raise ValueError(f"prevalence is a share from 0 to 1 (0.17% is 0.0017), but is {prevalence!r}.")
        observed = self.observed
        if np.any(observed.positives == 0) or np.any(observed.negatives == 0):
            raise ValueError("at_prevalence needs some actual positives and some actual negatives to scale.")
        positives, negatives = self.total * prevalence, self.total * (1 - prevalence)
        scaled = Confusion(
            tp=positives * observed.recall,
            fn=positives * observed.fnr,
            fp=negatives * observed.fpr,
            tn=negatives * observed.specificity,
        )
        object.__setattr__(scaled, "_scaled_from", observed)
        return scaled

    def explain(self: "Confusion[float]", metric: str) -> str:
        """A metric worked out, with the reason if it is undefined.

        >>> ten.at(0.3).explain("precision")
        'TP / (TP + FP) = 5 / 7 = 0.71'
        """
        require_single(self)
        return metric_named(metric).explain(self)


class Interval(NamedTuple):
    estimate: Any
    low: Any
    high: Any

    def __str__(self) -> str:
        if np.ndim(self.estimate):
            return repr(self)
        return f"{share(self.estimate, 3)}, 95% interval {share(self.low, 3)} to {share(self.high, 3)}"


def wilson(observed: Any, trials: Any, z: Any = Z_95) -> tuple[Any, Any]:
    """Wilson's (1927) interval for a proportion observed in so many trials. It is a 95% interval by default."""
    shrinkage = z * z / trials
    centre = observed + shrinkage / 2
    half_width = np.sqrt(observed * (1 - observed) * shrinkage + shrinkage * shrinkage / 4)
    low, high = (centre - half_width) / (1 + shrinkage), (centre + half_width) / (1 + shrinkage)
    return np.minimum(np.maximum(low, 0), observed), np.maximum(np.minimum(high, 1), observed)


def plausible_counts(counts: Confusion[Any]) -> Confusion[np.ndarray]:
    """The counts on the boundary of a 95% confidence region for recall and FPR.

    The range of a metric along that boundary is its score interval (Koopman, 1984).
    """
    observed = counts.observed
    angles = np.linspace(0, 2 * np.pi, 72, endpoint=False).reshape(-1, *[1] * np.ndim(counts.tp))
    recall = _wilson_limit(observed.recall, observed.positives, Z_95 * np.cos(angles))
    fpr = _wilson_limit(observed.fpr, observed.negatives, Z_95 * np.sin(angles))
    positives, negatives = counts.positives, counts.negatives
    return Confusion(tp=positives * recall, fn=positives * (1 - recall), fp=negatives * fpr, tn=negatives * (1 - fpr))


def _wilson_limit(observed: Any, trials: Any, z: np.ndarray) -> np.ndarray:
    """The lower limit where z is negative, and the upper one elsewhere."""
    return np.where(z < 0, *wilson(observed, trials, np.abs(z)))


def require_single(counts: Any) -> None:
    if not isinstance(counts, Confusion) or np.ndim(counts.tp):
        raise ValueError("This needs the Confusion of one threshold, such as scores.at(0.5).")
