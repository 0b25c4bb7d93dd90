import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given

import rocviz as rv
from benchmarks.interval_coverage import SETTINGS, simulate
from examples import S, Y, tied_cases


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


@pytest.mark.parametrize("paper", ["delong1988", "fawcett2006", "hanley1982"])
def test_against_proc(outside, paper):
    table = pd.read_csv(outside / "reference" / f"{paper}.csv")
    answers = json.loads((outside / "reference" / f"{paper}.json").read_bytes())
    models = {name: rv.Scores(table[answers["positive"].split()[0]], table[name]) for name in answers["single"]}
    for name, truth in answers["single"].items():
        assert rv.auc_interval(models[name]).se == pytest.approx(truth["delong_se"], abs=1e-9)
        for level in (90, 95):
            found = rv.auc_interval(models[name], level / 100, method="delong")
            assert [found.low, found.high] == pytest.approx(truth[f"ci{level}"], abs=1e-9)
    for pair, truth in answers.get("paired", {}).items():
        found = rv.compare_auc(*(models[name] for name in pair.split("_vs_")))
        expected = [truth["z"], truth["p"], *truth["diff_ci95"]]
        assert [found.z, found.p_value, found.low, found.high] == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(("population", "m", "n"), SETTINGS, ids=lambda value: getattr(value, "name", value))
def test_the_default_interval_covers(population, m, n):
    covered, _, width = simulate(population, m, n, samples=2000)
    assert covered >= 0.93
    assert m < 500 or width < 1.12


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
