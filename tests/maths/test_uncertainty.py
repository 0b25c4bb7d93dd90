from collections import Counter
from statistics import NormalDist

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rocviz as rv
from examples import S, Y, tied_cases

Z_95 = NormalDist().inv_cdf(0.975)


@given(tied_cases(least=2))
def test_the_standard_error_is_delongs(cases):
    s = rv.Scores(*cases)
    wins = (np.sign(s.positives[:, None] - s.negatives) + 1) / 2
    variance = wins.mean(axis=1).var(ddof=1) / len(wins) + wins.mean(axis=0).var(ddof=1) / len(wins.T)
    interval, mirrored = rv.auc_interval(s), rv.auc_interval(rv.Scores(*cases, positive=0))
    assert interval.se == pytest.approx(variance**0.5, abs=1e-12)
    assert 0 <= interval.low <= s.auc <= interval.high <= 1 and interval.low < interval.high
    assert (mirrored.low, mirrored.high) == pytest.approx((1 - interval.high, 1 - interval.low), abs=1e-9)
    assert rv.auc_interval(s, level=0.99).low <= interval.low


@given(tied_cases(least=2), st.randoms())
def test_the_paired_test_from_every_pair(cases, random):
    actual, first = np.array(cases[0], dtype=bool), np.array(cases[1])
    second = np.array(random.sample(cases[1], len(first)))
    a, b = rv.Scores(actual, first), rv.Scores(actual, second)
    lead = sum(side * np.sign(x[actual, None] - x[~actual]) / 2 for side, x in ((1, first), (-1, second)))
    se = (lead.mean(axis=1).var(ddof=1) / len(lead) + lead.mean(axis=0).var(ddof=1) / len(lead.T)) ** 0.5
    usual, default, mirrored = rv.compare_auc(a, b, method="delong"), rv.compare_auc(a, b), rv.compare_auc(b, a)
    assert (usual.difference, usual.se) == pytest.approx((lead.mean(), se), abs=1e-12)
    assert se < 1e-9 or usual.p_value == pytest.approx(2 * NormalDist().cdf(-abs(lead.mean()) / se), abs=1e-9)
    assert (mirrored.low, mirrored.high, mirrored.z) == pytest.approx((-default.high, -default.low, -default.z))
    assert default.low <= default.difference <= default.high
    if 1e-6 < default.p_value < 0.999:  # the interval at that level just touches 0
        touching = rv.compare_auc(a, b, level=1 - default.p_value)
        assert min(abs(touching.low), abs(touching.high)) < 1e-6


def documented_limits(s, z=Z_95):
    """The steps in docs/uncertainty.md, with Wilson's limits found as the roots of their quadratic."""
    auc, se = s.auc, rv.auc_interval(s).se
    rarer = min(len(s.positives), len(s.negatives))
    untied = min(rarer - max(Counter(side).values()) for side in (s.positives, s.negatives) if len(side) == rarer)
    ratio = se**2 * rarer / (auc * (1 - auc)) if se else 0
    shrinkage = np.exp(-min(rarer * auc, rarer - rarer * auc, untied) / 2) if se else 1
    trials = rarer / (ratio + shrinkage * max(0.7 - ratio, 0))
    t = z + (z**3 + z) / (4 * rarer - 4)
    limits = []
    for share in (auc, np.clip(auc + (auc - 0.5) / trials, 0, 1)):
        limits += np.roots([trials + t**2, -(2 * trials * share + t**2), trials * share**2]).tolist()
    return min(limits), max(limits)


@given(tied_cases(least=2))
def test_each_interval_follows_its_documented_formula(cases):
    s = rv.Scores(*cases)
    default, usual = rv.auc_interval(s), rv.auc_interval(s, method="delong")
    assert (default.low, default.high) == pytest.approx(documented_limits(s), abs=1e-6)
    assert (usual.low, usual.high) == pytest.approx(np.clip(s.auc + Z_95 * usual.se * np.array([-1, 1]), 0, 1))


@given(tied_cases(least=2), st.randoms())
def test_each_interval_for_a_difference_follows_its_published_formula(cases, random):
    a, b = rv.Scores(*cases), rv.Scores(cases[0], random.sample(cases[1], len(cases[1])))
    usual, default = rv.compare_auc(a, b, method="delong"), rv.compare_auc(a, b)
    expected = usual.difference + Z_95 * usual.se * np.array([-1, 1])
    assert (usual.low, usual.high) == pytest.approx(expected.clip(-1, 1))

    first, second = rv.auc_interval(a), rv.auc_interval(b)
    covariance = (first.se**2 + second.se**2 - usual.se**2) / 2
    correlation = covariance / first.se / second.se if first.se and second.se else 0
    matrix = np.array([[1, -correlation], [-correlation, 1]])
    down, up = np.array([[a.auc - first.low, second.high - b.auc], [first.high - a.auc, b.auc - second.low]])
    expected = usual.difference + np.sqrt(np.abs([down @ matrix @ down, up @ matrix @ up])) * [-1, 1]
    assert (default.low, default.high) == pytest.approx(expected.clip(-1, 1), abs=1e-6)


def test_a_p_value_is_printed_as_small_only_if_it_is():
    strong, weak = (rv.datasets.simulate(auc=auc) for auc in (0.9, 0.6))
    assert repr(rv.compare_auc(strong, weak)).endswith("p < 0.001")
    assert repr(rv.compare_auc(weak, weak)).endswith("p = 1.000")


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (rv.Scores(Y[:5], S[:5]), "6 cases and the other 5"),
        (rv.Scores(Y[::-1], S), "labels differ in 6 rows"),
        (rv.Scores(pd.Series(Y, index=range(10, 16)), S), "indexes differ"),
    ],
)
def test_different_cases_are_refused(other, message):
    with pytest.raises(ValueError, match=message):
        rv.compare_auc(rv.Scores(pd.Series(Y), S), other)


def test_bad_requests(ten):
    for options, message in (({"level": 95}, "such as 0.95"), ({"method": "exact"}, "'delong'")):
        with pytest.raises(ValueError, match=message):
            rv.auc_interval(ten, **options)
    with pytest.raises(ValueError, match="at least two"):
        rv.auc_interval(rv.Scores([0, 0, 1], [1, 2, 3]))
