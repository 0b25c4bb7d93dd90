"""Random populations of customers who each have several rows. Samples are drawn from them, so the truth is exact."""

from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from rocviz.scores import Scores, unchecked

SEED = 60221  # the worlds were fixed before any result was looked at
CUSTOMERS = 15_000  # and each has a twin, for whom two models swap scores, so that those models are exactly equal
FEWEST = 30  # customers in a sample's rarer class
GROUPS, BREAKING_EVEN = 6, 3
LAYOUTS = ("equal rows", "unequal rows", "long-tailed rows", "copied positives")


class Design(NamedTuple):
    layout: str
    rows: int
    """For each customer, on average."""
    has_one_class: bool
    """Whether all of a customer's rows do."""
    correlation: float
    """Of a customer's scores, given the class."""
    prevalence: float
    auc: float
    ratings: int
    """How many different scores there are, or 0 for no ties."""
    skew: float
    """The standard deviation of the log of a miss's cost."""
    rarer: int
    """How many customers of the rarer class a sample has, on average."""

    def __str__(self) -> str:
        parts = [f"{self.rarer} customers", f"{self.layout} ({self.rows})", f"correlation {self.correlation:g}"]
        return ", ".join([*parts, f"AUC {self.auc:g}", f"amounts' log SD {self.skew:g}" if self.skew else "flat costs"])


def design(number: int) -> Design:
    rng, layout = np.random.default_rng([SEED, number]), LAYOUTS[number % len(LAYOUTS)]
    is_copied = layout == "copied positives"
    return Design(
        layout=layout,
        rows=round(np.exp(rng.uniform(np.log(2), np.log(14)))),
        has_one_class=is_copied or number // 4 % 2 == 0,
        correlation=1 if is_copied else float(rng.choice([0.1, 0.4, 0.7, 0.97])),
        prevalence=float(np.exp(rng.uniform(np.log(0.06), np.log(0.2 if is_copied else 0.45)))),
        auc=round(rng.uniform(0.68, 0.95), 2),
        ratings=int(rng.choice([0, 0, 8])),
        skew=(0, 0.8, 1.5)[number % 3],
        rarer=round(np.exp(rng.uniform(np.log(36), np.log(120)))),
    )


@dataclass(frozen=True)
class Cases:
    """Some rows of a world. A false alarm costs 1."""

    world: "World"
    rows: np.ndarray
    ids: np.ndarray

    def scores(self, *models: str) -> list[Scores]:
        return [self.world.scores(model, self.rows) for model in models]


