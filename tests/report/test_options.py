"""The options of a report beside costs and capacity, and its JSON."""

import json
from datetime import date

import numpy as np
import pytest
from bs4 import BeautifulSoup
from scipy.stats import binomtest
from sklearn import metrics

import rocviz as rv
from rocviz.cli import main
from rocviz.text import percent

S = rv.datasets.simulate(200, 300, auc=0.85)
RATINGS = "rating,class,n\n1,bad,40\n1,good,10\n2,bad,25\n2,good,90\n3,bad,5\n3,good,300\n4,bad,0\n"


def chosen(report, rule="for_goal"):
    return report.findings["models"][0][rule]


@pytest.fixture
def command(write, tmp_path, capsys):
    def command(content, options):
        file, out = write(content), tmp_path / "out.json"
        failed = main(["report", str(file), *options.split(), "--json", str(out), "-o", str(tmp_path / "out.html")])
        return capsys.readouterr().err if failed else json.loads(out.read_bytes())

    return command


@pytest.mark.parametrize("target", [0.5, 0.9, 1])
def test_a_recall_is_reached_with_the_fewest_false_alarms(target):
    fpr, tpr, _ = metrics.roc_curve(S.actual, S.score, drop_intermediate=False)
    found = rv.report(S, recall=target).findings["models"][0]["for_goal"]
    flagged = S.score >= found["threshold"]
    assert flagged[S.actual].mean() >= target and flagged[~S.actual].mean() == fpr[tpr >= target].min()


@pytest.mark.parametrize(
    ("positives", "target", "said"),
    [(40, 0.95, "the aim is not proven"), (200, 1, "whole range is under")],
)
def test_a_recall_is_claimed_only_as_far_as_its_interval_allows(positives, target, said):
    report = rv.report(rv.datasets.simulate(positives, 300, auc=0.85), recall=target)
    held_out = chosen(report)["held_out"]["counts"]
    low = binomtest(int(held_out["tp"]), positives).proportion_ci(method="wilson").low
    assert low < target and said in repr(report) and f"95% interval {percent(low)}" in repr(report)


def test_each_rate_at_a_threshold_has_wilsons_interval():
    report, flagged = rv.report(S, threshold=0.3), S.score >= 0.3
    rates, html = chosen(report, "in_use")["rates"], report._repr_html_()
    for name, hits in {"recall": flagged[S.actual], "precision": S.actual[flagged], "npv": ~S.actual[~flagged]}.items():
        limits = binomtest(int(hits.sum()), len(hits)).proportion_ci(method="wilson")
        assert list(rates[name].values()) == pytest.approx([hits.mean(), *limits])
        assert f"{limits.low:.1%} to".replace(".0%", "%") in html
    assert report.headline.startswith("At 0.3, the model finds") and report.findings["threshold"] == 0.3


def test_costs_keep_a_good_threshold_and_move_a_bad_one():
    best = S.cheapest_threshold(1, 1)
    assert rv.report(S, fp_cost=1, fn_cost=1, threshold=best).findings["verdict"] == "keep"
    assert rv.report(S, fp_cost=1, fn_cost=1, threshold=0.97).headline.startswith("Move the threshold")
    assert rv.report(S, threshold=7).findings["verdict"] == "not_shown"


@pytest.mark.parametrize("goal", [{"fp_cost": 1, "fn_cost": 9}, {"recall": 0.8}, {"threshold": 0.6}])
def test_an_undersampled_file_gives_the_figures_of_the_whole_one(goal):
    rows = np.r_[np.flatnonzero(S.actual), np.repeat(np.flatnonzero(~S.actual), 10)]
    whole, rule = S[rows], "in_use" if "threshold" in goal else "for_goal"
    ours, truth = (
        r.findings["models"][0] for r in (rv.report(S, prevalence=whole.prevalence, **goal), rv.report(whole, **goal))
    )
    assert ours[rule]["threshold"] == truth[rule]["threshold"]
    assert ours["average_precision"] == pytest.approx(metrics.average_precision_score(whole.actual, whole.score))
    for name, rate in ours[rule]["rates"].items():
        assert rate["estimate"] == pytest.approx(truth[rule]["rates"][name]["estimate"])
    assert sum(band["positives"] for band in ours["gains"]) == pytest.approx(len(S) * whole.prevalence)


