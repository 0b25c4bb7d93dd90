"""What it costs to follow the report's advice, in random worlds where the truth is known. For docs/report.md."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np

from benchmarks.measuring import show
from benchmarks.populations import Population, normal, partly_found, rated, sample_pair, skewed
from rocviz.reporting.decisions import Decision
from rocviz.reporting.options import Options

SEED = 20270101  # no world drawn from it was looked at while the rules were designed
WORLDS, SAMPLES = 60, 200
KINDS = {
    "normal": "One model, with normal scores",
    "shaped": "One model, with skewed, tied or unevenly spread scores",
    "pair": "Two models",
    "undersampled": "One model, with 9 in 10 of the negatives or more left out of the file",
}


class World(NamedTuple):
    models: list[Population]
    positives: int
    negatives: int
    fn_cost: float
    """A false alarm costs 1."""
    real_prevalence: float | None = None

    @property
    def prevalence(self) -> float:
        return self.real_prevalence or self.positives / (self.positives + self.negatives)

    def true_cost(self, recall: np.ndarray | float, fpr: np.ndarray | float) -> np.ndarray:
        """Of one case, on average over the whole population."""
        misses = self.prevalence * np.subtract(1, recall)
        return self.fn_cost * misses + (1 - self.prevalence) * fpr

    def decision(self, rng: np.random.Generator) -> Decision:
        """On a new sample."""
        pair = sample_pair(rng, self.models[0], self.models[-1], self.positives, self.negatives)
        return Decision(list(pair[: len(self.models)]), Options(1, self.fn_cost, prevalence=self.real_prevalence))

    def cost_of(self, decision: Decision) -> float:
        if not (decision.about and decision.rule):
            return self.cost_without_model
        rates = self.models[decision.models.index(decision.about)].whole.at(decision.rule.threshold)
        return float(self.true_cost(rates.recall, rates.fpr))

    @property
    def cost_without_model(self) -> float:
        return float(min(self.true_cost(0, 0), self.true_cost(1, 1)))

    @property
    def lowest_cost(self) -> float:
        return min(self.true_cost(model.whole.sweep.recall, model.whole.sweep.fpr).min() for model in self.models)


def draw_world(rng: np.random.Generator, kind: str) -> World:
    def between(low: float, high: float) -> float:
        return float(np.exp(rng.uniform(np.log(low), np.log(high))))

    positives, ratio, auc = round(between(15, 300)), between(1, 40), rng.uniform(0.5, 0.95)
    models = [normal(auc)]
    if kind == "shaped":
        shapes = [skewed(auc), rated(auc), normal(auc, between(0.5, 2)), partly_found(2 * auc - 1)]
        models = [shapes[rng.integers(len(shapes))]]
    if kind == "pair":
        models.append(normal(float(np.clip(auc + rng.uniform(-0.1, 0.1), 0.5, 0.95))))
    real_ratio = ratio * between(10, 100) if kind == "undersampled" else ratio
    prevalence = 1 / (1 + real_ratio) if kind == "undersampled" else None
    return World(models, positives, round(positives * ratio), real_ratio * between(0.25, 6), prevalence)


def excess(kind: str, number: int, samples: int = SAMPLES, seed: int = SEED) -> float:
    """The mean true cost of the advised rule, less that of the best rule, as a share of the cost with no model."""
    rng = np.random.default_rng([seed, list(KINDS).index(kind), number])
    world = draw_world(rng, kind)
    advised = np.mean([world.cost_of(world.decision(rng)) for _ in range(samples)])
    return float((advised - world.lowest_cost) / world.cost_without_model)


def main() -> None:
    with ProcessPoolExecutor() as pool:
        found = ((words, list(pool.map(partial(excess, kind), range(WORLDS)))) for kind, words in KINDS.items())
        rows = ([words, f"{np.mean(excesses):.1%}", f"{max(excesses):.1%}"] for words, excesses in found)
        show(["Worlds", "Mean excess cost", "In the worst world"], rows)
