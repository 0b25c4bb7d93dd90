"""The rocviz command."""

import argparse
import io
import os
import shlex
import subprocess
import sys
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from rocviz.inputs import Option, OptionError
from rocviz.text import counted
from rocviz.web.saving import write_together

LARGE_FILE = 5 * 10**6  # bytes; smaller files take too little time to need progress
STANDARD_OUTPUT = Path("-")


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    parser = _parser()
    words = list(sys.argv[1:] if argv is None else argv)
    own = words.index("--") if "--" in words and words[0] == "lab" else len(words)
    options = parser.parse_args(words[:own], argparse.Namespace(for_jupyter=words[own + 1 :]))
    try:
        options.run(options)
        print(end="", flush=True)
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python complains when it flushes on the way out
        return 141
    except (ValueError, OSError) as error:
        print(f"rocviz: {error.worded(_as_flag) if isinstance(error, OptionError) else error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


class _Once(argparse.Action):
    """Stores an option's value. argparse's own action would let a second value replace the first in silence."""

    def __call__(self, parser: Any, options: argparse.Namespace, value: Any, flag: str | None = None) -> None:
        given = vars(options).setdefault("given", set())
        if self.dest in given:
            parser.exit(1, f"rocviz: {flag} can be given only once.\n")
        given.add(self.dest)
        setattr(options, self.dest, value)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="rocviz", description="Learn classification metrics, and report on your own.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for run, name, purpose in (
        (_lessons, "lessons", "copy the lessons to a folder, and update those that hold no work of yours"),
        (_lab, "lab", "copy the lessons, then open them in JupyterLab (options after -- go to Jupyter)"),
    ):
        command = commands.add_parser(name, help=purpose, description=purpose)
        command.add_argument("folder", nargs="?", type=_path, default=Path("my-lessons"), help="default: my-lessons")
        command.add_argument("--new", action="store_true", help="put newer lessons beside those that hold your work")
        command.set_defaults(run=run)

    report = commands.add_parser("report", help="turn a file of labels and scores into one HTML page")
    report.register("action", None, _Once)
    report.add_argument("file", type=_path, help="a CSV, TSV, xlsx, JSON lines or Parquet file")
    report.add_argument("--actual", required=True, metavar="COL", help="the column of actual classes")
    report.add_argument("--score", action="append", metavar="COL", help="give it twice to compare two models")
    report.add_argument("--predicted", metavar="COL", help="a column of hard labels, in place of --score")
    report.add_argument("--low-is-positive", action="store_true", help="a low score means positive, as with points")
    report.add_argument("--count", metavar="COL", help="how many cases each row stands for")
    report.add_argument("--positive", action="append", metavar="LABEL", help="a label that you look for; may repeat")
    report.add_argument("--negative", action="append", metavar="LABEL", help="a negative class; others are left out")
    report.add_argument("--fp-cost", type=float, metavar="X", help="the cost of a false alarm")
    report.add_argument("--fn-cost", type=float, metavar="Y", help="the cost of a miss")
    report.add_argument("--capacity", type=int, metavar="K", help="how many of the file's cases may be flagged")
    report.add_argument("--recall", type=float, metavar="R", help="the share of the positives to find, such as 0.9")
    report.add_argument("--threshold", type=float, metavar="T", help="judge a threshold that is already in use")
    report.add_argument("--prevalence", type=float, metavar="P", help="the real share of positives, if not the file's")
    report.add_argument("--drop-missing", action="store_true", help="drop and count rows with a missing value")
    report.add_argument(
        "--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark, if the file cannot settle it"
    )
    report.add_argument("--sheet", metavar="NAME", help="the sheet, if several hold the columns")
    report.add_argument("--encoding", metavar="NAME", help="the text's code page, such as cp1251")
    report.add_argument("-o", "--output", type=_path, metavar="PAGE.html", help="the page; - is standard output")
    report.add_argument("--json", type=_path, metavar="FILE", help="the findings as JSON; - is standard output")
    report.set_defaults(run=_report)

    handouts = commands.add_parser("handouts", help="write worksheets for practice, or each student's own homework")
    handouts.register("action", None, _Once)
    handouts.add_argument("folder", nargs="?", type=_path, default=Path("handouts"), help="default: handouts")
    whose = handouts.add_mutually_exclusive_group()
    whose.add_argument("--seed", type=int, nargs="+", action="extend", metavar="N", help="one number for each group")
    whose.add_argument("--students", type=_path, metavar="FILE", help="a text file with one name on each line")
    handouts.add_argument("--lessons", default="1-6", metavar="RANGE", help="such as 1-3,5; default: 1-6")
    handouts.add_argument("--secret", default="", metavar="WORD", help="without it, nobody can make the keys")
    handouts.add_argument("--encoding", metavar="NAME", help="the names' code page, such as cp1251")
    handouts.set_defaults(run=_handouts)
    return parser


