"""What someone wants from a model, the rule that serves it best, and whether that rule beats having no model."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rocviz.confusion import Confusion, wilson
from rocviz.errors import Option, OptionError
from rocviz.scores import Scores
from rocviz.steps import mid_gap
from rocviz.tails import chance_of_finding

FOLDS = 5
BY_LUCK = 0.025  # one side of a 95% interval


class Lead(NamedTuple):
    """How far one way of flagging is ahead of another on the same cases, and how far luck could move that."""

    size: float
    margin: float

    @classmethod
    def of(cls, per_case: np.ndarray) -> "Lead":
        # Over two standard errors, as thresholds vary by luck too; and one case more, as in McNemar's test.
        return cls(float(per_case.sum()), 2.25 * standard_error(per_case) + float(np.abs(per_case).max()))

    @property
    def is_clear(self) -> bool:
        return abs(self.size) > self.margin


def standard_error(per_case: np.ndarray) -> float:
    """Of a total to which each case adds its own value."""
    return math.sqrt(len(per_case) * per_case.var())


class Tie(NamedTuple):
    """Cases with one score, of which there is room for only some."""

    score: float
    size: int
    taken: int


@dataclass(frozen=True, eq=False)
class Advice:
    """Flag by `threshold`, and fill any room that is left from the `tie` just short of it."""

    threshold: float
    counts: Confusion[float]
    """On these cases. With a tie, they are what to expect."""
    flags: np.ndarray
    """Each case's chance of a flag, by a rule that its own label did not help to choose."""
    fair: Confusion[float]
    """The counts of those flags."""
    worthwhile: bool
    """Whether it is clearly better than having no model."""
    tie: Tie | None = None


@dataclass(frozen=True)
class Costs:
    """Pay as little as possible for false alarms and misses."""

    fp_cost: float
    fn_cost: float

    def __post_init__(self) -> None:
        if not self.of(Confusion(tp=0, fn=1, fp=1, tn=0)):
            raise OptionError(Option("fp_cost"), " and ", Option("fn_cost"), " are both 0, so nothing costs anything.")

    def of(self, counts: Confusion[float]) -> float:
        return counts.cost(self.fp_cost, self.fn_cost)

    def without_model(self, scores: Scores) -> dict[str, float]:
        """The cost of flagging "nothing" and of flagging "everything", cheaper first."""
        costs = {"nothing": self.of(scores.rising.at(math.inf)), "everything": self.of(scores.rising.at(-math.inf))}
        return dict(sorted(costs.items(), key=lambda item: item[1]))

    def lead(self, actual: np.ndarray, flags: np.ndarray, rival: np.ndarray | float) -> Lead:
        return Lead.of((flags - rival) * np.where(actual, self.fn_cost, -self.fp_cost))

    def margin(self, scores: Scores, advice: Advice) -> float:
        """How far luck could move the fair cost."""
        return 2 * standard_error(
            np.where(scores.actual, self.fn_cost * (1 - advice.flags), self.fp_cost * advice.flags)
        )

    def advise(self, scores: Scores) -> Advice:
        threshold, flags = self._threshold(scores), self._held_out_flags(scores)
        counts, fair = scores.at(threshold), _counts(scores.actual, flags)
        saving = self.lead(scores.actual, flags, float(next(iter(self.without_model(scores))) == "everything"))
        worthwhile = 0 < counts.flagged < len(scores) and saving.size > saving.margin and _beats_random(fair)
        return Advice(threshold, counts, flags, fair, worthwhile)

    def _threshold(self, scores: Scores) -> float:
        return mid_gap(scores, scores.cheapest_threshold(self.fp_cost, self.fn_cost))

    def _held_out_flags(self, scores: Scores) -> np.ndarray:
        """Flag each fold at the threshold that the other folds choose."""
        flags, folds = np.zeros(len(scores)), min(FOLDS, scores.rarer_size)
        if folds < 2:
            return flags
        fold = _dealt(scores, folds)
        for number in range(folds):
            held = fold == number
            flags[held] = scores.flags(self._threshold(scores[~held]))[held]
        return flags


@dataclass(frozen=True)
class Capacity:
    """Find as many positives as possible among so many cases."""

    cases: int

    def lead(self, actual: np.ndarray, flags: np.ndarray, rival: np.ndarray) -> Lead:
        # Both flag as many cases, so only a case that is better than the usual one in dispute is a gain.
        disputed = np.abs(flags - rival)
        usual = disputed @ actual / disputed.sum() if disputed.any() else 0
        return Lead.of((flags - rival) * (actual - usual))

    def advise(self, scores: Scores) -> Advice:
        """The rule never looks at a label, so no cases need holding out."""
        lowest = scores.capacity_threshold(self.cases)
        flags, tie = scores.flags(lowest).astype(float), None
        if room := int(min(self.cases, len(scores)) - flags.sum()):
            score = scores.turned(scores.rising.score[flags == 0].max())
            tied = scores.score == score
            tie = Tie(float(str(score)), int(tied.sum()), room)  # str gives a float32's own digits
            flags[tied] = room / tie.size
        counts = _counts(scores.actual, flags)
        return Advice(mid_gap(scores, lowest), counts, flags, counts, _beats_random(counts), tie)

    def recall_limits(self, advice: Advice) -> tuple[float, float]:
        return wilson(advice.counts.recall, advice.counts.positives)


Goal = Costs | Capacity


def goal_of(fp_cost: float | None, fn_cost: float | None, capacity: int | None) -> Goal | None:
    if fp_cost is None and fn_cost is None:
        return None if capacity is None else Capacity(capacity)
    if fp_cost is None or fn_cost is None:
        raise OptionError("Give both ", Option("fp_cost"), " and ", Option("fn_cost"), ", or neither.")
    if capacity is not None:
        raise OptionError("Give costs or ", Option("capacity"), ", not both.")
    return Costs(fp_cost, fn_cost)


def _counts(actual: np.ndarray, flags: np.ndarray) -> Confusion[float]:
    positives, negatives = flags[actual], flags[~actual]
    return Confusion(tp=positives.sum(), fn=(1 - positives).sum(), fp=negatives.sum(), tn=(1 - negatives).sum())


def _beats_random(counts: Confusion[float]) -> bool:
    sizes = (round(size) for size in (counts.flagged, counts.positives, counts.negatives))
    return chance_of_finding(math.floor(counts.tp + 1e-6), *sizes) < BY_LUCK


def _dealt(scores: Scores, folds: int) -> np.ndarray:
    """Each case's fold. They are dealt from the sorted classes, so the order of the rows makes no difference."""
    rng, fold, ranked = np.random.default_rng(0), np.empty(len(scores), dtype=int), scores.rising.score.argsort()
    for side in (ranked[scores.actual[ranked]], ranked[~scores.actual[ranked]]):
        fold[side] = rng.permutation(np.arange(len(side)) % folds)
    return fold
