"""The command line: options that are given twice, and where the output may go."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from rocviz import cli

ROWS = "y,s,p\na,0.1,a\na,0.4,b\nb,0.35,a\nb,0.8,b\nc,0.7,c\nc,0.9,b\nc,0.6,c\n"
REPORT = "report data.csv --actual y --score s --positive b --positive c"


@pytest.fixture(autouse=True)
def beside_a_file(write, tmp_path, monkeypatch):
    write(ROWS)
    monkeypatch.chdir(tmp_path)


def run(words, stdout=subprocess.PIPE):
    command = [sys.executable, "-m", "rocviz", *words.split()]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, encoding="utf-8", timeout=120)


def options_with_a_value():
    commands = cli._parser(cli.COMMANDS)._subparsers._group_actions[0].choices
    for name, command in commands.items():
        yield from ((name, one.option_strings[-1]) for one in command._actions if one.option_strings and one.nargs != 0)


@pytest.mark.parametrize(("command", "option"), list(options_with_a_value()))
def test_a_repeated_option_keeps_both_values_or_is_refused(command, option, capsys):
    first, second = (".", ",") if option == "--decimal" else ("7", "8")
    required = ["data.csv", "--actual", "y"] if command == "report" else []
    try:
        options = cli._parser([command]).parse_args([command, *required, option, first, f"{option}={second}"])
    except SystemExit:
        assert f"{option} can be given only once" in capsys.readouterr().err
    else:
        assert list(map(str, getattr(options, option[2:].replace("-", "_")))) == [first, second]


def test_several_positive_labels_form_one_class():
    words = "report data.csv --actual y --predicted p --positive b --positive c --json out.json"
    assert cli.main(words.split()) == 0
    assert '"tp": 4, "fn": 1, "fp": 1, "tn": 1' in json.dumps(json.loads(Path("out.json").read_bytes()))


@pytest.mark.parametrize(("words", "seeds"), [("", "1"), ("--seed 2 --seed 3 4", "234")])
def test_every_seed_gets_its_worksheet(words, seeds):
    assert cli.main(["handouts", *words.split()]) == 0
    assert sorted(path.stem[-1] for path in Path("handouts").glob("worksheet-?.html")) == list(seeds)


@pytest.mark.parametrize("name", ["-", "/dev/stdout"])
def test_json_goes_to_standard_output_and_the_summary_does_not(name):
    piped = run(f"{REPORT} --json {name} -o page.html")
    assert json.loads(piped.stdout)["headline"] in piped.stderr
    assert sorted(path.name for path in Path().iterdir()) == ["data.csv", "page.html"]


def test_a_page_on_standard_output_is_the_page_in_a_file(capsys):
    assert cli.main(f"{REPORT} -o -".split()) == 0
    piped = capsys.readouterr().out
    assert cli.main(f"{REPORT} -o page.html".split()) == 0
    assert piped == Path("page.html").read_text(encoding="utf-8")


def test_standard_output_takes_one_file_only(capfd):
    assert cli.main(f"{REPORT} -o - --json /dev/stdout".split()) == 1
    said = capfd.readouterr()
    assert not said.out and "same file" in said.err


@pytest.mark.parametrize("words", [f"{REPORT} --json -", "handouts"])
def test_a_closed_pipe_ends_the_command_quietly(words, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reader, writer = os.pipe()
    os.close(reader)
    stopped = run(words, stdout=writer)
    os.close(writer)
    assert (stopped.returncode, stopped.stderr) == (141, "")


@pytest.mark.parametrize("option", ["-o", "--json"])
@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: path.symlink_to(path), "symbolic links"),
        (lambda path: path.symlink_to("nowhere/page.html"), "no folder"),
        (lambda path: path.symlink_to("/dev/null"), "not an ordinary file"),
        (Path.mkdir, "not an ordinary file"),
        (os.mkfifo, "not an ordinary file"),
        (lambda path: path.write_bytes(b"[" * 100_000), "already exists"),
    ],
)
def test_an_output_that_cannot_be_written_is_refused_before_the_file_is_read(option, make, message, capsys):
    make(Path("out.html"))
    before = Path("out.html").lstat()
    assert cli.main(["report", "missing.csv", "--actual", "y", "--score", "s", option, "out.html"]) == 1
    [said] = capsys.readouterr().err.splitlines()
    assert message in said and Path("out.html").lstat().st_ctime_ns == before.st_ctime_ns


def test_a_name_may_start_with_a_tilde():
    assert cli.main(f"{REPORT} -o ~draft.html".split()) == 0 and Path("~draft.html").exists()
