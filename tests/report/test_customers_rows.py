"""With IDs, the customer is the unit: of the intervals, of the folds and of every claim."""

import numpy as np
import pytest
from scipy.stats import rankdata

import rocviz as rv
from payments import assert_same, figures, findings, leaves, payments

TABLE = payments().assign(band=lambda table: (40 * table.p).round())
COSTS = {"fp_cost": 12, "fn_cost": "amount"}
REQUESTS = {
    "two models": {"score": ["p", "old"]},
    "costs": {"score": ["p", "old"], **COSTS},
    "ties and costs": {"score": "grade", **COSTS},
    "points": {"low_score": "points", **COSTS},
    "tied totals": {"score": "band", **COSTS},
    "tied totals and a recall": {"score": "band", "recall": 0.83},
    "a threshold": {"score": "p", "threshold": 0.3, **COSTS, "prevalence": 0.15},
    "a recall": {"score": "grade", "recall": 0.8},
    "labels": {"predicted": ["v1", "v2"], **COSTS, "flag_rate": 0.2},
}


def auc(actual, score):
    positives = actual.sum()
    return (rankdata(score)[actual].mean() - (positives + 1) / 2) / (len(actual) - positives)


@pytest.mark.parametrize(
    ("options", "rule"),
    [
        ({"score": "p", "threshold": 0.3}, ".models.0.in_use"),
        ({"score": "p", "threshold": 0.3, "prevalence": 0.12}, ".models.0.in_use"),
        ({"predicted": ["v1", "v2"], "flag_rate": 0.2}, ".other_predictions"),
    ],
)
def test_intervals_match_a_bootstrap_over_customers(options, rule):
    table, rng = payments(1200, seed=1), np.random.default_rng(0)
    found = leaves(findings(table, **options, **COSTS, ids="customer", by="region"))
    actual, owner = table.fraud.to_numpy() == 1, table.customer.factorize()[0]
    flags = (table.v2 if "predicted" in options else table.p >= 0.3).to_numpy(bool)
    times = rng.multinomial(1200, np.full(1200, 1 / 1200), 1000)[:, owner].astype(float)
    if real := options.get("prevalence") or options.get("flag_rate"):
        side = actual if "prevalence" in options else table.v1.to_numpy() == 1
        seen = (times @ side / times.sum(axis=1))[:, None]
        times *= np.where(side, real / seen, (1 - real) / (1 - seen))
    stakes, everyone = np.where(actual, table.amount, -12), np.ones(len(table))

    def ratio(values, among):
        return times @ (values * among) / (times @ among)

    def saving(place, flags, rows):
        baseline = found[f"{place}.saving.against"] == "everything"
        return (times.mean(axis=0) @ rows) * ratio((1.0 * flags - baseline) * stakes, rows)

    draws = {
        f"{rule}.rates.recall": ratio(flags, actual),
        f"{rule}.rates.precision": ratio(actual, flags),
        f"{rule}.rates.fpr": ratio(flags, ~actual),
        f"{rule}.rates.accuracy": ratio(flags == actual, everyone),
        f"{rule}.money_found": ratio(flags, actual * stakes),
        f"{rule}.total_cost": len(table) * ratio((flags != actual) * abs(stakes), everyone),
        f"{rule}.saving": saving(rule, flags, everyone),
    }
    if "score" in options:
        advised, rows = table.p >= found[".threshold"], table.region == found[".groups.0.name"]
        draws[".groups.0.saving"] = saving(".groups.0", advised.to_numpy(), rows.to_numpy())
    for name, values in draws.items():
        # Rates and groups take no credit for the real share being known, so their intervals are wider.
        assert_near_the_bootstrap(found, name, values, widest=1.5 if real else 1.3)


