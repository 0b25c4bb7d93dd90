"""`read_scores` against a bare pass of `csv.reader`."""

import csv
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

import rocviz as rv
from benchmarks.measuring import beside, cases, extra_memory, interleaved, ms, show


def bare_pass(path: Path, separator: str) -> None:
    with path.open(encoding="utf-8", newline="") as file:
        for _ in csv.reader(file, delimiter=separator):
            pass


def by_hand(path: Path, separator: str, decimal: str, in_dollars: bool) -> object:
    """The shortest honest reader: the same pass, keeping each label and converting each score."""
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.reader(file, delimiter=separator)
        next(rows)
        if in_dollars:
            return [(row[0], float(row[1][1:].replace(",", ""))) for row in rows]
        return [(row[0], float(row[1].replace(decimal, ".").replace("%", "e-2"))) for row in rows]


def row(
    layout: str, frame: pd.DataFrame, positive: str = "1", sep: str = ",", decimal: str = ".", **style: Any
) -> list[str]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "scores.csv")
        frame.to_csv(path, index=False, sep=sep, decimal=decimal, **style)
        ours = partial(rv.read_scores, path, "Target", "prob", positive)
        in_dollars = str(frame["prob"][0]).startswith("$")
        rivals = partial(bare_pass, path, sep), partial(by_hand, path, sep, decimal, in_dollars), ours
        base, *times = interleaved(*rivals, rounds=5 if len(frame) <= 10**6 else 1)
        return [f"{len(frame):,} rows, {layout}", ms(base), *(beside(time, base) for time in times), extra_memory(ours)]


def rows() -> Iterator[list[str]]:
    small, large = (pd.DataFrame(dict(zip(("Target", "prob"), cases(n, 0.01), strict=True))) for n in (10**6, 10**7))
    in_words = small.assign(Target=np.where(small["Target"], "fraudé", "sûr"))
    yield row("17-digit scores", small)
    yield row("6-digit scores", small, float_format="%.6f")
    yield row("with eight other columns", small.assign(**{f"x{n}": small.index * n for n in range(8)}))
    yield row("accented labels, `;` and decimal commas", in_words, "fraudé", sep=";", decimal=",")
    for style, scale in (("{:.2%}", 1), ("{:.12%}", 1), ("${:,.2f}", 10**6)):
        decorated = small.assign(prob=(small["prob"] * scale).map(style.format))
        yield row(f"scores such as `{decorated['prob'][0]}`", decorated)
    yield row("scores such as `12.34%`", small[:1000].assign(prob=small["prob"][:1000].map("{:.2%}".format)))
    yield row("17-digit scores", large)


def main() -> None:
    show(["CSV file", "Bare pass", "With `float` on each score", "rocviz", "Memory, rocviz"], rows())
