"""A report's counts, rates and money, against scikit-learn with `sample_weight` and against brute force."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn import metrics

import rocviz as rv
from payments import assert_same, findings, payments

TABLE = payments()
COSTS = {
    "flat": {"fp_cost": 2, "fn_cost": 7},
    "one column": {"fp_cost": 12, "fn_cost": "amount"},
    "two columns": {"fp_cost": "fee", "fn_cost": "amount"},
}


def weights(side, real_share):
    return np.where(side, real_share / side.mean(), (1 - real_share) / (1 - side.mean())) if real_share else 1.0


def priced(table, weight, fp_cost, fn_cost):
    fp_cost, fn_cost = (table[cost] if isinstance(cost, str) else cost for cost in (fp_cost, fn_cost))
    return table.assign(weight=weight, price=weight * np.where(table.fraud, fn_cost, fp_cost))


def cost_of(table, flags):
    return table.price.to_numpy() @ (table.fraud.to_numpy() != flags)


def assert_outcome(found, table, flags):
    actual, flags, weighted = table.fraud, np.asarray(flags, int), {"sample_weight": table.weight}
    tn, fp, fn, tp = metrics.confusion_matrix(actual, flags).ravel()
    assert found["counts"] == {"tp": tp, "fn": fn, "fp": fp, "tn": tn}
    precision, recall, *_ = metrics.precision_recall_fscore_support(actual, flags, **weighted)
    rates = {"recall": recall[1], "precision": precision[1], "specificity": recall[0], "npv": precision[0]}
    rates |= {"fpr": 1 - recall[0], "accuracy": metrics.accuracy_score(actual, flags, **weighted)}
    rates |= {"flag_rate": np.average(flags, weights=table.weight)}
    assert {name: found["rates"][name]["estimate"] for name in rates} == pytest.approx(rates)
    cost, without = cost_of(table, flags), {"nothing": cost_of(table, 0), "everything": cost_of(table, 1)}
    assert found["total_cost"]["estimate"] == pytest.approx(cost)
    assert found["saving"]["estimate"] == pytest.approx(min(without.values()) - cost)
    assert without[found["saving"]["against"]] == min(without.values())
    money_found = metrics.recall_score(actual, flags, sample_weight=table.price)
    assert found["money_found"]["estimate"] == pytest.approx(money_found)


@pytest.mark.parametrize(
    ("kind", "column", "costs", "prevalence", "ids"),
    [
        ("score", "p", "flat", None, None),
        ("score", "p", "two columns", None, "customer"),
        ("score", "p", "one column", 0.1, None),
        ("score", "grade", "one column", None, None),
        ("score", "grade", "two columns", 0.15, "customer"),
        ("low_score", "points", "two columns", None, "customer"),
        ("low_score", "points", "flat", 0.2, None),
    ],
)
def test_the_cheapest_rule_and_its_groups(kind, column, costs, prevalence, ids):
    found = findings(TABLE, **{kind: column}, **COSTS[costs], prevalence=prevalence, ids=ids, by="region")
    table, sign = priced(TABLE, weights(TABLE.fraud, prevalence), **COSTS[costs]), 1 if kind == "score" else -1
    score, [model] = sign * table[column].to_numpy(), found["models"]
    flags = score >= sign * found["threshold"]
    assert cost_of(table, flags) == pytest.approx(min(cost_of(table, score >= cut) for cut in score))
    assert_outcome(model["for_goal"], table, flags)
    assert found["saving"] == model["for_goal"]["held_out"]["saving"]
    assert model["auc"]["estimate"] == pytest.approx(metrics.roc_auc_score(table.fraud, score))
    precision = metrics.average_precision_score(table.fraud, score, sample_weight=table.weight)
    assert model["average_precision"] == pytest.approx(precision)
    assert sorted(group["name"] for group in found["groups"]) == ["East", "North", "South"]
    for group in found["groups"]:
        rows = table.region == group["name"]
        assert (group["cases"], group["positives"]) == (rows.sum(), table.fraud[rows].sum())
        assert_outcome(group, table[rows], flags[rows])


@pytest.mark.parametrize("ids", [None, "customer"])
@pytest.mark.parametrize("sampled", [{}, {"prevalence": 0.12}, {"flag_rate": 0.15}])
def test_two_columns_of_labels_and_their_groups(sampled, ids):
    found = findings(TABLE, predicted=["v1", "v2"], **COSTS["two columns"], **sampled, ids=ids, by="region")
    weight = weights(TABLE.v1 if "flag_rate" in sampled else TABLE.fraud, next(iter(sampled.values()), None))
    table = priced(TABLE, weight, **COSTS["two columns"])
    assert (found["verdict"], found["about"]) == ("use", "v1")
    assert_outcome(found["predictions"], table, table.v1)
    assert_outcome(found["other_predictions"], table, table.v2)
    spared = table.weight * (table.v1 - table.v2)
    assert found["spared"]["misses"]["size"] == pytest.approx(spared[table.fraud == 1].sum())
    assert found["spared"]["false_alarms"]["size"] == pytest.approx(-spared[table.fraud == 0].sum())
    for group in found["groups"]:
        rows = table[table.region == group["name"]]
        assert_outcome(group, rows, rows.v1)


@pytest.mark.parametrize("model", [{"score": "grade"}, {"predicted": ["v1", "v2"], "flag_rate": 0.2}])
def test_a_count_is_as_many_rows(model):
    table, options = TABLE.assign(n=TABLE.fee % 4), model | COSTS["two columns"] | {"ids": "customer", "by": "region"}
    assert_same(findings(table, count="n", **options), findings(table.loc[table.index.repeat(table.n)], **options))


def test_with_no_rule_each_group_has_its_auc():
    for group in findings(TABLE, low_score="points", by="region", ids="customer")["groups"]:
        rows = TABLE[TABLE.region == group["name"]]
        assert group["auc"]["estimate"] == pytest.approx(metrics.roc_auc_score(rows.fraud, -rows.points))


@pytest.mark.parametrize("disputed", [4, 6, 9, 15, 40, 150])
def test_paired_labels_are_never_bolder_than_mcnemars_exact_test_and_not_much_shyer(disputed):
    for wins in np.unique(np.linspace(disputed / 2, disputed, 12).round().astype(int)):
        rows = [(1, 1, 0)] * wins + [(1, 0, 1)] * (disputed - wins) + [(1, 1, 1)] * 60 + [(0, 0, 0)] * 60
        found = findings(pd.DataFrame(rows, columns=["fraud", "a", "b"]), predicted=["a", "b"])
        misses, p = found["spared"]["misses"], binomtest(wins, disputed).pvalue
        assert misses["size"] == 2 * wins - disputed
        assert p < 0.05 if misses["is_significant"] else p > 0.01
        assert (found["verdict"] == "use") == misses["is_significant"]


@pytest.mark.parametrize(("threshold", "verdict"), [(0.2, "keep"), (0.35, "keep"), (0.85, "use"), (0.01, "use")])
def test_a_given_threshold_stays_unless_another_is_clearly_cheaper(threshold, verdict):
    found = findings(TABLE, score="p", **COSTS["flat"], threshold=threshold, ids="customer")
    given, tuned = found["models"][0]["in_use"], found["models"][0]["for_goal"]
    assert tuned["total_cost"]["estimate"] < given["total_cost"]["estimate"]
    advised = given if verdict == "keep" else tuned
    assert (found["verdict"], found["threshold"]) == (verdict, advised["threshold"])
    assert found["saving"] == advised["held_out"]["saving"] and given["held_out"]["saving"] == given["saving"]
    assert_outcome(given, priced(TABLE, 1.0, **COSTS["flat"]), TABLE.p >= threshold)


def test_the_drifting_bank_calls_lose_in_four_periods_of_six():
    calls = pd.read_csv(rv.datasets.example_file())
    calls["period"] = pd.qcut(calls.call, 6, labels=False) + 1
    report = rv.report(calls, actual="subscribed", score="new_model", fp_cost=1, fn_cost=5, by="period")
    found = report.findings
    table = priced(calls.assign(fraud=calls.subscribed == "yes"), 1.0, 1, 5)
    savings = {
        str(period): min(cost_of(rows, 0), cost_of(rows, 1)) - cost_of(rows, rows.new_model >= found["threshold"])
        for period, rows in table.groupby("period")
    }
    assert {group["name"]: group["saving"]["estimate"] for group in found["groups"]} == savings
    named = [group["name"] for group in found["groups"] if group["worse"]]
    assert named == ["2", "3", "4", "6"] and all(savings[name] < -50 for name in named)
    assert savings["1"] == -10  # which is too little to be clear
