"""What can be concluded about one or two models, as data. benchmarks/advice.py measures what it costs to follow."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rocviz.calibration import as_probabilities, could_be_probabilities, reliability
from rocviz.gains import gains
from rocviz.inputs import Option, OptionError
from rocviz.reporting.goals import Capacity, Costs, Goal, class_weights
from rocviz.reporting.rules import Rule, fixed_rule
from rocviz.reporting.significance import Difference, beats_random, binomial_tails
from rocviz.scores import Scores, altered, average_precision_at
from rocviz.uncertainty import AucComparison, AucInterval, auc_interval, compare_auc, require_same_cases

FEW, FEW_TO_COMPARE = 30, 10  # cases in the rarer class
TOLERATED_GAP = 0.1  # as a share of the probability predicted, or of its complement if that is smaller


class Conclusion(Enum):
    """The one thing that a report opens with."""

    BACKWARDS = auto()
    NO_CHOICE = auto()  # there is room for every case, or for none
    NOT_SHOWN = auto()  # no model beats guessing, or none is likely to do better for the goal than having none
    USE = auto()
    KEEP = auto()  # a threshold in use, or hard predictions
    CANNOT_TELL = auto()  # which of two is better, so either will do
    DEPENDS = auto()  # on a goal that was not given, as the curves cross


class Bin(NamedTuple):
    """A group of cases, the share of positives that their scores predict, and how many there were."""

    cases: int
    predicted: float
    positives: int

    @property
    def observed(self) -> float:
        return self.positives / self.cases

    def is_off(self, level: float) -> bool:
        """Whether the gap is large, and either exact binomial tail is under the significance level."""
        is_large = abs(self.observed - self.predicted) > TOLERATED_GAP * min(self.predicted, 1 - self.predicted)
        return is_large and min(binomial_tails(self.positives, self.cases, self.predicted)) < level


class Calibration(NamedTuple):
    overall: Bin
    widest: Bin
    """Among the groups that are clearly off, if there are any."""
    off: bool


@dataclass(frozen=True, eq=False)
class Assessment:
    """One model, against a goal if there is one."""

    scores: Scores
    goal: Goal | None = None
    threshold: float | None = None
    prevalence: float | None = None

    @cached_property
    def interval(self) -> AucInterval | None:
        return auc_interval(self.scores) if self.scores.rarer_size >= 2 else None

    @cached_property
    def advice(self) -> Rule | None:
        return self.goal.advise(self.scores) if self.goal else None

    @cached_property
    def in_use(self) -> Rule | None:
        test = self.goal.clearly_saves if isinstance(self.goal, Costs) else beats_random
        return None if self.threshold is None else fixed_rule(self.scores, self.threshold, test)

    @cached_property
    def saving_by_moving(self) -> Difference | None:
        """From the threshold in use to the advised one."""
        if not (self.goal and self.advice and self.in_use):
            return None
        if self.advice.counts == self.in_use.counts:  # only the folds would differ
            return Difference(0, False)
        return self.goal.difference(self.advice, self.in_use)

    @cached_property
    def average_precision(self) -> float:
        return average_precision_at(self.scores, self.prevalence)

    @cached_property
    def gains(self) -> list[dict[str, float]]:
        columns = gains(self.scores, prevalence=self.prevalence)
        return [dict(zip(columns, map(float, row), strict=True)) for row in zip(*columns.values(), strict=True)]

    @cached_property
    def probabilities(self) -> Scores:
        """Those for the real prevalence, moved by Bayes' rule to the prevalence of these cases."""
        if not self.prevalence:
            return self.scores
        chance = as_probabilities(self.scores).score.astype(float)
        positive, negative = class_weights(self.scores, self.prevalence)
        moved = chance / positive / (chance / positive + (1 - chance) / negative)
        return altered(self.scores, score=moved, low_is_positive=False)

    @property
    def beats_guessing(self) -> bool:
        return self.interval is not None and self.interval.low > 0.5

    @property
    def runs_backwards(self) -> bool:
        return self.interval is not None and self.interval.high < 0.5

    @property
    def rule(self) -> Rule | None:
        """The best way to flag with this model, among those that the options allow."""
        saving = self.saving_by_moving
        is_cheaper = saving and saving.size > 0 and self.goal and self.advice and self.goal.helps(self.advice)
        return self.advice if is_cheaper or not self.in_use else self.in_use

    @property
    def is_useful(self) -> bool:
        """Whether it is clearly better than guessing, and by the best estimate serves the goal too."""
        rule = self.rule
        if not rule:
            return self.beats_guessing
        if not self.goal:
            return rule.worthwhile
        return (self.beats_guessing or rule.worthwhile) and self.goal.helps(rule)

    @cached_property
    def calibration(self) -> Calibration | None:
        """Whether the scores match the shares of positives, if they could be probabilities at all."""
        if not could_be_probabilities(self.scores) or self.scores.looks_like_predictions:
            return None
        scores = self.probabilities
        bins = reliability(self.probabilities)
        overall = Bin(len(scores), float(as_probabilities(scores).score.mean(dtype=float)), len(scores.positives))
        groups = [*map(Bin, bins.count.tolist(), bins.predicted.tolist(), bins.positives.tolist()), overall]
        off = [one for one in groups if one.is_off(0.01 / (2 * len(groups)))]  # 1%, with Bonferroni's correction
        return Calibration(overall, max(off or groups, key=lambda one: abs(one.observed - one.predicted)), bool(off))


