"""`read_scores` against bare `pandas.read_csv`."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

import rocviz as rv
from benchmarks.measuring import beside, cases, extra_memory, interleaved, ms, show


def row(rows: int, labels: tuple[str, str], layout: str, separator: str = ",", decimal: str = ".") -> list[str]:
    actual, score = cases(rows, 0.01)
    with TemporaryDirectory() as folder:
        path = Path(folder, "scores.csv")
        frame = pd.DataFrame({"Target": np.array(labels)[actual], "prob": score})
        frame.to_csv(path, index=False, sep=separator, decimal=decimal)
        bare = partial(pd.read_csv, path, sep=separator, decimal=decimal)
        ours = partial(rv.read_scores, path, "Target", "prob", labels[1])
        base, time = interleaved(bare, ours, rounds=11 if rows <= 10**6 else 3)
        return [f"{rows:,} rows, {layout}", ms(base), beside(time, base), extra_memory(bare), extra_memory(ours)]


def main() -> None:
    files: list[tuple[int, tuple[str, str], str, str, str]] = [
        (10**6, ("0", "1"), "0/1 labels", ",", "."),
        (10**6, ("No-Fraud", "Fraud"), "text labels", ",", "."),
        (10**6, ("sûr", "fraudé"), "accents, `;` and decimal commas", ";", ","),
        (10**7, ("0", "1"), "0/1 labels", ",", "."),
    ]
    show(["CSV file", "pandas", "rocviz", "Memory, pandas", "Memory, rocviz"], (row(*file) for file in files))