class World:
    """Models "a" and "b" are equal, "weak" is worse, and "random" is useless. "true" gives true probabilities.

    "patchy" is "a", but random in the first groups. Their costs are balanced, so every rule breaks even there.
    """

    def __init__(self, number: int) -> None:
        self.design = plan = design(number)
        rng = np.random.default_rng([SEED, number, 1])
        size_luck, class_luck = rng.normal(size=(2, CUSTOMERS))
        is_positive = class_luck < NormalDist().inv_cdf(plan.prevalence)
        sizes = {
            "equal rows": np.full(CUSTOMERS, plan.rows),
            "unequal rows": 1 + rng.poisson((plan.rows - 1) * np.exp(0.5 * size_luck - 0.125)),
            "long-tailed rows": np.ceil((plan.rows - 0.5) * np.exp(size_luck - 0.5)).astype(int),
            "copied positives": np.where(is_positive, 1 + rng.poisson(plan.rows - 1, CUSTOMERS), 1),
        }[plan.layout]
        owner = np.repeat(np.arange(CUSTOMERS), sizes)

        def luck(correlation: float = plan.correlation, own: np.ndarray | None = None) -> np.ndarray:
            own = rng.normal(size=CUSTOMERS) if own is None else own
            return correlation**0.5 * own[owner] + (1 - correlation) ** 0.5 * rng.normal(size=len(owner))

        actual = luck(1 if plan.has_one_class else 0.5, class_luck) < NormalDist().inv_cdf(plan.prevalence)
        # Customers with many rows score a little differently, and dear positives are a little harder to find.
        shared = luck(own=0.3 * size_luck + 0.91**0.5 * rng.normal(size=CUSTOMERS))
        shift = 2**0.5 * NormalDist().inv_cdf(plan.auc) * actual
        a, b, weak = (0.6**0.5 * shared + 0.4**0.5 * luck() + share * shift for share in (1, 1, 0.5))
        random, amount = luck(), np.exp(plan.skew * (0.96**0.5 * luck(max(plan.correlation, 0.5)) - 0.2 * shared))
        # A group is a kind of customer in some worlds, and a period in the others.
        group = (owner if plan.has_one_class else rng.permutation(len(owner))) % GROUPS

        self.sizes, self.actual, self.group = np.tile(sizes, 2), np.tile(actual, 2), np.tile(group, 2)
        self.score = {"a": np.append(a, b), "b": np.append(b, a), "weak": np.tile(weak, 2)}
        self.score["random"] = np.append(random, -random)
        if plan.ratings:
            cuts = np.linspace(-1.5, 3, plan.ratings - 1)
            self.score = {name: 1.0 * cuts.searchsorted(score) for name, score in self.score.items()}
        self.score["patchy"] = np.where(self.group < BREAKING_EVEN, self.score["random"], self.score["a"])
        self.score["true"] = self._share_of_positives(self.score["a"])
        self.threshold = float(np.quantile(self.score["a"], 1 - actual.mean() * rng.uniform(0.6, 1.4), method="lower"))
        self.score |= {f"{name} labels": 1.0 * (self.score[name] >= self.threshold) for name in ("a", "b", "weak")}

        amount = np.tile(amount, 2)
        self.balanced_cost = np.empty(len(amount))  # flagging nothing costs as much as flagging everything
        for rows in map(self.group.__eq__, range(GROUPS)):
            self.balanced_cost[rows] = amount[rows] * (~self.actual[rows]).sum() / (amount * self.actual)[rows].sum()
        self.fn_cost = amount * (~self.actual).sum() / (amount @ self.actual) * np.exp(rng.uniform(-0.9, 0.9))
        self._starts = self.sizes.cumsum() - self.sizes
        self._rarer_share = min(np.mean(np.bincount(owner, side) > 0) for side in (actual, ~actual))

    def _share_of_positives(self, score: np.ndarray) -> np.ndarray:
        band = np.quantile(score, np.linspace(0, 1, 51)[1:-1]).searchsorted(score)
        return np.bincount(band, self.actual)[band] / np.bincount(band)[band]

    def scores(self, model: str, rows: np.ndarray | slice) -> Scores:
        """Unchecked, as labels would raise a warning."""
        return unchecked(self.actual[rows], self.score[model][rows], positive=True, name=model, low_is_positive=False)

    def sample(self, rng: np.random.Generator, favoured: np.ndarray | None = None) -> Cases:
        """Whole customers. If some rows are `favoured`, only 3 in 10 of the others are kept.

        Where each customer has one class, sampling by class keeps or drops whole customers.
        """
        while True:
            picked = rng.integers(len(self.sizes), size=round(self.design.rarer / self._rarer_share))
            sizes = self.sizes[picked]
            ids = np.repeat(np.arange(len(picked)), sizes)
            rows = (self._starts[picked] - sizes.cumsum() + sizes)[ids] + np.arange(len(ids))
            if favoured is not None:
                by_customer = favoured is self.actual and self.design.has_one_class
                kept = favoured[rows] | ((rng.random(len(picked))[ids] if by_customer else rng.random(len(ids))) < 0.3)
                rows, ids = rows[kept], ids[kept]
            if min(len(np.unique(ids[self.actual[rows] == side])) for side in (True, False)) >= FEWEST:
                return Cases(self, rows, ids)

    @cached_property
    def whole(self) -> dict[str, Scores]:
        return {model: self.scores(model, slice(None)) for model in self.score}

    @cached_property
    def money_found(self) -> float:
        return float(np.average(self.score["a labels"], weights=self.fn_cost * self.actual))

    @cached_property
    def _savings(self) -> dict[int | None, tuple[np.ndarray, np.ndarray]]:
        order = self.score["a"].argsort()
        stakes, found = np.where(self.actual, self.fn_cost, -1), {}
        for group in (None, *range(GROUPS)):
            rows = order if group is None else order[self.group[order] == group]
            found[group] = self.score["a"][rows], np.append(stakes[rows][::-1].cumsum()[::-1], 0) / len(rows)
        return found

    def saving(self, threshold: float, against: str, group: int | None = None) -> float:
        """Of model "a" for each case, against flagging "nothing" or "everything"."""
        scores, saved = self._savings[group]
        return float(saved[scores.searchsorted(threshold)] - (saved[0] if against == "everything" else 0))
