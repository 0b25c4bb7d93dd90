"""How often each of the report's verdicts is given when false, and missed when true. Prints docs/report.md's table."""

import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import numpy as np

import rocviz as rv
from benchmarks.measuring import show
from benchmarks.populations import Population, mostly_zero, normal, partly_found, rated, sample_pair
from rocviz.decisions import Decision, Verdict
from rocviz.goals import Capacity, Costs, Goal, Recall
from rocviz.mix import Mix

SAMPLES = 1000
Random = np.random.Generator
Trial = Callable[[Random], bool]  # whether the verdict was given on one sample


class World(NamedTuple):
    verdict: str
    is_true: bool
    description: str
    trial: Trial


def says(verdict: Verdict, draw: Callable[[Random], rv.Scores], goal: Goal | None = None) -> Trial:
    return lambda rng: Decision([draw(rng)], goal).verdict is verdict


def drawn(population: Population, positives: int, negatives: int) -> Callable[[Random], rv.Scores]:
    return lambda rng: population.sample(rng, positives, negatives)


def orders_a_loss(population: Population, positives: int, negatives: int, costs: Costs) -> Trial:
    """Whether a threshold is ordered that costs no less, in the whole population, than having no model."""

    def trial(rng: Random) -> bool:
        model = Decision([population.sample(rng, positives, negatives)], costs).models[0]
        if not (model.advice and model.worthwhile):
            return False
        rates = population.whole.at(model.advice.threshold)
        real = costs.mix.real(model.advice.counts)
        cost = costs.fp_cost * real.negatives * rates.fpr + costs.fn_cost * real.positives * rates.fnr
        return bool(cost >= min(costs.without_model(model.advice.counts).values()))

    return trial


def orders_a_move(threshold: float) -> Trial:
    """With classes of one size and costs of one size, the best threshold lies half way between them."""
    return lambda rng: Decision([SHIFTED.sample(rng, 300, 300)], Costs(1, 1), threshold).verdict is Verdict.USE


def of_pair(
    given: Callable[[Decision], bool], a: Population, b: Population, sizes: tuple[int, int], goal: Goal | None = None
) -> Trial:
    return lambda rng: given(Decision(list(sample_pair(rng, a, b, *sizes)), goal))


def picks_one(decision: Decision) -> bool:
    return decision.verdict is Verdict.USE


def picks_b(decision: Decision) -> bool:
    return picks_one(decision) and decision.about is decision.models[1]


def cross(decision: Decision) -> bool:
    return decision.curves_cross


def probabilities(
    cases: int, prevalence: float, auc: float, change: Callable[[np.ndarray], np.ndarray] = np.asarray
) -> Callable[[Random], rv.Scores]:
    """Perfectly calibrated scores, passed through `change`."""
    distance = normal(auc).positives(np.zeros(1))[0]

    def draw(rng: Random) -> rv.Scores:
        actual = rng.random(cases) < prevalence
        log_odds = distance * rng.normal(distance * (actual - 0.5)) + np.log(prevalence / (1 - prevalence))
        return rv.Scores(actual, change(1 / (1 + np.exp(-log_odds))))

    return draw


def condemned(draw: Callable[[Random], rv.Scores]) -> Trial:
    return lambda rng: bool((found := Decision([draw(rng)]).models[0].calibration) and found.off)


def folded(p: np.ndarray) -> np.ndarray:
    return np.maximum(p, 1 - p)


def overconfident(p: np.ndarray) -> np.ndarray:
    return p**2 / (p**2 + (1 - p) ** 2)


