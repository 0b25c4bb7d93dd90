import re

import numpy as np
import pytest
from bs4 import BeautifulSoup

import rocviz as rv
from examples import MARKUP, S, Y, fraud_model
from rocviz import cli

CSV = "name,y,a,b\n" + "".join(f"SECRET{n},{y},{s},{1 - s:.1f}\n" for n, (y, s) in enumerate(zip(Y, S, strict=True)))


def words(report):
    page = BeautifulSoup(report._repr_html_(), "html.parser")
    return " ".join(page.get_text().split())


def command(path, *options, page="report.html"):
    return cli.main(["report", str(path), "--actual", "y", "--score", "a", *options, "-o", str(path.parent / page)])


def test_the_numbers_and_their_sentences(fraud):
    text = words(rv.report(fraud, fraud_model(4), fp_cost=1, fn_cost=25))
    for expected in (
        "Of 11,825 cases, 93 (0.79%) are positive",
        "right 99.21% of the time",
        "AUC 0.972",
        "0.940 to 0.988",
        "Average precision 0.817",
        "Model 1 ranks the cases better",
        "which costs 404",
        "flagging nothing costs 2,325",
        "Brier score is 0.0025",
    ):
        assert expected in text
    assert "Note." not in text
    threshold, fair = (
        float(re.search(pattern, text)[1]) for pattern in (r"cheapest threshold is (0\.\d+)", r"the cost is (\d+)")
    )
    assert fraud.at(threshold).cost(1, 25) == 404 < fair


def test_capacity(fraud):
    text = repr(rv.report(fraud, capacity=100))
    assert "It holds 76, or 81.7%, of the positives" in text
    assert fraud.at(float(re.search(r"at or above (0\.\d+)", text)[1])).flagged == 100


def test_flagging_nothing_can_be_the_advice():
    assert rv.report(fraud_model(2), fp_cost=1, fn_cost=1).headline.startswith("Flag nothing. ")


@pytest.mark.filterwarnings("ignore:These scores look like predictions")
@pytest.mark.parametrize(
    ("y", "x", "expected"),
    [
        (Y * 20, S[::-1] * 20, "run backwards"),
        (Y * 20, [0, 0, 0, 1, 1, 1] * 20, "look like hard predictions"),
        (Y * 20, [0.5] * 120, "has not shown its worth"),
        (Y, S, "too few positive cases"),
        ([0, 0, 1], [5, 20, 70], "nothing could be held out"),
        (Y, np.multiply(S, 900), "only put the cases in order"),
        (Y * 50, list(np.divide(S, 9)) * 50, "Do not read its scores as probabilities"),
    ],
)
def test_it_says_so(y, x, expected):
    assert expected in words(rv.report(rv.Scores(y, x), fp_cost=1, fn_cost=2))


def test_calibrated_scores_are_not_accused():
    assert "no clear sign of miscalibration" in words(rv.report(rv.datasets.simulate(300, 3000)))


def test_the_page_stays_small(tmp_path):
    rv.report(*(rv.datasets.simulate(150_000, 150_000, seed=n) for n in (1, 2)), capacity=999).save(tmp_path / "r.html")
    assert (tmp_path / "r.html").stat().st_size < 2_000_000


def test_users_text_stays_text():
    s = rv.Scores([MARKUP if y else "x" for y in Y], S, positive=MARKUP, name="<script>alert(1)</script>")
    report = rv.report(s, s, capacity=2)
    assert MARKUP in words(report) and s.name in words(report)
    assert "<b>$" not in report._repr_html_() and "<script>alert" not in report._repr_html_()


def test_the_command(write, capsys):
    path = write(CSV + "SECRET,1,,\n")
    assert command(path, "--score", "b", "--fp-cost", "1", "--fn-cost", "5", "--drop-missing") == 0
    summary, page = capsys.readouterr().out, (path.parent / "report.html").read_text(encoding="utf-8")
    assert (
        "a: AUC 0.889" in summary and "With b, positives tend to score lower" in summary and "Dropped 1 row" in summary
    )
    assert "Dropped 1 row" in page and "SECRET" not in page


def test_progress_on_a_large_file(write, capsys, monkeypatch):
    monkeypatch.setattr("rocviz.cli.report.LARGE_FILE", 10)
    assert command(write(CSV)) == 0
    assert capsys.readouterr().err.splitlines() == [
        "Reading data.csv...",
        "Measuring 6 cases...",
        "Drawing the page...",
    ]


@pytest.mark.parametrize(
    ("text", "options", "page", "message"),
    [
        (CSV, [], "data.csv", "is the input file"),
        (CSV, [], "other.csv", "must end in .html"),
        (CSV, [], "nowhere/report.html", "no folder"),
        (CSV, ["--score", "c"], "report.html", "The columns are"),
        (CSV, ["--score", "b", "--score", "b"], "report.html", "compares two"),
        (CSV, ["--fp-cost", "1"], "report.html", "both --fp-cost and --fn-cost"),
        (CSV, ["--fp-cost", "nan", "--fn-cost", "1"], "report.html", "finite"),
        (CSV, ["--fp-cost", "1", "--fn-cost", "1", "--capacity", "3"], "report.html", "not both"),
        (CSV, ["--capacity", "-3"], "report.html", "whole number"),
        (CSV + "x,1,,\n", [], "report.html", "Row 8, column 'a'.*--drop-missing"),
        ("y,a\nx,1\nz,2\n", [], "report.html", "--positive 'z'"),
    ],
)
def test_bad_input_leaves_nothing_behind(write, capsys, text, options, page, message):
    path = write(text)
    assert command(path, *options, page=page) == 1
    assert re.fullmatch(f"rocviz: .*{message}.*\n", capsys.readouterr().err)
    assert list(path.parent.iterdir()) == [path] and path.read_text(encoding="utf-8") == text


def test_delongs_interval_stands_beside_our_own(fraud):
    usual, text = rv.auc_interval(fraud, method="delong"), words(rv.report(fraud))
    assert f"DeLong's, which other tools give, is {usual.low:.3f} to {usual.high:.3f}" in text
    assert "rocviz's own method" in text and "not published" in text


@pytest.mark.parametrize("low", [False, True])
def test_the_meaning_of_a_calibrated_score_follows_its_direction(low):
    true = rv.datasets.simulate(3000, 7000)
    scores = rv.Scores(true.actual, 1 - true.score if low else true.score, low_is_positive=low)
    said = re.search(r"about (\d+)% of the cases that score 0.3 are positive", words(rv.report(scores)))
    assert int(said[1]) == pytest.approx(100 * scores.actual[abs(scores.score - 0.3) < 0.05].mean(), abs=6)


def test_rows_that_were_dropped_earlier_are_mentioned(ten):
    for model in (ten, ten.at(0.5)):
        assert "Dropped 3 rows with a missing value." in str(rv.report(model, dropped=3))
        assert "Dropped" not in str(rv.report(model))
    first, *_, last = rv.report(ten, dropped=3).cautions
    assert last.startswith("Dropped") and not first.startswith("Dropped")
