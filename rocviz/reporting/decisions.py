"""What can be concluded about one or two models, as data. benchmarks/advice.py measures what it costs to follow."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np

from rocviz.gains import gains
from rocviz.reporting.columns import sample_of
from rocviz.reporting.goals import Capacity, Costs, Recall
from rocviz.reporting.options import Options
from rocviz.reporting.ranking import Ranking
from rocviz.reporting.rules import Rule, fixed_rule
from rocviz.reporting.significance import Difference, paired_test
from rocviz.scores import Scores, average_precision_at
from rocviz.uncertainty import AucComparison, require_same_cases

FEW, FEW_TO_COMPARE = 30, 10  # customers in the rarer class


class Conclusion(Enum):
    """The one thing that a report opens with."""

    BACKWARDS = auto()
    NO_CHOICE = auto()  # there is room for every case, or for none
    NOT_SHOWN = auto()  # no model beats guessing, or none is likely to do better for the goal than having none
    USE = auto()
    KEEP = auto()  # a threshold in use, or one model's predicted labels
    CANNOT_TELL = auto()  # which of two is better, so either will do
    DEPENDS = auto()  # on a goal that was not given, as each model is better at something


@dataclass(frozen=True, eq=False)
class Assessment(Ranking):
    """One model. Predicted labels are scores of 1 and 0, with no other threshold to choose."""

    options: Options
    is_labels: bool

    @cached_property
    def average_precision(self) -> float:
        return average_precision_at(self.scores, self.options.prevalence)

    @cached_property
    def gains(self) -> list[dict[str, float]]:
        columns = gains(self.scores, prevalence=self.options.prevalence)
        return [dict(zip(columns, map(float, row), strict=True)) for row in zip(*columns.values(), strict=True)]

    @cached_property
    def advice(self) -> Rule | None:
        return self.options.goal.advise(self) if self.options.goal and not self.is_labels else None

    @cached_property
    def in_use(self) -> Rule | None:
        threshold = 1 if self.is_labels else self.options.threshold
        return None if threshold is None else fixed_rule(self.sample, threshold, self.scores.flags(threshold))

    @cached_property
    def saving_by_moving(self) -> Difference | None:
        """From the threshold in use to the advised one."""
        if not (self.advice and self.in_use):
            return None
        if self.advice.outcome.counts == self.in_use.outcome.counts:  # only the folds would differ
            return Difference(0, False)
        return Costs().difference(self.advice, self.in_use)

    @cached_property
    def rule(self) -> Rule | None:
        """The best way to flag with this model. A threshold in use that saves stays, unless another clearly wins."""
        if not (self.advice and self.in_use and (saving := self.saving_by_moving)):
            return self.advice or self.in_use
        is_needed = saving.is_significant or not Costs().helps(self.in_use)
        return self.advice if saving.size > 0 and is_needed and Costs().helps(self.advice) else self.in_use

    @property
    def beats_guessing(self) -> bool:
        if self.is_labels and self.in_use:
            return self.in_use.outcome.beats_random
        return self.interval is not None and self.interval.low > 0.5

    @property
    def runs_backwards(self) -> bool:
        if self.is_labels and self.in_use:
            return self.in_use.outcome.runs_backwards
        return self.interval is not None and self.interval.high < 0.5

    @property
    def is_useful(self) -> bool:
        """Whether it is clearly better than guessing, and by the best estimate serves the goal too."""
        rule, goal = self.rule, self.options.goal
        if not rule:
            return self.beats_guessing
        return (self.beats_guessing or rule.worthwhile) and goal.helps(rule) if goal else rule.worthwhile


class Decision:
    """The `conclusion` on one model, or on two that scored the same cases, and the model that it is `about`."""

    def __init__(
        self,
        models: list[Scores],
        options: Options,
        columns: dict[str, np.ndarray] | None = None,
        are_labels: bool = False,
    ) -> None:
        options.require_fit(len(models), are_labels)
        require_same_cases(models[0], models[-1])
        self.options, self.goal, self.are_labels = options, options.goal, are_labels
        self.sample = sample_of(models[0], options, columns or {})
        self.models = [Assessment(scores, self.sample, options, are_labels) for scores in models]
        self.first, self.second = self.models[0], self.models[-1]
        self.comparable = len(models) == 2 and self.sample.rarer_size >= FEW_TO_COMPARE
        self.conclusion, self.about = self._decide()

    def _decide(self) -> tuple[Conclusion, Assessment | None]:
        for model in self.models:
            if model.runs_backwards:
                return Conclusion.BACKWARDS, model
        if isinstance(self.goal, Capacity) and not 0 < self.goal.cases < self.sample.size:
            return Conclusion.NO_CHOICE, None
        useful = [model for model in self.models if model.is_useful]
        if not useful:
            return Conclusion.NOT_SHOWN, None
        if self.goal is None and self.each_has_its_merit:
            return Conclusion.DEPENDS, None
        if len(self.models) == 1 and self.first.in_use and self.first.rule is self.first.in_use:
            return Conclusion.KEEP, self.first
        if winner := useful[0] if len(useful) == 1 else self.clear_winner:
            return Conclusion.USE, winner
        return Conclusion.CANNOT_TELL, self.leader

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
        return self.first.minus(self.second) if self.comparable and not self.are_labels else None

    @property
    def higher_auc(self) -> Assessment | None:
        found = self.auc_comparison
        return self._ahead(found.difference) if found and found.p_value < 0.05 else None

    @cached_property
    def mistakes_spared(self) -> list[Difference]:
        """How many fewer misses the first model's predicted labels have than the second's, and false alarms."""
        extra = (self.first.scores.score - self.second.scores.score) * self.sample.weight
        actual = self.sample.actual
        return [paired_test(self.sample, extra * actual), paired_test(self.sample, -extra * ~actual)]

    @cached_property
    def difference(self) -> Difference | None:
        """How far the first model is ahead of the second, in cost saved, positives found or false alarms spared."""
        rule, rival = self.first.rule, self.second.rule
        if not (len(self.models) == 2 and self.goal and rule and rival):
            return None
        if not isinstance(self.goal, Recall):
            return self.goal.difference(rule, rival)
        # A few positives set each threshold, so the false alarms vary too much to test. The test is whether the same
        # model also finds more positives when both flag as many cases.
        spared = rival.held_out.counts.fp - rule.held_out.counts.fp
        found = self._lead_in_the_top((rule.outcome.real.flagged + rival.outcome.real.flagged) / 2)
        return Difference(spared, found.is_significant and found.size * spared > 0)

    @property
    def _leads(self) -> list[Difference]:
        return [self.difference] if self.difference else self.mistakes_spared if self.are_labels else []

    @property
    def leader(self) -> Assessment | None:
        """By the best estimate, for the goal. With none, its labels make no more of either mistake."""
        sizes = [lead.size for lead in self._leads]
        return self._ahead(sum(sizes)) if sizes and sizes[0] * sizes[-1] >= 0 else None

    @property
    def clear_winner(self) -> Assessment | None:
        if not self._leads:
            return self.higher_auc
        return self.leader if self.comparable and any(lead.is_significant for lead in self._leads) else None

    def _ahead(self, difference: float) -> Assessment:
        return self.first if difference >= 0 else self.second

    def _lead_in_the_top(self, cases: float) -> Difference:
        goal = Capacity(round(cases))
        return goal.difference(goal.advise(self.first), goal.advise(self.second))

    @cached_property
    def each_has_its_merit(self) -> bool:
        """Whether two curves clearly cross, or one set of labels clearly trades one mistake for the other."""
        if not self.comparable:
            return False
        if self.are_labels:
            return any(lead.is_significant for lead in self.mistakes_spared) and not self.clear_winner
        around_the_positives = (self.sample.weight * self.sample.actual).sum() * np.array([0.3, 0.6, 1, 2])
        lengths = np.union1d(around_the_positives, self.sample.size * np.array([0.1, 0.25, 0.5, 0.7, 0.9]))
        return len({lead.size > 0 for lead in map(self._lead_in_the_top, lengths) if lead.is_significant}) == 2
