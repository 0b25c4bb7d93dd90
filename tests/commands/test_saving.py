"""No command replaces what a user made or edited, or leaves half a file."""

import errno
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from rocviz import cli
from rocviz.web.pages import write_page
from tools.site.publishing import publish

REPORT = "report data.csv --actual y --score s -o page.html --json page.json"


def files_here():
    return {path: (path.read_bytes(), path.stat().st_mode) for path in Path().iterdir()}


def fail_after(step, mishap, patch):
    """Raise `mishap` once, just after the write or rename with that number."""
    steps = count()

    def failing(method):
        def run(*arguments):
            method(*arguments)
            if next(steps) == step:
                raise mishap

        return run

    for name in ("write_bytes", "replace"):
        patch.setattr(Path, name, failing(getattr(Path, name)))


def test_our_own_unedited_page_is_replaced_keeping_its_mode_and_link(tmp_path):
    page, link = write_page(tmp_path / "page.html", "Title", "first"), tmp_path / "link.html"
    page.chmod(0o400)
    link.symlink_to(page)
    write_page(link, "Title", "second")
    assert link.is_symlink() and b"second" in page.read_bytes() and page.stat().st_mode & 0o777 == 0o400


@pytest.mark.parametrize("change", [lambda page: b"<p>My own page</p>", lambda page: page.replace(b"first", b"mine")])
def test_any_other_page_stays(tmp_path, change):
    page = write_page(tmp_path / "index.html", "Title", "first")
    theirs = change(page.read_bytes())
    page.write_bytes(theirs)
    with pytest.raises(ValueError, match="index.html already exists"):
        write_page(page, "Title", "second")
    assert page.read_bytes() == theirs


def test_one_edited_handout_stops_them_all(tmp_path, capsys):
    assert cli.main(["handouts", str(tmp_path)]) == cli.main(["handouts", str(tmp_path)]) == 0
    sheet = tmp_path / "worksheet-1.html"
    sheet.write_bytes(sheet.read_bytes().replace(b"Worksheet", b"Homework"))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert cli.main(["handouts", str(tmp_path), "--seed", "2", "1"]) == 1
    assert "worksheet-1.html already exists" in capsys.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("mishap", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left on device")])
@pytest.mark.parametrize(
    ("last_week", "this_week"),
    [
        ("handouts . --students names.txt --secret heron", "handouts . --students names.txt --secret egret"),
        ("handouts . --lessons 1", "handouts . --lessons 2 --seed 2 1"),
        (f"{REPORT} --positive 1", f"{REPORT} --positive 0"),
    ],
)
def test_a_command_that_is_stopped_at_any_step_changes_no_file(write, monkeypatch, last_week, this_week, mishap):
    write("Ada\nBo\n", "names.txt")
    monkeypatch.chdir(write("y,s\n1,0.9\n0,0.2\n1,0.4\n0,0.5\n").parent)
    monkeypatch.setattr("rocviz.extras.handouts.printing.stretched_key", str)  # the real one is slow on purpose
    assert cli.main(last_week.split()) == 0
    before = files_here()
    for step in count():
        with monkeypatch.context() as patch:
            fail_after(step, mishap, patch)
            if cli.main(this_week.split()) == 0:
                break
        assert files_here() == before
    assert step >= 4 and files_here() != before and not list(Path().glob(".*"))


def test_a_file_that_another_program_has_locked_stops_them_all(write, monkeypatch, capsys):
    """As Excel does on Windows."""
    monkeypatch.chdir(write("Ada\nBo\n", "names.txt").parent)
    words = ["handouts", ".", "--students", "names.txt", "--secret"]
    assert cli.main([*words, "heron"]) == 0
    before, replace = files_here(), Path.replace

    def unless_locked(draft, target):
        if target.name == "answers.csv":
            raise PermissionError(errno.EACCES, "Access is denied", str(draft))
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", unless_locked)
    assert cli.main([*words, "egret"]) == 1
    assert files_here() == before and "answers.csv" in capsys.readouterr().err


def test_a_full_disk_leaves_each_lesson_whole_or_absent(tmp_path, capsys):
    small_disk = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, 150_000))"
    script = f"from rocviz import cli; {small_disk}; raise SystemExit(cli.main(['lessons', '.']))"
    stopped = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert stopped.returncode == 1 and ".ipynb" in stopped.stderr and not list(tmp_path.glob(".*"))
    assert cli.main(["lessons", str(tmp_path)]) == 0 and "newer" not in capsys.readouterr().out


def test_a_new_build_of_the_site_replaces_only_the_last_one(tmp_path):
    site = tmp_path / "site"

    def build(text, *names):
        (tmp_path / text).mkdir()
        for name in names:
            (tmp_path / text / name).write_bytes(text.encode())
        publish(tmp_path / text, site)

    build("first", "index.html", "gone.html")
    (site / "CNAME").write_bytes(b"mine")
    build("second", "index.html")
    assert {path.name: path.read_bytes() for path in site.glob("[!.]*")} == {"index.html": b"second", "CNAME": b"mine"}
    (site / "index.html").write_bytes(b"edited")
    with pytest.raises(ValueError, match="index.html"):
        build("third", "index.html")
    assert (site / "index.html").read_bytes() == b"edited"


SEALED_BY_0_2_0 = {
    "page.html": b"<p>A page</p>\n<!-- rocviz 084dcd22106cc0ccf1130e5f51a46f2966ac6f3e4e2ba7f6e5b8b58c4eb8c09f -->\n",
    "page.json": b'{\n  "title": "Zo\\u00eb",\n  "cases": [\n    1,\n    2.5\n  ],\n'
    b'  "seal": "ab01313518498b016b25c719c87e54488324f81b82a1a3923da2f6c723f622d9"\n}\n',
}


@pytest.mark.parametrize("name", SEALED_BY_0_2_0)
@pytest.mark.parametrize(
    ("edit", "status"),
    [
        (lambda content: content, 0),
        (lambda content: content.replace(b" ", b"  ", 1), 1),
        (lambda content: content.replace(b"e", b"E", 1), 1),
        (lambda content: content + b"\n", 1),
    ],
)
def test_a_file_of_an_earlier_release_is_replaced_unless_it_was_edited(write, monkeypatch, name, edit, status):
    monkeypatch.chdir(write("y,s\n1,0.9\n0,0.2\n1,0.4\n0,0.5\n").parent)
    Path(name).write_bytes(theirs := edit(SEALED_BY_0_2_0[name]))
    assert cli.main(REPORT.split()) == status
    assert (Path(name).read_bytes() == theirs) == bool(status)
