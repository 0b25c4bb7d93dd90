import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

import rocviz as rv
from examples import fraud_model, tied_cases
from rocviz.goals import Costs
from rocviz.scores import WORTH_TWO_THREADS


def counted(y, x, threshold):
    pairs = [(label, score >= threshold) for label, score in zip(y, x, strict=True)]
    return rv.Confusion(tp=pairs.count((1, 1)), fn=pairs.count((1, 0)), fp=pairs.count((0, 1)), tn=pairs.count((0, 0)))


@given(tied_cases())
def test_against_scikit_learn(cases):
    s = rv.Scores(*cases)
    fpr, tpr, thresholds = metrics.roc_curve(*cases, drop_intermediate=False)
    assert np.array_equal(s.thresholds, thresholds)
    assert np.array_equal(s.sweep.fpr, fpr) and np.array_equal(s.sweep.recall, tpr)
    truth = metrics.roc_auc_score(*cases), max(tpr - fpr), metrics.average_precision_score(*cases)
    assert (s.auc, s.ks, s.average_precision) == pytest.approx(truth, abs=1e-12)
    assert {type(s.auc), type(s.ks), type(s.average_precision)} == {float}


@given(tied_cases(), st.integers(0, 100))
def test_against_brute_force(cases, hundredths):
    s = rv.Scores(*cases)
    assert s.at(hundredths / 100) == counted(*cases, hundredths / 100)
    wins = [(p > n) + (p == n) / 2 for p in s.positives for n in s.negatives]
    assert s.auc == sum(wins) / len(wins)


@given(tied_cases(), st.integers(0, 9), st.integers(0, 9), st.integers(0, 60))
def test_chosen_thresholds_against_brute_force(cases, fp_cost, fn_cost, capacity):
    s, candidates = rv.Scores(*cases), [np.inf, *sorted(set(cases[1]), reverse=True)]
    cheapest = min(candidates, key=lambda t: counted(*cases, t).cost(fp_cost, fn_cost))
    assert s.cheapest_threshold(fp_cost, fn_cost) == s.cheapest_threshold(fp_cost / 10, fn_cost / 10) == cheapest
    assert s.capacity_threshold(capacity) == min(t for t in candidates if counted(*cases, t).flagged <= capacity)


@pytest.mark.parametrize("capacity", [-1, 2.5, float("nan"), "3"])
def test_bad_capacity(ten, capacity):
    with pytest.raises(ValueError, match="whole number"):
        ten.capacity_threshold(capacity)


def test_scores_are_a_frozen_copy():
    x = np.array([0.1, 0.9])
    s = rv.Scores([0, 1], x)
    x[:] = 0.5
    assert s.score.tolist() == [0.1, 0.9]
    with pytest.raises(AttributeError):
        s.name = "other"
    for array in (s.score, s.actual, s.positives, s.thresholds, s.sweep.tp):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0


@pytest.mark.parametrize(("inputs", "auc", "ap"), [(14, 0.972, 0.817), (3, 0.898, 0.388), (2, 0.792, 0.055)])
def test_the_fraud_models(inputs, auc, ap):
    assert (fraud_model(inputs).auc, fraud_model(inputs).average_precision) == pytest.approx((auc, ap), abs=5e-4)


@pytest.mark.parametrize("paper", ["delong1988", "fawcett2006", "hanley1982"])
def test_published_tables(outside, paper):
    table = pd.read_csv(outside / "reference" / f"{paper}.csv")
    answers = json.loads((outside / "reference" / f"{paper}.json").read_bytes())
    for column, truth in answers["single"].items():
        s = rv.Scores(table[answers["positive"].split()[0]], table[column])
        assert (s.auc, s.ks) == pytest.approx((truth["auc"], truth["youden"][0]["youden_j"]), abs=1e-12)
        assert s.ks_threshold == truth["youden"][0]["threshold_as_score_ge"]
        assert list(zip(s.sweep.tp, s.sweep.fp, strict=True)) == [(p["tp"], p["fp"]) for p in truth["curve"][::-1]]


def test_holding_out_removes_the_flattery_of_choosing_on_the_same_cases():
    own, fair = [], []
    for seed in range(40):
        s = rv.datasets.simulate(30, 30, auc=0.5, seed=seed)
        own.append(s.at(s.cheapest_threshold()).cost())
        fair.append(Costs(1, 1).advise(s).fair.cost())
    assert np.mean(own) < 27  # a useless model is wrong on 30 of 60 cases
    assert np.mean(fair) == pytest.approx(30, abs=1.5)


def test_the_maths_imports_only_numpy():
    code = "import rocviz, sys; print({'pandas', 'matplotlib', 'ipywidgets', 'sklearn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_enough_cases_to_be_sorted_on_two_threads():
    s = rv.datasets.simulate(WORTH_TWO_THREADS // 4, WORTH_TWO_THREADS)
    s = rv.Scores(s.actual, s.score.round(4))
    assert s.auc == pytest.approx(metrics.roc_auc_score(s.actual, s.score), abs=1e-12)
    assert np.allclose([s.sweep.fpr, s.sweep.tpr], metrics.roc_curve(s.actual, s.score, drop_intermediate=False)[:2])


@given(tied_cases())
def test_the_quick_sweep_is_the_counts_at_every_threshold(cases):
    s = rv.Scores(*cases)
    assert s.sweep == s.at(s.thresholds)


def test_a_report_needs_no_pandas_matplotlib_or_widgets(write):
    path = write("y,p\n1,0.9\n0,0.2\n1,0.6\n0,0.7\n")
    code = f"""
import sys
sys.modules.update(dict.fromkeys(["pandas", "matplotlib", "ipywidgets", "anywidget"]))
import rocviz as rv, rocviz.charts
assert rv.check("00-share", 0.8)._repr_html_() and "roc" in rocviz.charts.pictures()
rv.report(rv.read_scores({str(path)!r}, "y", "p"), capacity=2).save({str(path.with_suffix(".html"))!r})
"""
    subprocess.run([sys.executable, "-c", code], check=True)
    assert "data-rocviz" in path.with_suffix(".html").read_text(encoding="utf-8")
