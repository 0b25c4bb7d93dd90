"""Exercises answered in the page, in the very runtime that the site ships."""

import inspect
import json
import re
import shutil
from random import Random

import pytest
from playwright.sync_api import expect

import rocviz as rv
from examples import LESSONS, keys_asked
from hand_in import class_of, progress, zipped
from handling import run_cell, skip_predictions, states_on
from rocviz.exercises.banks import bank
from rocviz.exercises.check import answer_from
from tools.site.build import LEFT_OUT, build

pytestmark = pytest.mark.usefixtures("browser")
PATIENT = {"timeout": 90_000}


def verdict_on(exercise, answer):
    if isinstance(answer, str) and exercise.locator("textarea").count():
        exercise.locator("textarea").fill(answer)
        exercise.locator("textarea").press("Shift+Enter")
    else:
        for box, part in zip(
            exercise.locator("input").all(), answer if isinstance(answer, tuple) else [answer], strict=True
        ):
            box.fill(str(part))
        box.press("Enter")
    expect(exercise).not_to_contain_class("edited", **PATIENT)
    expect(exercise.locator("progress")).to_have_count(0, **PATIENT)
    return exercise.locator(".verdict").inner_text()


def as_shown(verdict):
    return f"{'✓ Right.' if verdict else '✗ Not yet.'} {verdict.message.replace('`', '')}"


@pytest.mark.parametrize("name", LESSONS)
def test_every_solution_and_known_mistake_gets_the_checkers_verdict(site, with_python, open_page, name):
    page = open_page(f"{site.as_uri()}/{name}.html")
    skip_predictions(page)
    keys = [state["key"] for state in states_on(site / f"{name}.html") if "solution" in state]
    assert sorted(keys) == sorted(keys_asked("check", [LESSONS[name]], lab_only=False))
    for key, exercise in zip(keys, page.locator(".check").all(), strict=True):
        written = bank("check")[key]
        for code in [*(mistake["code"] for mistake in written["mistakes"]), written["solution"]]:
            answer = answer_from(written, code)
            assert verdict_on(exercise, code if callable(answer) else answer) == as_shown(rv.check(key, answer))
        if not callable(answer) and not isinstance(answer, tuple):
            draw = Random(key)
            for _ in range(25):
                near = float(f"{answer * draw.choice([1, 1, 0.99, 1.02, 100]):.{draw.randint(1, 5)}g}")
                assert verdict_on(exercise, near).startswith("✓") == bool(rv.check(key, near)), near


def test_a_box_takes_numbers_as_people_write_them_with_no_python(served, open_page):
    page, requests = open_page(f"{served}/02-metrics-as-pictures.html"), []
    page.on("request", lambda request: requests.append(request.url))
    exercise = page.locator(".check").first
    for text in ("5/8", " 0.625 ", "0,625", ".63", "62.5%", "5 ÷ (5 + 3)", "1 - 3/2^3"):
        assert verdict_on(exercise, text).startswith("✓"), text
    for text, words in (
        ("62.5", "percentage"),
        ("0.6", "roughly"),
        ("0.9", "too high"),
        ("5//8", "drops the decimals"),
        ("5/", "Type a"),
        ("<b>", "Type a"),
        ("1/0", "Type a"),
    ):
        assert words in verdict_on(exercise, text)
    assert not [address for address in requests if "/python/" in address]
    page.goto(f"{served}/07-stocks-up-or-down.html")
    skip_predictions(page)
    assert all(verdict_on(exercise, text).startswith("✓") for text in ("10,000", "10 000", "1e4", "100**2", "20000//2"))
    assert "Over 5,000 days" in verdict_on(exercise, "5000")


@pytest.mark.parametrize("place", ["disk", "server"])
def test_errors_point_at_the_line_and_endless_code_is_stopped(site, served, with_python, open_page, place):
    page = open_page(f"{site.as_uri() if place == 'disk' else served}/04-thresholds.html", width=390)
    exercise, start = page.locator(".check").first, "def count_flagged(scores, threshold):\n"
    assert page.evaluate("rocvizPython.arrived.length") == 0
    exercise.get_by_role("button", name="Run").click()
    expect(exercise.locator("progress")).to_be_visible()
    expect(exercise.locator(".verdict")).to_contain_text("Replace the ...", **PATIENT)
    for body, line, words in (
        ("    n = 0\n    return n +", 3, "cannot read"),
        ("    n = 0\n    n += oops\n    return n", 3, "NameError"),
        ("    while True: print('<b>on</b>')", 2, "ran for too long"),
        ("    return 1\nraise SystemExit", 3, "SystemExit"),
    ):
        assert re.search(f"(?=.*{words}).*at line {line}", verdict_on(exercise, start + body))
        expect(exercise.locator(".error-line")).to_have_text(body.splitlines()[line - 2])
        expect(exercise.locator("textarea")).to_have_value(start + body)
        assert "print" not in body or exercise.locator(".printed").inner_text().startswith("<b>on</b>\n")
    if place == "disk":  # this never looks up from its work, so the worker is ended and started again
        assert "too long" in verdict_on(exercise, f"{start}    return np.convolve(np.ones(10**6), np.ones(10**6))")
    assert "Keep that name" in verdict_on(exercise, "def mine(): pass")
    assert verdict_on(exercise, bank("check")["04-count-flagged"]["solution"]).startswith("✓")


