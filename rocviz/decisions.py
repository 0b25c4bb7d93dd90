"""What can be concluded about one or two models, as data. benchmarks/verdicts.py measures how often it is wrong."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rocviz.calibration import as_probabilities, could_be_probabilities, reliability
from rocviz.confusion import Confusion
from rocviz.errors import Option, OptionError
from rocviz.gains import gains
from rocviz.goals import Advice, Capacity, Costs, Goal, Lead, beats_random, judged
from rocviz.mix import AS_GIVEN, Mix
from rocviz.questions import Question
from rocviz.scores import Scores, area_under_steps
from rocviz.tails import binomial_tails
from rocviz.uncertainty import AucComparison, AucInterval, auc_interval, compare_auc, require_same_cases

FEW, FEW_TO_COMPARE = 30, 10  # cases in the rarer class
TOLERATED_GAP = 0.1  # as a share of the probability predicted, or of its complement if that is smaller


class Verdict(Enum):
    """The one thing that a report leads with."""

    CONFIDENCE = auto()  # a column seems to hold max(p, 1 - p)
    BACKWARDS = auto()
    NO_CHOICE = auto()  # there is room for every case, or for none
    NOT_SHOWN = auto()  # no model is clearly better than none
    USE = auto()
    KEEP = auto()  # a threshold in use, or hard predictions, that clearly beat having no model
    CANNOT_TELL = auto()  # which of two is better
    DEPENDS = auto()  # on a goal that was not given, as the curves cross


class Gap(NamedTuple):
    """A group of cases, the share of positives that their scores predict, and the share there was."""

    cases: int
    predicted: float
    positives: int

    @property
    def observed(self) -> float:
        return self.positives / self.cases

    @property
    def tails(self) -> tuple[float, float]:
        """The chance of so few positives, and of so many, if the scores were right."""
        return binomial_tails(self.positives, self.cases, self.predicted)

    @property
    def matters(self) -> bool:
        return abs(self.observed - self.predicted) > TOLERATED_GAP * min(self.predicted, 1 - self.predicted)


class Calibration(NamedTuple):
    overall: Gap
    widest: Gap
    """Among the groups that are clearly off, if there are any."""
    off: bool


@dataclass(frozen=True, eq=False)
class Assessment:
    """One model, against a goal if there is one."""

    scores: Scores
    goal: Goal | None = None
    threshold: float | None = None
    mix: Mix = AS_GIVEN

    @cached_property
    def interval(self) -> AucInterval | None:
        return auc_interval(self.scores) if self.scores.rarer_size >= 2 else None

    @property
    def usual_interval(self) -> AucInterval:
        return auc_interval(self.scores, method="delong")

    @cached_property
    def advice(self) -> Advice | None:
        return self.goal.advise(self.scores) if self.goal else None

    @cached_property
    def in_use(self) -> Advice | None:
        return None if self.threshold is None else judged(self.scores, self.threshold, self.goal)

    @cached_property
    def saving_by_moving(self) -> Lead | None:
        """From the threshold in use to the advised one."""
        if not (self.goal and self.advice and self.in_use):
            return None
        return self.goal.lead(self.scores.actual, self.advice.flags, self.in_use.flags)

    @cached_property
    def average_precision(self) -> float:
        scores = self.scores
        return area_under_steps(self.mix.real(scores.sweep)) if self.mix.prevalence else scores.average_precision

    @cached_property
    def gains(self) -> list[dict[str, float]]:
        columns = gains(self.scores, mix=self.mix)
        return [dict(zip(columns, map(float, row), strict=True)) for row in zip(*columns.values(), strict=True)]

    @cached_property
    def probabilities(self) -> Scores:
        return self.mix.for_the_file(self.scores)

    @property
    def beats_guessing(self) -> bool:
        return self.interval is not None and self.interval.low > 0.5

    @property
    def runs_backwards(self) -> bool:
        return self.interval is not None and self.interval.high < 0.5

    @property
    def worthwhile(self) -> bool:
        rules = [rule for rule in (self.advice, self.in_use) if rule]
        return any(rule.worthwhile for rule in rules) if rules else self.beats_guessing

    @property
    def should_keep_threshold(self) -> bool:
        saving = self.saving_by_moving
        if not (self.in_use and self.advice and saving):
            return self.in_use is not None
        # One that has not shown its own worth gives way to any saving.
        return not self.advice.worthwhile or saving.size <= (saving.margin if self.in_use.worthwhile else 0)

    @cached_property
    def calibration(self) -> Calibration | None:
        """Whether the scores keep their word, if they could be probabilities at all."""
        if not could_be_probabilities(self.scores) or self.scores.looks_like_predictions:
            return None
        scores = self.probabilities
        bins = reliability(self.probabilities)
        overall = Gap(len(scores), float(as_probabilities(scores).score.mean(dtype=float)), len(scores.positives))
        groups = [*map(Gap, bins.count.tolist(), bins.predicted.tolist(), bins.positives.tolist()), overall]
        # One chance in a hundred of a false charge, shared among the groups and their two tails.
        off = [gap for gap in groups if gap.matters and min(gap.tails) < 0.01 / (2 * len(groups))]
        return Calibration(overall, max(off or groups, key=lambda gap: abs(gap.observed - gap.predicted)), bool(off))

    @cached_property
    def looks_like_confidence(self) -> bool:
        """Whether the scores seem to be the probability of the predicted class, max(p, 1 - p), and not p."""
        if self.scores.rising.bounds[0] < 0.5 or self.calibration is None or len(self.scores.thresholds) < 4:
            return False
        lowest = self.scores.thresholds[:0:-1][:10]
        stops_dead_at_half = lowest[0] - 0.5 <= lowest[-1] - lowest[0]
        overall = self.calibration.overall
        promises_too_much = overall.tails[0] < 0.005 and overall.predicted - overall.observed > 0.02
        # Even if all the least confident cases were predicted negative, 1 - score of them would be positive.
        unsure = self.scores.score <= np.quantile(self.scores.score, 0.1)
        fewest = 1 - float(self.scores.score[unsure].mean())
        toss_ups = Gap(int(unsure.sum()), 0.8 * fewest, int(self.scores.actual[unsure].sum()))
        return bool(stops_dead_at_half and promises_too_much and toss_ups.tails[0] > 0.01)


class Decision:
    """The `verdict` on one model, or on two that scored the same cases, and the model that it is about."""

    def __init__(
        self, models: list[Scores], goal: Goal | None = None, threshold: float | None = None, mix: Mix = AS_GIVEN
    ) -> None:
        if len(models) > 2:
            raise ValueError(f"A report covers one model or compares two, but {len(models)} were given.")
        if len(models) > 1 and threshold is not None:
            raise OptionError(Option("threshold"), " belongs to one model, but two were given.")
        require_same_cases(models[0], models[-1])
        self.goal = goal
        self.models = [Assessment(scores, goal, threshold, mix) for scores in models]
        self.threshold, self.mix = threshold, mix
        self.comparable = len(models) == 2 and models[0].rarer_size >= FEW_TO_COMPARE
        self.verdict, self.about = self._decide()

    def _decide(self) -> tuple[Verdict, Assessment | None]:
        worthwhile = [model for model in self.models if model.worthwhile]
        for model in self.models:
            if model.looks_like_confidence:
                return Verdict.CONFIDENCE, model
        for model in self.models:
            if model.runs_backwards:
                return Verdict.BACKWARDS, model
        if isinstance(self.goal, Capacity) and not 0 < self.goal.cases < len(self.models[0].scores):
            return Verdict.NO_CHOICE, None
        if not worthwhile:
            return Verdict.NOT_SHOWN, None
        if len(self.models) == 1:
            return Verdict.KEEP if self.models[0].should_keep_threshold else Verdict.USE, self.models[0]
        if self.goal is None and self.curves_cross:
            return Verdict.DEPENDS, None
        better = self.better_for_goal if self.goal else self.higher_auc
        return (Verdict.USE, better) if better in worthwhile else (Verdict.CANNOT_TELL, None)

    @property
    def rule(self) -> Advice | None:
        """How the verdict says to flag cases, if it says."""
        if self.about is None:
            return None
        return {Verdict.USE: self.about.advice, Verdict.KEEP: self.about.in_use}.get(self.verdict)

    @cached_property
    def auc_comparison(self) -> AucComparison | None:
        return compare_auc(self.models[0].scores, self.models[1].scores) if self.comparable else None

    @property
    def higher_auc(self) -> Assessment | None:
        found = self.auc_comparison
        return self._ahead(found.difference) if found and found.p_value < 0.05 else None

    @cached_property
    def lead(self) -> Lead | None:
        """The first model's lead over the second, in cost saved, positives found or false alarms spared."""
        first, second = self.models[0].advice, self.models[-1].advice
        if not (self.comparable and self.goal and first and second):
            return None
        return self.goal.lead(self.models[0].scores.actual, first.flags, second.flags).widened(
            first.wobble, second.wobble
        )

    @property
    def better_for_goal(self) -> Assessment | None:
        return self._ahead(self.lead.size) if self.lead and self.lead.is_clear else None

    def _ahead(self, difference: float) -> Assessment:
        return self.models[0] if difference > 0 else self.models[1]

    @cached_property
    def curves_cross(self) -> bool:
        """Whether each model clearly finds more positives than the other in a list of some length."""
        if not self.comparable:
            return False
        scores = self.models[0].scores
        around_the_positives = len(scores.positives) * np.array([0.3, 0.6, 1, 2])
        lengths = np.union1d(around_the_positives, len(scores) * np.array([0.1, 0.25, 0.5, 0.7, 0.9]))
        goals = (Capacity(round(length)) for length in lengths)
        leads = [
            goal.lead(scores.actual, *(goal.advise(model.scores).flags for model in self.models)) for goal in goals
        ]
        return len({lead.size > 0 for lead in leads if lead.is_clear}) == 2


def verdict_on_labels(counts: Confusion[float], question: Question) -> Verdict:
    if beats_random(Confusion(tp=counts.fn, fn=counts.tp, fp=counts.tn, tn=counts.fp)):
        return Verdict.BACKWARDS
    saves = not isinstance(question.goal, Costs) or question.goal.surely_saves(counts)
    return Verdict.KEEP if saves and beats_random(counts) else Verdict.NOT_SHOWN
