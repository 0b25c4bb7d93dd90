"""Kinds of input that trip ROC tools."""

import warnings
from itertools import permutations

import numpy as np
import pandas as pd
import polars as pl
import pytest

import rocviz as rv
from examples import S, Y

WORDS = ["Fraud" if label else "No-Fraud" for label in Y]


def test_ties_in_any_row_order():
    for rows in permutations(zip([1, 0, 0, 1, 0], [0.4, 0.1, 0.4, 0.8, 0.8], strict=True)):
        s = rv.Scores(*zip(*rows, strict=True))
        assert (s.auc, s.ks) == (2 / 3, 1 / 3)


def test_constant_scores():
    with warnings.catch_warnings(action="error"):
        s = rv.Scores([0, 1, 0, 0], [1.0] * 4)
    assert (s.auc, s.average_precision) == (1 / 2, 1 / 4)
    assert s.sweep.fpr.tolist() == s.sweep.recall.tolist() == [0, 1]


def test_average_precision_with_ties():
    assert rv.Scores([1, 1, 0, 0], [0.9, 0.4, 0.4, 0.1]).average_precision == pytest.approx(5 / 6)


@pytest.mark.parametrize("x", [[1e-13, 2e-13, 3e-13, 4e-13], [21000, 22000, 23000, 24000], [-4, -3, -2, -1]])
def test_any_scale(x):
    assert rv.Scores([0, 1, 0, 1], x).auc == 3 / 4


@pytest.mark.parametrize("pair", [(0, 1), (-1, 1), (0.0, 1.0), (False, True), ("no", "yes"), ("FALSE", "TRUE")])
@pytest.mark.parametrize("column", [list, np.array, pd.Series, pl.Series, pd.Categorical, pd.array])
def test_inferred_labels_in_any_container(pair, column):
    s = rv.Scores(column([pair[label] for label in Y]), column(S))
    assert (s.auc, s.average_precision) == pytest.approx((8 / 9, 11 / 12))


def test_named_positive():
    assert rv.Scores(WORDS, S, positive="Fraud").auc == rv.Scores(np.add(Y, 1), S, positive=2).auc == 8 / 9
    assert rv.Scores(Y, S, positive=0).auc == 1 / 9


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((WORDS, S), "'No-Fraud', 'Fraud'.*positive="),
        ((np.add(Y, 1), S), "1, 2.*positive="),
        ((WORDS, S, "fraud"), "positive='fraud' is not among.*'Fraud'"),
        (([0, 1, 2, 0, 1, 2], S), "3 classes: 0, 1, 2"),
        (([1] * 6, S), "only one class, 1"),
        (([], []), "no rows"),
        ((Y, S[:5]), "6 rows and score has 5"),
        ((Y, [*S[:2], np.nan, *S[3:5], np.inf]), r"score is missing or infinite in 2 rows.*: 2, 5\."),
        ((Y, [None, *S[1:]]), "score is missing.*: 0"),
        ((Y, np.ma.masked_equal(S, 0.3)), "score is masked.*: 2"),
        (([0, None, *Y[2:]], S), "actual is missing.*: 1"),
        (([np.nan, *WORDS[1:]], S, "Fraud"), "actual is missing.*: 0"),
        ((pd.Series([*Y[:5], None], dtype="boolean"), S), "actual is missing.*: 5"),
        ((pl.Series([*Y[:5], None]), S), "actual is missing.*: 5"),
        ((Y, np.column_stack([S, S])), "positive class's column"),
        ((S, Y), "swapped"),
        ((S, WORDS), "swapped"),
        ((pd.Series(Y), pd.Series(S)[::-1]), "different pandas indexes"),
        (([0, 1], [2**60, 2**60 + 1]), "cannot tell apart"),
    ],
)
def test_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        rv.Scores(*arguments)


def test_hard_predictions():
    with pytest.warns(UserWarning, match="look like predictions"):
        assert rv.Scores(Y, [0, 0, 0, 1, 1, 1]).auc == 2 / 3
    with warnings.catch_warnings(action="error"):
        rv.Scores(Y, [0, 0, 0.5, 1, 1, 1])


def test_an_inverted_model_is_not_flipped():
    s = rv.Scores(Y, S[::-1])
    assert (s.auc, s.ks) == (1 / 9, 0)
    assert "check which class is positive" in repr(s)


@pytest.mark.parametrize("kind", [np.float64, np.float32])
def test_a_score_on_the_threshold_is_flagged(kind):
    s = rv.Scores(Y, np.array(S, dtype=kind))
    explorer = rv.explore.threshold(s)
    explorer.threshold = 0.7000000000000001
    assert s.at(0.7).tp == explorer.confusion.tp == 2


def test_perfect_separation():
    s = rv.Scores([0, 0, 0, 1, 1, 1], S)
    interval = rv.auc_interval(s)
    assert s.auc == 1 and 0 < interval.low < interval.high == 1


def test_paired_comparison():
    y = [0, 0, 0, 0, 1, 1, 1, 1]
    a, b = rv.Scores(y, [1, 2, 3, 5, 4, 6, 7, 8]), rv.Scores(y, [1, 6, 3, 7, 2, 4, 5, 8])
    ahead, behind, level = (rv.compare_auc(*pair, method="delong") for pair in ((a, b), (b, a), (a, a)))
    assert (ahead.difference, ahead.z, ahead.p_value) == pytest.approx((3 / 8, 1.8371173, 0.0661926))
    assert behind.z == pytest.approx(-1.8371173)
    assert (level.z, level.p_value) == (rv.compare_auc(a, a).z, rv.compare_auc(a, a).p_value) == (0, 1)


@pytest.mark.parametrize("column", [pd.Categorical, pd.Series, pl.Series])
def test_ordered_categories_rank_in_their_order(column):
    levels = ["low", "medium", "high"]
    kind = pl.Enum(levels) if column is pl.Series else pd.CategoricalDtype(levels, ordered=True)
    assert rv.Scores([0, 1, 0, 1], column(["low", "high", "medium", "medium"], dtype=kind)).auc == 7 / 8


def test_labels_of_mixed_types_are_named():
    with pytest.raises(ValueError, match="mix text with other types: 0, 1, '1', '0'"):
        rv.Confusion.from_labels([1, 0], ["1", "0"])


TEN = rv.datasets.ten_cases()
TAKE_A_NUMBER = [
    *(getattr(TEN, name) for name in ("at", "flags", "partial_auc", "cheapest_threshold", "capacity_threshold")),
    *(getattr(TEN.at(0.5), name) for name in ("cost", "fbeta", "net_benefit", "at_prevalence")),
    lambda value: TEN.threshold_for(recall=value),
    lambda value: rv.auc_interval(TEN, value),
    lambda value: rv.compare_auc(TEN, TEN, value),
    lambda value: rv.reliability(TEN, value),
    lambda value: rv.gains_table(TEN, value),
    lambda value: rv.datasets.simulate(auc=value),
]


@pytest.mark.parametrize("call", TAKE_A_NUMBER)
def test_text_in_place_of_a_number_is_named(call):
    with pytest.raises(ValueError, match="'1%'"):
        call("1%")


def test_a_number_in_place_of_a_metrics_name_is_named():
    with pytest.raises(ValueError, match="no metric called 0.95"):
        TEN.at(0.5).interval(0.95)
