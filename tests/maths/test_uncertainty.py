import json
import shutil
import subprocess
from statistics import NormalDist

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rocviz as rv
from benchmarks import interval_coverage as coverage
from benchmarks.populations import mostly_zero, normal, partly_found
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
        found = rv.compare_auc(*(models[name] for name in pair.split("_vs_")), method="delong")
        expected = [truth["z"], truth["p"], *truth["diff_ci95"]]
        assert [found.z, found.p_value, found.low, found.high] == pytest.approx(expected, abs=1e-9)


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


def test_the_paired_test_against_r(tmp_path):
    if (
        not shutil.which("Rscript")
        or subprocess.run(["Rscript", "-e", "library(pROC)"], capture_output=True).returncode
    ):
        pytest.skip("R with pROC is not installed")
    calls = pd.read_csv(rv.datasets.example_file())[:300]
    calls.to_csv(tmp_path / "calls.csv")
    script = """d <- read.csv("calls.csv")
        curve <- function(x) pROC::roc(d$subscribed, x, direction = "<", quiet = TRUE)
        t <- pROC::roc.test(curve(d$new_model), curve(d$old_model)); cat(sprintf("%.15f", c(t$statistic, t$p.value)))"""
    truth = list(map(float, subprocess.check_output(["Rscript", "-e", script], cwd=tmp_path, text=True).split()))
    models = (rv.Scores(calls["subscribed"], calls[name]) for name in ("new_model", "old_model"))
    found = rv.compare_auc(*models, method="delong")
    assert [found.z, found.p_value] == pytest.approx(truth, abs=1e-9)


@pytest.mark.parametrize(
    ("population", "m", "n"),
    [
        (mostly_zero(0.5, 0.99), 30, 3000),
        (partly_found(0.97), 8, 8),
        (normal(0.99), 30, 970),
        (normal(0.9, spread=3), 20, 200),
        (normal(0.8), 500, 500),
        (normal(0.95), 500, 500),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_the_default_interval_covers(population, m, n):
    found = coverage.simulate(coverage.Setting(population, None, m, n), samples=2000)
    assert found.default >= 0.93
    assert m < 500 or found.width < 1.05


@pytest.mark.parametrize(("m", "n"), [(10, 990), (5, 10), (300, 300)])
def test_equal_aucs_of_unequal_spread_seldom_differ(m, n):
    found = coverage.simulate(coverage.Setting(normal(0.9), normal(0.9, spread=3), m, n), samples=600)
    assert found.default >= 0.93
    assert m < 300 or found.width < 1.07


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