def test_a_capacity_counts_cases_at_the_real_prevalence():
    counts = rv.Confusion(**chosen(rv.report(S, capacity=50, prevalence=0.01))["counts"])
    assert 48 < len(S) * (0.01 * counts.recall + 0.99 * counts.fpr) <= 50


def test_a_report_on_scaled_counts_rests_on_the_observed_ones():
    counts = rv.Confusion(tp=9, fn=1, fp=99, tn=891)
    found = rv.report(counts.at_prevalence(0.5)).findings
    assert found == rv.report(counts, prevalence=0.5).findings and "only 10" in found["cautions"][0]
    for name, rate in found["predictions"]["rates"].items():
        assert tuple(rate.values()) == counts.at_prevalence(0.5).interval(name)


def test_a_report_does_not_take_a_sample_chosen_by_its_flags_for_a_random_one():
    weighted = rv.Confusion(tp=15, fn=8, fp=35, tn=42).at_flag_rate(0.125)
    found = rv.report(weighted).findings
    assert found == rv.report(weighted.observed, flag_rate=0.125).findings
    for name, rate in found["predictions"]["rates"].items():
        assert tuple(rate.values()) == pytest.approx(weighted.interval(name))
    with pytest.raises(ValueError, match="not both"):
        rv.report(weighted.at_prevalence(0.1))


def test_true_probabilities_are_not_condemned_for_an_undersampled_file():
    rng = np.random.default_rng(0)
    chance = rng.beta(0.5, 20, 100_000)
    actual = rng.random(len(chance)) < chance
    sample = rv.Scores(actual, chance)[actual | (rng.random(len(chance)) < 0.03)]
    verdicts = [rv.report(sample, prevalence=p).findings["models"][0]["miscalibrated"] for p in (None, actual.mean())]
    assert verdicts == [True, False]


def test_a_table_of_ratings_in_points(command):
    found = command(RATINGS, "--actual class --score rating --positive bad --count n --low-is-positive --recall 0.9")
    auc = metrics.roc_auc_score([1, 0] * 3, [3, 3, 2, 2, 1, 1], sample_weight=[40, 10, 25, 90, 5, 300])
    assert found["cases"] == 470 and found["models"][0]["gini"] == pytest.approx(2 * auc - 1)
    assert "at or below 2. " in found["headline"] and [band["cases"] for band in found["models"][0]["gains"]] == [
        50,
        115,
        305,
    ]
    assert (found["version"], found["source"], found["date"]) == (1, "data.csv", date.today().isoformat())


@pytest.mark.parametrize(
    ("count", "message"), [("2.5", "Row 8"), ("-1", "not a count"), ("", "missing"), ("1e9", "10,000,000")]
)
def test_bad_counts_are_refused(command, count, message):
    options = "--actual class --score rating --positive bad --count n"
    assert message.lower() in command(RATINGS.replace("bad,0", f"bad,{count}"), options).lower()


@pytest.mark.parametrize(("yes", "no"), [("yes", "no"), (" YES", "No"), ("1", "0"), ("True", "False")])
def test_hard_labels(command, tmp_path, yes, no):
    table = f"truth,said,n\nyes,{yes},30\nyes,{no},10\nno,{yes},20\nno,{no},40\n"
    found, page = (
        command(table, "--actual truth --predicted said --count n"),
        (tmp_path / "out.html").read_text("utf-8"),
    )
    from_counts = rv.report(rv.Confusion(tp=30, fn=10, fp=20, tn=40)).findings["predictions"]
    assert found["predictions"] == from_counts | {"name": "said"}
    assert found["predictions"]["rates"]["precision"]["estimate"] == 0.6
    assert "from <bdi>data.csv" in page and "ROC curve" not in page and "data-rocviz=" in page


def test_verdicts_on_hard_labels():
    def verdict(tp, fn, fp, tn, **goal):
        return rv.report(rv.Confusion(tp=tp, fn=fn, fp=fp, tn=tn), **goal).findings["verdict"]

    assert [verdict(30, 10, 20, 40), verdict(10, 30, 40, 20), verdict(0, 40, 0, 60)] == [
        "keep",
        "backwards",
        "not_shown",
    ]
    assert verdict(30, 10, 20, 40, fp_cost=1, fn_cost=50) == "not_shown"
    assert verdict(300, 10, 20, 400, fp_cost=1, fn_cost=1, prevalence=0.001) == "not_shown"
    assert verdict(300, 10, 20, 400, fp_cost=1, fn_cost=1) == "keep"
    assert verdict(80, 20, 0, 100, fp_cost=1, fn_cost=1, prevalence=0.001) == "not_shown"


