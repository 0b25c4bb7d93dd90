import json
import os
import shlex
import subprocess
import sys
from functools import cache
from pathlib import Path

import nbformat
import pytest

from rocviz import cli
from rocviz.cli import lessons as course

RELEASES = ["19b2da3", "a5d7143"]
LESSON = "01-four-outcomes.ipynb"


def git(*words):
    found = subprocess.run(["git", *words], cwd=Path(__file__).parents[3], capture_output=True)
    if found.returncode:
        pytest.skip("this copy of the project lacks the earlier releases")
    return found.stdout


@cache
def released(commit):
    paths = git("ls-tree", "--name-only", commit, "notebooks/").decode().split()
    return {Path(path).name: git("show", f"{commit}:{path}") for path in paths if path.endswith(".ipynb")}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.ipynb")}


def edit(path, change):
    notebook = nbformat.read(path, 4)
    change(notebook)
    path.write_text(json.dumps(notebook), encoding="utf-8")


def first_code(notebook):
    return next(cell for cell in notebook.cells if cell.cell_type == "code")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "my lessons").mkdir()
    return tmp_path / "my lessons"


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Ship a new edition of the start page and of one lesson."""

    def release(words):
        (tmp_path / words).mkdir()
        for name in (course.START_PAGE, LESSON):
            notebook = nbformat.reads(released(RELEASES[-1])[name].decode(), 4)
            notebook.cells[0].source += words
            notebook.metadata.rocviz.edition = course.edition(notebook)
            nbformat.write(notebook, tmp_path / words / name)
        monkeypatch.setattr(course, "shipped", lambda: sorted((tmp_path / words).iterdir()))
        return contents(tmp_path / words)

    return release


@pytest.mark.parametrize("commit", RELEASES)
def test_every_untouched_lesson_of_a_release_is_updated(commit, folder, tmp_path, monkeypatch, capsys):
    newer = {lesson.name: lesson.read_bytes().replace(b'"# ', b'"# New: ', 1) for lesson in course.shipped()}
    for place, lessons in ((folder, released(commit)), (tmp_path, newer)):
        for name, content in lessons.items():
            (place / name).write_bytes(content)
    monkeypatch.setattr(course, "shipped", lambda: sorted(tmp_path.glob("*.ipynb")))
    assert cli.main(["lessons", str(folder)]) == 0
    assert contents(folder) == newer and f"Updated {len(released(commit))} " in capsys.readouterr().out


def test_later_releases_are_updated_too_even_after_lab_has_saved_them(release, folder):
    for words in ("second", "third", "fourth"):
        lessons = release(words)
        assert cli.main(["lessons", str(folder)]) == 0 and contents(folder) == lessons
        edit(folder / LESSON, lambda notebook: notebook.metadata.language_info.update(version="3.11.7"))


def test_lessons_that_were_copied_by_hand_are_updated_too(release, folder):
    for name, content in release("handed out").items():
        (folder / name).write_bytes(content)
    cli.main(["lessons", str(folder)])
    lessons = release("newer")
    assert cli.main(["lessons", str(folder)]) == 0 and contents(folder) == lessons


WORK = {
    "an edited cell": lambda notebook: first_code(notebook).update(source="mine = 1"),
    "an added cell": lambda notebook: notebook.cells.append(nbformat.v4.new_markdown_cell("")),
    "a deleted cell": lambda notebook: notebook.cells.pop(),
    "an output": lambda notebook: first_code(notebook).outputs.append(nbformat.v4.new_output("stream", text="1")),
    "a cell that was run": lambda notebook: first_code(notebook).update(execution_count=99),
    "an attachment": lambda notebook: notebook.cells[0].update(attachments={"a.png": {"image/png": "AA=="}}),
    "a tag": lambda notebook: notebook.cells[0].metadata.update(tags=["exam"]),
    "answers and ticks": lambda notebook: notebook.metadata.update(widgets={"state": {"quiz": 1}}),
    "another kernel": lambda notebook: notebook.metadata.kernelspec.update(name="mine"),
}


@pytest.mark.parametrize("commit", RELEASES)
@pytest.mark.parametrize("work", WORK)
def test_a_lesson_that_holds_work_stays(commit, work, release, folder, capsys):
    (folder / LESSON).write_bytes(released(commit)[LESSON])
    edit(folder / LESSON, WORK[work])
    mine, lessons = contents(folder), release("newer")
    assert cli.main(["lessons", str(folder)]) == 0
    assert contents(folder) == lessons | mine and LESSON in capsys.readouterr().out


@pytest.mark.parametrize("content", [b"\xff not a notebook", b"", b"[]", b'{"cells": 1}', b"[" * 100_000], ids=len)
def test_a_damaged_lesson_stays(content, release, folder):
    release("newer")
    (folder / LESSON).write_bytes(content)
    assert cli.main(["lessons", str(folder)]) == 0 and (folder / LESSON).read_bytes() == content


def test_a_lesson_that_is_a_link_leaves_the_other_folder_alone(release, folder, tmp_path):
    release("newer")
    (tmp_path / LESSON).write_bytes(released(RELEASES[0])[LESSON])
    (folder / LESSON).symlink_to(tmp_path / LESSON)
    assert cli.main(["lessons", str(folder)]) == 0
    assert (folder / LESSON).read_bytes() == released(RELEASES[0])[LESSON]


def test_the_printed_command_puts_the_new_lesson_beside_ones_own(release, folder, capsys):
    release("first")
    cli.main(["lessons", str(folder)])
    for words, worked_in, beside in (("second", "", "-new"), ("third", "-new", "-new-2")):
        edit(folder / f"01-four-outcomes{worked_in}.ipynb", WORK["an edited cell"])
        cli.main(["lessons", str(folder)])
        assert "--new" not in capsys.readouterr().out  # work in a lesson that has not changed needs no remark
        before, lessons = contents(folder), release(words)
        cli.main(["lessons", str(folder)])
        command = shlex.split(capsys.readouterr().out.splitlines()[-1])
        assert command[:3] == [sys.executable, "-m", "rocviz"]
        assert cli.main(command[3:]) == cli.main(command[3:]) == 0
        new = {course.START_PAGE: lessons[course.START_PAGE], f"01-four-outcomes{beside}.ipynb": lessons[LESSON]}
        assert contents(folder) == before | new
        assert capsys.readouterr().out.count(f"01-four-outcomes{beside}.ipynb is the new lesson") == 2


@pytest.mark.parametrize("has_work", [False, True])
def test_lab_opens_the_new_start_page(has_work, release, folder, monkeypatch):
    (folder / course.START_PAGE).write_bytes(released(RELEASES[0])[course.START_PAGE])
    if has_work:
        edit(folder / course.START_PAGE, WORK["a cell that was run"])
    before, lessons, launches = contents(folder), release("newer"), []
    monkeypatch.setattr("rocviz.cli.lab._put_our_commands_first", lambda: None)
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", launches.extend)
    assert cli.main(["lab", str(folder)]) == 0
    [opened] = (option.rpartition("/")[2] for option in launches if "default_url" in option)
    assert contents(folder)[opened] == lessons[course.START_PAGE]
    assert (contents(folder)[course.START_PAGE] == before[course.START_PAGE]) == has_work


def test_the_commands_work_in_an_ascii_locale(tmp_path):
    (tmp_path / "in.csv").write_text(
        "y,s\nsûr,0.1\nsûr,0.3\né,0.2\né,0.9\nsûr,0.4\n".replace("é", "bad"), encoding="utf-8"
    )
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": ""}
    for words in ("lessons", "lessons", "handouts", "report in.csv --actual y --score s --positive bad -o out.html"):
        subprocess.run([sys.executable, "-m", "rocviz", *words.split()], cwd=tmp_path, env=ascii_only, check=True)
    assert "“bad”" in (tmp_path / "out.html").read_text(encoding="utf-8")
