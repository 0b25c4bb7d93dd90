"""A rule for flagging cases, and its counts on cases that did not help to choose it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rocviz.confusion import Confusion
from rocviz.reporting.significance import beats_random
from rocviz.scores import Scores

FOLDS = 5
Test = Callable[[Confusion[float]], bool]  # whether some counts are clearly better than having no model


class Tie(NamedTuple):
    """Cases with one score, of which there is room for only some."""

    score: float
    size: int
    taken: int


@dataclass(frozen=True, eq=False)
class Rule:
    """Flag by `threshold`, and fill any room that is left from the `tie` just short of it."""

    scores: Scores
    threshold: float
    counts: Confusion[float]
    """On these cases. With a tie, they are what to expect."""
    flags: np.ndarray
    """Each case's chance of a flag, by a rule that its own label did not help to choose."""
    held_out: Confusion[float]
    """The counts of those flags."""
    test: Test = beats_random
    tie: Tie | None = None

    @cached_property
    def worthwhile(self) -> bool:
        return bool(0 < self.counts.flagged < len(self.scores) and self.test(self.held_out))


def fixed_rule(scores: Scores, threshold: float, test: Test) -> Rule:
    """A threshold that these cases did not choose."""
    counts = scores.at(threshold)
    return Rule(scores, threshold, counts, scores.flags(threshold).astype(float), counts, test)


def cross_validated_rule(scores: Scores, choose: Callable[[Scores], float], test: Test = beats_random) -> Rule:
    """The threshold that all the cases choose. Each fold is flagged at the one that the other folds choose."""
    flags = np.zeros(len(scores))
    if (folds := min(FOLDS, scores.rarer_size)) > 1:
        fold = _stratified_folds(scores, folds)
        for number in range(folds):
            held_out = fold == number
            flags[held_out] = scores.flags(choose(scores[~held_out]))[held_out]
    threshold = choose(scores)
    return Rule(scores, threshold, scores.at(threshold), flags, expected_counts(scores.actual, flags), test)


def _stratified_folds(scores: Scores, folds: int) -> np.ndarray:
    """Each case's fold. They are drawn for the sorted classes, so the order of the rows makes no difference."""
    rng = np.random.default_rng(0)
    fold = np.empty(len(scores), dtype=int)
    ranked = scores.rising.score.argsort()
    for side in (ranked[scores.actual[ranked]], ranked[~scores.actual[ranked]]):
        fold[side] = rng.permutation(np.arange(len(side)) % folds)
    return fold


def expected_counts(actual: np.ndarray, flags: np.ndarray) -> Confusion[float]:
    positives, negatives = flags[actual], flags[~actual]
    return Confusion(tp=positives.sum(), fn=(1 - positives).sum(), fp=negatives.sum(), tn=(1 - negatives).sum())
