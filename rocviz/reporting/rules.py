"""A rule for flagging cases, and what comes of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from rocviz.confusion import CELLS, GROUPS, Confusion, Interval
from rocviz.metrics import metric_named
from rocviz.reporting.sample import Sample
from rocviz.reporting.significance import beats_random

RATES = ("recall", "precision", "fpr", "specificity", "npv", "accuracy", "flag_rate")
NO_MODEL = {"nothing": 0, "everything": 1}  # what can be flagged without one


@dataclass(frozen=True, eq=False)
class Outcome:
    """What comes of flagging some cases."""

    sample: Sample
    flags: np.ndarray
    """Each case's chance of a flag, which is 0 or 1 except in a tie that is split."""

    @cached_property
    def _cells(self) -> dict[str, np.ndarray]:
        actual, flags = self.sample.actual, self.flags
        left = ~flags if flags.dtype == bool else 1 - flags
        return {"tp": actual * flags, "fn": actual * left, "fp": ~actual * flags, "tn": ~actual * left}

    @cached_property
    def counts(self) -> Confusion[float]:
        """Of the file's own cases."""
        return Confusion(**{cell: self.sample.add(values) for cell, values in self._cells.items()})

    @cached_property
    def real(self) -> Confusion[float]:
        """What to expect among as many real cases."""
        if self.sample.strata is None:
            return self.counts
        return Confusion(**{cell: self.sample.add(self.sample.weight * ones) for cell, ones in self._cells.items()})

    @cached_property
    def _by_customer(self) -> dict[str, np.ndarray]:
        return {cell: self.sample.by_customer(self.sample.weight * ones) for cell, ones in self._cells.items()}

    @cached_property
    def _sampled_by(self) -> str | None:
        """The key of `GROUPS` for the two halves of this confusion matrix that are the sample's strata, if any are."""
        sides = {"prevalence": self.sample.actual, "flag_rate": self.flags}
        strata = self.sample.strata
        return next((name for name, side in sides.items() if strata is not None and (side == strata).all()), None)

    def _share(self, name: str) -> tuple[np.ndarray, np.ndarray, list[float]]:
        """A rate as `Sample.share` takes it."""
        top, bottom = metric_named(name).top.cells, metric_named(name).bottom.cells
        hits, among = (reduce(np.add, map(self._by_customer.__getitem__, cells)) for cells in (top, bottom))
        return hits, among, [self._step(top), self._step(set(bottom) - set(top))]

    def _step(self, cells: Iterable[str]) -> float:
        """The most that one more customer in these cells could weigh."""
        halves = GROUPS[self._sampled_by] if self._sampled_by else (CELLS, CELLS)
        return self.sample.stratum_sizes[[not set(cells).isdisjoint(half) for half in halves]].max()

    def rate(self, name: str) -> Interval:
        """Where the four counts say all that there is to know, this is the interval that the lessons teach."""
        sample = self.sample
        if sample.ids is None and sample.strata is None:
            return self.counts.interval(name)
        if sample.ids is None and self._sampled_by and not sample.whole:
            return getattr(self.counts, f"at_{self._sampled_by}")(getattr(self.real, self._sampled_by)).interval(name)
        return sample.share(*self._share(name))

    @cached_property
    def effective(self) -> Confusion[float]:
        """The counts of as many independent cases as would tell as much, for a significance test."""
        if self.sample.ids is None and (self._sampled_by or self.sample.strata is None):
            return self.counts
        real = self.real
        if not (real.positives and real.negatives):
            return real
        positive = self.sample.trials(*self._share("recall")) / real.positives
        negative = self.sample.trials(*self._share("fpr")) / real.negatives
        return Confusion(tp=real.tp * positive, fn=real.fn * positive, fp=real.fp * negative, tn=real.tn * negative)

    @cached_property
    def beats_random(self) -> bool:
        return beats_random(self.effective)

    @cached_property
    def runs_backwards(self) -> bool:
        counts = self.effective
        return beats_random(Confusion(tp=counts.fn, fn=counts.tp, fp=counts.tn, tn=counts.fp))

    # With costs

    @cached_property
    def without_model(self) -> dict[str, float]:
        """The cost of flagging "nothing" and of flagging "everything", cheaper first."""
        stakes, add = self.sample.stakes, self.sample.add
        costs = {"nothing": float(add(np.maximum(stakes, 0))), "everything": float(add(np.maximum(-stakes, 0)))}
        return dict(sorted(costs.items(), key=lambda item: item[1]))

    @cached_property
    def cost(self) -> Interval:
        sample = self.sample
        found = sample.total((1.0 * sample.actual - self.flags) * sample.stakes, 0, sample.typical_stakes.max())
        return found._replace(low=max(found.low, 0))

    def _saving_over(self, no_model: str) -> Interval:
        of_positives, of_negatives = self.sample.typical_stakes
        steps = (of_positives, of_negatives) if NO_MODEL[no_model] else (of_negatives, of_positives)
        return self.sample.total((self.flags - float(NO_MODEL[no_model])) * self.sample.stakes, *steps)

    @cached_property
    def saving(self) -> Interval:
        """Over the cheaper way to do without a model."""
        return self._saving_over(next(iter(self.without_model)))

    @property
    def saving_per_thousand(self) -> Interval:
        return Interval(*(1000 * saving / self.real.total for saving in self.saving))

    @cached_property
    def probably_saves(self) -> bool:
        """In a weighted sample one mistake stands for many, so a count of 0 is taken as 0.5."""
        least = 0 if self.sample.strata is None else 0.5
        counts, costs = self.counts, self.without_model
        unseen = max(least - counts.fn, 0) * costs["nothing"] / counts.positives
        unseen += max(least - counts.fp, 0) * costs["everything"] / counts.negatives
        return self.saving.estimate - unseen > 1e-12 * min(costs.values())

    @cached_property
    def money_found(self) -> Interval:
        """The share of what the positives could cost that is in the flagged ones."""
        sample, money = self.sample, np.maximum(self.sample.stakes, 0)
        found, total = sample.by_customer(money * self.flags), sample.by_customer(money)
        mean_price = sample.add(money) / (self.real.positives or 1)
        steps = [max(self._step([cell]) * mean_price, sample.typical(total)) for cell in ("tp", "fn")]
        return sample.share(found, total, steps)

    @cached_property
    def is_clearly_better(self) -> bool:
        """Than random flags and, with costs, than both ways to do without a model."""
        saves = self.sample.price is None or all(self._saving_over(way).low > 0 for way in NO_MODEL)
        return saves and self.beats_random


class Tie(NamedTuple):
    """Cases with one score, of which there is room for only some."""

    score: float
    size: int
    taken: int


@dataclass(frozen=True, eq=False)
class Rule:
    """Flag by `threshold`, and fill any room that is left from the `tie` just short of it."""

    threshold: float
    outcome: Outcome
    held_out: Outcome
    """If each case is flagged by a rule that it did not help to choose."""
    tie: Tie | None = None

    @property
    def worthwhile(self) -> bool:
        return 0 < self.outcome.counts.flagged < self.outcome.counts.total and self.held_out.is_clearly_better


def fixed_rule(sample: Sample, threshold: float, flags: np.ndarray, tie: Tie | None = None) -> Rule:
    """One that these cases' classes did not help to choose."""
    outcome = Outcome(sample, flags)
    return Rule(threshold, outcome, outcome, tie)