def test_hard_labels_are_advised_by_the_best_estimate():
    found = rv.report(rv.Confusion(tp=29, fn=1, fp=300, tn=600), fp_cost=1, fn_cost=200).findings
    assert (found["headline"], found["clear"]) == (
        "Use the predictions. This is probably the cheapest rule.",
        False,
    )


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("--score b --recall 0.9 --capacity 3", "--capacity or --recall"),
        ("--score b --recall 0.9 --threshold 3", "--recall or --threshold"),
        ("--score b --recall 0.9 --fp-cost 1 --fn-cost 1", "--fp-cost or --recall"),
        ("--score b --score c --threshold 3", "--threshold belongs to one"),
        ("--score b --predicted c", "--score is for scores"),
        ("--predicted c --low-is-positive", "--low-is-positive is for scores"),
        ("--predicted c --recall 0.5", "--recall is for scores"),
        ("--predicted b", "'0.2' is not one of the actual classes"),
        ("--score b --recall 90", "--recall is a share"),
        ("--score b --prevalence 17", "--prevalence is a share"),
        ("--score b --threshold nan", "--threshold must be"),
        ("--score b --count b", "--count 'b' needs"),
        ("", "--score or --predicted"),
    ],
)
def test_conflicts_are_refused_by_name(command, tmp_path, options, named):
    assert named in command("a,b,c\n0,0.2,0\n1,0.7,1\n", f"--actual a {options}")
    assert not list(tmp_path.glob("out.*"))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("prevalence", [None, 0.001])
@pytest.mark.parametrize(
    "goal", [{}, {"recall": 1}, {"threshold": 9}, {"threshold": 0, "fp_cost": 0, "fn_cost": 1}, {"capacity": 1}]
)
@pytest.mark.parametrize("score", [[0.1, 0.9, 0.5], [1, 1, 1], [0, 1, 0]])
def test_tiny_files_get_a_page_and_strict_json(score, goal, prevalence):
    report = rv.report(rv.Scores([0, 1, 0], score), prevalence=prevalence, **goal)
    assert " nan" not in repr(report) + report.body() and "undefined" not in report.headline
    assert json.loads(json.dumps(report.findings, allow_nan=False)) == report.findings


def test_json_replaces_only_its_own_unedited_file(tmp_path):
    path = tmp_path / "findings.json"
    rv.report(S).save_json(path)
    rv.report(S, recall=0.9).save_json(path)
    edited = path.read_text("utf-8").replace('"recall": 0.9', '"recall": 0.8')
    path.write_text(edited, "utf-8")
    with pytest.raises(ValueError, match="stays"):
        rv.report(S).save_json(path)
    assert path.read_text("utf-8") == edited


@pytest.mark.parametrize("seed", range(12))
def test_the_advised_threshold_is_kept_once_it_is_in_use(seed):
    scores, costs = rv.datasets.simulate(60, 400, auc=0.75, seed=seed), {"fp_cost": 1, "fn_cost": 5}
    advised = chosen(rv.report(scores, **costs))["threshold"]
    assert not rv.report(scores, threshold=advised, **costs).headline.startswith("Move")


@pytest.mark.parametrize(("capacity", "score", "taken", "tp"), [(30, 3, 30, 22.5), (70, 2, 30, 40)])
def test_every_part_describes_the_rule_that_splits_a_tie(command, tmp_path, capacity, score, taken, tp):
    table = "rating,y,n\n3,1,30\n3,0,10\n2,1,20\n2,0,40\n1,1,5\n1,0,100\n"
    found = command(table, f"--actual y --score rating --count n --capacity {capacity}")
    assert (found["threshold"], found["tie"]["score"], found["tie"]["taken"]) == (score, score, taken)
    page = BeautifulSoup((tmp_path / "out.html").read_text("utf-8"), "html.parser")
    assert (
        page.select("h2")[1].text == f"What happens if you flag {found['headline'].removeprefix('Flag ').rstrip('.')}?"
    )
    assert page.select("table")[1].b.text == percent(tp / 55)
    slider = page.select_one(".on-screen [data-rocviz]")
    assert slider.text.startswith(f"rating: from the top {capacity} cases, expect TP {tp}, FN {55 - tp},")
