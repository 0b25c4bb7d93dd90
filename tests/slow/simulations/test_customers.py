"""A short run of the benchmark on customers with several rows, with room for its sampling variation."""

from collections import defaultdict
from functools import cache

import numpy as np
import pytest

from benchmarks import customers
from benchmarks.customer_worlds import World

world = cache(World)
WORLDS = range(8)  # each layout of rows, with and without a class that is constant within a customer


def rates(trial, samples, has_ids=True, worlds=WORLDS):
    """Over all the worlds together."""
    pooled = defaultdict(list)
    for number in worlds:
        for name, events in customers.events(world(number), [trial], samples, has_ids).items():
            pooled[name] += events
    return {name: np.mean(events) for name, events in pooled.items()}


@pytest.mark.parametrize(
    ("trial", "figures"), [(customers.at_random, 9), (customers.by_class, 9), (customers.by_label, 4)]
)
def test_intervals_cover_the_truth(trial, figures):
    found = rates(trial, 40)
    assert len(found) == figures and min(found.values()) >= 0.92, found


@pytest.mark.parametrize(("trial", "claims"), [(customers.winners, 8), (customers.other_claims, 6)])
def test_a_false_claim_is_rare(trial, claims):
    found = rates(trial, 30)
    assert len(found) == claims and max(found.values()) <= 0.07, found


def test_a_better_model_is_usually_found():
    """Skewed amounts hide a difference in cost among so few customers, so these worlds have flat costs."""

    def against_a_weaker_one(world, rng, has_ids):
        return customers.winners(world, rng, has_ids, rival="weak")

    found = rates(against_a_weaker_one, 20, worlds=range(0, customers.WORLDS, 3))
    assert found["A clear winner, with no goal"] >= 0.8, found
    assert all(rate >= (0.25 if "labels" in name else 0.45) for name, rate in found.items()), found


def test_without_ids_the_intervals_are_too_narrow_and_winners_are_false():
    assert np.mean([*rates(customers.at_random, 10, has_ids=False).values()]) < 0.85
    assert np.mean([*rates(customers.winners, 10, has_ids=False).values()]) > 0.1
