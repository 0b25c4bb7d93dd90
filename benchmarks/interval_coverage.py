"""How often the 95% intervals contain the truth, in settings drawn at random. Prints docs/uncertainty.md's table."""

import warnings
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import numpy as np

import rocviz as rv
from benchmarks.measuring import show
from benchmarks.populations import Population, mostly_zero, normal, partly_found, rated, sample_pair, skewed

SEED = 2027  # no setting drawn from it was looked at while the intervals were designed
SETTINGS, SAMPLES = 60, 4000
SIZES = {"5 to 12": (5, 12), "13 to 60": (13, 60), "300 to 600": (300, 600)}


class Setting(NamedTuple):
    first: Population
    second: Population | None  # for the paired interval
    positives: int
    negatives: int
    correlation: float = 0.5


class Coverage(NamedTuple):
    default: float
    usual: float
    width: float


def random_population(rng: np.random.Generator) -> Population:
    auc = rng.uniform(0.5, 0.99)
    kinds = [
        normal(auc),
        normal(auc, spread=np.exp(rng.uniform(-1.3, 1.3))),
        skewed(auc),
        rated(auc, ratings=int(rng.integers(2, 9))),
        mostly_zero(auc, zeros=1 - 10 ** rng.uniform(-2, -0.3)),
        partly_found(2 * auc - 1),
    ]
    return kinds[rng.integers(len(kinds))]


def random_setting(size: str, paired: bool, number: int) -> Setting:
    rng = np.random.default_rng([SEED, SIZES[size][0], paired, number])
    rarer = int(rng.integers(*SIZES[size], endpoint=True))
    sizes = [rarer, round(rarer * np.exp(rng.uniform(0, np.log(min(100, 3000 / rarer)))))]
    positives, negatives = sizes if rng.random() < 0.75 else sizes[::-1]
    first, second = random_population(rng), random_population(rng)
    return Setting(first, second if paired else None, positives, negatives, rng.uniform(0, 0.99))


def simulate(setting: Setting, samples: int) -> Coverage:
    """The coverage of the default and of DeLong's interval, and the ratio of their mean widths."""
    first, second, positives, negatives, correlation = setting
    rng, limits = np.random.default_rng(0), np.empty((samples, 2, 2))
    with warnings.catch_warnings(action="ignore"):
        truth = first.whole.auc - (second.whole.auc if second else 0)
        for sample in limits:
            a, b = sample_pair(rng, first, second or first, positives, negatives, correlation)
            for row, method in zip(sample, ("guarded", "delong"), strict=True):
                found = rv.compare_auc(a, b, method=method) if second else rv.auc_interval(a, method=method)
                row[:] = found.low, found.high
    low, high = limits[..., 0], limits[..., 1]
    covered, width = ((low <= truth) & (truth <= high)).mean(axis=0), (high - low).mean(axis=0)
    return Coverage(covered[0], covered[1], width[0] / width[1])


def _simulate_one(job: tuple[str, bool, int]) -> Coverage:
    return simulate(random_setting(*job), SAMPLES)


def row(size: str, paired: bool) -> list[str]:
    count = SETTINGS // 3 if paired else SETTINGS
    with ProcessPoolExecutor() as pool:
        default, usual, width = np.transpose(list(pool.map(_simulate_one, [(size, paired, n) for n in range(count)])))
    coverage = [f"{summary(found):.1%}" for found in (default, usual) for summary in (np.min, np.median)]
    return ["Difference" if paired else "One AUC", size, str(count), *coverage, f"{np.median(width):.2f}"]


def main() -> None:
    heads = ["Default, worst", "Default, median", "DeLong, worst", "DeLong, median", "Width ÷ DeLong's, median"]
    show(
        ["Interval", "Rarer class", "Settings", *heads],
        (row(size, paired) for paired in (False, True) for size in SIZES),
    )
