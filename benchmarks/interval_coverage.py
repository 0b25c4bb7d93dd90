"""How often the 95% AUC intervals contain the true AUC. Prints the table in docs/uncertainty.md."""

from collections.abc import Callable
from itertools import pairwise
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

import rocviz as rv

NORMAL = NormalDist()
Draw = Callable[[np.random.Generator, int], np.ndarray]


class Population(NamedTuple):
    name: str
    auc: float
    positives: Draw
    negatives: Draw


def normal(auc: float, spread: float = 1) -> Population:
    mean = NORMAL.inv_cdf(auc) * (1 + spread**2) ** 0.5
    name = "Normal" if spread == 1 else f"Normal, positives' spread ×{spread:.2g}"
    return Population(name, auc, lambda rng, n: rng.normal(mean, spread, n), lambda rng, n: rng.normal(0, 1, n))


def skewed(auc: float) -> Population:
    scale = auc / (1 - auc)
    return Population(
        "Skewed (exponential)", auc, lambda rng, n: rng.exponential(scale, n), lambda rng, n: rng.exponential(1, n)
    )


def tied(shift: float) -> Population:
    """Normal scores cut into five ratings."""
    cuts = [-np.inf, -0.5, 0.5, 1.25, 2, np.inf]
    high, low = (
        np.array([NORMAL.cdf(b - mean) - NORMAL.cdf(a - mean) for a, b in pairwise(cuts)]) for mean in (shift, 0)
    )
    auc = float(high @ (low.cumsum() - low / 2))
    return Population(
        "Tied (five ratings)", auc, lambda rng, n: rng.choice(5, n, p=high), lambda rng, n: rng.choice(5, n, p=low)
    )


SETTINGS = [
    (normal(0.5), 10, 10),
    (normal(0.75), 5, 5),
    (normal(0.95), 15, 15),
    (normal(0.9), 10, 990),
    (normal(0.99), 30, 970),
    (normal(0.8, spread=3), 10, 990),
    (normal(0.9, spread=3), 20, 200),
    (normal(0.95, spread=2), 50, 950),
    (normal(0.9, spread=1 / 3), 100, 15),
    (skewed(0.7), 20, 20),
    (skewed(0.9), 10, 990),
    (skewed(0.97), 100, 2000),
    (tied(1), 15, 15),
    (tied(2), 10, 990),
    (normal(0.6), 500, 500),
    (normal(0.8), 500, 500),
    (normal(0.95), 500, 500),
    (normal(0.99), 500, 500),
    (skewed(0.9), 500, 500),
    (tied(2), 500, 500),
]


def simulate(population: Population, positives: int, negatives: int, samples: int) -> tuple[float, float, float]:
    """The coverage of the default and of the usual interval, and the ratio of their mean widths."""
    rng = np.random.default_rng(0)
    actual = np.arange(positives + negatives) < positives
    limits = np.empty((samples, 2, 2))
    for sample in limits:
        scores = rv.Scores(actual, np.r_[population.positives(rng, positives), population.negatives(rng, negatives)])
        sample[:] = [
            (found.low, found.high) for found in (rv.auc_interval(scores), rv.auc_interval(scores, method="delong"))
        ]
    low, high = limits[..., 0], limits[..., 1]
    covered, width = (((low <= population.auc) & (population.auc <= high)).mean(axis=0), (high - low).mean(axis=0))
    return covered[0], covered[1], width[0] / width[1]


def main() -> None:
    print("| Scores | True AUC | Positives | Negatives | Default covers | Usual covers | Width, default ÷ usual |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for population, m, n in SETTINGS:
        ours, usual, ratio = simulate(population, m, n, samples=10_000)
        print(f"| {population.name} | {population.auc:.2f} | {m} | {n} | {ours:.1%} | {usual:.1%} | {ratio:.2f} |")
