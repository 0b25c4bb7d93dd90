"""`rocviz report`: from a file of labels and scores to a page, or to JSON."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from rocviz.reporting.request import Request
from rocviz.web.pages import as_page, require_page_path
from rocviz.web.saving import require_replaceable, sealed_json, write_together

LARGE_FILE = 5 * 10**6  # bytes; smaller files take too little time to need progress
STANDARD_OUTPUT = Path("-")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a CSV, TSV, xlsx, JSON lines or Parquet file")
    parser.add_argument("--actual", required=True, metavar="COL", help="the column of actual classes")
    parser.add_argument("--score", action="append", metavar="COL", help="give it twice to compare two models")
    parser.add_argument("--predicted", metavar="COL", help="a column of hard labels, in place of --score")
    parser.add_argument("--low-is-positive", action="store_true", help="a low score means positive, as with points")
    parser.add_argument("--count", metavar="COL", help="how many cases each row stands for")
    parser.add_argument("--positive", action="append", metavar="LABEL", help="a label that you look for; may repeat")
    parser.add_argument("--negative", action="append", metavar="LABEL", help="a negative class; others are left out")
    parser.add_argument("--fp-cost", type=float, metavar="X", help="the cost of a false alarm")
    parser.add_argument("--fn-cost", type=float, metavar="Y", help="the cost of a miss")
    parser.add_argument("--capacity", type=int, metavar="K", help="how many of the file's cases may be flagged")
    parser.add_argument("--recall", type=float, metavar="R", help="the share of the positives to find, such as 0.9")
    parser.add_argument("--threshold", type=float, metavar="T", help="judge a threshold that is already in use")
    parser.add_argument("--prevalence", type=float, metavar="P", help="the real share of positives, if not the file's")
    parser.add_argument("--drop-missing", action="store_true", help="drop and count rows with a missing value")
    parser.add_argument(
        "--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark, if the file cannot settle it"
    )
    parser.add_argument("--sheet", metavar="NAME", help="the sheet, if several hold the columns")
    parser.add_argument("--encoding", metavar="NAME", help="the text's code page, such as cp1251")
    parser.add_argument("-o", "--output", type=Path, metavar="PAGE.html", help="the page; - is standard output")
    parser.add_argument("--json", type=Path, metavar="FILE", help="the findings as JSON; - is standard output")


def run(options: Namespace) -> None:
    request = Request(vars(options))
    source = options.file
    page = _destination(options.output, source, require_page_path)
    data = _destination(options.json, source, require_replaceable)
    if not (page or data):
        raise ValueError("Say where to write, with -o PAGE.html, --json FILE or both.")
    if page and data and page.resolve() == data.resolve():
        raise ValueError("-o and --json name the same file.")

    def progress(step: str) -> None:
        if source.is_file() and source.stat().st_size > LARGE_FILE:
            print(f"{step}...", file=sys.stderr, flush=True)

    files = {}
    progress(f"Reading {source.name}")
    models = request.read(source)
    progress(f"Measuring {len(models[0]):,} cases")
    report = request.report(models)
    if page:
        progress("Drawing the page")
        files[page] = as_page(report.title, report._repr_html_())
    if data:
        files[data] = sealed_json(report.findings)
    summary = str(report)
    _destination(options.output, source, require_page_path)  # a large file leaves time to edit an earlier report
    _destination(options.json, source, require_replaceable)
    piped = files.pop(STANDARD_OUTPUT, None)
    write_together(files)
    if piped:
        sys.stdout.buffer.write(piped)
        sys.stdout.flush()  # a closed pipe must end the command before the summary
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
