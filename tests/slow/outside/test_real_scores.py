"""Score files as real tools export them."""

import json

import pytest

import rocviz as rv


def test_real_files(outside):
    for file, truth in json.loads((outside / "predictions" / "answers.json").read_bytes()).items():
        s = rv.read_scores(outside / "predictions" / file, truth["actual"], truth["score"], truth["positive"])
        assert (len(s), s.auc, s.ks) == pytest.approx((truth["n"], truth["auc"], truth["ks"]), abs=1e-12)
        assert s.at(0.5) == rv.Confusion(**{cell: truth[cell] for cell in ("tp", "fn", "fp", "tn")})


def test_other_exports(outside):
    for file, truth in json.loads((outside / "more" / "answers.json").read_bytes()).items():
        if truth["kind"] == "predictions":
            s = rv.read_scores(outside / "more" / file, **truth["arguments"])
            expected = [truth[name] for name in ("n", "positives", "auc", "ks", "average_precision")]
            assert [len(s), len(s.positives), s.auc, s.ks, s.average_precision] == pytest.approx(expected, abs=1e-12)


def test_sas_own_confidence_column_gets_a_question(outside):
    def cautions(score):
        return rv.report(rv.read_scores(outside / "more" / "sas_em_audit.csv", "F_Adjusted", score)).cautions

    assert "whichever class was predicted" in cautions("EM_PROBABILITY")[0] and not cautions("EM_EVENTPROBABILITY")
