"""Points, where low is positive, must behave as the same cases do with a minus sign, but in their own units."""

import inspect
import json
import re

import numpy as np
import pytest
from hypothesis import given
from sklearn import metrics

import rocviz as rv
from examples import tied_cases
from rocviz.web.encoding import encoded

OF_SCORES = [
    name
    for name, draw in inspect.getmembers(rv.plot, inspect.isfunction)
    if {"scores", "models"} & (taken := inspect.signature(draw).parameters).keys() and "ax" in taken
]


def both(cases):
    source = rv.datasets.simulate(cases // 2, cases - cases // 2, 0.8)
    points = np.round(800 - 400 * source.score)
    return rv.Scores(source.actual, points, low_is_positive=True), rv.Scores(source.actual, -points)


def without_signs(text):
    swaps = {"above": "below", "highest score": "lowest score", "scored higher": "scored lower", ", high to low": ""}
    for words, other in swaps.items():
        text = text.replace(words, other)
    return re.sub(r"-(?=[\d∞]|inf)", "", text)


def as_drawn(chart):
    """Every place and word, but not the axes' own ranges."""
    return without_signs(
        re.sub(r'"range": \[.*?\], "zero": [^,}]+', "", json.dumps(encoded(chart), ensure_ascii=False))
    )


@given(tied_cases(least=2))
def test_the_maths(cases):
    actual, points = np.array(cases[0]), np.array(cases[1]) * 1000
    s, minus = rv.Scores(actual, points, low_is_positive=True), rv.Scores(actual, -points)
    assert s.score.tolist() == points.tolist() and s.positives.tolist() == sorted(points[actual == 1])
    assert (s.auc, s.average_precision) == pytest.approx(
        (metrics.roc_auc_score(actual, -points), metrics.average_precision_score(actual, -points))
    )
    for cut in s.thresholds:
        assert s.at(cut) == rv.Confusion.from_labels(actual, (points <= cut).astype(int))
    assert s.sweep == minus.sweep and (s.ks, s.partial_auc(0.3)) == (minus.ks, minus.partial_auc(0.3))
    assert rv.auc_interval(s) == rv.auc_interval(minus) and rv.compare_auc(s, minus).difference == 0
    ours, theirs = (
        [one.ks_threshold, one.cheapest_threshold(1, 3), one.capacity_threshold(3), one.threshold_for(recall=0.5)]
        for one in (s, minus)
    )
    assert ours == [-cut for cut in theirs]


@pytest.mark.parametrize("cases", [10, 600])
@pytest.mark.parametrize("name", sorted(set(OF_SCORES) - {"calibration"}))
def test_every_picture(name, cases):
    points, minus = both(cases)
    assert as_drawn(getattr(rv.plot, name)(points).chart) == as_drawn(getattr(rv.plot, name)(minus).chart)
    assert not re.search(r"-\d{3}|at or above", getattr(rv.plot, name)(points).caption)


@pytest.mark.parametrize("name", ["threshold", "cases", "cost", "prevalence", "window", "roc_builder", "sampling"])
def test_every_explorer(name):
    (points, minus), explore = both(20 if name == "cases" else 600), getattr(rv.explore, name)
    has_threshold = "threshold" in inspect.signature(explore.__init__).parameters
    ours, theirs = (
        explore(s, **{"threshold": cut} if has_threshold else {"step": 5} if name == "roc_builder" else {})
        for s, cut in ((points, 612), (minus, -612))
    )
    assert as_drawn(ours.now()) == as_drawn(theirs.now()) and ours.still().png()
    assert not re.search(r'"-\d{3}', json.dumps(ours.table))


def test_the_chance_of_being_good_is_calibrated_as_its_complement(ten):
    good = rv.Scores(ten.actual, 1 - ten.score, low_is_positive=True)
    assert (
        rv.brier(good) == pytest.approx(rv.brier(ten))
        and rv.plot.calibration(good).caption == rv.plot.calibration(ten).caption
    )
    assert rv.explore.calibration(good, shift=1).caption == rv.explore.calibration(ten, shift=1).caption


@pytest.mark.parametrize("goal", [{"fp_cost": 1, "fn_cost": 2}, {"capacity": 101}])
def test_the_report_advises_in_points(goal):
    ours, theirs = (rv.report(s, **goal) for s in both(600))
    assert repr(ours) == without_signs(repr(theirs)) and "at or below" in ours.headline
    assert "at or above" not in ours._repr_html_()