class Decision:
    """The `conclusion` on one model, or on two that scored the same cases, and the model that it is about."""

    def __init__(
        self,
        models: list[Scores],
        goal: Goal | None = None,
        threshold: float | None = None,
        prevalence: float | None = None,
    ) -> None:
        if len(models) > 2:
            raise ValueError(f"A report covers one model or compares two, but {len(models)} were given.")
        if len(models) > 1 and threshold is not None:
            raise OptionError(Option("threshold"), " belongs to one model, but two were given.")
        require_same_cases(models[0], models[-1])
        self.goal, self.threshold, self.prevalence = goal, threshold, prevalence
        self.models = [Assessment(scores, goal, threshold, prevalence) for scores in models]
        self.comparable = len(models) == 2 and models[0].rarer_size >= FEW_TO_COMPARE
        self.conclusion, self.about = self._decide()

    def _decide(self) -> tuple[Conclusion, Assessment | None]:
        for model in self.models:
            if model.runs_backwards:
                return Conclusion.BACKWARDS, model
        if isinstance(self.goal, Capacity) and not 0 < self.goal.cases < len(self.models[0].scores):
            return Conclusion.NO_CHOICE, None
        useful = [model for model in self.models if model.is_useful]
        if not useful:
            return Conclusion.NOT_SHOWN, None
        if self.goal is None and self.curves_cross:
            return Conclusion.DEPENDS, None
        if len(useful) == 1:
            [model] = useful
            return Conclusion.KEEP if model.in_use and model.rule is model.in_use else Conclusion.USE, model
        if self.clear_winner:
            return Conclusion.USE, self.clear_winner
        return Conclusion.CANNOT_TELL, self.difference and self._ahead(self.difference.size)

    @property
    def rule(self) -> Rule | None:
        """How the conclusion says to flag cases, if it says."""
        return self.about.rule if self.about and self.conclusion is not Conclusion.BACKWARDS else None

    @property
    def is_clear(self) -> bool:
        """Whether the advice is clearly better than each other choice: no model, the other model, or another rule."""
        if self.about is None or self.conclusion not in (Conclusion.USE, Conclusion.KEEP):
            return False
        rule, saving = self.rule, self.about.saving_by_moving
        beats_no_model = rule.worthwhile if rule else self.about.beats_guessing
        beats_other_model = len(self.models) == 1 or self.clear_winner is self.about
        beats_other_rule = not saving or (saving.is_significant and (saving.size > 0) == (rule is self.about.advice))
        return bool(beats_no_model and beats_other_model and beats_other_rule)

    @cached_property
    def auc_comparison(self) -> AucComparison | None:
        return compare_auc(self.models[0].scores, self.models[1].scores) if self.comparable else None

    @property
    def higher_auc(self) -> Assessment | None:
        found = self.auc_comparison
        return self._ahead(found.difference) if found and found.p_value < 0.05 else None

    @cached_property
    def difference(self) -> Difference | None:
        """How far the first model is ahead of the second, in cost saved, positives found or false alarms spared."""
        first, second = self.models[0].advice, self.models[-1].advice
        return self.goal.difference(first, second) if len(self.models) == 2 and self.goal and first and second else None

    @property
    def clear_winner(self) -> Assessment | None:
        """For the goal, or by AUC if there is none."""
        if not self.difference:
            return self.higher_auc
        return self._ahead(self.difference.size) if self.comparable and self.difference.is_significant else None

    def _ahead(self, difference: float) -> Assessment:
        return self.models[0] if difference >= 0 else self.models[1]

    @cached_property
    def curves_cross(self) -> bool:
        """Whether each model clearly finds more positives than the other in a list of some length."""
        if not self.comparable:
            return False
        scores = self.models[0].scores
        around_the_positives = len(scores.positives) * np.array([0.3, 0.6, 1, 2])
        lengths = np.union1d(around_the_positives, len(scores) * np.array([0.1, 0.25, 0.5, 0.7, 0.9]))
        goals = (Capacity(round(length)) for length in lengths)
        differences = [goal.difference(*(goal.advise(model.scores) for model in self.models)) for goal in goals]
        return len({one.size > 0 for one in differences if one.is_significant}) == 2
