"""The tables of three papers, and what R's pROC makes of them."""

import json

import pandas as pd
import pytest

import rocviz as rv


@pytest.mark.parametrize("paper", ["delong1988", "fawcett2006", "hanley1982"])
def test_published_tables(outside, paper):
    table = pd.read_csv(outside / "reference" / f"{paper}.csv")
    answers = json.loads((outside / "reference" / f"{paper}.json").read_bytes())
    for column, truth in answers["single"].items():
        s = rv.Scores(table[answers["positive"].split()[0]], table[column])
        assert (s.auc, s.ks) == pytest.approx((truth["auc"], truth["youden"][0]["youden_j"]), abs=1e-12)
        assert s.ks_threshold == truth["youden"][0]["threshold_as_score_ge"]
        assert list(zip(s.sweep.tp, s.sweep.fp, strict=True)) == [(p["tp"], p["fp"]) for p in truth["curve"][::-1]]


@pytest.mark.parametrize("paper", ["delong1988", "fawcett2006", "hanley1982"])
def test_against_proc(outside, paper):
    table = pd.read_csv(outside / "reference" / f"{paper}.csv")
    answers = json.loads((outside / "reference" / f"{paper}.json").read_bytes())
    models = {name: rv.Scores(table[answers["positive"].split()[0]], table[name]) for name in answers["single"]}
    for name, truth in answers["single"].items():
        assert rv.auc_interval(models[name]).se == pytest.approx(truth["delong_se"], abs=1e-9)
        for level in (90, 95):
            found = rv.auc_interval(models[name], level / 100, method="delong")
            assert [found.low, found.high] == pytest.approx(truth[f"ci{level}"], abs=1e-9)
    for pair, truth in answers.get("paired", {}).items():
        found = rv.compare_auc(*(models[name] for name in pair.split("_vs_")), method="delong")
        expected = [truth["z"], truth["p"], *truth["diff_ci95"]]
        assert [found.z, found.p_value, found.low, found.high] == pytest.approx(expected, abs=1e-9)
