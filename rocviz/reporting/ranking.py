"""How well one model's scores rank the cases of a sample, and whether they can be read as probabilities."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rocviz.calibration import Reliability, as_probabilities, could_be_probabilities, reliability
from rocviz.confusion import Z_95, wilson
from rocviz.counting import pairs_won
from rocviz.reporting.sample import Sample
from rocviz.reporting.significance import binomial_tails
from rocviz.scores import Scores, altered
from rocviz.uncertainty import AucComparison, AucInterval, auc_interval, compare_auc, guarded_comparison, guarded_limits

TOLERATED_DIFFERENCE = 0.1  # as a share of the probability predicted, or of its complement if that is smaller


class Bin(NamedTuple):
    """Some cases, the share of positives that their scores predict, the share seen, and its effective sample size."""

    cases: int
    predicted: float
    observed: float
    trials: float

    def is_off(self, level: float) -> bool:
        """Whether the difference is large, and either exact binomial tail is under the significance level."""
        is_large = abs(self.observed - self.predicted) > TOLERATED_DIFFERENCE * min(self.predicted, 1 - self.predicted)
        trials = round(self.trials)
        return is_large and min(binomial_tails(round(self.observed * trials), trials, self.predicted)) < level


@dataclass(frozen=True, eq=False, repr=False)
class Calibration(Reliability):
    overall: Bin
    bins: list[Bin]

    @property
    def observed_limits(self) -> tuple[np.ndarray, np.ndarray]:
        return wilson(self.observed, np.array([one.trials for one in self.bins]))

    @cached_property
    def _off(self) -> list[Bin]:
        level = 0.01 / (2 * (len(self.bins) + 1))  # 1%, with Bonferroni's correction
        return [one for one in (*self.bins, self.overall) if one.is_off(level)]

    @property
    def off(self) -> bool:
        return bool(self._off)

    @property
    def worst(self) -> Bin:
        """Among the bins that are clearly off, if there are any."""
        return max(self._off or self.bins, key=lambda one: abs(one.observed - one.predicted))


@dataclass(frozen=True, eq=False)
class Ranking:
    scores: Scores
    sample: Sample

    @cached_property
    def order(self) -> np.ndarray:
        """The rows, the most suspicious first."""
        return self.scores.rising.score.argsort()[::-1]

    @cached_property
    def ranked(self) -> Sample:
        return self.sample[self.order]

    @cached_property
    def _placements(self) -> np.ndarray:
        """What each customer's cases add to the AUC beyond their due, by DeLong's placements (Obuchowski, 1997)."""
        scores, ranked, customers = self.scores.rising, self.ranked, len(self.sample.class_sizes[0])
        positives, negatives = scores.positives, scores.negatives
        ids = np.asarray(ranked.ids)
        won = np.bincount(ids[ranked.actual], pairs_won(positives, negatives)[::-1], customers)
        won -= np.bincount(ids[~ranked.actual], pairs_won(negatives, positives)[::-1], customers)
        of_positives, of_negatives = self.sample.class_sizes
        due = of_positives * scores.auc / len(positives) - of_negatives * (1 - scores.auc) / len(negatives)
        return won / (len(positives) * len(negatives)) - due

    @cached_property
    def _customers(self) -> float:
        return min(map(self.sample.effective_size, self.sample.class_sizes))

    def _standard_error(self, placements: np.ndarray) -> float:
        return float(np.sqrt(placements @ placements * self._customers / (self._customers - 1)))

    @cached_property
    def interval(self) -> AucInterval | None:
        if self.sample.rarer_size < 2:
            return None
        if self.sample.ids is None:
            return auc_interval(self.scores)
        se = self._standard_error(self._placements)
        return AucInterval(self.scores.auc, *guarded_limits(self.scores, se, self._customers)(Z_95), se, 0.95)

    def minus(self, other: "Ranking") -> AucComparison:
        if self.sample.ids is None:
            return compare_auc(self.scores, other.scores)
        errors = map(self._standard_error, (self._placements, other._placements, self._placements - other._placements))
        return guarded_comparison(self.scores, other.scores, list(errors), self._customers, 0.95)

    @cached_property
    def probabilities(self) -> Scores:
        """Those for the real prevalence, moved by Bayes' rule to the prevalence of these cases."""
        if self.sample.strata is None:
            return self.scores
        chance, actual = as_probabilities(self.scores).score.astype(float), self.sample.actual
        positive, negative = self.sample.weight[[actual.argmax(), actual.argmin()]]
        moved = chance / positive / (chance / positive + (1 - chance) / negative)
        return altered(self.scores, score=moved, low_is_positive=False)

    @cached_property
    def calibration(self) -> Calibration | None:
        """Whether the scores match the shares of positives, if they could be probabilities at all."""
        if not could_be_probabilities(self.scores) or self.scores.looks_like_predictions:
            return None
        table, cases = reliability(self.probabilities), len(self.scores)
        sizes = [*table.count, cases]
        if self.sample.ids is not None:
            parts = [self.sample[rows] for rows in np.split(self.order[::-1], table.count.cumsum()[:-1])]
            steps = list(map(self.sample.typical, self.sample.class_sizes))  # as a bin may lack one class
            sizes = [one.trials(one.class_sizes[0], np.add(*one.class_sizes), steps) for one in (*parts, self.sample)]
        overall = Bin(cases, table.predicted @ table.count / cases, self.scores.prevalence, sizes[-1])
        bins = list(map(Bin, table.count, table.predicted, table.observed, sizes))
        return Calibration(**vars(table), overall=overall, bins=bins)
