"""What someone wants from a model. Each goal chooses its rule, and measures how far one rule is ahead of another."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from rocviz.charts.thresholds import mid_gap
from rocviz.reporting.ranking import Ranking
from rocviz.reporting.rules import Outcome, Rule, Tie, fixed_rule
from rocviz.reporting.significance import Difference, paired_test
from rocviz.scores import Scores

FOLDS = 5


class Costs:
    """Pay as little as possible for false alarms and misses. The sample has their prices."""

    option = "fp_cost"

    def advise(self, model: Ranking) -> Rule:
        scores, stakes = model.scores.score[model.order], model.ranked.stakes
        ends = np.flatnonzero(np.append(scores[1:] != scores[:-1], True))  # a tie is flagged whole
        rounding_error = 1e-12 * np.abs(stakes).sum()

        def cheapest(_: Scores, used: np.ndarray) -> float:
            saved = (stakes * used).cumsum()[ends]
            best = np.argmax(saved >= saved.max() - rounding_error)
            return float(scores[ends[best]]) if saved[best] > rounding_error else model.scores.turned(np.inf)

        return _cross_validated(model, cheapest)

    def helps(self, rule: Rule) -> bool:
        """Whether it is better than having no model, by the best estimate."""
        return rule.outcome.probably_saves and rule.held_out.probably_saves

    def difference(self, rule: Rule, rival: Rule) -> Difference:
        sample = rule.held_out.sample
        saved = (1.0 * rule.held_out.flags - rival.held_out.flags) * sample.stakes
        return paired_test(sample, saved, sample.typical_stakes.max())


@dataclass(frozen=True)
class Capacity:
    """Find as many positives as possible among so many cases."""

    cases: int
    option = "capacity"

    def advise(self, model: Ranking) -> Rule:
        """The rule does not seek out the positives, so no cases need holding out."""
        scores, cases = model.scores, self.cases
        if model.sample.strata is not None and cases < len(scores):  # how many of these stand for that many real ones
            real = scores.sweep.at_prevalence(model.sample.weight[scores.actual].sum() / len(scores))
            cases = int(np.interp(cases, real.flagged, scores.sweep.flagged) + 1e-9)
        lowest = scores.capacity_threshold(cases)
        flags = scores.flags(lowest).astype(float)
        tie = None
        if room := int(min(cases, len(scores)) - flags.sum()):
            score = scores.turned(scores.rising.score[flags == 0].max())
            tied = scores.score == score
            tie = Tie(float(str(score)), int(tied.sum()), room)  # str gives a float32's own digits
            flags[tied] = room / tie.size
        return fixed_rule(model.sample, mid_gap(scores, lowest), flags, tie)

    def helps(self, rule: Rule) -> bool:
        """Some cases must be picked, and a model that beats guessing is the best way to pick them."""
        return True

    def difference(self, rule: Rule, rival: Rule) -> Difference:
        # Both flag as many cases, so only a case that is better than the usual one in dispute is a gain.
        sample = rule.outcome.sample
        extra = (rule.outcome.flags - rival.outcome.flags) * sample.weight
        disputed = np.abs(extra)
        usual = disputed @ sample.actual / disputed.sum() if disputed.any() else 0
        return paired_test(sample, extra * (sample.actual - usual))


@dataclass(frozen=True)
class Recall:
    """Find this share of the positives, with as few false alarms as possible."""

    target: float
    option = "recall"

    def advise(self, model: Ranking) -> Rule:
        return _cross_validated(model, lambda some, _: some.threshold_for(recall=self.target))

    def helps(self, rule: Rule) -> bool:
        return rule.outcome.counts.flagged < rule.outcome.counts.total


Goal = Costs | Capacity | Recall


def _cross_validated(model: Ranking, choose: Callable[[Scores, np.ndarray], float]) -> Rule:
    """The threshold that all the cases choose. Each fold is flagged at the one that the other folds choose.

    `choose` is given some of the cases, and which ones they are in the model's `order`.
    """
    scores = model.scores
    flags = np.zeros(len(scores))
    if (folds := min(FOLDS, int(model.sample.rarer_size))) > 1:
        fold = _stratified_folds(model, folds)
        ranked = fold[model.order]
        for number in range(folds):
            others = scores[fold != number]
            np.copyto(flags, scores.flags(mid_gap(others, choose(others, ranked != number))), where=fold == number)
    threshold = mid_gap(scores, choose(scores, np.ones(len(scores), bool)))
    return Rule(threshold, Outcome(model.sample, scores.flags(threshold)), Outcome(model.sample, flags))


def _stratified_folds(model: Ranking, folds: int) -> np.ndarray:
    """Each case's fold, which is its customer's. The order of the rows and the spelling of the IDs play no part."""
    rng, sample = np.random.default_rng(0), model.sample
    ranked, stakes = model.order, 1.0 * sample.actual if sample.price is None else sample.stakes
    if sample.ids is not None or any(np.ptp(stakes[side]) for side in (sample.actual, ~sample.actual)):
        # Equal scores no longer make two customers alike. This checksum is equal only for those that are.
        ranked = sample.by_customer(np.sin(model.scores.rising.score + np.e * stakes)).argsort()
    has_positives, has_negatives = (sizes[ranked] > 0 for sizes in sample.class_sizes)
    # In this order, the customers with each class stand together, so that they reach every fold.
    kinds = (~has_negatives, has_positives & has_negatives, ~has_positives)
    fold = np.empty(len(ranked), np.int8)
    fold[np.concatenate([rng.permutation(ranked[kind]) for kind in kinds])] = np.arange(len(ranked)) % folds
    return fold if sample.ids is None else fold[sample.ids]
