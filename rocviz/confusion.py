"""The four counts, and every formula on them."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from rocviz import inputs
from rocviz.text import amount, listed, share

CELLS = ("tp", "fn", "fp", "tn")
LETTERS = dict(zip(CELLS, "abcd", strict=True))

# One number per count, or one per threshold.
Value = TypeVar("Value", float, np.ndarray)


class Ratio(NamedTuple):
    """A metric that is some cells over some cells. Values, formulas and pictures are all made from this."""

    title: str
    top: tuple[str, ...]
    bottom: tuple[str, ...]
    question: str
    undefined_because: str


NO_POSITIVES, NO_NEGATIVES = "there are no actual positives", "there are no actual negatives"
NO_CASES, KAPPA_UNDEFINED = "there are no cases", "chance alone gets every case right"

RATIOS = {
    "accuracy": Ratio("Accuracy", ("tp", "tn"), CELLS, "Of all the cases, how many did we get right?", NO_CASES),
    "precision": Ratio(
        "Precision", ("tp",), ("tp", "fp"), "Of those we flagged, how many are positive?", "nothing was flagged"
    ),
    "recall": Ratio("Recall", ("tp",), ("tp", "fn"), "Of the positives, how many did we flag?", NO_POSITIVES),
    "specificity": Ratio(
        "Specificity", ("tn",), ("tn", "fp"), "Of the negatives, how many did we leave alone?", NO_NEGATIVES
    ),
    "fpr": Ratio("FPR", ("fp",), ("fp", "tn"), "Of the negatives, how many did we flag?", NO_NEGATIVES),
    "fnr": Ratio("FNR", ("fn",), ("tp", "fn"), "Of the positives, how many did we miss?", NO_POSITIVES),
    "npv": Ratio(
        "NPV", ("tn",), ("tn", "fn"), "Of those we left alone, how many are negative?", "everything was flagged"
    ),
    "f1": Ratio(
        "F1",
        ("tp", "tp"),
        ("tp", "tp", "fp", "fn"),
        "How well do the flagged and the positives overlap?",
        "there are no actual positives and nothing was flagged",
    ),
    "prevalence": Ratio("Prevalence", ("tp", "fn"), CELLS, "Of all the cases, how many are positive?", NO_CASES),
}
RATIOS["sensitivity"] = RATIOS["recall"]._replace(title="Sensitivity")
RATIOS["tpr"] = RATIOS["recall"]._replace(title="TPR")


def ratio_named(name: str, also: tuple[str, ...] = ()) -> Ratio:
    if name.lower() not in RATIOS:
        raise ValueError(f"{name!r} is not available here. Choose from {listed([*RATIOS, *also], 20)}.")
    return RATIOS[name.lower()]


def written(cells: tuple[str, ...], letters: bool = False) -> str:
    """A sum of cells as a textbook writes it: "2 TP + FP + FN", or "2 a + c + b"."""
    return " + ".join(
        ("2 " if cells.count(cell) == 2 else "") + (LETTERS[cell] if letters else cell.upper())
        for cell in dict.fromkeys(cells)
    )


def divide(top: Any, bottom: Any) -> Any:
    """0 / 0 is NaN, without a warning; a scalar comes back as a Python float."""
    with np.errstate(invalid="ignore", divide="ignore"):
        result = np.true_divide(top, bottom)
    return result if result.ndim else float(result)


def wilson(observed: Any, trials: Any, z: float = 1.959964) -> tuple[Any, Any]:
    """Wilson's interval for a share observed in so many trials; 95% by default."""
    pull = z * z / trials
    centre, reach = observed + pull / 2, np.sqrt(observed * (1 - observed) * pull + pull * pull / 4)
    low, high = (centre - reach) / (1 + pull), (centre + reach) / (1 + pull)
    return np.minimum(np.maximum(low, 0), observed), np.maximum(np.minimum(high, 1), observed)


