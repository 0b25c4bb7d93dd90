import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

import rocviz as rv

NAMINGS = [int, lambda n: 10 * n - 20, lambda n: "zyxwv"[n]]
CASES = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=2, max_size=40)


@pytest.mark.filterwarnings("ignore")
@given(CASES, st.sampled_from(NAMINGS), st.sampled_from([list, np.array, pd.Series]))
def test_it_matches_scikit_learn_with_absent_classes(cases, name, holder):
    actual, predicted = ([name(n) for n in column] for column in zip(*cases, strict=True))
    m = rv.Multiclass.from_labels(holder(actual), holder(predicted))
    assert m.counts.tolist() == metrics.confusion_matrix(actual, predicted).tolist()
    for label, ((tn, fp), (fn, tp)) in zip(
        m.labels, metrics.multilabel_confusion_matrix(actual, predicted), strict=True
    ):
        assert m[label] == rv.Confusion(tp=tp, fn=fn, fp=fp, tn=tn)
    assert m.accuracy == pytest.approx(metrics.accuracy_score(actual, predicted))
    for metric in ("precision", "recall", "f1"):
        for how in ("macro", "micro", "weighted"):
            # Where scikit-learn's result depends on what it puts for 0 / 0, ours is undefined.
            low, high = (
                getattr(metrics, f"{metric}_score")(actual, predicted, average=how, zero_division=n) for n in (0, 1)
            )
            assert m.average(metric, how) == pytest.approx(low if low == high else np.nan, nan_ok=True)


@pytest.mark.parametrize(
    ("predicted", "message"),
    [([0.2, 0.9], "scores"), (["1", "2"], "mix text"), ([1, None], "missing"), ([1], "unequal")],
)
def test_bad_labels_are_refused(predicted, message):
    with pytest.raises(ValueError, match=message):
        rv.Multiclass.from_labels([1, 2], predicted)


def test_the_explorer_folds_the_matrix_that_it_shows():
    rng = np.random.default_rng(0)
    actual = rng.integers(4, size=400)
    m = rv.Multiclass.from_labels(actual, np.where(rng.random(400) < 0.7, actual, rng.integers(4, size=400)))
    assert rv.explore.classes(m, 2).confusion == m[2]
    explorer = rv.explore.classes(m, 2, kept=0.2, spoiled=0.5)
    grid, folded, figures = explorer.now().panels
    cells = [(int(text.y), int(text.x), int(text.text)) for text in grid.marks[3:] if text.text.isdigit()]
    actual, predicted, weights = zip(*cells, strict=True)
    assert folded.counts["tp"] == pytest.approx(m[2].tp / 10, abs=1) and explorer.confusion == rv.Confusion(
        **folded.counts
    )
    for how in ("macro", "weighted", "micro"):
        wanted = metrics.f1_score(actual, predicted, sample_weight=weights, average=how)
        assert dict(figures.items)[f"{how.title()} F1"] == f"{wanted:.3f}"


def test_accuracy_is_not_averaged():
    with pytest.raises(ValueError, match=r"Use `\.accuracy`"):
        rv.Multiclass.from_labels([1, 2, 3], [1, 2, 2]).average("accuracy", "micro")


@pytest.mark.parametrize("metric", ["balanced_accuracy", "kappa", "Cohen's kappa", "mcc", "phi coefficient"])
def test_nor_is_any_other_metric_of_the_whole_matrix(metric):
    with pytest.raises(ValueError, match=r"Use `\.(balanced_accuracy|kappa|mcc)`"):
        rv.Multiclass.from_labels(list("aabc"), list("aaba")).average(metric)


@pytest.mark.filterwarnings("ignore")
@given(CASES)
def test_metrics_of_the_whole_matrix_match_scikit_learn(cases):
    actual, predicted = zip(*cases, strict=True)
    m = rv.Multiclass.from_labels(actual, predicted)
    assert m.balanced_accuracy == pytest.approx(metrics.balanced_accuracy_score(actual, predicted))
    assert m.kappa == pytest.approx(metrics.cohen_kappa_score(actual, predicted), nan_ok=True)
    is_defined = len(set(actual)) > 1 and len(set(predicted)) > 1
    assert m.mcc == pytest.approx(metrics.matthews_corrcoef(actual, predicted) if is_defined else np.nan, nan_ok=True)


@pytest.mark.parametrize("predicted", [["yes", "no"], ["Yes ", "No"]])
def test_one_class_spelled_two_ways_is_refused(predicted):
    with pytest.raises(ValueError, match="two ways"):
        rv.Multiclass.from_labels(["Yes", "No"], predicted)


@pytest.mark.parametrize("levels", [["low", "medium", "unused", "high"], [3, 1, 7, 2], [2, 1, 7, 0]])
def test_ordered_categories_keep_their_order(levels):
    low, medium, _, high = levels
    actual, predicted = [high, low, medium, low, high], [high, medium, medium, low, low]
    truth = metrics.confusion_matrix(actual, predicted, labels=[low, medium, high]).tolist()
    ordered = [pd.Series(pd.Categorical(column, levels, ordered=True)) for column in (actual, predicted)]
    for columns in (ordered, (ordered[0], predicted), (actual, ordered[1].array)):
        m = rv.Multiclass.from_labels(*columns)
        assert (m.labels, m.counts.tolist()) == ([low, medium, high], truth)
