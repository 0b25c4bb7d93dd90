"""The report's coverage and false claims where a customer has several rows. For docs/report.md."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import numpy as np

from benchmarks.customer_worlds import BREAKING_EVEN, GROUPS, SEED, Cases, World, design
from benchmarks.measuring import show
from rocviz.reporting.decisions import Decision
from rocviz.reporting.groups import Group, judged
from rocviz.reporting.options import Options
from rocviz.reporting.rules import Outcome

WORLDS, SAMPLES = 24, 600
Events = Iterator[tuple[str, bool]]  # whether each interval covered the truth, or each claim was made
Trial = Callable[[World, np.random.Generator, bool], Events]


def decide(cases: Cases, models: list[str], has_ids: bool, cost: np.ndarray | None = None, **options: Any) -> Decision:
    columns = {"ids": cases.ids} if has_ids else {}
    if cost is not None:
        columns["fn_cost"] = cost[cases.rows]
        options |= {"fp_cost": 1, "fn_cost": "amount"}
    return Decision(cases.scores(*models), Options(**options), columns, models[0].endswith("labels"))


def groups_of(cases: Cases, decision: Decision) -> dict[int, Group]:
    """As the page judges them."""
    group, rule = cases.world.group[cases.rows], decision.rule or decision.first.in_use
    return {int(one): judged("", np.flatnonzero(group == one), decision.first, rule) for one in np.unique(group)}


def covers(interval: Any, truth: float) -> bool:
    return bool(interval.low <= truth <= interval.high)


def covers_saving(world: World, outcome: Outcome, threshold: float, group: int | None = None) -> bool:
    against = next(iter(outcome.without_model))
    return covers(outcome.saving, outcome.real.total * world.saving(threshold, against, group))


def _of_scores(cases: Cases, has_ids: bool, **options: Any) -> Events:
    world = cases.world
    truth = world.whole["a"]
    difference = decide(cases, ["a", "weak"], has_ids, **options).auc_comparison
    decision = decide(cases, ["a"], has_ids, world.fn_cost, threshold=world.threshold, **options)
    model = decision.first
    assert model.in_use and model.advice
    given = model.in_use.outcome
    yield "AUC", covers(model.interval, truth.auc)
    yield "AUC difference", covers(difference, truth.auc - world.whole["weak"].auc)
    for name, rate in {"Recall": "recall", "Precision": "precision", "FPR": "fpr"}.items():
        if given.counts.flagged:
            yield name, covers(given.rate(rate), getattr(truth.at(world.threshold), rate))
    yield "Share of the money found", covers(given.money_found, world.money_found)
    yield "Saving at a given threshold", covers_saving(world, given, world.threshold)
    advised = decide(cases, ["a"], has_ids, world.fn_cost, **options)
    if rule := advised.rule:
        yield "Held-out saving of the advised rule", covers_saving(world, rule.held_out, rule.threshold)
        for number, group in groups_of(cases, advised).items():
            assert group.outcome
            yield f"Its saving in one of {GROUPS} groups", covers_saving(world, group.outcome, rule.threshold, number)


def at_random(world: World, rng: np.random.Generator, has_ids: bool) -> Events:
    return _of_scores(world.sample(rng), has_ids)


def by_class(world: World, rng: np.random.Generator, has_ids: bool) -> Events:
    found = _of_scores(world.sample(rng, world.actual), has_ids, prevalence=world.whole["a"].prevalence)
    return ((f"{name}, with `prevalence`", event) for name, event in found)


def _sampled_by_label(world: World, rng: np.random.Generator) -> tuple[Cases, float]:
    flags = world.score["a labels"] > 0
    return world.sample(rng, flags), world.whole["a labels"].at(1).flag_rate


def by_label(world: World, rng: np.random.Generator, has_ids: bool) -> Events:
    cases, flag_rate = _sampled_by_label(world, rng)
    decision = decide(cases, ["a labels", "weak labels"], has_ids, flag_rate=flag_rate)
    for place, model in zip(("First", "Second"), decision.models, strict=True):
        assert model.in_use
        for rate in ("recall", "precision") if model.in_use.outcome.counts.flagged else ():
            truth = getattr(world.whole[model.scores.name].at(1), rate)
            yield f"{place} model's {rate}, with `flag_rate`", covers(model.in_use.outcome.rate(rate), truth)


def winners(world: World, rng: np.random.Generator, has_ids: bool, rival: str = "b") -> Events:
    cases, (by_flag, flag_rate) = world.sample(rng), _sampled_by_label(world, rng)
    scores, labels, cost = ["a", rival], ["a labels", f"{rival} labels"], world.fn_cost
    for name, decision in {
        "no goal": decide(cases, scores, has_ids),
        "costs": decide(cases, scores, has_ids, cost),
        "a capacity": decide(cases, scores, has_ids, capacity=round(len(cases.rows) * world.design.prevalence)),
        "a recall": decide(cases, scores, has_ids, recall=0.8),
        "labels": decide(cases, labels, has_ids),
        "labels and costs": decide(cases, labels, has_ids, cost),
        "labels and `flag_rate`": decide(by_flag, labels, has_ids, flag_rate=flag_rate),
        "labels, costs and `flag_rate`": decide(by_flag, labels, has_ids, cost, flag_rate=flag_rate),
    }.items():
        yield f"A clear winner, with {name}", decision.clear_winner is not None


def other_claims(world: World, rng: np.random.Generator, has_ids: bool) -> Events:
    cases, cost = world.sample(rng), world.balanced_cost
    yield "A threshold is advised for random scores", decide(cases, ["random"], has_ids, cost).rule is not None
    calibration = decide(cases, ["true"], has_ids).first.calibration
    yield "True probabilities are called miscalibrated", bool(calibration and calibration.off)
    for name, price in {"with costs": cost, "with no costs": None}.items():
        groups = groups_of(cases, decide(cases, ["patchy"], has_ids, price, threshold=world.threshold))
        named = [group.is_worse for number, group in groups.items() if number < BREAKING_EVEN]
        yield from ((f"A group that breaks even is clearly worse, {name}", is_worse) for is_worse in named)
        yield f"Any of {BREAKING_EVEN} such groups is, {name}", any(named)


COVERAGE: list[Trial] = [at_random, by_class, by_label]
FALSE_CLAIMS: list[Trial] = [winners, other_claims]


def events(world: World, trials: Iterable[Trial], samples: int, has_ids: bool = True) -> dict[str, list[bool]]:
    found = defaultdict(list)
    for trial in trials:
        rng = np.random.default_rng([SEED, world.design.rarer, world.design.rows, *trial.__name__.encode()])
        for _ in range(samples):
            for name, event in trial(world, rng, has_ids):
                found[name].append(event)
    return found


def _in_world(number: int) -> list[tuple[dict[str, list[bool]], ...]]:
    """For each table, the events with IDs and without. Only a mean is shown without, which needs fewer samples."""
    world = World(number)
    sizes = ((SAMPLES, True), (SAMPLES // 12, False))
    return [tuple(events(world, trials, *size) for size in sizes) for trials in (COVERAGE, FALSE_CLAIMS)]


def _rows(worlds: list[tuple[dict[str, list[bool]], ...]], sign: int) -> Iterator[list[str]]:
    """The worst world has the highest rate times `sign`. One that seldom shows a figure is too noisy to count."""
    for name in max((with_ids for with_ids, _ in worlds), key=len):
        rates = {n: np.mean(one[name]) for n, (one, _) in enumerate(worlds) if len(one[name]) >= SAMPLES / 2}
        without = np.mean([np.mean(one[name]) for _, one in worlds if one[name]])
        worst = max(rates, key=lambda number: sign * rates[number])
        yield [name, f"{np.mean([*rates.values()]):.1%}", f"{rates[worst]:.1%}", str(worst), f"{without:.0%}"]


def main() -> None:
    with ProcessPoolExecutor() as pool:
        coverage, claims = zip(*pool.map(_in_world, range(WORLDS)), strict=True)
    heads = ["Mean", "In the worst world", "That world", "Mean without IDs"]
    show(["Coverage of a 95% interval", *heads], _rows(list(coverage), -1))
    show(["False claim", *heads], _rows(list(claims), 1))
    error = (0.05 * 0.95 / SAMPLES) ** 0.5
    print(f"\nWith {SAMPLES} samples in each of {WORLDS} worlds, a rate near 95% has a standard error of {error:.1%}.")
    show(["World", "Design"], ([str(number), str(design(number))] for number in range(WORLDS)))
