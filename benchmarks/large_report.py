"""A report with IDs, groups and a cost column, against a plain one with two flat costs. For docs/performance.md."""

import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl

import rocviz as rv
from benchmarks.measuring import Work, beside, cases, interleaved, ms, show

SIZES = (10**3, 10**6, 10**7)
ROWS_EACH, MONTHS = 10, 12
PLAIN = ("--fn-cost", "25")
FULL = ("--fn-cost", "amount", "--id", "customer", "--by", "month")


def payments(rows: int) -> pl.DataFrame:
    """In no order. `number` is the customer's ID as a whole number, and `customer` is the same as text."""
    rng = np.random.default_rng(1)
    fraud, score = cases(rows, 0.05)
    columns = {
        "number": 10**7 + rng.integers(rows // ROWS_EACH, size=rows),
        "month": 1 + rng.integers(MONTHS, size=rows),
        "fraud": fraud,
        "score": score.round(6),
        "amount": rng.lognormal(2.7, size=rows).round(2),
    }
    return pl.DataFrame(columns).with_columns(customer=pl.format("C{}", "number"))


def by_command(file: Path, options: Sequence[str]) -> None:
    page = file.with_suffix(".html")
    page.unlink(missing_ok=True)
    words = ["report", str(file), "--actual", "fraud", "--score", "score", "--fp-cost", "1", *options, "-o", str(page)]
    subprocess.run([sys.executable, "-m", "rocviz", *words], check=True, capture_output=True)


def in_python(columns: dict[str, np.ndarray], ids: str | None = None) -> bytes:
    others = {"fn_cost": columns["amount"], "ids": columns[ids], "by": columns["month"]} if ids else {"fn_cost": 25}
    return rv.report(rv.Scores(columns["fraud"], columns["score"]), fp_cost=1, **others).as_page()


def once(work: Work) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def rows(size: int) -> Iterator[list[str]]:
    def timed(*rivals: Work) -> list[float]:
        return interleaved(*rivals, rounds=3) if size <= 10**6 else list(map(once, rivals))

    table = payments(size)
    with TemporaryDirectory() as folder:
        table.drop("number").write_csv(file := Path(folder, "payments.csv"))
        plain, full = timed(partial(by_command, file, PLAIN), partial(by_command, file, FULL))
    yield [f"{size:,} rows, the command, text IDs", ms(plain), beside(full, plain)]
    columns = {name: table[name].to_numpy() for name in table.columns}
    plain, *others = timed(*(partial(in_python, columns, ids) for ids in (None, "number", "customer")))
    for kind, full in zip(("whole numbers as", "text"), others, strict=True):
        yield [f"{size:,} rows, Python, {kind} IDs", ms(plain), beside(full, plain)]


def main(sizes: Sequence[int] = SIZES) -> None:
    heads = ["From the data to the page", "Plain", "With IDs, groups and a cost column"]
    show(heads, (row for size in sizes for row in rows(size)))
