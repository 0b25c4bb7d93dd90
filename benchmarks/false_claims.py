"""How often the report makes a claim in a world where it is false. For docs/report.md."""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from benchmarks.advice import SEED, World
from benchmarks.measuring import show
from benchmarks.populations import Population, calibrated, mostly_zero, normal, rated, sample_pair
from rocviz.reporting.decisions import Conclusion, Decision
from rocviz.reporting.options import Options

SAMPLES = 1000
NO_GOAL = Options()
Trial = Callable[[np.random.Generator], bool]  # whether the claim was made on one sample


def advises_a_threshold(population: Population, positives: int, negatives: int, goal: Options) -> Trial:
    return lambda rng: Decision([population.sample(rng, positives, negatives)], goal).rule is not None


def is_sure_of_a_loss(
    auc: float, positives: int, negatives: int, fn_cost: float, prevalence: float | None = None
) -> Trial:
    """Whether a rule is called clearly cheapest that costs no less, in the whole population, than having no model."""
    world = World([normal(auc)], positives, negatives, fn_cost, prevalence)

    def trial(rng: np.random.Generator) -> bool:
        decision = world.decision(rng)
        return decision.is_clear and world.cost_of(decision) >= world.cost_without_model

    return trial


def is_sure_of_a_move(threshold: float) -> Trial:
    def trial(rng: np.random.Generator) -> bool:
        decision = Decision([GOOD.sample(rng, 300, 300)], Options(1, 1, threshold=threshold))
        return decision.conclusion is Conclusion.USE and decision.is_clear

    return trial


def names_a_winner(a: Population, b: Population, positives: int, negatives: int, goal: Options = NO_GOAL) -> Trial:
    return lambda rng: Decision(list(sample_pair(rng, a, b, positives, negatives)), goal).clear_winner is not None


def runs_backwards(population: Population, positives: int, negatives: int) -> Trial:
    return lambda rng: (
        Decision([population.sample(rng, positives, negatives)], NO_GOAL).conclusion is Conclusion.BACKWARDS
    )


def is_miscalibrated(cases: int, prevalence: float, auc: float) -> Trial:
    def trial(rng: np.random.Generator) -> bool:
        found = Decision([calibrated(rng, cases, prevalence, auc)], NO_GOAL).models[0].calibration
        return bool(found and found.off)

    return trial


RANDOM, GOOD = normal(0.5), normal(0.898)  # GOOD's positives lie 1.8 SD above its negatives
CLAIMS: dict[str, list[Trial]] = {
    "A threshold is advised for random scores": [
        advises_a_threshold(RANDOM, 100, 900, Options(1, 9)),
        advises_a_threshold(rated(0.5), 8, 400, Options(1, 100)),
        advises_a_threshold(mostly_zero(0.5, 0.9), 30, 900, Options(1, 30)),
        advises_a_threshold(RANDOM, 20, 1980, Options(capacity=10)),
        advises_a_threshold(RANDOM, 300, 300, Options(capacity=200)),
        advises_a_threshold(RANDOM, 100, 900, Options(recall=0.9)),
    ],
    "A rule is “clearly the cheapest”, but saves nothing": [
        is_sure_of_a_loss(0.5, 100, 900, 9),
        is_sure_of_a_loss(0.7, 30, 970, 300),
        is_sure_of_a_loss(0.8, 30, 970, 3),
        is_sure_of_a_loss(0.9, 10, 300, 500),
        is_sure_of_a_loss(0.9, 300, 300, 5, 0.0017),
    ],
    "Moving is “clearly the cheapest”, but the best threshold is in use": [is_sure_of_a_move(0.9)],
    "One of two equal models is clearly ahead": [
        names_a_winner(normal(0.85), normal(0.85), 100, 900, Options(1, 9)),
        names_a_winner(GOOD, GOOD, 15, 600, Options(1, 25)),
        names_a_winner(GOOD, GOOD, 100, 900, Options(capacity=80)),
        *(names_a_winner(GOOD, GOOD, 100, 900, Options(recall=target)) for target in (0.9, 0.99, 1)),
        names_a_winner(GOOD, GOOD, 300, 100, Options(recall=0.5)),
        names_a_winner(normal(0.9), normal(0.9, 3), 10, 990),
    ],
    "Random scores “run backwards”": [runs_backwards(RANDOM, 50, 500)],
    "True probabilities are called miscalibrated": [
        is_miscalibrated(3000, 0.01, 0.97),
        is_miscalibrated(500, 0.3, 0.75),
    ],
}


def rate_of(trial: Trial, samples: int = SAMPLES) -> float:
    rng = np.random.default_rng(SEED)
    return float(np.mean([trial(rng) for _ in range(samples)]))


def _row(claim: str) -> list[str]:
    rates = list(map(rate_of, CLAIMS[claim]))
    return [claim, str(len(rates)), f"{max(rates):.1%}"]


def main() -> None:
    with ProcessPoolExecutor() as pool:
        show(["False claim", "Worlds", "In the worst world"], pool.map(_row, CLAIMS))
