"""The electives' measures beside our own ROC curve, and `Multiclass` beside scikit-learn."""

from collections.abc import Callable

import numpy as np
from sklearn.metrics import confusion_matrix

import rocviz as rv
from benchmarks.maths import PREVALENCES, whole_curve
from benchmarks.measuring import beside, cases, interleaved, ms, show

ROWS = 10**6
MEASURES: dict[str, Callable[[np.ndarray, np.ndarray], object]] = {
    "Gini": lambda *both: rv.Scores(*both).gini,
    "Partial AUC": lambda *both: rv.Scores(*both).partial_auc(0.1),
    "A threshold for a recall": lambda *both: rv.Scores(*both).threshold_for(recall=0.9),
    "A threshold for a precision": lambda *both: rv.Scores(*both).threshold_for(precision=0.5),
    "Gains table": lambda *both: rv.gains_table(rv.Scores(*both)),
    "A subset's AUC": lambda actual, score: rv.Scores(actual, score)[score > 0.2].auc,
    "AUC, where low is positive": lambda *both: rv.Scores(*both, low_is_positive=True).auc,
    "F-beta, net benefit, LR+ and an interval": lambda *both: at_one_threshold(rv.Scores(*both)),
}


def at_one_threshold(scores: rv.Scores) -> object:
    counts = scores.at(0.5)
    return counts.fbeta(2), counts.net_benefit(0.2), counts.lr_positive, counts.interval("recall")


def beside_the_curve(name: str, prevalence: float) -> str:
    both = cases(ROWS, prevalence)
    curve, measure = interleaved(lambda: whole_curve(*both), lambda: MEASURES[name](*both), rounds=7)
    return beside(measure, curve)


def classes_row(classes: int, as_text: bool) -> list[str]:
    rng = np.random.default_rng(0)
    numbers = rng.integers(classes, size=ROWS)
    labels = np.arange(classes).astype(str if as_text else int)
    actual = labels[numbers]
    predicted = labels[np.where(rng.random(ROWS) < 0.8, numbers, rng.integers(classes, size=ROWS))]
    ours, theirs = interleaved(
        lambda: rv.Multiclass.from_labels(actual, predicted), lambda: confusion_matrix(actual, predicted), rounds=3
    )
    return [f"{classes:,} classes, as {'text' if as_text else 'numbers'}", ms(ours), beside(theirs, ours)]


def main() -> None:
    show(
        ["1,000,000 rows", *(f"{prevalence:.0%} positive" for prevalence in PREVALENCES)],
        ([name, *(beside_the_curve(name, prevalence) for prevalence in PREVALENCES)] for name in MEASURES),
    )
    show(
        ["1,000,000 rows", "`Multiclass`", "`confusion_matrix`"],
        (classes_row(classes, as_text) for classes in (10, 1000) for as_text in (False, True)),
    )