@dataclass(frozen=True, kw_only=True)
class Confusion(Generic[Value]):
    """A confusion matrix: true positives, false negatives, false positives and true negatives.

    The counts are numbers, or arrays with one entry per threshold. A metric that comes to 0 / 0 is NaN.
    """

    tp: Value
    fn: Value
    fp: Value
    tn: Value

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
        """Count the outcomes. `positive` is needed unless labels are 0/1, -1/1, true/false or yes/no."""
        actual, predicted = inputs.paired(actual, predicted, "predicted")
        classes = inputs.distinct_labels(actual, "actual")
        answers = inputs.distinct_labels(predicted, "predicted")
        if any(isinstance(answer, float) and answer % 1 and answer not in classes for answer in answers):
            raise ValueError(
                f"predicted holds scores such as {listed(answers, 3)}, where labels are needed. "
                "Use Scores(actual, score).at(threshold)."
            )
        label = inputs.positive_label(list(dict.fromkeys(classes + answers)), positive)
        is_positive, flagged = (inputs.equal_to(actual, label, classes), inputs.equal_to(predicted, label, answers))
        tn, fp, fn, tp = np.bincount(2 * is_positive + flagged, minlength=4).tolist()
        return Confusion(tp=tp, fn=fn, fp=fp, tn=tn)

    def sum(self, cells: tuple[str, ...]) -> Value:
        """The named cells added up, as in `sum(("tp", "fp"))`."""
        return sum((getattr(self, cell) for cell in cells[1:]), start=getattr(self, cells[0]))

    def _ratio(self, name: str) -> Value:
        return divide(self.sum(RATIOS[name].top), self.sum(RATIOS[name].bottom))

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
    def accuracy(self) -> Value:
        """The share of all cases that were classified correctly."""
        return self._ratio("accuracy")

    @property
    def precision(self) -> Value:
        """The share of flagged cases that are positive."""
        return self._ratio("precision")

    @property
    def recall(self) -> Value:
        """The share of positives that were flagged. Also `sensitivity` and `tpr`."""
        return self._ratio("recall")

    sensitivity = tpr = recall

    @property
    def specificity(self) -> Value:
        """The share of negatives that were left alone."""
        return self._ratio("specificity")

    @property
    def fpr(self) -> Value:
        """False positive rate: the share of negatives that were flagged."""
        return self._ratio("fpr")

    @property
    def fnr(self) -> Value:
        """False negative rate: the share of positives that were missed."""
        return self._ratio("fnr")

    @property
    def npv(self) -> Value:
        """Negative predictive value: the share of unflagged cases that are negative."""
        return self._ratio("npv")

    @property
    def f1(self) -> Value:
        """The harmonic mean of precision and recall; 0 when there are errors but no true positives."""
        return self._ratio("f1")

    @property
    def prevalence(self) -> Value:
        """The share of all cases that are positive."""
        return self._ratio("prevalence")

    @property
    def balanced_accuracy(self) -> Value:
        """The mean of recall and specificity."""
        return (self.recall + self.specificity) / 2

    @property
    def chance_accuracy(self) -> Value:
        """The accuracy expected from flagging the same number of cases at random."""
        flag_rate = divide(self.flagged, self.total)
        return self.prevalence * flag_rate + (1 - self.prevalence) * (1 - flag_rate)

    @property
    def kappa(self) -> Value:
        """Cohen's kappa: how far accuracy has come from chance (0) towards perfect (1)."""
        # (accuracy - chance) / (1 - chance), multiplied out so that chance level is exactly 0.
        room = 1.0 * self.flagged * self.negatives + 1.0 * self.positives * (self.fn + self.tn)
        return divide(2 * self._agreement, room)

    @property
    def mcc(self) -> Value:
        """Matthews correlation between the actual and the predicted class."""
        margins = 1.0 * self.positives * self.negatives * self.flagged * (self.fn + self.tn)
        return divide(self._agreement, np.sqrt(margins))

    @property
    def _agreement(self) -> Value:
        return 1.0 * self.tp * self.tn - 1.0 * self.fp * self.fn  # floats cannot overflow here

    @property
    def lift(self) -> Value:
        """How many times richer in positives the flagged cases are than all cases."""
        return divide(self.precision, self.prevalence)

    def cost(self, fp_cost: float = 1, fn_cost: float = 1) -> Value:
        """The total cost of the false alarms and the misses."""
        for name, price in (("fp_cost", fp_cost), ("fn_cost", fn_cost)):
            if not isinstance(price, Real) or not 0 <= price < math.inf:
                raise ValueError(f"{name} must be a finite number of zero or more, but is {price!r}.")
        return np.asarray(fp_cost).item() * self.fp + np.asarray(fn_cost).item() * self.fn

    def at_prevalence(self, prevalence: float) -> "Confusion[Value]":
        """The expected counts if positives were this share of as many cases, with recall and FPR unchanged."""
        if not 0 <= prevalence <= 1:
            raise ValueError(f"prevalence is a share from 0 to 1 (0.17% is 0.0017), but is {prevalence!r}.")
        if np.any(self.positives == 0) or np.any(self.negatives == 0):
            raise ValueError("at_prevalence needs some actual positives and some actual negatives to scale.")
        positives, negatives = self.total * prevalence, self.total * (1 - prevalence)
        return Confusion(
            tp=positives * self.recall,
            fn=positives * self.fnr,
            fp=negatives * self.fpr,
            tn=negatives * self.specificity,
        )

    def explain(self: "Confusion[float]", metric: str) -> str:
        """A metric worked out, as in "TP / (TP + FP) = 5 / 7 = 0.71", with the reason if it is undefined."""
        require_single(self)
        metric = metric.lower()
        if metric == "kappa":
            formula, reason = "(accuracy - chance) / (1 - chance)", KAPPA_UNDEFINED
            chance = share(self.chance_accuracy)
            numbers = f"({share(self.accuracy)} - {chance}) / (1 - {chance})"
        elif metric == "mcc":
            formula = "(TP × TN - FP × FN) / √(product of the row and column totals)"
            margins = (self.positives, self.negatives, self.flagged, self.fn + self.tn)
            numbers = f"{amount(self._agreement)} / √({' × '.join(map(amount, margins))})"
            reason = "a row or a column of the matrix is empty"
        elif metric == "balanced_accuracy":
            formula, reason = "(recall + specificity) / 2", "one class has no cases"
            numbers = f"({share(self.recall)} + {share(self.specificity)}) / 2"
        else:
            ratio = ratio_named(metric, also=("kappa", "mcc", "balanced_accuracy"))
            sides = (ratio.top, ratio.bottom)
            formula = " / ".join(f"({written(side)})" if len(set(side)) > 1 else written(side) for side in sides)
            numbers, reason = " / ".join(amount(self.sum(side)) for side in sides), ratio.undefined_because
        value = getattr(self, metric)
        return f"{formula} = {numbers} = {share(value)}" + (f": {reason}" if math.isnan(value) else "")


def require_single(counts: Any) -> None:
    if not isinstance(counts, Confusion) or np.ndim(counts.tp):
        raise ValueError("This needs the Confusion of one threshold, such as scores.at(0.5).")
