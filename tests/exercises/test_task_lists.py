"""A list of tasks is checked against its figure, and fitted to the figure's data."""

from pathlib import Path

import numpy as np
import pytest

import rocviz as rv
from examples import figures_with_tasks

ROOT = Path(__file__).parents[2]
TASK = '[tasks.t.all]\ndo = "Catch all."\ngoal = ["fn = 0"]\nexample = { threshold = 0.3 }\nsays = "Done."\n'


def by_name(figure):
    return {task["name"]: task for task in figure.tasks["items"]}


def skipped(figure):
    return [name for name, task in by_name(figure).items() if "skip" in task]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("0.3", "0.7", "Its example does not meet 'fn = 0'"),
        ("threshold", "treshold", "It sets 'treshold', but this figure's controls are 'threshold'"),
        ("0.3", '"low"', "It sets threshold to 'low', but that must be a number"),
        ("0.3", "nan", "It sets threshold to nan"),
        ("0.3", "[0.3, 0.2]", "Its example does not meet"),
        ("Catch all.", "[Go](treshold=0.3).", "It sets 'treshold'"),
        ("Catch all.", "[Go](threshold: 0.3).", "A phrase that sets the figure is written like"),
        ("Catch all.", "[Go](threshold=0,3).", "A phrase that sets the figure is written like"),
        ("fn = 0", "missed = 0", "It asks about 'missed'"),
        ("fn = 0", "fn == 0", "A goal is written like"),
        ("fn = 0", "fn = 0.0.0", "It asks about '0.0.0'"),
        ("says", 'assumes = ["rows = 10"]\nsays', "It asks about 'rows'"),
    ],
)
def test_a_fault_in_a_task_is_named_with_its_place(write, ten, old, new, message):
    with pytest.raises(ValueError, match=rf"b\.toml: \[tasks\.t\.all\]: {message}"):
        rv.tasks("t", rv.explore.threshold(ten, 0.9), bank=write(TASK.replace(old, new), "b.toml"))


@pytest.mark.parametrize("count", [-3, 2.5])
def test_a_task_sets_only_counts_that_could_be(write, count):
    text = TASK.replace("threshold = 0.3", f"fn = 0, tp = {count}")
    with pytest.raises(ValueError, match="a count is a whole number"):
        rv.tasks("t", rv.explore.counts(), bank=write(text, "b.toml"))


def test_tasks_need_a_figure_that_moves(ten):
    with pytest.raises(ValueError, match="from rv.explore"):
        rv.tasks("04-slider", rv.plot.roc(ten))


@pytest.mark.parametrize(("goal", "is_met"), [("accuracy >= 0.99", True), ("accuracy >= 0.9900", False)])
def test_an_example_is_judged_as_shown_unless_the_goal_has_more_decimals(write, goal, is_met):
    text = TASK.replace("fn = 0", goal).replace("threshold = 0.3", "tp = 0, fn = 1, fp = 0, tn = 66")
    if is_met:
        assert not skipped(rv.tasks("t", rv.explore.counts(), bank=write(text, "b.toml")))
    else:
        with pytest.raises(ValueError, match="does not meet"):
            rv.tasks("t", rv.explore.counts(), bank=write(text, "b.toml"))


def test_an_example_may_go_on_from_the_one_before(write):
    first = TASK.replace("threshold = 0.3", "fn = 0")
    second = (
        TASK.replace("all]", "both]").replace('"fn = 0"', '"fn = 0", "fp = 0"').replace("threshold = 0.3", "fp = 0")
    )
    figure = rv.tasks("t", rv.explore.counts(), bank=write(first + second, "b.toml"))
    assert by_name(figure)["both"]["example"] == {"tp": figure.tp, "fn": 0, "fp": 0, "tn": figure.tn}


def test_each_example_of_the_course_meets_its_goal_as_written(monkeypatch):
    """As a teacher's own bank, which gets no search for a better example."""
    for key, figure in figures_with_tasks().items():
        [file] = (ROOT / "rocviz/exercises/bank").glob(f"{key[:2]}-*")
        monkeypatch.setattr(figure, "tasks", figure.tasks)  # other tests share the figure
        assert skipped(rv.tasks(key, figure, bank=file)) == []


def test_a_teachers_task_steps_aside_from_data_that_it_does_not_assume(write, ten):
    bank = write(TASK + 'assumes = ["cases = 10", "model_auc = 0.88"]', "b.toml")
    assert skipped(rv.tasks("t", rv.explore.threshold(ten), bank=bank)) == []
    other = rv.Scores([1, 1, 0, 0], [0.9, 0.1, 0.5, 0.05])
    assert skipped(rv.tasks("t", rv.explore.threshold(other), bank=bank)) == ["all"]


@pytest.mark.parametrize("seed", range(6))
def test_show_me_follows_ones_own_scores(seed):
    chance = np.random.default_rng(seed)
    actual = chance.random(300) < 0.2
    score = (chance.normal(size=300) + actual) * 10.0 ** (seed - 3) + [0, 600][seed % 2]
    is_low = seed % 3 == 0
    scores = rv.Scores(actual, -score if is_low else score, low_is_positive=is_low)
    tasks = by_name(rv.tasks("12-yours", rv.explore.threshold(scores)))
    assert scores.at(tasks["baseline"]["example"]["threshold"]).flagged == 0
    assert 0.395 <= scores.at(tasks["half"]["example"]["threshold"]).recall <= 0.605


def test_a_count_that_is_high_already_is_not_to_be_raised():
    figure = rv.tasks("02-which", rv.explore.counts(rv.Confusion(tp=300, fn=100, fp=200, tn=400)))
    assert skipped(figure) == ["raise-fn", "raise-tn"]


def test_new_data_refits_the_tasks_and_clears_the_ticks(ten):
    figure = rv.tasks("04-slider", rv.explore.threshold(ten))
    figure.done = ["top"]
    figure.threshold, figure.labels = 0.333, ("Ill", "Well")
    assert (figure.done, skipped(figure)) == (["top"], [])
    figure.scores = rv.Scores([1, 0, 1, 0], [80, 60, 40, 20])
    assert (figure.done, skipped(figure)) == ([], ["up", "down", "edge"])
    assert by_name(figure)["top"]["example"]["threshold"] > 80
