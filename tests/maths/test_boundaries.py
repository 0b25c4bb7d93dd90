"""What happens exactly at, and just past, the edge of each rule."""

import math
import warnings
from datetime import date
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

import rocviz as rv
from rocviz.calibration import as_probabilities
from rocviz.counting import area_under_slopes
from rocviz.metrics import metric_named

TEN = rv.datasets.ten_cases()
COUNTS = rv.Confusion(tp=30, fn=10, fp=20, tn=40)


@pytest.mark.parametrize(
    ("call", "allowed", "refused"),
    [
        (TEN.partial_auc, [1], [0, 1.01]),
        (TEN.capacity_threshold, [0, 11], [-1, 1.5, math.inf]),
        (lambda value: TEN.threshold_for(recall=value), [0, 1], [-0.01, 1.01]),
        (COUNTS.cost, [0], [-1, math.inf]),
        (COUNTS.net_benefit, [0, 0.99], [1, 1.5]),
        (COUNTS.at_prevalence, [0, 1], [-0.01, 1.01]),
        (lambda value: rv.auc_interval(TEN, value), [0.01, 0.99], [0, 1, 1.5]),
    ],
)
def test_a_number_out_of_range_is_named(call, allowed, refused):
    for value in allowed:
        call(value)
    for value in refused:
        with pytest.raises(ValueError, match=f"(but is|but got).* {value}"):
            call(value)


def test_counts_are_equal_only_if_every_cell_is():
    cells = {"tp": 30, "fn": 10, "fp": 20, "tn": 40}
    assert rv.Confusion(**cells) == COUNTS != cells
    assert all(rv.Confusion(**cells | {cell: 0}) != COUNTS for cell in cells)


def test_scaling_needs_one_case_of_each_class():
    assert rv.Confusion(tp=1, fn=0, fp=0, tn=1).at_prevalence(0.25).positives == 0.5
    for counts in (rv.Confusion(tp=0, fn=0, fp=2, tn=3), rv.Confusion(tp=2, fn=3, fp=0, tn=0)):
        with pytest.raises(ValueError, match="some actual positives and some actual negatives"):
            counts.at_prevalence(0.5)


def test_only_one_threshold_can_be_explained():
    with pytest.raises(ValueError, match="one threshold"):
        TEN.sweep.explain("recall")


def test_over_a_hundred_cases_get_a_third_decimal():
    assert rv.Confusion(tp=37, fn=63, fp=0, tn=0).explain("recall").endswith("= 0.37")
    assert rv.Confusion(tp=37, fn=64, fp=0, tn=0).explain("recall").endswith("= 0.366")


@pytest.mark.parametrize(
    ("scores", "expected"), [([0, 0.5, 1], True), ([-0.01, 0.5, 1], False), ([0, 0.5, 1.01], False)]
)
def test_the_unit_range_includes_its_ends(scores, expected):
    assert rv.Scores([0, 1, 1], scores).in_unit_range is expected


def test_rounding_error_is_clipped_at_both_ends():
    assert as_probabilities(rv.Scores([0, 1, 1], [-1e-7, 0.5, 1 + 1e-7])).bounds == (0, 1)


@pytest.mark.parametrize(
    ("scores", "warns"), [([0, 1], True), ([-1, 1], True), ([1, 2], True), ([-1, 2], False), ([1, 3], False)]
)
def test_which_pairs_of_scores_look_like_predictions(scores, warns):
    with warnings.catch_warnings(record=True, action="always") as caught:
        rv.Scores([0, 1], scores)
    assert [warning.filename for warning in caught] == ([__file__] if warns else [])


def test_only_an_auc_below_a_half_is_questioned():
    assert repr(rv.Scores([0, 1], [0.3, 0.3], name="Flat")) == "Scores(Flat: 1 positive, 1 negative, AUC 0.500)"
    assert repr(rv.Scores([0, 1], [0.4, 0.3])).endswith("check which class is positive)")


@pytest.mark.parametrize("rows", [slice(5), slice(5, None)])
def test_a_subset_needs_both_classes(rows):
    with pytest.raises(ValueError, match="a curve needs both"):
        TEN[rows]


def test_an_unreachable_target_names_the_best_threshold():
    with pytest.raises(ValueError, match="The best is 0.5, at 0.4"):
        rv.Scores([1, 0, 0], [0.4, 0.9, 0.1]).threshold_for(precision=0.8)