def test_numpy_answers_and_slips_are_judged_in_the_page(site, with_python, open_page):
    page = open_page(f"{site.as_uri()}/04-thresholds.html")
    count, specificity = page.locator(".check:has(textarea)").all()
    with_array = "negatives = np.array(negatives)\ndef specificity_at(t):\n    return np.mean(negatives < t)"
    assert verdict_on(specificity, with_array).startswith("✓")
    for body, words in (("(x >= t).sum()", "✓"), ("sorted(x).sort(key=abs)", "in place"), ("reversed(x)", "iterator")):
        assert words in verdict_on(count, f"def count_flagged(x, t):\n    return {body}")


def test_the_editor_indents_and_never_traps_the_keyboard(site, with_python, open_page):
    page = open_page(f"{site.as_uri()}/04-thresholds.html")
    exercise = page.locator(".check").first
    editor, run = exercise.locator("textarea"), exercise.get_by_role("button", name="Run")
    editor.press("Tab")
    expect(run).to_be_focused()
    editor.fill("")
    page.keyboard.type("if a:\nb\n")
    for key in ("Backspace", "c", "Enter", "Tab", "Escape", "Tab"):
        page.keyboard.press(key)
    expect(run).to_be_focused()
    for button in ("Reset", "Undo reset"):
        exercise.get_by_role("button", name=button).click()
    expect(editor).to_have_value("if a:\n    b\nc\n    ")


def test_reset_shows_an_exercise_as_new_and_can_be_undone(served, with_python, open_page):
    page, written = open_page(f"{served}/04-thresholds.html"), bank("check")["04-count-flagged"]
    exercise = page.locator(".check").first
    editor = exercise.locator("textarea")

    def shown():
        return exercise.get_attribute("class"), editor.input_value(), exercise.locator(".verdict").inner_text()

    def press(name):
        exercise.get_by_role("button", name=name, exact=True).click()

    new = shown()
    verdict_on(exercise, f"print('mine')\n{written['solution']}")
    solved = shown()
    press("Reset")
    assert shown() == new
    expect(exercise.locator(".printed")).to_be_empty()
    press("Undo reset")
    assert shown() == solved
    page.reload()
    assert shown() == solved
    editor.press("#")
    expect(exercise.locator(".verdict")).to_be_empty()
    press("Run")  # Python starts again after a reload, so this run is still waiting at the next click
    press("Reset")
    assert shown() == new
    assert verdict_on(page.locator(".check:has(textarea)").nth(1), "later = True")
    assert shown() == new
    page.reload()
    assert shown() == new


def measures():
    import numpy as np

    import rocviz as rv

    rng, found = np.random.default_rng(0), []
    for share, decimals in ((0.5, 12), (0.01, 2)):
        actual = rng.random(1_000_000) < share
        s, other = (
            rv.Scores(actual, (0.7 * rng.random(1_000_000) + gap * actual).round(decimals)) for gap in (0.3, 0.29)
        )
        at, interval, difference = s.at(0.5), rv.auc_interval(s), rv.compare_auc(s, other)
        found += [
            s.auc,
            s.ks,
            s.ks_threshold,
            s.average_precision,
            s.cheapest_threshold(1, 5000),
            s.capacity_threshold(999),
        ]
        found += [
            at.kappa,
            at.mcc,
            at.f1,
            np.nanmax(s.sweep.mcc),
            np.nanmax(s.sweep.kappa),
            s.sweep.cost(1, 5000).max(),
        ]
        found += [interval.low, interval.high, difference.low, difference.high, rv.auc_interval(s, method="delong").se]
        found += [rv.brier(s), *rv.reliability(s).observed]
    return [float(value) for value in found]


def test_the_maths_at_a_million_rows_is_the_same_in_the_browser(site, with_python, open_page):
    page = open_page(f"{site.as_uri()}/04-thresholds.html")
    cell = page.locator(".tag_editable").first
    run_cell(cell, "import sys\nsys.modules['tools.site.cells.running'].CELL_SECONDS = 300")  # for a busy machine
    printed = run_cell(cell, f"{inspect.getsource(measures)}\nprint(measures())")
    assert json.loads(printed or "[]") == pytest.approx(measures(), rel=1e-9), cell.locator(".cell-note").inner_text()


def test_without_npm_the_site_builds_and_says_what_it_lacks(executed_lessons, open_page, tmp_path, monkeypatch, capsys):
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name, *rest: None if name == "npm" else which(name, *rest))
    assert build(tmp_path, executed_lessons) == 0
    assert [line for line in capsys.readouterr().out.splitlines()[:-1] if not line.startswith("slides/")] == [LEFT_OUT]
    files = {"ann.json": progress("Ann"), "class.zip": zipped({"bob.json": progress("Bob")})}
    page = class_of(open_page, tmp_path.as_uri(), files, "1 student. 1 file set aside.")
    expect(page.locator(".set-aside")).to_contain_text("Unzip it")
    value, function = open_page((tmp_path / "02-metrics-as-pictures.html").as_uri()).locator(".check").all()
    assert verdict_on(value, "5/8").startswith("✓")
    expect(function).to_contain_text("has no Python")
    expect(function.page.locator(".cell-tab")).to_have_count(0)
