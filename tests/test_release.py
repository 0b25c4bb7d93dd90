"""Learners keep their copies of the lessons, so those of each release must still run."""

import subprocess
import tomllib
from pathlib import Path

import nbformat
import pytest

import rocviz as rv
from examples import code_cells, output_text
from rocviz.exercises.checking import answer_from
from rocviz.exercises.questions import bank
from tools.notebooks import execute

RELEASE = "19b2da3"
NUMBERS = [f"{number:02}" for number in range(13)]


def git(*words):
    found = subprocess.run(["git", *words], cwd=Path(__file__).parents[1], capture_output=True, encoding="utf-8")
    if found.returncode:
        pytest.skip(f"this copy of the project lacks commit {RELEASE}")
    return found.stdout


def released(folder, number):
    paths = git("ls-tree", "--name-only", RELEASE, f"{folder}/").split()
    return git("show", f"{RELEASE}:{next(path for path in paths if Path(path).name.startswith(number))}")


@pytest.mark.parametrize("number", NUMBERS)
def test_a_released_notebook_runs(number):
    notebook = nbformat.reads(released("notebooks", number), 4)
    had_output = [bool(cell.outputs) for cell in code_cells(notebook)]
    execute(notebook)
    assert [bool(cell.outputs) for cell in code_cells(notebook)] == had_output
    assert "Warning" not in output_text(notebook)


@pytest.mark.parametrize("number", NUMBERS)
def test_a_released_key_keeps_its_meaning(number):
    old = tomllib.loads(released("rocviz/exercises/bank", number))
    assert old["quiz"].keys() <= bank("quiz").keys()
    for key, exercise in old["check"].items():
        assert rv.check(key, answer_from(exercise, exercise["solution"]))
        assert not any(rv.check(key, answer_from(exercise, mistake["code"])) for mistake in exercise["mistakes"])


@pytest.mark.parametrize("number", NUMBERS)
def test_a_released_bank_opens_as_a_teachers_own(number, write):
    text = released("rocviz/exercises/bank", number)
    file, old = write(text, "old.toml"), tomllib.loads(text)
    assert all(rv.quiz(key, bank=file).question == question for key, question in old["quiz"].items())
    assert all(rv.check(key, answer_from(one, one["solution"]), bank=file) for key, one in old["check"].items())