def test_the_trapezoid_rule():
    assert area_under_slopes(np.array([0, 0.25, 1]), np.array([0.2, 0.6, 1])) == pytest.approx(0.1 + 0.6)


def test_the_gains_table_by_hand():
    table = rv.gains_table(TEN, bands=2)
    assert table["negatives"].tolist() == [1, 4]
    assert table["rate"].tolist() == [0.8, 0.2]


def test_a_tie_that_fills_several_bins_leaves_the_scores_above_it_alone():
    scores = rv.Scores([0, 1] * 10, [0.1] * 5 + [0.5] * 12 + [0.7, 0.8, 0.9])
    assert rv.reliability(scores, bins=4).count.tolist() == [5, 12, 3]


def test_a_whole_float_is_a_label_even_if_only_predicted():
    assert rv.Confusion.from_labels([0.0, 0.0], [0.0, 1.0]).fp == 1
    assert rv.Multiclass.from_labels([0.0, 1.0], [0.0, 3.0]).labels == [0, 1, 3]


def test_many_classes_may_not_mix_text_and_numbers():
    with pytest.raises(ValueError, match="mix text with other types"):
        rv.Multiclass.from_labels([1, 2], ["cat", "dog"])


def test_the_positive_class_may_be_absent_only_if_it_pairs_with_the_one_present():
    assert rv.Confusion.from_labels(["no", "no"], ["no", "no"], positive="yes").tn == 2
    for labels, positive in ((["no", "no"], "maybe"), (["cat", "cat"], "dog"), (["no", "yes"], "true")):
        with pytest.raises(ValueError, match="not among the labels"):
            rv.Confusion.from_labels(labels, labels, positive)


def test_the_message_offers_each_label_as_the_positive_class():
    with pytest.raises(ValueError, match="with positive='cat' or positive='dog'.$"):
        rv.Scores(["cat", "dog"], [0.2, 0.7])


def test_a_table_of_one_column_is_that_column():
    assert rv.Scores(TEN.actual[:, None], pd.DataFrame(TEN.score)).auc == TEN.auc


def test_minus_infinity_is_no_label():
    with pytest.raises(ValueError, match="missing or infinite in 1 row"):
        rv.Scores([1, 1, -math.inf], [0.1, 0.2, 0.3])


def test_ordered_categories_rank_from_one_even_in_alphabetical_order():
    grades = pd.Categorical(["a", "c", "b"], categories=["a", "b", "c"], ordered=True)
    assert rv.Scores([0, 1, 1], grades).score.tolist() == [1, 3, 2]


@pytest.mark.parametrize("sign", [1, -1])
def test_whole_numbers_must_fit_in_a_float(sign):
    assert rv.Scores([0, 1], [0, sign * 2**53]).auc == (sign > 0)
    with pytest.raises(ValueError, match="beyond 2"):
        rv.Scores([0, 1], [0, sign * (2**53 + 1)])


def test_scores_may_be_any_objects_that_are_numbers():
    assert rv.Scores([0, 1], np.array([Decimal("0.25"), 0.5], dtype=object)).score.tolist() == [0.25, 0.5]
    with pytest.raises(ValueError, match=r"must hold numbers, but holds datetime.date\(2024, 3, 6\)\. "):
        rv.Scores([0, 1], np.array([date(2024, 3, 6), 0.5], dtype=object))


def test_three_row_numbers_are_not_taken_for_a_mask():
    assert rv.Scores([0, 1, 1], [0.1, 0.2, 0.3])[[2, 0, 1]].score.tolist() == [0.3, 0.1, 0.2]


def test_only_the_row_labels_that_are_missing_are_named():
    scores = rv.Scores(pd.Series([0, 1], index=["a", "b"]), [0.1, 0.2])
    with pytest.raises(ValueError, match=r"row label 'z'\.$"):
        scores[pd.Index(["a", "z"])]


def test_a_list_can_be_the_same_index_as_a_pandas_one():
    as_list = rv.Scores(TEN.actual, TEN.score, index=list(range(10)))
    assert rv.compare_auc(rv.Scores(pd.Series(TEN.actual), TEN.score), as_list).difference == 0


def test_a_synonym_becomes_the_metrics_title():
    assert metric_named("hit_rate").title == "Hit rate"
