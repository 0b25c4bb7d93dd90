import re

import numpy as np
import pytest
from bs4 import BeautifulSoup

import rocviz as rv
from examples import MARKUP, S, Y, fraud_model
from rocviz import cli
from rocviz.pages import findings, output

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
        "0.941 to 0.987",
        "Average precision 0.817",
        "Model 1 ranks the cases better",
        "that costs 404",
        "Flagging nothing costs 2,325",
        "Brier score is 0.0025",
    ):
        assert expected in text
    assert "Note." not in text
    threshold, fair = (
        float(re.search(pattern, text)[1]) for pattern in (r"at or above (0\.\d+)", r"the cost is (\d+)")
    )
    assert fraud.at(threshold).cost(1, 25) == 404 < fair


def test_capacity(fraud):
    text = repr(rv.report(fraud, capacity=100))
    assert "flags 100" in text and "finds 76 of the 93" in text and "did not choose" in text
    assert fraud.at(float(re.search(r"at or above (0\.\d+)", text)[1])).flagged == 100


def test_flagging_nothing_can_be_the_advice():
    assert "Flag nothing." in repr(rv.report(fraud_model(2), fp_cost=1, fn_cost=1))


@pytest.mark.filterwarnings("ignore:These scores look like predictions")
@pytest.mark.parametrize(
    ("y", "x", "expected"),
    [
        (Y * 20, S[::-1] * 20, "looks inverted"),
        (Y * 20, [0, 0, 0, 1, 1, 1] * 20, "looks like hard predictions"),
        (Y * 20, [0.5] * 120, "cannot be told apart from guessing"),
        (Y, S, "too few positives"),
        ([0, 0, 1], [5, 20, 70], "nothing could be held out"),
        (Y, np.multiply(S, 900), "only put the cases in order"),
        (Y * 50, list(np.divide(S, 9)) * 50, "Do not read its scores as exact probabilities"),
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
    assert "a: AUC 0.889" in summary and "b looks inverted" in summary and "Dropped 1 row" in summary
    assert "Dropped 1 row" in page and "SECRET" not in page


def test_progress_on_a_large_file(write, capsys, monkeypatch):
    monkeypatch.setattr(cli, "LARGE_FILE", 10)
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


def test_a_failed_write_keeps_the_earlier_page(write):
    page = write("earlier", "report.html")
    with pytest.raises(UnicodeEncodeError):
        output.write_page(page, "title", "\ud800")
    assert list(page.parent.iterdir()) == [page] and page.read_bytes() == b"earlier"


def test_a_wrong_total_is_miscalibration():
    rng = np.random.default_rng(0)
    x = rng.uniform(0.1, 0.3, 300)
    y = np.arange(300) % 10 == 0
    assert "Do not read its scores" in findings.calibration("m", rv.Scores(y, x))


def test_random_scores_seldom_show_their_worth():
    advice = [findings.by_cost(rv.datasets.simulate(50, 250, 0.5, seed), 1, 5) for seed in range(100)]
    assert sum("at or above" in one.headline and "not shown" not in one.details[-1] for one in advice) <= 5


def test_a_tie_that_just_fits_the_capacity_survives_the_folds():
    s = rv.Scores(np.arange(1000) % 4 == 0, np.r_[np.full(100, 2.0), np.linspace(0, 1, 900)])
    # A fold that holds less than its share of the tie adds a case or two below it.
    assert re.search(r"it flags 10\d,", findings.by_capacity(s, 100).details[-1])


def test_four_cases_name_no_winner():
    assert "too few" in rv.report(*(rv.Scores([0, 0, 1, 1], x) for x in ([1, 2, 3, 4], [4, 3, 2, 1]))).comparison
