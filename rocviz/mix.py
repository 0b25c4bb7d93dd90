"""A file that was thinned or balanced, turned back into the real mix of classes."""

from dataclasses import dataclass
from itertools import product
from numbers import Real
from typing import Any

import numpy as np

from rocviz.calibration import as_probabilities
from rocviz.confusion import Confusion, Interval
from rocviz.errors import Option, OptionError
from rocviz.scores import Scores


@dataclass(frozen=True)
class Mix:
    """The real share of positives. With none, the cases are taken as they are."""

    prevalence: float | None = None

    def __post_init__(self) -> None:
        if self.prevalence is not None and not (isinstance(self.prevalence, Real) and 0 < self.prevalence < 1):
            rule = f" is a share between 0 and 1 (0.17% is 0.0017), but is {self.prevalence!r}."
            raise OptionError(Option("prevalence"), rule)

    def real(self, counts: Confusion[Any]) -> Confusion[Any]:
        """What to expect among as many cases in the real mix."""
        return counts.at_prevalence(self.prevalence) if self.prevalence else counts

    def weights(self, own_prevalence: float) -> tuple[float, float]:
        """How many real cases each positive stands for, and each negative."""
        real = self.prevalence or own_prevalence
        return real / own_prevalence, (1 - real) / (1 - own_prevalence)

    def extremes(self, counts: Confusion[float]) -> list[Confusion[float]]:
        """The real counts, with recall and FPR each at either end of its interval."""
        positives, negatives = counts.positives, counts.negatives
        return [
            self.real(
                Confusion(tp=positives * hit, fn=positives * (1 - hit), fp=negatives * fpr, tn=negatives * (1 - fpr))
            )
            for hit, fpr in product(counts.interval("recall")[1:], counts.interval("fpr")[1:])
        ]

    def interval(self, counts: Confusion[float], metric: str) -> Interval:
        """The real counts are only expected ones, so the limits come from the cases that were really seen."""
        if not self.prevalence:
            return counts.interval(metric)
        estimate = getattr(self.real(counts), metric)
        if np.isnan(estimate):
            return Interval(estimate, estimate, estimate)
        ends = [getattr(extreme, metric) for extreme in self.extremes(counts)]
        return Interval(estimate, float(np.nanmin(ends)), float(np.nanmax(ends)))

    def for_the_file(self, scores: Scores) -> Scores:
        """Probabilities for the real mix, moved by Bayes' rule to the mix that the file has."""
        if not self.prevalence:
            return scores
        chance = as_probabilities(scores).score.astype(float)
        positive, negative = self.weights(scores.prevalence)
        moved = chance / positive / (chance / positive + (1 - chance) / negative)
        return Scores(scores.actual, moved, name=scores.name)


AS_GIVEN = Mix()
