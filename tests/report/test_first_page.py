"""The page for the person who decides."""

import re

import numpy as np
import pytest
from bs4 import BeautifulSoup
from sklearn import metrics

import rocviz as rv
from reports import KINDS, payments, report_of
from rocviz.confusion import Interval
from rocviz.reporting.sentences import known, known_percents

each_kind = pytest.mark.parametrize("kind", KINDS)


def first_page(report):
    return BeautifulSoup(report.body(), "html.parser").select_one(".first-page")


def numbers(text):
    return [float(number.replace(",", "")) for number in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]


@each_kind
def test_it_has_no_terms_for_analysts_and_no_fractions_of_a_case(kind):
    text = first_page(report_of(kind)).get_text(" ")
    assert not re.findall(
        r"AUC|Gini|\bKS\b|[Rr]ecall|[Pp]recision|[Pp]revalence|held-out|significan|\b[TF][PN]\b", text
    )
    assert not re.findall(r"\d\.\d+ (?:of the \d|alert|miss|false alarm|found)", text)


@each_kind
def test_no_sentence_runs_into_the_next_or_has_a_hole(kind):
    report = report_of(kind)
    page = BeautifulSoup(report.body(), "html.parser")
    text = "\n".join([repr(report), *(part.get_text() for part in page.select("p, caption, .key-figure"))])
    assert not re.findall(r"[a-z”)%][.,][A-Za-z“]|\S+ [.,](?:\s|$)|\bnan\b|“”|the gap|infinite", text)


def test_the_figures_are_those_of_the_advised_threshold():
    report, frame = report_of("everything"), payments()
    fraud, flagged = frame["class"] == "fraud", frame.risk >= report.findings["threshold"]
    saving, alerts, misses = (numbers(card.get_text(" ")) for card in first_page(report).select(".key-figure"))
    exact = [report.findings["saving"][end] / 4.8 for end in ("estimate", "low", "high")]
    assert [saving[0], *saving[2:]] == pytest.approx(exact, abs=(exact[2] - exact[1]) / 12)
    assert alerts[:3] == [round(1000 * flagged.mean()), 1000, round(100 * metrics.precision_score(fraud, flagged))]
    assert misses[:3] == [
        round(1000 * (fraud & ~flagged).mean()),
        1000,
        round(100 * metrics.recall_score(fraud, flagged)),
    ]
    assert misses[5] == round(100 * metrics.recall_score(fraud, flagged, sample_weight=frame.amount))
    matrix = first_page(report).select_one(".matrix")
    assert numbers(" ".join(cell.text for cell in matrix.select("td"))) == list(
        metrics.confusion_matrix(fraud, flagged, labels=[True, False]).ravel()
    )
    assert [head.text for head in matrix.select("[scope=row]")] == ["“fraud”", "“genuine”"]
    assert first_page(report).select_one(".title").text == "Card fraud"


@pytest.mark.parametrize("kind", ["undersampled", "capacity", "two labels"])
def test_a_weighted_matrix_is_whole_and_agrees_with_the_figures_above_it(kind):
    page = first_page(report_of(kind))
    [cases], (tp, fn, fp, tn) = (numbers(" ".join(one.text for one in page.select(part))) for part in ("caption", "td"))
    assert tp + fn + fp + tn == cases and all(count.is_integer() for count in (tp, fn, fp, tn))
    alerts, misses = (numbers(card.b.text)[0] for card in page.select(".key-figure")[-2:])
    assert (alerts, misses) == pytest.approx((1000 * (tp + fp) / cases, 1000 * fn / cases), abs=0.51)


@pytest.mark.parametrize("certain", [30, 31])
def test_half_a_case_in_a_tie_is_rounded_alike_in_the_sentence_and_the_matrix(certain):
    actual = [1] * certain + [1, 0] + [1] * (40 - certain) + [0] * 100
    score = [3] * certain + [2, 2] + [1] * (140 - certain)
    page = first_page(rv.report(rv.Scores(actual, score), capacity=certain + 1))
    found = numbers(page.select_one(".matrix td").text)[0]
    assert f"include {found:.0f} of the 41 " in " ".join(page.text.split())


