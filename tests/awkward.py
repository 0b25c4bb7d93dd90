"""Pictures of what users really have: long names, large counts, and points that lie close together."""

import numpy as np

import rocviz as rv

TEN = rv.datasets.ten_cases()
LABELS = ("Needs a second appointment", "Can safely go home today")
LARGE = rv.Confusion(tp=123_456, fn=23_456, fp=345_678, tn=98_765_432)
TOPICS = ["entertainment", "sport", "politics", "business", "technology", "science and health"]


def many_classes(labels, cases):
    rng = np.random.default_rng(0)
    actual = rng.choice(labels, cases)
    return rv.Multiclass.from_labels(actual, np.where(rng.random(cases) < 0.7, actual, rng.choice(labels, cases)))


def far_apart():
    names = {"Gradient boosting on all fourteen inputs, tuned": 0.55, "Logistic regression on the first two": 0.95}
    return {name: rv.auc_interval(rv.datasets.simulate(5000, 5000, auc)) for name, auc in names.items()}


# Each gives a chart or an explorer.
AWKWARD = {
    "matrix": lambda: rv.plot.matrix(LARGE, labels=LABELS).chart,
    "layouts": lambda: rv.plot.layouts(LARGE).chart,
    "rectangle": lambda: rv.plot.rectangle(LARGE, labels=LABELS).chart,
    "sheet": lambda: rv.plot.sheet(rv.Confusion(tp=380, fn=112, fp=1250, tn=283_065)).chart,
    "circle": lambda: rv.explore.circle(labels=LABELS),
    "counts": lambda: rv.explore.counts(LARGE, labels=LABELS),
    "threshold": lambda: rv.explore.threshold(rv.datasets.simulate(), metrics=["mcc", "npv"], labels=LABELS),
    "cost": lambda: rv.explore.cost(TEN, labels=LABELS),
    "intervals": lambda: rv.plot.intervals(far_apart()).chart,
    "roc": lambda: rv.plot.roc(TEN, thresholds=[0.3, 0.31, 0.32, 0.9, 1, 2]).chart,
    "pr": lambda: rv.plot.pr(rv.datasets.simulate(), thresholds=[0.3, 0.33, 0.5, 0.52, 0.7]).chart,
    "topics": lambda: rv.plot.class_matrix(many_classes(TOPICS, 600)).chart,
    "months": lambda: rv.plot.class_matrix(many_classes(range(12), 200_000)).chart,
    "thirty classes": lambda: rv.plot.class_matrix(many_classes([f"kind {n}" for n in range(30)], 3000)).chart,
    "classes": lambda: rv.explore.classes(many_classes(TOPICS, 600_000)),
}