RANDOM, NINE, USE, RARE = normal(0.5), Costs(1, 9), Verdict.USE, Mix(0.0017)
SHIFTED, PARTLY = normal(0.898), partly_found(0.6)  # all positives by 1.8 SD, or 60% of them by 6 SD
WORLDS = [
    World(verdict, is_true, description, trial)
    for (verdict, is_true), worlds in {
        ("Flag at this threshold", False): {
            "Random scores, 100 + 900, costs 1 and 9": says(USE, drawn(RANDOM, 100, 900), NINE),
            "Five random ratings, 8 + 400, costs 1 and 100": says(USE, drawn(rated(0.5), 8, 400), Costs(1, 100)),
            "Random scores, 20 + 1,980, capacity 10": says(USE, drawn(RANDOM, 20, 1980), Capacity(10)),
            "Random scores, 300 + 300, capacity 200": says(USE, drawn(RANDOM, 300, 300), Capacity(200)),
            "AUC 0.7, 30 + 970, costs 1 and 300: the rule loses": orders_a_loss(normal(0.7), 30, 970, Costs(1, 300)),
            "AUC 0.8, 30 + 970, costs 1 and 3: the rule loses": orders_a_loss(normal(0.8), 30, 970, Costs(1, 3)),
            "AUC 0.9, 10 + 300, costs 1 and 500: the rule loses": orders_a_loss(normal(0.9), 10, 300, Costs(1, 500)),
        },
        ("Flag at this threshold", True): {
            "AUC 0.7, 100 + 900, costs 1 and 9": says(USE, drawn(normal(0.7), 100, 900), NINE),
            "AUC 0.95, 30 + 970, costs 1 and 25": says(USE, drawn(normal(0.95), 30, 970), Costs(1, 25)),
            "AUC 0.8, 30 + 970, capacity 100": says(USE, drawn(normal(0.8), 30, 970), Capacity(100)),
        },
        ("Better than guessing", False): {
            "Random scores, 20 + 500": says(USE, drawn(RANDOM, 20, 500)),
            "Random, 90% of them 0, 30 + 900": says(USE, drawn(mostly_zero(0.5, 0.9), 30, 900)),
        },
        ("Better than guessing", True): {"AUC 0.7, 30 + 300": says(USE, drawn(normal(0.7), 30, 300))},
        ("Use this model of the two", False): {
            "Both AUC 0.85, 100 + 900, costs 1 and 9": of_pair(picks_one, normal(0.85), normal(0.85), (100, 900), NINE),
            "Both AUC 0.9, 15 + 600, costs 1 and 25": of_pair(picks_one, SHIFTED, SHIFTED, (15, 600), Costs(1, 25)),
            "Both AUC 0.9, 100 + 900, capacity 80": of_pair(picks_one, SHIFTED, SHIFTED, (100, 900), Capacity(80)),
            "Both AUC 0.9, unequal spread, 10 + 990": of_pair(picks_one, normal(0.9), normal(0.9, 3), (10, 990)),
        },
        ("Use this model of the two", True): {
            "Crossing curves, 200 + 9,800, costs 1 and 10": of_pair(
                picks_b, SHIFTED, PARTLY, (200, 9800), Costs(1, 10)
            ),
            "Crossing curves, 200 + 9,800, capacity 120": of_pair(picks_b, SHIFTED, PARTLY, (200, 9800), Capacity(120)),
            "AUC 0.8 and 0.9, 100 + 900": of_pair(picks_b, normal(0.8), normal(0.9), (100, 900)),
        },
        ("The curves cross", False): {"Both AUC 0.9, 100 + 900": of_pair(cross, SHIFTED, SHIFTED, (100, 900))},
        ("The curves cross", True): {"Crossing curves, 200 + 9,800": of_pair(cross, SHIFTED, PARTLY, (200, 9800))},
        ("The scores run backwards", False): {
            "Random scores, 50 + 500": says(Verdict.BACKWARDS, drawn(RANDOM, 50, 500))
        },
        ("The scores run backwards", True): {"AUC 0.3, 30 + 300": says(Verdict.BACKWARDS, drawn(normal(0.3), 30, 300))},
        ("The scores are confidences", False): {
            "Calibrated, 85% positive, 500 cases": says(Verdict.CONFIDENCE, probabilities(500, 0.85, 0.65)),
            "AUC 0.93 squeezed into 0.5 to 1, 1,000 cases": says(
                Verdict.CONFIDENCE, probabilities(1000, 0.3, 0.93, lambda p: 0.5 + p / 2)
            ),
            "AUC 0.7 squeezed into 0.5 to 1, 1,000 cases": says(
                Verdict.CONFIDENCE, probabilities(1000, 0.5, 0.7, lambda p: 0.5 + p / 2)
            ),
        },
        ("The scores are confidences", True): {
            "AUC 0.93, 70% positive, 1,000 cases": says(Verdict.CONFIDENCE, probabilities(1000, 0.7, 0.93, folded)),
            "AUC 0.93, 20% positive, 100 cases": says(Verdict.CONFIDENCE, probabilities(100, 0.2, 0.93, folded)),
            "AUC 0.93, 1% positive, 3,000 cases": says(Verdict.CONFIDENCE, probabilities(3000, 0.01, 0.93, folded)),
        },
        ("Not probabilities", False): {
            "Calibrated, AUC 0.97, 1% of 3,000": condemned(probabilities(3000, 0.01, 0.97)),
            "Calibrated, AUC 0.75, 30% of 500": condemned(probabilities(500, 0.3, 0.75)),
        },
        ("Not probabilities", True): {
            "Log-odds doubled, 30% of 1,000": condemned(probabilities(1000, 0.3, 0.75, overconfident)),
            "Scores halved, 10% of 1,000": condemned(probabilities(1000, 0.1, 0.8, lambda p: p / 2)),
        },
        ("Flag at this threshold, for a recall", False): {
            "Random scores, 100 + 900, recall 0.9": says(USE, drawn(RANDOM, 100, 900), Recall(0.9))
        },
        ("Flag at this threshold, for a recall", True): {
            "AUC 0.8, 100 + 900, recall 0.9": says(USE, drawn(normal(0.8), 100, 900), Recall(0.9))
        },
        ("Use this model, for a recall", False): {
            "Both AUC 0.9, 100 + 900, recall 0.9": of_pair(picks_one, SHIFTED, SHIFTED, (100, 900), Recall(0.9)),
            "Both AUC 0.9, 20 + 2,000, recall 0.9": of_pair(picks_one, SHIFTED, SHIFTED, (20, 2000), Recall(0.9)),
        },
        ("Use this model, for a recall", True): {
            "AUC 0.8 and 0.9, 300 + 900, recall 0.9": of_pair(picks_b, normal(0.8), SHIFTED, (300, 900), Recall(0.9))
        },
        ("Flag, in the real mix", False): {
            "AUC 0.9, 300 + 300 for 0.17%, costs 1 and 5: the rule loses": orders_a_loss(
                SHIFTED, 300, 300, Costs(1, 5, RARE)
            )
        },
        ("Flag, in the real mix", True): {
            "AUC 0.9, 300 + 300 for 0.17%, costs 1 and 200": says(USE, drawn(SHIFTED, 300, 300), Costs(1, 200, RARE))
        },
        ("Move the threshold", False): {"AUC 0.9, 300 + 300, the best one in use": orders_a_move(0.9)},
        ("Move the threshold", True): {"AUC 0.9, 300 + 300, one that is 1 SD too high": orders_a_move(1.9)},
    }.items()
    for description, trial in worlds.items()
]


def error_rate(number: int, samples: int = SAMPLES) -> float:
    """How often the verdict is wrongly given, or wrongly withheld, in one of the worlds."""
    world, rng = WORLDS[number], np.random.default_rng(number)
    with warnings.catch_warnings(action="ignore"):
        return float(np.mean([world.trial(rng) != world.is_true for _ in range(samples)]))


def main() -> None:
    with ProcessPoolExecutor() as pool:
        rates = pool.map(error_rate, range(len(WORLDS)))
        rows = (
            [world.verdict, world.description, *(["", f"{rate:.1%}"] if world.is_true else [f"{rate:.1%}", ""])]
            for world, rate in zip(WORLDS, rates, strict=True)
        )
        show(["Verdict", "World (positives + negatives)", "Given when false", "Missed when true"], rows)
