"""How long a learner waits: for the import, for a figure, and for a whole lesson."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import nbformat
import numpy as np

import rocviz as rv
from benchmarks.measuring import beside, cases, interleaved, ms, show
from rocviz.cli import lessons as course
from tools.notebooks import execute

DEPENDENCIES = "import anywidget, ipywidgets, matplotlib.pyplot, numpy, pandas, sklearn"
MODELS = ("fraud_scores", "bank_scores")
FIGURES: dict[str, Callable[[rv.Scores], Any]] = {
    "explore.calibration": rv.explore.calibration,
    "explore.cases, on 20 of the rows": lambda scores: rv.explore.cases(first_of_each_class(scores, 10)),
    "explore.circle, which takes no rows": lambda _: rv.explore.circle(),
    "explore.classes": lambda scores: rv.explore.classes(five_classes(scores)),
    "explore.cost": rv.explore.cost,
    "explore.counts": lambda scores: rv.explore.counts(scores.at(0.5)),
    "explore.diagnosis": lambda scores: rv.explore.diagnosis(scores.at(0.5)),
    "explore.groups": lambda scores: rv.explore.groups({"Even": scores[::2], "Odd": scores[1::2]}),
    "explore.prevalence": rv.explore.prevalence,
    "explore.roc_builder": rv.explore.roc_builder,
    "explore.sampling": rv.explore.sampling,
    "explore.separation, which takes no rows": lambda _: rv.explore.separation(),
    "explore.threshold": rv.explore.threshold,
    "explore.window": rv.explore.window,
    "plot.roc": rv.plot.roc,
    "plot.roc_animation": rv.plot.roc_animation,
}


def first_of_each_class(scores: rv.Scores, count: int) -> rv.Scores:
    return scores[np.concatenate([np.flatnonzero(scores.actual == side)[:count] for side in (True, False)])]


def five_classes(scores: rv.Scores) -> rv.Multiclass:
    actual = (5 * scores.score).astype(int)
    return rv.Multiclass.from_labels(actual, (actual + scores.actual) % 5)


def figure_row(name: str, figure: Callable[[rv.Scores], Any]) -> list[str]:
    def opened(actual: np.ndarray, score: np.ndarray) -> object:
        return figure(rv.Scores(actual, score))._repr_mimebundle_()

    return size_row(name, opened)


def refused(actual: np.ndarray, score: np.ndarray) -> None:
    with suppress(ValueError):
        rv.explore.cases(rv.Scores(actual, score))


def size_row(name: str, work: Callable[[np.ndarray, np.ndarray], object]) -> list[str]:
    small, large = interleaved(*(partial(work, *cases(rows, 0.1)) for rows in (10**3, 10**6)), rounds=7)
    return [name, ms(small), ms(large)]


def thinning_row(prevalence: float) -> list[str]:
    scores = rv.Scores(*cases(10**6, prevalence))
    table = json.dumps(rv.explore.threshold(scores).table)
    picture = rv.plot.roc(scores)
    picture.png()
    x, y = np.asarray(picture.ax.lines[0].get_xydata()).T
    # Both curves only go up and right, so each crosses a line x + y = c just once.
    crossing = np.interp(scores.sweep.fpr + scores.sweep.tpr, x + y, x)
    pixels = np.abs(crossing - scores.sweep.fpr).max() * 2**0.5 * picture.ax.bbox.width
    return [f"{prevalence:.0%} positive", f"{len(table) / 1000:.0f} KB", f"{pixels:.2f} pixels"]


def fresh_process_rows() -> Iterator[list[str]]:
    programs = ["import numpy", "import rocviz", *(f"import rocviz; rocviz.datasets.{name}()" for name in MODELS)]
    runs = (partial(subprocess.check_call, [sys.executable, "-c", program]) for program in programs)
    times = interleaved(*runs)
    for program, time in zip(programs, times, strict=True):
        yield [f"`{program}`", beside(time, times[0])]


def lesson_rows() -> Iterator[list[str]]:
    bare = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(DEPENDENCIES)])
    notebooks = [bare, *(nbformat.read(path, 4) for path in course.shipped())]
    base, *times = interleaved(*(partial(execute, notebook) for notebook in notebooks), rounds=3)
    yield ["Only the imports", f"{base:.1f} s", "1.0×"]
    for path, time in zip(course.shipped(), times, strict=True):
        yield [path.stem, f"{time:.1f} s", f"{time / base:.1f}×"]


def main() -> None:
    show(["Opening", "1,000 rows", "1,000,000 rows"], (figure_row(*figure) for figure in FIGURES.items()))
    show(["Refusing too many cases", "1,000 rows", "1,000,000 rows"], [size_row("explore.cases", refused)])
    show(["1,000,000 rows", "Explorer's table", "Plotted ROC is off by"], map(thinning_row, (0.01, 0.5)))
    show(["A new Python process", "Time"], fresh_process_rows())
    show(["Notebook", "Time", "Ratio"], lesson_rows())
