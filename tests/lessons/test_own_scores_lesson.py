"""Lesson 12's cells, run on a learner's own file with whatever the form was told."""

import ast
import json
import re
from pathlib import Path

import nbformat
import numpy as np
import pytest
from sklearn.model_selection import StratifiedKFold

LESSON = Path(__file__).parents[2] / "notebooks" / "12-your-own-scores.ipynb"
FP_COST, FN_COST = 2, 7
RNG = np.random.default_rng(12)
ACTUAL = RNG.random(600) < 0.5
SCORE = (1 / (1 + np.exp(-2 * (RNG.normal(size=600) + 2 * ACTUAL - 1)))).round(3)


def cost_by_hand(actual, flagged, prevalence):
    prevalence = prevalence or actual.mean()
    missed, false_alarms = (~flagged[actual]).mean(), flagged[~actual].mean()
    return len(actual) * (prevalence * missed * FN_COST + (1 - prevalence) * false_alarms * FP_COST)


def cheapest_by_hand(actual, score, prevalence):
    thresholds = [np.inf, *np.unique(score)[::-1]]
    return min(thresholds, key=lambda threshold: round(cost_by_hand(actual, score >= threshold, prevalence), 6))


@pytest.fixture
def take_lesson(tmp_path, monkeypatch):
    """Returns the lesson's variables, and the value that each cell ends with."""
    monkeypatch.chdir(tmp_path)

    def take_lesson(column, **told):
        rows = [f"{y:d},{s},{1000 - round(1000 * s)},{s >= 0.5:d}" for y, s in zip(ACTUAL, SCORE, strict=True)]
        Path("own.csv").write_text("\n".join(["y,p,points,label", *rows]), encoding="utf-8")
        choices = {"actual": "y", "positive": "1", "score": column, "fp_cost": FP_COST, "fn_cost": FN_COST, **told}
        memory = {"version": 1, "file": "own.csv", "choices": choices}
        Path(".report-form.json").write_text(json.dumps(memory), encoding="utf-8")
        names, shown = {}, {}
        for cell in nbformat.read(LESSON, 4).cells:
            if cell.cell_type == "code":
                tree = ast.parse(cell.source)
                last = ast.unparse(tree.body.pop()) if isinstance(tree.body[-1], ast.Expr) else "None"
                exec(compile(tree, "cell", "exec"), names)
                shown[last] = eval(last, names)
        return names, shown

    return take_lesson


@pytest.mark.parametrize(("column", "kind"), [("p", ""), ("points", "low")])
@pytest.mark.parametrize("prevalence", [None, 0.05])
def test_the_costs_follow_the_direction_and_the_real_prevalence(take_lesson, column, kind, prevalence):
    names, shown = take_lesson(column, kind=kind, prevalence=str(prevalence or ""))
    folds = StratifiedKFold(5, shuffle=True, random_state=0).split(SCORE, ACTUAL)
    held_out = sum(
        cost_by_hand(ACTUAL[test], SCORE[test] >= cheapest_by_hand(ACTUAL[train], SCORE[train], prevalence), prevalence)
        for train, test in folds
    )
    assert names["total"] == pytest.approx(held_out)
    assert names["baseline"] == (0.95 if prevalence else max(ACTUAL.mean(), 1 - ACTUAL.mean()))

    flagged = np.greater_equal(SCORE, cheapest_by_hand(ACTUAL, SCORE, prevalence))
    [picture] = (repr(value) for code, value in shown.items() if code.startswith("rv.plot.cost"))
    lowest = re.search(r"lowest cost ([\d,.]+)", picture)[1].replace(",", "")
    assert float(lowest) == pytest.approx(cost_by_hand(ACTUAL, flagged, prevalence), abs=0.005)
    assert (names["mine"].flags(names["report"].findings["threshold"]) == flagged).all()
    assert ("precision" in json.dumps(names["form"]._shown["table"]).lower()) == (prevalence is None)


def test_predicted_labels_get_no_threshold(take_lesson):
    findings = take_lesson("label", kind="predicted")[0]["report"].findings
    assert findings["predictions"]["counts"]["tp"] == (ACTUAL & (SCORE >= 0.5)).sum()
    assert "threshold" not in findings["headline"] and not findings.get("threshold")


def test_the_report_has_the_forms_goal_and_its_second_model(take_lesson):
    findings = take_lesson("p", rival="label", goal="capacity", capacity=50)[0]["report"].findings
    assert findings["options"]["capacity"] == 50 and len(findings["models"]) == 2
