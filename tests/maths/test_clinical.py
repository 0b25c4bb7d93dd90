"""The measures and explorers of lessons 14 to 16."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn import metrics
from sklearn.datasets import load_breast_cancer

import rocviz as rv
from rocviz.text import share

COUNTS = st.tuples(*[st.integers(1, 300)] * 4)
LABELS = [1, 1, 0, 0], [1, 0, 1, 0]


def confusion(counts):
    return rv.Confusion(**dict(zip(("tp", "fn", "fp", "tn"), counts, strict=True)))


@given(COUNTS, st.sampled_from([0, 0.5, 1, 2, 10]))
def test_f_beta_and_likelihood_ratios_match_scikit_learn(counts, beta):
    c = confusion(counts)
    assert c.fbeta(beta) == pytest.approx(metrics.fbeta_score(*LABELS, beta=beta, sample_weight=counts))
    assert (c.lr_positive, c.lr_negative) == pytest.approx(
        metrics.class_likelihood_ratios(*LABELS, sample_weight=counts)
    )


@given(st.integers(0, 60), st.integers(0, 60))
def test_an_interval_matches_scipy(right, wrong):
    found = confusion((right, 5, wrong, 5)).interval("precision")
    wanted = binomtest(right, right + wrong).proportion_ci(method="wilson") if right + wrong else (np.nan, np.nan)
    assert (found.low, found.high) == pytest.approx(tuple(wanted), abs=1e-7, nan_ok=True)


def test_what_has_no_value_or_no_interval(ten):
    assert ten.at(0.7).lr_positive == np.inf and np.isnan(ten.at(2).lr_positive)
    assert ten.at(0.7).explain("LR+").endswith("= ∞") and ten.sweep.interval("recall").low.shape == (11,)
    for refused in (
        lambda c: c.interval("f1"),
        lambda c: c.interval("kappa"),
        lambda c: c.net_benefit(20),
        lambda c: c.fbeta(-1),
    ):
        with pytest.raises(ValueError):
            refused(ten.at(0.5))


@given(COUNTS, st.sampled_from([0.01, 0.2, 0.9]))
def test_net_benefit_is_the_saving_over_treating_none(counts, risk):
    c, price = confusion(counts), risk / (1 - risk)
    assert c.net_benefit(risk) == pytest.approx((c.positives - c.cost(fp_cost=price, fn_cost=1)) / c.total)


@pytest.mark.parametrize(("pretest", "risk"), [(0.3, 0.2), (0.01, 0.4), (0.7, 0.2), (0.123, 0.07)])
def test_the_best_plan_follows_from_the_odds(pretest, risk):
    c = confusion((161, 51, 13, 344))
    high, low = (1 / (1 + (1 - pretest) / pretest / ratio) for ratio in (c.lr_positive, c.lr_negative))
    shown = dict(rv.explore.diagnosis(c, pretest, risk).now().panels[2].items)
    assert [float(shown[f"After a {one}"][:-1]) for one in ("positive", "negative")] == pytest.approx(
        [100 * high, 100 * low], abs=0.051
    )
    assert shown["Best plan"] == ("Treat all" if low > risk else "Treat none" if high < risk else "Test first")


def test_each_group_has_its_own_threshold(fraud):
    halves = {"Early": fraud[:6000], "Late": fraud[6000:]}
    explorer = rv.explore.groups(halves, 0.5)
    explorer.threshold_2 = 0.0123
    for n, (s, cut) in enumerate(zip(halves.values(), (0.5, 0.0123), strict=True), 1):
        flags = s.score >= cut
        wanted = [
            flags.mean(),
            metrics.recall_score(s.actual, flags),
            flags[~s.actual].mean(),
            metrics.precision_score(s.actual, flags),
        ]
        assert [explorer.readings()[f"{rate}_{n}"] for rate in ("flag_rate", "recall", "fpr", "precision")] == [
            float(share(rate)) for rate in wanted
        ]  # as they are shown
    assert explorer.confusions["Late"] == halves["Late"].at(0.0123)


def test_a_window_measures_its_own_cases_and_survives_having_one_class(fraud, ten):
    shown = dict(rv.explore.window(fraud, size=3000, start=1234).now().panels[2].items)
    assert float(shown["AUC"]) == pytest.approx(
        metrics.roc_auc_score(fraud.actual[1234:4234], fraud.score[1234:4234]), abs=0.005
    )
    assert dict(rv.explore.window(ten, size=3).now().panels[2].items)["AUC"] == "undefined"
    with pytest.raises(ValueError, match="does not fit"):
        rv.explore.window(ten, size=8, start=5)


def test_the_lessons_crossing_tests_swap_places_where_its_quiz_says():
    samples = load_breast_cancer(as_frame=True).frame
    curves = [metrics.roc_curve(samples["target"] == 0, samples[name]) for name in ("mean concavity", "area error")]
    concavity, spread = (tpr[fpr <= 0.02].max() for fpr, tpr, _ in curves)
    assert spread > concavity
