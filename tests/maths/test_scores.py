import subprocess
import sys

import numpy as np
import pandas as pd
import polars
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

import rocviz as rv
from examples import fraud_model, tied_cases
from rocviz.counting import WORTH_TWO_THREADS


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


def test_holding_out_removes_the_flattery_of_choosing_on_the_same_cases():
    own, held_out = [], []
    for seed in range(40):
        s = rv.datasets.simulate(30, 30, auc=0.5, seed=seed)
        own.append(s.at(s.cheapest_threshold()).cost())
        held_out.append(rv.report(s, fp_cost=1, fn_cost=1).findings["models"][0]["for_goal"]["cost"])
    assert np.mean(own) < 27  # a useless model is wrong on 30 of 60 cases
    assert np.mean(held_out) == pytest.approx(30, abs=1.5)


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
import rocviz as rv
assert rv.check("00-share", 0.8)._repr_html_()
rv.report(rv.read_scores({str(path)!r}, "y", "p"), capacity=2).save({str(path.with_suffix(".html"))!r})
"""
    subprocess.run([sys.executable, "-c", code], check=True)
    assert "data-rocviz" in path.with_suffix(".html").read_text(encoding="utf-8")


@given(tied_cases(), st.sampled_from([0.01, 0.1, 0.25, 1 / 3, 0.5, 1]))
def test_partial_auc_and_gini_match_scikit_learn(cases, limit):
    s = rv.Scores(*cases)
    assert s.partial_auc(limit) == pytest.approx(metrics.roc_auc_score(*cases, max_fpr=limit))
    assert s.gini == pytest.approx(2 * metrics.roc_auc_score(*cases) - 1)


@given(tied_cases(), st.sampled_from(["recall", "specificity", "precision"]), st.sampled_from([0, 0.2, 0.5, 0.9, 1]))
def test_a_threshold_for_a_target_is_the_best_that_meets_it(cases, name, target):
    s, (actual, score) = rv.Scores(*cases), map(np.array, cases)
    every = {cut: rv.Confusion.from_labels(actual, (score >= cut).astype(int)) for cut in [np.inf, *score]}
    meeting = [counts for counts in every.values() if getattr(counts, name) >= target]
    if not meeting:
        best = max(counts.precision for counts in every.values() if counts.flagged)
        with pytest.raises(ValueError, match=f"The best is {float(f'{best:.3g}')}"):
            s.threshold_for(**{name: target})
        return
    found = every[s.threshold_for(**{name: target})]
    if name == "recall":
        assert found.recall >= target and found.fp == min(counts.fp for counts in meeting)
    else:
        assert getattr(found, name) >= target and found.tp == max(counts.tp for counts in meeting)


def test_a_subset_keeps_its_details_and_an_empty_group_is_refused():
    frame = pd.DataFrame({"y": ["ill", "well"] * 3, "x": range(6), "age": range(6)}, index=list("abcdef"))
    s = rv.Scores(frame.y, frame.x, "ill", "Mine", low_is_positive=True)
    part = s[frame.age > 1]
    assert (part.name, part.positive, list(part.index), part.auc) == ("Mine", "ill", list("cdef"), 0.75)
    assert s[2:].auc == s[[2, 3, 4, 5]].auc == 0.75
    for rows, message in (
        (frame.age > 9, "0 positives"),
        (0, "0 negatives"),
        ([True], "6 cases"),
        (frame.age[::-1] > 1, "index"),
    ):
        with pytest.raises(ValueError, match=message):
            s[rows]


@given(tied_cases(), st.integers(1, 12), st.booleans())
def test_the_gains_table_keeps_ties_together(cases, bands, low):
    table, (actual, score) = rv.gains_table(rv.Scores(*cases, low_is_positive=low), bands), map(np.array, cases)
    assert len(table) <= bands and table["cases"].sum() == len(actual) and (table["cases"] > 0).all()
    for band in table.to_dict("records"):
        inside = (score >= min(band["from"], band["to"])) & (score <= max(band["from"], band["to"]))
        flagged = score <= band["to"] if low else score >= band["to"]
        assert (band["cases"], band["positives"]) == (inside.sum(), actual[inside].sum())
        assert band["gain"] == pytest.approx(metrics.recall_score(actual, flagged))
        assert band["ks"] == pytest.approx(2 * metrics.balanced_accuracy_score(actual, flagged) - 1)


def test_distinct_scores_make_equal_bands():
    assert rv.gains_table(rv.datasets.simulate(300, 700))["cases"].tolist() == [100] * 10


def test_a_column_of_0s_and_1s_is_not_taken_for_row_numbers():
    scores = rv.Scores([0, 1, 0, 1], [1, 2, 3, 4])
    with pytest.raises(ValueError, match="row numbers or a mask"):
        scores[np.array([0, 0, 1, 1])]
    assert scores[[0, 1]].score.tolist() == [1, 2]


@pytest.fixture
def sorted_frame():
    rng = np.random.default_rng(0)
    columns = {"y": rng.integers(2, size=60), "p": rng.random(60), "group": rng.integers(1, 4, size=60)}
    return pd.DataFrame(columns).sort_values("p")


def test_an_index_picks_cases_by_their_labels(sorted_frame):
    scores = rv.Scores(sorted_frame.y, sorted_frame.p)
    for labels in sorted_frame.groupby("group").groups.values():
        meant = sorted_frame.loc[labels]
        assert scores[labels].auc == pytest.approx(metrics.roc_auc_score(meant.y, meant.p))
        assert scores[5:][labels[5:]].score.tolist() == meant.p[5:].tolist()


def test_labels_and_codes_are_never_taken_for_row_numbers(sorted_frame):
    y, p, group = sorted_frame.y, sorted_frame.p, sorted_frame.group
    scores, labels = rv.Scores(y, p), sorted_frame.index[:30]
    for cases, rows, message in (
        (scores, group, "codes of groups"),
        (scores, polars.Series(group.tolist()), "codes of groups"),
        (scores[10:], labels, "No case has the row label"),
        (rv.Scores(y.to_numpy(), p.to_numpy()), labels, "row labels"),
        (rv.Scores(pd.concat([y, y]), pd.concat([p, p])), labels, "row labels"),
        (scores, slice("a", "c"), "cannot be picked"),
    ):
        with pytest.raises(ValueError, match=message):
            cases[rows]
