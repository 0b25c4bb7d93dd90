"""The cases behind a report, and the doubt about any total over them. docs/report.md has the methods.

Every figure of a report is a total of one value for each case, or the ratio of two such totals. A weight or a cost
multiplies a case's value. A customer's values are added up first, as only whole customers are independent.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from rocviz.confusion import Z_95, Interval, wilson
from rocviz.uncertainty import student_t


@dataclass(frozen=True, eq=False)
class Sample:
    """Each array has an entry for each case."""

    actual: np.ndarray
    ids: np.ndarray | None = None
    """The number of the case's customer, from 0."""
    price: np.ndarray | None = None
    """What a mistake on the case costs."""
    strata: np.ndarray | None = None
    """True or False, if these two kinds of case were sampled at different rates."""
    weight: Any = 1
    """How many real cases it stands for."""
    copies: np.ndarray | None = None
    """How often it was seen, where four cases stand for a whole confusion matrix."""
    whole: "Sample | None" = None
    """The sample that this is a part of."""

    def __getitem__(self, rows: np.ndarray) -> "Sample":
        columns = {field.name: getattr(self, field.name) for field in fields(self)}
        picked: dict[str, Any] = {name: one[rows] for name, one in columns.items() if isinstance(one, np.ndarray)}
        return replace(self, **picked, whole=self)

    def weighted(self, strata: np.ndarray, real_share: float) -> "Sample":
        """With weights that make `strata` true for this share of the cases."""
        seen = self.add(strata) / self.size
        return replace(self, strata=strata, weight=np.where(strata, real_share / seen, (1 - real_share) / (1 - seen)))

    def add(self, values: np.ndarray) -> Any:
        return values.sum() if self.copies is None else values @ self.copies

    def by_customer(self, values: np.ndarray) -> np.ndarray:
        return values if self.ids is None else np.bincount(self.ids, values)

    @cached_property
    def size(self) -> float:
        return len(self.actual) if self.copies is None else self.copies.sum()

    @cached_property
    def class_sizes(self) -> list[np.ndarray]:
        """How many positives each customer has, and how many negatives."""
        return [self.by_customer(self.actual), self.by_customer(~self.actual)]

    @cached_property
    def rarer_size(self) -> float:
        """How many customers have a case of the class that fewer of them have."""
        return min(self.add(sizes > 0) for sizes in self.class_sizes)

    @cached_property
    def stakes(self) -> np.ndarray:
        """What flagging each case saves, which is less than nothing for a negative."""
        return self.weight * self.price * (2.0 * self.actual - 1)

    def typical(self, totals: np.ndarray) -> float:
        """A mean of the customers' totals in which each counts by its own size, as the large ones matter most."""
        return float(self.add(totals * totals) / (self.add(totals) or 1))

    def effective_size(self, totals: np.ndarray) -> float:
        """How many equal customers would tell as much as these unequal ones (Kish, 1965), but at least 2."""
        return max(float(self.add(totals) / (self.typical(totals) or 1)), 2)

    @cached_property
    def typical_stakes(self) -> np.ndarray:
        """What one more customer's positives could cost, and negatives. A small part may lack the dear cases.

        Amounts of money have a long tail, which a sample understates, so here each customer counts by its square.
        """
        totals = (self.by_customer(np.maximum(sign * self.stakes, 0)) for sign in (1, -1))
        own = [self.add(one * one * one) / (self.add(one * one) or 1) for one in totals]
        return np.maximum(own, self.whole.without_ids.typical_stakes if self.whole else 0)

    @cached_property
    def without_ids(self) -> "Sample":
        return self if self.ids is None else replace(self, ids=None)

    @cached_property
    def stratum_sizes(self) -> np.ndarray:
        """How many real cases one more customer would stand for, in each stratum. It is 0 if there are none."""
        if self.strata is None:
            return np.zeros(2)
        own = [self.typical(self.by_customer(self.weight * side)) for side in (self.strata, ~self.strata)]
        return np.maximum(own, self.whole.without_ids.stratum_sizes if self.whole else 0)

    def standard_error(self, values: np.ndarray) -> float:
        """Of the total of values that are already weighted. Only the whole sample has strata of a set size."""
        if self.strata is None:
            expected = self.add(values) / self.size
        elif self.whole:
            expected = self.weight * (self.add(values) / self.add(self.weight))
        else:
            means = (self.add(values * side) / self.add(side) for side in (self.strata, ~self.strata))
            expected = np.where(self.strata, *means)
        return math.sqrt(self.add(self.by_customer(values - expected) ** 2))

    def total(self, values: np.ndarray, fall: float, rise: float) -> Interval:
        """With a score interval. The truth may lie lower in steps of `fall`, or higher in steps of `rise`.

        Each such step adds to the variance, so the interval has some width even where no mistake was seen.
        """
        estimate, error = float(self.add(values)), self.standard_error(values)
        down, up = (Z_95 * (Z_95 * step / 2 + math.hypot(error, Z_95 * step / 2)) for step in (fall, rise))
        return Interval(estimate, estimate - down, estimate + up)

    def trials(self, hits: np.ndarray, among: np.ndarray, steps: Sequence[float] = (0, 0)) -> float:
        """The effective sample size of a share, from each customer's totals (Korn and Graubard, 1998).

        At worst, each customer is all hits or has none. Where few customers show one of those outcomes, the variance
        is often understated, so it is moved towards that worst case. In a weighted sample, `steps` are what one more
        customer with each outcome would weigh.
        """
        bottom, customers, typical = self.add(among), self.effective_size(among), self.typical(among)
        share, fewest = self.add(hits) / bottom, bottom / max(typical, *steps)
        evidence = bottom * min(share / (steps[0] or typical), (1 - share) / (steps[1] or typical))
        squares = (hits - share * among) ** 2
        variance = self.add(squares) / bottom**2 * customers / (customers - 1)
        t = student_t(Z_95, min(customers, 3 * self.effective_size(squares)))  # Satterthwaite's degrees of freedom
        ratio = variance * fewest / (share * (1 - share)) if 0 < share < 1 else 0
        ratio += math.exp(-evidence / 2) * max(1 - ratio, 0)
        return float(fewest / max(ratio, fewest / self.size) * (Z_95 / t) ** 2)

    def share(self, hits: np.ndarray, among: np.ndarray, steps: Sequence[float] = (0, 0)) -> Interval:
        """With Wilson's interval for so many `trials`."""
        if not (bottom := self.add(among)):
            return Interval(math.nan, math.nan, math.nan)
        estimate = min(float(self.add(hits) / bottom), 1)
        return Interval(estimate, *map(float, wilson(estimate, self.trials(hits, among, steps))))
