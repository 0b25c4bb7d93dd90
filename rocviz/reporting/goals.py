"""What someone wants from a model. Each goal chooses its rule, and measures how far one rule is ahead of another."""

from dataclasses import dataclass

import numpy as np

from rocviz.charts.thresholds import mid_gap
from rocviz.confusion import Confusion, Interval, plausible_counts
from rocviz.reporting.rules import Rule, Tie, cross_validated_rule, expected_counts
from rocviz.reporting.significance import Difference, beats_random, paired_test
from rocviz.scores import Scores


@dataclass(frozen=True)
class Costs:
    """Pay as little as possible for false alarms and misses."""

    fp_cost: float
    fn_cost: float
    prevalence: float | None = None
    option = "fp_cost"

    def advise(self, scores: Scores) -> Rule:
        return cross_validated_rule(scores, self._threshold, self.clearly_saves)

    def _threshold(self, scores: Scores) -> float:
        return mid_gap(scores, scores.cheapest_threshold(self.fp_cost, self.fn_cost, self.prevalence))

    def of(self, counts: Confusion[float]) -> float:
        return counts.at_prevalence(self.prevalence).cost(self.fp_cost, self.fn_cost)

    def without_model(self, counts: Confusion[float]) -> dict[str, float]:
        """The cost of flagging "nothing" and of flagging "everything", cheaper first."""
        real = counts.at_prevalence(self.prevalence)
        costs = {"nothing": real.positives * self.fn_cost, "everything": real.negatives * self.fp_cost}
        return dict(sorted(costs.items(), key=lambda item: item[1]))

    def interval(self, counts: Confusion[float]) -> Interval:
        """The cost, and its range over the recalls and FPRs that these counts allow."""
        costs = plausible_counts(counts.at_prevalence(self.prevalence)).cost(self.fp_cost, self.fn_cost)
        return Interval(self.of(counts), float(costs.min()), float(costs.max()))

    def clearly_saves(self, counts: Confusion[float]) -> bool:
        return self.interval(counts).high < min(self.without_model(counts).values()) and beats_random(counts)

    def probably_saves(self, counts: Confusion[float]) -> bool:
        """In an undersampled file one mistake stands for many, so a count of 0 is taken as 0.5."""
        least = 0.5 if self.prevalence else 0
        fn, fp = max(counts.fn, least), max(counts.fp, least)
        expected = Confusion(tp=counts.positives - fn, fn=fn, fp=fp, tn=counts.negatives - fp)
        return self.of(expected) < min(self.without_model(counts).values()) * (1 - 1e-12)

    def helps(self, rule: Rule) -> bool:
        """Whether it is better than having no model, by the best estimate."""
        return self.probably_saves(rule.counts) and self.probably_saves(rule.held_out)

    def difference(self, rule: Rule, rival: Rule) -> Difference:
        positive, negative = class_weights(rule.scores, self.prevalence)
        saved_by_a_flag = np.where(rule.scores.actual, positive * self.fn_cost, -negative * self.fp_cost)
        return paired_test((rule.flags - rival.flags) * saved_by_a_flag)


@dataclass(frozen=True)
class Capacity:
    """Find as many positives as possible among so many cases."""

    cases: int
    prevalence: float | None = None
    option = "capacity"

    def advise(self, scores: Scores) -> Rule:
        """The rule does not seek out the positives, so no cases need holding out."""
        cases = self.cases
        if self.prevalence and cases < len(scores):  # how many of these cases stand for that many real ones
            real = scores.sweep.at_prevalence(self.prevalence)
            cases = int(np.interp(cases, real.flagged, scores.sweep.flagged) + 1e-9)
        lowest = scores.capacity_threshold(cases)
        flags = scores.flags(lowest).astype(float)
        tie = None
        if room := int(min(cases, len(scores)) - flags.sum()):
            score = scores.turned(scores.rising.score[flags == 0].max())
            tied = scores.score == score
            tie = Tie(float(str(score)), int(tied.sum()), room)  # str gives a float32's own digits
            flags[tied] = room / tie.size
        counts = expected_counts(scores.actual, flags)
        return Rule(scores, mid_gap(scores, lowest), counts, flags, counts, tie=tie)

    def helps(self, rule: Rule) -> bool:
        """Some cases must be picked, and a model that beats guessing is the best way to pick them."""
        return True

    def difference(self, rule: Rule, rival: Rule) -> Difference:
        # Both flag as many cases, so only a case that is better than the usual one in dispute is a gain.
        actual = rule.scores.actual
        extra = (rule.flags - rival.flags) * np.where(actual, *class_weights(rule.scores, self.prevalence))
        disputed = np.abs(extra)
        usual = disputed @ actual / disputed.sum() if disputed.any() else 0
        return paired_test(extra * (actual - usual))


@dataclass(frozen=True)
class Recall:
    """Find this share of the positives, with as few false alarms as possible."""

    target: float
    option = "recall"

    def advise(self, scores: Scores) -> Rule:
        return cross_validated_rule(scores, lambda some: mid_gap(some, some.threshold_for(recall=self.target)))

    def helps(self, rule: Rule) -> bool:
        return rule.counts.flagged < len(rule.scores)

    def difference(self, rule: Rule, rival: Rule) -> Difference:
        """In false alarms spared. A few positives set each threshold, so those counts vary too much to test.

        The test is whether the same model also finds more positives when both flag as many cases.
        """
        spared = rival.held_out.fp - rule.held_out.fp
        between = Capacity(round((rule.counts.flagged + rival.counts.flagged) / 2))
        found = between.difference(between.advise(rule.scores), between.advise(rival.scores))
        return Difference(spared, found.is_significant and found.size * spared > 0)


Goal = Costs | Capacity | Recall


def class_weights(scores: Scores, prevalence: float | None) -> tuple[float, float]:
    """How many real cases each positive stands for at this prevalence, and each negative."""
    real = prevalence or scores.prevalence
    return real / scores.prevalence, (1 - real) / (1 - scores.prevalence)
