import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

import rocviz as rv
from examples import Y, tied_cases
from rocviz.confusion import wilson


@given(tied_cases())
def test_brier_and_log_loss_match_scikit_learn(cases):
    s = rv.Scores(*cases)
    assert (rv.brier(s), rv.log_loss(s)) == pytest.approx((metrics.brier_score_loss(*cases), metrics.log_loss(*cases)))


@given(tied_cases(), st.integers(1, 12))
def test_bins_against_brute_force(cases, bins):
    y, x = map(np.array, cases)
    table = rv.reliability(rv.Scores(y, x), bins)
    assert table.count.sum() == len(y) and len(table.count) <= bins
    for n, (low, high) in enumerate(zip(table.edges, [*table.edges[1:], 2], strict=True)):
        inside = (low <= x) & (x < high)
        found = table.count[n], table.predicted[n], table.observed[n]
        assert found == pytest.approx((inside.sum(), x[inside].mean(), y[inside].mean()))


def test_balanced_classes_get_equal_bins():
    assert set(rv.reliability(rv.datasets.simulate(500, 500)).count) == {100}


@pytest.mark.parametrize("power", [1, 4, 0.3])
def test_default_bins_are_informative_on_rare_events(fraud, power):
    table = rv.reliability(rv.Scores(fraud.actual, fraud.score**power))
    assert table.count.min() >= 30 and table.count.max() < len(fraud) / 2
    assert table.positives.max() < len(fraud.positives) / 2 and np.count_nonzero(table.positives) >= 7


def test_a_crowd_of_zeros_keeps_to_its_own_bin():
    s = rv.Scores([0] * 995 + [1] * 5, [0] * 995 + [0.5, 0.6, 0.7, 0.8, 0.9])
    assert rv.reliability(s).count[0] == 995


def test_wilson_matches_newcombes_published_example():
    assert wilson(81 / 263, 263) == pytest.approx((0.2553, 0.3662), abs=5e-5)


def test_a_wrong_certainty_has_infinite_loss():
    assert rv.log_loss(rv.Scores([0, 1, 1], [0.2, 0.0, 1.0])) == np.inf


@pytest.mark.parametrize("measure", [rv.brier, rv.log_loss, rv.reliability])
@pytest.mark.parametrize("odd", [-0.01, 1.01])
def test_scores_outside_0_to_1_are_refused(measure, odd):
    with pytest.raises(ValueError, match=f"from 0 to 1.*{odd}"):
        measure(rv.Scores(Y, [0.1, 0.2, 0.3, 0.6, 0.7, odd]))