def _path(word: str) -> Path:
    return Path(os.path.expanduser(word))  # noqa: PTH111 (Path.expanduser fails on a name such as ~draft.html)


def _as_flag(option: Option) -> str:
    flag = f"--{option.name.replace('_', '-')}"
    return flag if option.value is None or option.value is True else f"{flag} {option.value!r}"


def _lessons(options: argparse.Namespace) -> Path:
    """Returns the newest start page."""
    from rocviz.cli.lessons import START_PAGE, copy_lessons

    copied, updated, current, older = copy_lessons(options.folder, options.new).values()
    print(f"Copied {counted(len(copied), 'notebook')} to {options.folder}.")
    for name, copy in (copied | updated | current).items():
        if copy.name != name:
            print(f"  {copy.name} is the new lesson. Your work stays in {name}.")
    if updated:
        print(f"Updated {counted(len(updated), 'notebook')} that you had not changed or run.")
    if older:
        command = [sys.executable, "-m", "rocviz", "lessons", str(options.folder.resolve()), "--new"]
        typed = shlex.join(command) if os.name == "posix" else subprocess.list2cmdline(command)
        print("These lessons have a newer version. Your copies hold your work, so they stay:", *older, sep="\n  ")
        print(f"To put the new versions beside them, run:\n  {typed}")
    return (copied | updated | current)[START_PAGE]


def _lab(options: argparse.Namespace) -> None:
    from rocviz.cli.lab import open_lab

    start_page = _lessons(options)
    sys.stdout.flush()
    open_lab(start_page, options.for_jupyter)


def _report(options: argparse.Namespace) -> None:
    from rocviz.reporting.asking import Request
    from rocviz.reporting.findings import as_json, require_findings_path
    from rocviz.web.pages import as_page, require_page_path

    request = Request.of(vars(options))
    source = options.file
    page = _destination(options.output, source, require_page_path)
    data = _destination(options.json, source, require_findings_path)
    if not (page or data):
        raise ValueError("Say where to write, with -o PAGE.html, --json FILE or both.")
    if page and data and page.resolve() == data.resolve():
        raise ValueError("-o and --json name the same file.")

    def progress(step: str) -> None:
        if source.is_file() and source.stat().st_size > LARGE_FILE:
            print(f"{step}...", file=sys.stderr, flush=True)

    files = {}
    with warnings.catch_warnings(action="ignore"):  # the summary says it in plainer words
        progress(f"Reading {source.name}")
        models = request.read(source)
        progress(f"Measuring {len(models[0]):,} cases")
        report = request.report(models)
        if page:
            progress("Drawing the page")
            files[page] = as_page(report.title, report._repr_html_())
        if data:
            files[data] = as_json(report.findings)
        summary = str(report)
    _destination(options.output, source, require_page_path)  # a large file leaves time to edit an earlier report
    _destination(options.json, source, require_findings_path)
    piped = files.pop(STANDARD_OUTPUT, None)
    write_together(files)
    if piped:
        sys.stdout.buffer.write(piped)
    print(summary, *(f"Wrote {path}" for path in files), sep="\n", file=sys.stderr if piped else sys.stdout)


def _destination(path: Path | None, source: Path, require: Callable[[Path], None]) -> Path | None:
    """Where an output goes, once it is known that it may. Every name for standard output becomes the same one."""
    if path is None or path == STANDARD_OUTPUT:
        return path
    if source.exists() and path.exists() and path.samefile(source):
        raise ValueError(f"{path} is the input file. Choose another name for the report.")
    if path.exists() and os.path.samestat(path.stat(), os.fstat(1)):
        return STANDARD_OUTPUT
    require(path)
    return path


def _handouts(options: argparse.Namespace) -> None:
    from rocviz.extras.handouts.printing import write_handouts, write_homework
    from rocviz.extras.handouts.roster import lessons_in, read_names

    folder = options.folder
    lessons = lessons_in(options.lessons)
    if not options.students:
        written = write_handouts(folder, options.seed or [1], lessons, options.secret)
    elif options.secret.strip():
        names = read_names(options.students, options.encoding)
        written = write_homework(folder, names, lessons, options.secret)
        print(f"Made {counted(len(names), 'sheet')}. The first is for {names[0]!r}, and the last for {names[-1]!r}.")
    else:
        raise ValueError("--students needs --secret WORD, or any student could make the keys.")
    for page in written:
        print(f"Wrote {page}")
