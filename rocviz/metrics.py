"""Each metric of the four counts, once. Attributes, `explain`, pictures, explorers and the glossary read these."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from rocviz.terms import Term, divide, root
from rocviz.text import listed, share


class Worked(NamedTuple):
    top: str
    bottom: str
    result: str


@dataclass(frozen=True)
class Metric:
    title: str
    formula: Term
    question: str
    undefined_because: str
    synonyms: tuple[str, ...] = ()
    in_scikit_learn: str = ""

    @property
    def top(self) -> Term:
        return self.formula.parts[0]

    @property
    def bottom(self) -> Term:
        return self.formula.parts[1]

    @property
    def is_share_of_cases(self) -> bool:
        return bool(self.top.cells and self.bottom.cells)

    def worked(self, counts: Any) -> Worked:
        """The fraction in numbers, with enough decimals that it comes to its result as it is printed."""
        value = self.formula.value(counts)
        cases = self.bottom.value(counts) if self.is_share_of_cases else counts.total
        places = decimals = 2 if cases <= 100 else 3  # so that one case more shows
        while math.isfinite(value) and places < 8:
            as_printed = divide(self.top.value(counts, places), self.bottom.value(counts, places))
            if math.isfinite(as_printed) and share(as_printed, decimals) == share(value, decimals):
                break
            places += 1
        top, bottom = (side.in_numbers(counts, places) for side in (self.top, self.bottom))
        return Worked(top, bottom, share(value, decimals))

    def explain(self, counts: Any) -> str:
        top, bottom, result = self.worked(counts)
        reason = f": {self.undefined_because}" if result == "undefined" else ""
        return f"{self.written()} = {_on_one_line(top, bottom)} = {result}{reason}"

    def written(self) -> str:
        return _on_one_line(self.top.written(), self.bottom.written())


def _on_one_line(*sides: str) -> str:
    return " / ".join(f"({side})" if re.search(" [+−×] ", side) else side for side in sides)


TP, FN, FP, TN, ONE, TWO = map(Term, ("TP", "FN", "FP", "TN", "1", "2"))
ALL = TP + FN + FP + TN
POSITIVES = TP + FN
NEGATIVES = FP + TN
FLAGGED = TP + FP
UNFLAGGED = TN + FN

ACCURACY = ((TP + TN) / ALL).called("accuracy")
PRECISION = (TP / FLAGGED).called("precision")
RECALL = (TP / POSITIVES).called("recall")
SPECIFICITY = (TN / (TN + FP)).called("specificity")
FPR, FNR = (FP / NEGATIVES).called("FPR"), (FN / POSITIVES).called("FNR")
PREVALENCE = (POSITIVES / ALL).called("prevalence")
CHANCE = ((POSITIVES * FLAGGED + NEGATIVES * UNFLAGGED) / (ALL * ALL)).called("chance")
TOTALS = (POSITIVES * NEGATIVES * FLAGGED * UNFLAGGED).called("product of the totals")

NO_CASES = "there are no cases"
NO_POSITIVES = "there are no actual positives"
NO_NEGATIVES = "there are no actual negatives"

METRICS = (
    Metric(
        "Accuracy",
        ACCURACY,
        "Of all the cases, how many did we get right?",
        NO_CASES,
        in_scikit_learn="`accuracy_score`",
    ),
    Metric(
        "Precision",
        PRECISION,
        "Of those we flagged, how many are positive?",
        "nothing was flagged",
        ("PPV", "positive predictive value"),
        "`precision_score`",
    ),
    Metric(
        "Recall",
        RECALL,
        "Of the positives, how many did we flag?",
        NO_POSITIVES,
        ("sensitivity", "TPR", "true positive rate", "hit rate", "detection rate", "power", "gain"),
        "`recall_score`",
    ),
    Metric(
        "Specificity",
        SPECIFICITY,
        "Of the negatives, how many did we leave alone?",
        NO_NEGATIVES,
        ("TNR", "true negative rate", "selectivity"),
        "`recall_score` with `pos_label=0`",
    ),
    Metric(
        "FPR",
        FPR,
        "Of the negatives, how many did we flag?",
        NO_NEGATIVES,
        ("fall-out", "false positive rate", "false alarm rate", "1 − specificity"),
    ),
    Metric(
        "FNR",
        FNR,
        "Of the positives, how many did we miss?",
        NO_POSITIVES,
        ("miss rate", "false negative rate", "1 − recall"),
    ),
    Metric(
        "NPV",
        TN / UNFLAGGED,
        "Of those we left alone, how many are negative?",
        "everything was flagged",
        ("negative predictive value",),
        "`precision_score` with `pos_label=0`",
    ),
    Metric(
        "Prevalence",
        PREVALENCE,
        "Of all the cases, how many are positive?",
        NO_CASES,
        ("base rate", "event rate", "prior"),
    ),
    Metric(
        "Flag rate",
        FLAGGED / ALL,
        "Of all the cases, how many did we flag?",
        NO_CASES,
        ("selection rate", "alert rate"),
    ),
    Metric(
        "F1",
        (TP + TP) / (TP + TP + FP + FN),
        "How well do the flagged and the positives overlap?",
        "there are no actual positives and nothing was flagged",
        ("F-score", "F-measure", "Dice coefficient"),
        "`f1_score`",
    ),
    Metric(
        "Balanced accuracy",
        (RECALL + SPECIFICITY) / TWO,
        "How often are we right, if both classes count equally?",
        "one class has no cases",
        ("macro recall",),
        "`balanced_accuracy_score`",
    ),
    Metric(
        "Kappa",
        (ACCURACY - CHANCE) / (ONE - CHANCE),
        "How far have we come from chance towards perfect?",
        "chance alone gets every case right",
        ("Cohen's kappa", "Heidke skill score"),
        "`cohen_kappa_score`",
    ),
    Metric(
        "MCC",
        (TP * TN - FP * FN) / root(TOTALS),
        "How closely do the predictions follow the actual classes?",
        "a row or a column of the matrix is empty",
        ("Matthews correlation", "phi coefficient"),
        "`matthews_corrcoef`",
    ),
    Metric(
        "Lift",
        PRECISION / PREVALENCE,
        "How many times richer in positives are the flagged cases?",
        "nothing was flagged, or there are no actual positives",
    ),
    Metric(
        "LR+",
        RECALL / FPR,
        "How many times likelier is a flag for a positive than for a negative?",
        "nothing was flagged, or one class has no cases",
        ("positive likelihood ratio",),
        "the first of `class_likelihood_ratios`",
    ),
    Metric(
        "LR−",
        FNR / SPECIFICITY,
        "How many times likelier is no flag for a positive than for a negative?",
        "everything was flagged, or one class has no cases",
        ("negative likelihood ratio",),
        "the second of `class_likelihood_ratios`",
    ),
)


def attribute_name(name: str) -> str:
    """How Python spells a metric's name: "Cohen's kappa" is cohens_kappa, and "LR+" is lr_positive."""
    in_words = re.sub("[-−]$", " negative", re.sub(r"\+$", " positive", name)).replace("'", "")
    return re.sub(r"[\W_]+", "_", in_words.casefold()).strip("_")


BY_NAME = {
    attribute_name(name): replace(metric, title=name[0].upper() + name[1:])
    for metric in METRICS
    for name in (metric.title, *metric.synonyms)
}


@lru_cache
def find_metric(name: str) -> Metric | None:
    """The metric with this name or synonym, which becomes its title. Capitals and punctuation make no difference."""
    letters = attribute_name(name).replace("_", "")
    return next((metric for known, metric in BY_NAME.items() if known.replace("_", "") == letters), None)


def metric_named(name: str) -> Metric:
    if metric := find_metric(str(name)):
        return metric
    choices = listed([attribute_name(metric.title) for metric in METRICS], len(METRICS))
    raise ValueError(f"There is no metric called {name!r}. Choose from {choices}.")


def metrics_named(names: Sequence[str]) -> list[Metric]:
    return list(map(metric_named, [names] if isinstance(names, str) else names))