def test_it_says_whether_rows_were_taken_as_separate():
    separate, together = (first_page(report_of(kind)).select_one(".box").text for kind in ("keep", "move"))
    assert "Each row was taken as a separate case" in separate
    assert "4,800 rows come from 400 different IDs" in together and "separate case" not in together


def test_a_group_in_which_the_model_collapses_is_named_though_it_may_still_save():
    [caution] = report_of("everything").cautions
    assert re.findall("2026-..", caution) == ["2026-12"]


def test_a_threshold_in_use_keeps_its_own_range_when_it_should_move():
    report, frame = report_of("move"), payments()
    flagged = frame.risk >= 0.9
    saved = np.where(frame["class"] == "fraud", frame.amount, -25)[flagged].sum() / 4.8
    [sentence] = re.findall(r"It saves about .*?\)", " ".join(report.reasons))
    estimate, _, low, high = numbers(sentence)
    assert report.headline.startswith("Move") and low < saved < high and abs(estimate - saved) < (high - low) / 6


def test_keeping_a_threshold_says_which_side_is_flagged():
    assert report_of("keep").headline.startswith("Keep the threshold: flag cases that score at or below 590.")


def test_a_threshold_in_other_units_is_questioned(ten):
    assert "The threshold 50 is above every score" in rv.report(ten, threshold=50).cautions[0]
    assert "every score" not in repr(rv.report(ten, threshold=0.5))


def test_it_names_its_file_sheet_and_columns(tmp_path):
    payments()[:600].to_excel(path := tmp_path / "cards.xlsx", sheet_name="<Test>", index=False)
    text = " ".join(first_page(rv.report(path, actual="CLASS", positive="fraud", **KINDS["everything"])).text.split())
    assert "from cards.xlsx, sheet “<Test>”." in text
    for use in (
        "“class” for the actual",
        "“amount” for the cost of a miss",
        "“customer” for the ID",
        "“month” for the",
    ):
        assert use in text
    assert "“risk” and “points” for the scores" in text
    assert "sheet “<Test>”" in first_page(rv.report(rv.read_scores(path, "class", "risk", "fraud"))).text


@pytest.mark.parametrize(
    ("found", "rounded"),
    [
        ((512.3, 358.1, 672.9), (510, 360, 670)),
        ((127.6, 89.8, 167.1), (130, 90, 170)),
        ((4321, -37, 14210), (4000, 0, 14000)),
        ((0.1234, 0.1, 0.15), (0.123, 0.1, 0.15)),
    ],
)
def test_a_saving_is_rounded_to_what_is_known(found, rounded):
    assert str(known(Interval(*found))._asdict()).count("-") == 0 and known(Interval(*found)) == rounded


def test_a_share_is_rounded_to_what_is_known():
    assert known_percents(Interval(0.947, 0.684, 0.9935)) == ["95%", "68%", "over 99%"]
    assert known_percents(Interval(0.0141, 0.0096, 0.0202)) == ["1.4%", "0.96%", "2%"]


def test_scores_that_are_all_near_1_have_bands_that_differ():
    true = rv.datasets.simulate(100, 900)
    page = BeautifulSoup(rv.report(rv.Scores(true.actual, 1 - 1e-8 * (1 - true.score))).body(), "html.parser")
    ends = [end for row in page.select(".gains tr")[1:] for end in row.td.text.split(" to ")]
    assert len(set(ends)) == len(ends) == 20


def test_a_wrong_certainty_is_explained():
    assert (
        "Log loss cannot be used, because a score of exactly 0" in rv.report(rv.Scores([1, 0, 1], [0, 0.2, 0.7])).body()
    )