def assert_near_the_bootstrap(found, name, values, widest=1.3):
    """The report's intervals may be a little wider, as they allow for a large customer that was not seen."""
    low, high = np.quantile(values, [0.025, 0.975])
    assert 0.9 < (found[f"{name}.high"] - found[f"{name}.low"]) / (high - low) < widest, name
    assert [found[f"{name}.low"], found[f"{name}.high"]] == pytest.approx([low, high], abs=0.25 * (high - low)), name


def test_the_aucs_and_their_difference_match_a_bootstrap_over_customers():
    table, rng = payments(400), np.random.default_rng(0)
    actual, owner = table.fraud.to_numpy() == 1, table.customer.factorize()[0]
    scores, aucs = (table.grade.to_numpy(), -table.points.to_numpy()), []
    for times in rng.multinomial(400, np.full(400, 1 / 400), 1000):
        rows = np.repeat(np.arange(len(table)), times[owner])
        aucs.append([auc(actual[rows], score[rows]) for score in scores])
    first, second = np.transpose(aucs)
    found = leaves(findings(table, score="grade", low_score="points", ids="customer"))
    for name, values in {".models.0.auc": first, ".models.1.auc": second, ".auc_difference": first - second}.items():
        assert_near_the_bootstrap(found, name, values)


@pytest.mark.parametrize("goal", [{"fp_cost": 1, "fn_cost": 2}, {"recall": 0.8}])
def test_a_customers_rows_stay_in_one_fold(goal):
    """Then its copies of one row all meet the same held-out threshold, so they are counted together."""
    spilt = []
    for seed in range(6):
        once = rv.datasets.simulate(20, 30, auc=0.85, seed=seed)
        copies, ids = rv.Scores(once.actual.repeat(7), once.score.repeat(7)), np.arange(50).repeat(7)
        with_ids, without = (rv.report(copies, ids=one, **goal).findings["models"][0] for one in (ids, None))
        assert not any(count % 7 for count in with_ids["for_goal"]["held_out"]["counts"].values())
        spilt.append(with_ids["for_goal"]["held_out"]["counts"] != without["for_goal"]["held_out"]["counts"])
    assert any(spilt)


@pytest.mark.parametrize("request_", REQUESTS)
def test_copying_every_row_changes_no_claim_and_hardly_any_interval(request_):
    options = REQUESTS[request_] | {"ids": "customer", "by": "region"}
    once, copied = (figures(findings(TABLE.loc[TABLE.index.repeat(k)], **options)) for k in (1, 5))
    claims = [path for path, value in once.items() if isinstance(value, bool | str) or path.endswith(".threshold")]
    assert {path: copied[path] for path in claims} == {path: once[path] for path in claims}
    for name in (path.removesuffix(".low") for path in once if path.endswith(".low")):
        scale, ends = 5 if name.endswith(("saving", "cost")) else 1, [f"{name}.low", f"{name}.high"]
        width = once[ends[1]] - once[ends[0]]
        assert [copied[end] / scale for end in ends] == pytest.approx([once[end] for end in ends], abs=width / 20), name


@pytest.mark.parametrize("ids", [None, "customer"])
@pytest.mark.parametrize("request_", REQUESTS)
def test_the_order_of_the_rows_does_not_matter(request_, ids):
    options = REQUESTS[request_] | {"ids": ids, "by": "region"}
    expected = findings(TABLE, **options)
    for table in (TABLE[::-1], TABLE.sort_values("amount")):
        assert_same(findings(table, **options), expected)


@pytest.mark.parametrize("column", ["p", "band"])
def test_the_spelling_of_the_ids_does_not_matter(column):
    scores, number = rv.Scores(TABLE.fraud, TABLE[column]), TABLE.customer.str[1:].astype(int)
    spellings = [number, -number, number * 10**15 + 1, number / 4, number.map("ü {:x}".format), list(TABLE.customer)]
    first, *others = (rv.report(scores, ids=ids, fp_cost=12, fn_cost=TABLE.amount).findings for ids in spellings)
    assert first["customers"] == 150
    for other in others:
        assert_same(other, first)
