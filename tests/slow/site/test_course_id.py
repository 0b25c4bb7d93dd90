"""The name under which a browser keeps a course's progress."""

import pytest

from tools.site.learner.course_id import FILE, course_id


def folder_at(path):
    path.mkdir(parents=True)
    (path / "week-1.ipynb").touch()
    return path


def test_folders_with_the_same_name_and_lessons_are_different_courses(tmp_path):
    ann, bob = (folder_at(tmp_path / teacher / "lessons") for teacher in ("ann", "bob"))
    assert len({course_id(ann), course_id(bob), course_id(None)}) == 3


def test_the_name_outlasts_new_lessons_a_fresh_checkout_and_a_move(tmp_path):
    folder = folder_at(tmp_path / "lessons")
    first = course_id(folder)
    (folder / "week-1.ipynb").rename(folder / "week-2.ipynb")
    (folder / FILE).unlink()
    assert course_id(folder) == first
    assert course_id(folder.rename(tmp_path / "moved")) == first


def test_a_teacher_can_choose_the_name(write, tmp_path):
    write("statistics-2027\r\n", FILE, "utf-8-sig")
    assert course_id(tmp_path) == "statistics-2027"


def test_a_fork_can_name_itself_without_renaming_a_teachers_folder(monkeypatch, tmp_path):
    shipped, own = course_id(None), course_id(tmp_path)
    monkeypatch.setenv("COURSE_ID", "github-1234")
    assert (shipped, course_id(None), course_id(tmp_path)) == ("rocviz", "github-1234", own)


@pytest.mark.parametrize("name", ["", "rocviz/quiz", "two words"])
def test_a_name_that_could_reach_another_courses_records_is_refused(write, tmp_path, name):
    write(name, FILE)
    with pytest.raises(ValueError, match=f"{FILE} holds"):
        course_id(tmp_path)
