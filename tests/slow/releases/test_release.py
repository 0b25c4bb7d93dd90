"""Learners keep their copies of the lessons, so those of each release must still run."""

import subprocess
import tomllib
from pathlib import Path

import nbformat
import pytest

import rocviz as rv
from examples import LESSONS, code_cells, figures_in, keys_asked, output_text
from rocviz.exercises.banks import bank
from rocviz.exercises.check import answer_from
from tools.notebooks import execute
from tools.site.decks.derived import deck_of
from tools.site.decks.plans import classes_from
from tools.site.lessons.course import lessons_in

LESSON_COUNTS = {"19b2da3": 13, "a5d7143": 17}
every_lesson = pytest.mark.parametrize(
    ("release", "number"), [(release, f"{n:02}") for release, count in LESSON_COUNTS.items() for n in range(count)]
)


def git(*words):
    found = subprocess.run(["git", *words], cwd=Path(__file__).parents[3], capture_output=True, encoding="utf-8")
    if found.returncode:
        pytest.skip(f"this copy of the project lacks a released commit: {found.stderr}")
    return found.stdout


def released(release, folder, number):
    paths = git("ls-tree", "--name-only", release, f"{folder}/").split()
    return git("show", f"{release}:{next(path for path in paths if Path(path).name.startswith(number))}")


def code_of(notebook):
    return [cell.source for cell in code_cells(notebook)]


@pytest.mark.parametrize("release", LESSON_COUNTS)
def test_the_released_notebooks_run(release):
    """They share one kernel, which saves its start. A lesson whose code is still today's is left to nbval."""
    todays, together = [code_of(notebook) for notebook in LESSONS.values()], nbformat.v4.new_notebook()
    for number in range(LESSON_COUNTS[release]):
        notebook = nbformat.reads(released(release, "notebooks", f"{number:02}"), 4)
        if code_of(notebook) not in todays:
            together.cells += [nbformat.v4.new_code_cell("%reset -f"), *code_cells(notebook)]
    had_output = [(cell.source, bool(cell.outputs)) for cell in together.cells]
    execute(together)
    assert [(cell.source, bool(cell.outputs)) for cell in together.cells] == had_output
    assert "Warning" not in output_text(together)


@every_lesson
def test_a_released_key_keeps_its_meaning(release, number):
    old = tomllib.loads(released(release, "rocviz/exercises/bank", number))
    for key, question in old["quiz"].items():  # a saved answer is the number of an option
        now, then = ([bool(option.get("right")) for option in one["options"]] for one in (bank("quiz")[key], question))
        assert now == then or release != "a5d7143", key
    for key, tasks in old.get("tasks", {}).items():
        assert tasks.keys() <= bank("tasks")[key].keys()
    for key, exercise in old["check"].items():
        assert bank("check")[key]["name"] == exercise["name"]  # saved code defines that name
        assert rv.check(key, answer_from(exercise, exercise["solution"]))
        assert not any(rv.check(key, answer_from(exercise, mistake["code"])) for mistake in exercise["mistakes"])


@pytest.mark.parametrize("kind", ["quiz", "check", "tasks"])
def test_every_key_is_used_by_a_lesson_of_today_or_of_a_release(kind):
    old = [nbformat.reads(released("a5d7143", "notebooks", f"{n:02}"), 4) for n in range(LESSON_COUNTS["a5d7143"])]
    assert set(bank(kind)) == set(keys_asked(kind, [*LESSONS.values(), *old]))


@every_lesson
def test_a_released_bank_opens_as_a_teachers_own(release, number, write):
    text = released(release, "rocviz/exercises/bank", number)
    file, old = write(text, "old.toml"), tomllib.loads(text)
    for key, question in old["quiz"].items():
        question.pop("paper", None)  # it did nothing, and is dropped on reading
        assert rv.quiz(key, bank=file).question == question
    assert all(rv.check(key, answer_from(one, one["solution"]), bank=file) for key, one in old["check"].items())


def test_each_released_example_of_a_task_meets_its_goal_as_written(write):
    for number in range(LESSON_COUNTS["a5d7143"]):
        file = write(released("a5d7143", "rocviz/exercises/bank", f"{number:02}"), "old.toml")
        notebook = nbformat.reads(released("a5d7143", "notebooks", f"{number:02}"), 4)
        for key, figure in figures_in([notebook]).items():
            for source in (file, None):
                assert not any("skip" in task for task in rv.tasks(key, figure, bank=source).tasks["items"]), key


def test_released_plans_build_from_a_teachers_copies_of_the_released_lessons(write):
    """The plans for one and two classes use every kind of filter."""
    for number in range(1, 8):
        write(released("a5d7143", "notebooks", f"{number:02}"), f"{number:02}.ipynb")
    plans = git("show", "a5d7143:tools/site/plans.toml").partition("[class.week-1]")[0]
    folder = write(plans, "plans.toml").parent
    classes = classes_from({lesson.name: deck_of(lesson) for lesson in lessons_in(folder)}, folder)
    for one, written in zip(classes, tomllib.loads(plans)["class"].values(), strict=True):
        for part, asked in zip(one.parts, written["parts"], strict=True):
            names = {name for slide in part.slides for name in (slide.title, slide.key, slide.kind)}
            assert not names & set(asked.get("without", []))
            assert {slide.title for slide in part.slides} <= set(asked.get("sections", names))
