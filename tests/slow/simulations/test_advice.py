"""How a report's advice and claims fare over many samples from known populations."""

import re

import numpy as np
import pytest

import rocviz as rv
from benchmarks import advice, false_claims
from benchmarks.populations import calibrated, normal, partly_found, sample_pair
from rocviz.reporting.decisions import Decision
from rocviz.reporting.options import Options


@pytest.mark.parametrize("kind", advice.KINDS)
def test_following_the_advice_costs_little(kind):
    """A short run of the benchmark."""
    assert np.mean([advice.excess(kind, number, samples=10) for number in range(30)]) < 0.05


@pytest.mark.parametrize("claim", false_claims.CLAIMS)
def test_a_false_claim_is_rare(claim):
    """A short run of the benchmark, with room for its sampling variation."""
    assert max(false_claims.rate_of(trial, samples=200) for trial in false_claims.CLAIMS[claim]) <= 0.07


def miscalibrated(change):
    def trial(rng):
        true = calibrated(rng, 1000, 0.2, 0.8)
        return Decision([rv.Scores(true.actual, change(true.score))], Options()).first.calibration.off

    return trial


TRUE_CLAIMS = {
    "a weak model": false_claims.advises_a_threshold(normal(0.7), 100, 900, Options(1, 9)),
    "a capacity": false_claims.advises_a_threshold(normal(0.8), 30, 970, Options(capacity=100)),
    "a recall": false_claims.advises_a_threshold(normal(0.8), 100, 900, Options(recall=0.9)),
    "a rare class": false_claims.advises_a_threshold(normal(0.9), 300, 300, Options(1, 200, prevalence=0.0017)),
    "a move": false_claims.is_sure_of_a_move(1.9),
    "a higher AUC": false_claims.names_a_winner(normal(0.8), normal(0.9), 100, 900),
    "a lower cost": false_claims.names_a_winner(normal(0.9), partly_found(0.6), 200, 9800, Options(1, 10)),
    "fewer false alarms": false_claims.names_a_winner(normal(0.8), normal(0.9), 300, 900, Options(recall=0.9)),
    "backwards": false_claims.runs_backwards(normal(0.3), 30, 300),
    "overconfident": miscalibrated(lambda p: p**2 / (p**2 + (1 - p) ** 2)),
    "halved": miscalibrated(lambda p: p / 2),
}


@pytest.mark.parametrize("claim", TRUE_CLAIMS)
def test_a_true_claim_is_usually_made(claim):
    assert false_claims.rate_of(TRUE_CLAIMS[claim], samples=50) >= 0.85


def test_equal_curves_are_not_said_to_cross():
    rng = np.random.default_rng(0)
    assert not any(
        Decision(list(sample_pair(rng, normal(0.9), normal(0.9), 100, 900)), Options()).each_has_its_merit
        for _ in range(50)
    )


def test_a_capacity_at_a_low_prevalence_says_how_many_cases_may_really_be_flagged():
    population, rng, covered = normal(0.92), np.random.default_rng(0), []
    for _ in range(40):
        report = rv.report(population.sample(rng, 500, 500), capacity=2, prevalence=0.001)
        said = repr(report).replace("from less than 1", "from 0")
        low, high = map(float, re.search(r"could flag from ([\d.]+) to ([\d.]+) cases", said).groups())
        covered.append(
            low <= 1000 * population.whole.at(report.findings["threshold"]).at_prevalence(0.001).flag_rate <= high
        )
    assert np.mean(covered) >= 0.9
