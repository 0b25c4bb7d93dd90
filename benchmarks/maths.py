"""AUC and the ROC curve, from raw labels and scores, against other libraries."""

from collections.abc import Iterator

import numpy as np
import rapidstats.metrics
import scors
from sklearn import metrics

import rocviz as rv
from benchmarks.measuring import Work, beside, cases, extra_memory, interleaved, ms, show

PREVALENCES = (0.01, 0.5)


def auc_rivals(rows: int, prevalence: float) -> list[Work]:
    actual, score = cases(rows, prevalence)
    as_bytes = actual.astype(np.uint8)  # scors takes nothing wider, and is not charged for it
    rivals: list[Work] = [
        lambda: rv.Scores(actual, score).auc,
        lambda: metrics.roc_auc_score(actual, score),
        lambda: scors.roc_auc(as_bytes, score),
        lambda: rapidstats.metrics.roc_auc(actual, score),
    ]
    if np.ptp(np.array([work() for work in rivals])) > 1e-9:
        raise RuntimeError("The libraries disagree about the AUC.")
    return rivals


def auc_rows() -> Iterator[list[str]]:
    for rows, rounds in ((10**6, 11), (10**7, 3)):
        for prevalence in PREVALENCES:
            ours, *others = interleaved(*auc_rivals(rows, prevalence), rounds=rounds)
            yield [f"{rows:,} rows, {prevalence:.0%} positive", ms(ours), *(beside(time, ours) for time in others)]


def whole_curve(actual: np.ndarray, score: np.ndarray) -> object:
    scores = rv.Scores(actual, score)
    return scores.sweep.fpr, scores.sweep.tpr, scores.thresholds


def curve_row(prevalence: float) -> list[str]:
    actual, score = cases(10**6, prevalence)
    ours, *others = interleaved(
        lambda: whole_curve(actual, score),
        lambda: metrics.roc_curve(actual, score),
        lambda: metrics.roc_curve(actual, score, drop_intermediate=False),
    )
    return [f"1,000,000 rows, {prevalence:.0%} positive", ms(ours), *(beside(time, ours) for time in others)]


def main() -> None:
    show(["AUC", "rocviz", "scikit-learn", "scors", "rapidstats"], auc_rows())
    show(
        ["Extra memory for AUC", "rocviz", "scikit-learn"],
        ([f"10,000,000 rows, {p:.0%} positive", *map(extra_memory, auc_rivals(10**7, p)[:2])] for p in PREVALENCES),
    )
    show(["ROC curve", "rocviz", "`roc_curve`", "`roc_curve`, every point"], map(curve_row, PREVALENCES))
