"""`read_scores` against bare `pandas.read_csv`."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

import rocviz as rv
from benchmarks.measuring import beside, cases, extra_memory, interleaved, ms, show


def row(layout: str, frame: pd.DataFrame, positive: str = "1", **style: Any) -> list[str]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "scores.csv")
        frame.to_csv(path, index=False, **style)
        bare, ours = partial(pd.read_csv, path, **style), partial(rv.read_scores, path, "Target", "prob", positive)
        base, time = interleaved(bare, ours, rounds=11 if len(frame) <= 10**6 else 3)
        return [f"{len(frame):,} rows, {layout}", ms(base), beside(time, base), extra_memory(bare), extra_memory(ours)]


def rows() -> Iterator[list[str]]:
    small, large = (pd.DataFrame(dict(zip(("Target", "prob"), cases(n, 0.01), strict=True))) for n in (10**6, 10**7))
    in_words = small.assign(Target=np.where(small["Target"], "fraudé", "sûr"))
    yield row("0/1 labels", small)
    yield row("with a column of text ids", small.assign(id=[f"case-{n}" for n in small.index]))
    yield row("accented labels, `;` and decimal commas", in_words, "fraudé", sep=";", decimal=",")
    yield row("scores such as `12.34%`", small.assign(prob=small["prob"].map("{:.2%}".format)))
    yield row("0/1 labels", large)


def main() -> None:
    show(["CSV file", "pandas", "rocviz", "Memory, pandas", "Memory, rocviz"], rows())
