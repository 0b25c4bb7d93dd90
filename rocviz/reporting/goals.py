"""What someone wants from a model, the rule that serves it best, and whether that rule beats having no model."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import ClassVar, NamedTuple

import numpy as np

from rocviz.charts.thresholds import mid_gap
from rocviz.confusion import Confusion, Interval, plausible_counts
from rocviz.inputs import Option, OptionError
from rocviz.reporting.mix import AS_GIVEN, Mix
from rocviz.reporting.tails import chance_of_finding
from rocviz.scores import Scores, require_capacity

FOLDS = 5
BY_LUCK = 0.025  # one side of a 95% interval
CLEARLY = 2.25  # standard errors; over two, as thresholds vary by luck too


class Lead(NamedTuple):
    """How far one way of flagging is ahead of another on the same cases, and whether chance cannot explain that."""

    size: float
    is_clear: bool

    @classmethod
    def of(cls, per_case: np.ndarray) -> "Lead":
        correction = np.abs(per_case).max()  # for continuity, as in McNemar's test
        size = float(per_case.sum())
        if abs(size) < 1e-9 * correction:  # rounding error
            return cls(0, False)
        return cls(size, bool(abs(size) > CLEARLY * standard_error(per_case) + correction))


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

    scores: Scores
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

    @property
    def last_flagged(self) -> float:
        """The threshold at which flagging stops, within the tie if there is one."""
        return self.tie.score if self.tie else self.threshold


@dataclass(frozen=True)
class Costs:
    """Pay as little as possible for false alarms and misses."""

    fp_cost: float
    fn_cost: float
    mix: Mix = AS_GIVEN
    option: ClassVar[str] = "fp_cost"

    def __post_init__(self) -> None:
        if not Confusion(tp=0, fn=1, fp=1, tn=0).cost(self.fp_cost, self.fn_cost):
            raise OptionError(Option("fp_cost"), " and ", Option("fn_cost"), " are both 0, so nothing costs anything.")

    @property
    def options(self) -> dict[str, float]:
        return {"fp_cost": self.fp_cost, "fn_cost": self.fn_cost}

    def of(self, counts: Confusion[float]) -> float:
        return self.mix.real(counts).cost(self.fp_cost, self.fn_cost)

    def without_model(self, counts: Confusion[float]) -> dict[str, float]:
        """The cost of flagging "nothing" and of flagging "everything", cheaper first."""
        real = self.mix.real(counts)
        costs = {"nothing": real.positives * self.fn_cost, "everything": real.negatives * self.fp_cost}
        return dict(sorted(costs.items(), key=lambda item: item[1]))

    def interval(self, counts: Confusion[float]) -> Interval:
        """The cost, and its range over the recalls and FPRs that these counts allow."""
        costs = plausible_counts(self.mix.real(counts)).cost(self.fp_cost, self.fn_cost)
        return Interval(self.of(counts), float(costs.min()), float(costs.max()))

    def clearly_saves(self, counts: Confusion[float]) -> bool:
        return self.interval(counts).high < min(self.without_model(counts).values()) and beats_random(counts)

    def probably_saves(self, counts: Confusion[float]) -> bool:
        """In an undersampled file one mistake stands for many, so where none was seen, half of one is counted."""
        least = 0.5 if self.mix.prevalence else 0
        fn, fp = max(counts.fn, least), max(counts.fp, least)
        expected = Confusion(tp=counts.positives - fn, fn=fn, fp=fp, tn=counts.negatives - fp)
        return self.of(expected) < min(self.without_model(counts).values()) * (1 - 1e-12)

    def helps(self, rule: Advice) -> bool:
        """Whether it is better than having no model, by the best estimate."""
        return self.probably_saves(rule.counts) and self.probably_saves(rule.fair)

    def lead(self, rule: Advice, rival: Advice) -> Lead:
        positive, negative = self.mix.weights(rule.scores.prevalence)
        saved_by_a_flag = np.where(rule.scores.actual, positive * self.fn_cost, -negative * self.fp_cost)
        return Lead.of((rule.flags - rival.flags) * saved_by_a_flag)

    def advise(self, scores: Scores) -> Advice:
        threshold = self._threshold(scores)
        flags = _held_out_flags(scores, self._threshold)
        counts = scores.at(threshold)
        fair = _counts(scores.actual, flags)
        worthwhile = 0 < counts.flagged < len(scores) and self.clearly_saves(fair)
        return Advice(scores, threshold, counts, flags, fair, worthwhile)

    def _threshold(self, scores: Scores) -> float:
        return mid_gap(scores, scores.cheapest_threshold(self.fp_cost, self.fn_cost, self.mix.prevalence))


@dataclass(frozen=True)
class Capacity:
    """Find as many positives as possible among so many cases."""

    cases: int
    mix: Mix = AS_GIVEN
    option: ClassVar[str] = "capacity"

    def __post_init__(self) -> None:
        require_capacity(self.cases)

    @property
    def options(self) -> dict[str, float]:
        return {"capacity": self.cases}

    def helps(self, rule: Advice) -> bool:
        """Some cases must be picked, and a model that beats guessing is the best way to pick them."""
        return True

    def lead(self, rule: Advice, rival: Advice) -> Lead:
        # Both flag as many cases, so only a case that is better than the usual one in dispute is a gain.
        actual = rule.scores.actual
        extra = (rule.flags - rival.flags) * np.where(actual, *self.mix.weights(actual.mean()))
        disputed = np.abs(extra)
        usual = disputed @ actual / disputed.sum() if disputed.any() else 0
        return Lead.of(extra * (actual - usual))

    def _in_file(self, scores: Scores) -> int:
        """How many of these cases, from the top, stand for as many real ones as there is room for."""
        if not self.mix.prevalence or self.cases >= len(scores):
            return self.cases
        return int(np.interp(self.cases, self.mix.real(scores.sweep).flagged, scores.sweep.flagged) + 1e-9)

    def advise(self, scores: Scores) -> Advice:
        """The rule does not seek out the positives, so no cases need holding out."""
        cases = self._in_file(scores)
        lowest = scores.capacity_threshold(cases)
        flags = scores.flags(lowest).astype(float)
        tie = None
        if room := int(min(cases, len(scores)) - flags.sum()):
            score = scores.turned(scores.rising.score[flags == 0].max())
            tied = scores.score == score
            tie = Tie(float(str(score)), int(tied.sum()), room)  # str gives a float32's own digits
            flags[tied] = room / tie.size
        counts = _counts(scores.actual, flags)
        return Advice(scores, mid_gap(scores, lowest), counts, flags, counts, beats_random(counts), tie)


@dataclass(frozen=True)
class Recall:
    """Find this share of the positives, with as few false alarms as possible."""

    target: float
    option: ClassVar[str] = "recall"

    def __post_init__(self) -> None:
        if not isinstance(self.target, Real) or not 0 < self.target <= 1:
            raise OptionError(
                Option("recall"), f" is a share above 0 and up to 1 (90% is 0.9), but is {self.target!r}."
            )

    @property
    def options(self) -> dict[str, float]:
        return {"recall": self.target}

    def helps(self, rule: Advice) -> bool:
        return rule.counts.flagged < len(rule.scores)

    def lead(self, rule: Advice, rival: Advice) -> Lead:
        """In false alarms spared. A few positives set each threshold, so those counts vary too much to test.

        The test is whether the same model also finds more positives when both flag as many cases.
        """
        spared = rival.fair.fp - rule.fair.fp
        between = Capacity(round((rule.counts.flagged + rival.counts.flagged) / 2))
        found = between.lead(between.advise(rule.scores), between.advise(rival.scores))
        return Lead(spared, found.is_clear and found.size * spared > 0)

    def advise(self, scores: Scores) -> Advice:
        threshold = self._threshold(scores)
        flags = _held_out_flags(scores, self._threshold)
        counts = scores.at(threshold)
        fair = _counts(scores.actual, flags)
        return Advice(scores, threshold, counts, flags, fair, counts.flagged < len(scores) and beats_random(fair))

    def _threshold(self, scores: Scores) -> float:
        return mid_gap(scores, scores.threshold_for(recall=self.target))


Goal = Costs | Capacity | Recall


def judged(scores: Scores, threshold: float, goal: Goal | None) -> Advice:
    """A threshold that these cases did not choose."""
    counts = scores.at(threshold)
    flags = scores.flags(threshold).astype(float)
    worthwhile = goal.clearly_saves(counts) if isinstance(goal, Costs) else beats_random(counts)
    return Advice(scores, threshold, counts, flags, counts, worthwhile)


def _held_out_flags(scores: Scores, choose: Callable[[Scores], float]) -> np.ndarray:
    """Flag each fold at the threshold that the other folds choose."""
    flags = np.zeros(len(scores))
    folds = min(FOLDS, scores.rarer_size)
    if folds < 2:
        return flags
    fold = _dealt(scores, folds)
    for number in range(folds):
        held = fold == number
        flags[held] = scores.flags(choose(scores[~held]))[held]
    return flags


def _counts(actual: np.ndarray, flags: np.ndarray) -> Confusion[float]:
    positives, negatives = flags[actual], flags[~actual]
    return Confusion(tp=positives.sum(), fn=(1 - positives).sum(), fp=negatives.sum(), tn=(1 - negatives).sum())


def beats_random(counts: Confusion[float]) -> bool:
    sizes = (round(size) for size in (counts.flagged, counts.positives, counts.negatives))
    return chance_of_finding(math.floor(counts.tp + 1e-6), *sizes) < BY_LUCK


def _dealt(scores: Scores, folds: int) -> np.ndarray:
    """Each case's fold. They are dealt from the sorted classes, so the order of the rows makes no difference."""
    rng = np.random.default_rng(0)
    fold = np.empty(len(scores), dtype=int)
    ranked = scores.rising.score.argsort()
    for side in (ranked[scores.actual[ranked]], ranked[~scores.actual[ranked]]):
        fold[side] = rng.permutation(np.arange(len(side)) % folds)
    return fold
