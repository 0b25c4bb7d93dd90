"""A teacher's own bank."""

import pytest

import rocviz as rv
from examples import MANUAL, QUIZ
from rocviz.exercises.banks import merged

CHECK = '[check.c]\nname = "x"\nsolution = "x = 2"\n'


def test_the_manuals_bank_works_beside_a_notebook(write, monkeypatch, tmp_path, ten):
    monkeypatch.chdir(tmp_path)
    write(MANUAL, "mine.toml")
    assert "Is a score of 0.7" in repr(rv.quiz("tie", bank="mine.toml"))
    assert rv.check("tie", lambda s, t: s >= t, bank="mine.toml")
    assert rv.check("tie", lambda s, t: s > t, bank="mine.toml").message == "You left out a tie."
    assert rv.tasks("tie", rv.explore.threshold(ten), bank="mine.toml").tasks["items"][0]["name"] == "catch-all"
    with pytest.raises(ValueError, match="no quiz called '04-lower' in mine.toml"):
        rv.quiz("04-lower", bank="mine.toml")


def test_an_edit_shows_at_once_however_it_was_saved(write):
    assert rv.check("c", 2, bank=write(CHECK, "b.toml"))
    assert rv.check("c", "two", bank=write(CHECK.replace("2", "'two'").replace("\n", "\r\n"), "b.toml", "utf-8-sig"))


def test_a_stored_bank_with_paper_opens_but_no_message_offers_that_field(write):
    assert repr(rv.quiz("q", bank=write(QUIZ + "paper = true", "b.toml"))) == "Ça va?\n  A. No\n  B. Yes"
    with pytest.raises(ValueError, match="has 'papers', but can only have") as refusal:
        rv.quiz("q", bank=write(QUIZ + "papers = true", "b.toml"))
    assert "'paper'" not in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (QUIZ + QUIZ, r"line 4.*\[quiz.q\]"),
        (QUIZ.replace('va?"', "va?"), "line 2"),
        (QUIZ.replace("right", "correct"), r"\[quiz.q\], options, item 2 has 'correct'.*'right'"),
        (QUIZ.replace("true", '"true"'), r"item 2, right must be true or false"),
        (QUIZ.replace(", right = true", ""), r"\[quiz.q\] needs one option with right = true, but has 0"),
        (QUIZ.replace('ask = "Ça va?"', ""), r"\[quiz.q\] has no 'ask'"),
        (QUIZ.replace("quiz.", "quizzes."), "'quizzes' is not a kind"),
        (CHECK.replace("x = 2", "x = = 2"), r"\[check.c\], solution, is not Python"),
        (CHECK.replace("x = 2", "y = 2"), r"\[check.c\] never sets `x`"),
        (CHECK.replace("x = 2", "x = 1 / 0"), r"\[check.c\] stops with ZeroDivisionError"),
        (CHECK.replace("x = 2", "x = abs"), r"\[check.c\] needs `calls`"),
        (
            CHECK.replace("x = 2", "x = abs") + 'calls = ["1, 2"]',
            r"\[check.c\] has a solution that stops on every call",
        ),
    ],
)
def test_a_fault_is_named_with_its_place(write, text, message):
    with pytest.raises(ValueError, match=rf"b\.toml: .*{message}"):
        rv.check("c", abs, bank=write(text, "b.toml"))


@pytest.mark.parametrize(
    "text",
    [
        "x = " + "[" * 2000 + "]" * 2000,
        "x = " + "{ a = " * 2000 + "1" + "}" * 2000,
        CHECK.replace("x = 2", "x = " + "-" * 20_000 + "2"),
    ],
    ids=["lists", "tables", "code"],
)
def test_deep_nesting_gives_one_message(write, text):
    with pytest.raises(ValueError, match=r"b\.toml: it is nested too deeply"):
        rv.quiz("q", bank=write(text, "b.toml"))


def test_a_missing_file_another_encoding_and_a_key_in_two_files(write, tmp_path):
    for bank, message in (
        (tmp_path / "none.toml", "no such file"),
        (write(QUIZ, "b.toml", "cp1252"), "saved as UTF-8"),
    ):
        with pytest.raises(ValueError, match=message):
            rv.quiz("q", bank=bank)
    with pytest.raises(ValueError, match=r"\[quiz.q\] is in both one.toml and two.toml"):
        merged("quiz", [write(QUIZ, "one.toml"), write(QUIZ, "two.toml")])
