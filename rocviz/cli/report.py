"""`rocviz report`: from a file of labels and scores to a page, or to JSON."""

import os
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from rocviz.cli import flag_of
from rocviz.reporting.options import OPTIONS
from rocviz.reporting.request import Request
from rocviz.web.pages import require_page_path
from rocviz.web.saving import require_replaceable, sealed_json, write_together

LARGE_FILE = 5 * 10**6  # bytes; smaller files take too little time to need progress
STANDARD_OUTPUT = Path("-")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a CSV, TSV, xlsx, JSON lines or Parquet file")
    for name, option in OPTIONS.items():
        how: dict[str, Any] = {"metavar": option["takes"].upper(), "action": "append" if "repeats" in option else None}
        how = {"action": "store_true"} if option["takes"] == "nothing" else how
        # With no default, the options arrive in the order that they were typed, and so do the models.
        parser.add_argument(flag_of(name), dest=name, default=SUPPRESS, help=option["help"], **how)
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
    cases = request.read(source)
    progress(f"Measuring {len(cases.models[0]):,} cases")
    report = request.report(cases)
    if page:
        progress("Drawing the page")
        files[page] = report.as_page()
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
