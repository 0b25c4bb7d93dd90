"""The one palette, and the marks and words that many charts share."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rocviz.charts.model import (
    Colour,
    Control,
    Counts,
    Dots,
    Figures,
    Line,
    Live,
    Readings,
    Shape,
    Tips,
    Words,
)
from rocviz.charts.steps import thinned_thresholds
from rocviz.confusion import CELLS, Confusion
from rocviz.scores import Scores, require_scores
from rocviz.text import amount, exact

# Okabe and Ito's colours, which colour-blind readers can tell apart.
PALETTE = {
    "positive": "#009E73",
    "negative": "#D55E00",
    "curve": "#0072B2",
    "second": "#CC79A7",
    "third": "#E69F00",
    "fourth": "#56B4E9",
    "ink": "#1F2933",
    "muted": "#5B6672",
}
SERIES_COLOURS: tuple[Colour, ...] = ("curve", "second", "third", "fourth", "ink")
CELL_COLOURS: dict[str, Colour] = {"tp": "positive", "fn": "positive", "fp": "negative", "tn": "negative"}
CELL_NAMES = {"tp": "true positive", "fn": "false negative", "fp": "false positive", "tn": "true negative"}
PLAIN_NAMES = {"tp": "Caught", "fn": "Missed", "fp": "False alarms", "tn": "Left alone"}
CELL_FILLS = {"tp": 0.42, "fn": 0.13, "fp": 0.42, "tn": 0.13}
LETTERS = dict(zip(CELLS, "abcd", strict=True))
SQUARE, SMALL_SQUARE = (430, 420), (300, 280)

Models = Scores | Sequence[Scores]


def named_models(given: tuple[Models, ...]) -> list[tuple[str, Scores]]:
    """Each model with the prefix for its numbers: "name: ", or nothing for a lone unnamed model."""
    models: list[Any] = [model for item in given for model in (item if isinstance(item, list | tuple) else [item])]
    for model in models or [None]:
        require_scores(model)
    names = [model.name or (f"Model {n}" if len(models) > 1 else "") for n, model in enumerate(models, 1)]
    return [(f"{name}: " if name else "", model) for name, model in zip(names, models, strict=True)]


def series(number: int, x: Any, y: Any, label: str = "", **options: Any) -> Line:
    """One of several lines, which differ in their dashes as well as their colour."""
    return Line(x, y, SERIES_COLOURS[number % 5], label, dashes=number % 5, **options)


def reference(x: Any, y: Any, label: str = "") -> Line:
    return Line(x, y, "muted", label, width=1.2, dashes=1)


def box(left: float, bottom: float, right: float, top: float, colour: Colour, **options: Any) -> Shape:
    return Shape([left, right, right, left], [bottom, bottom, top, top], colour, **options)


def threshold_tips(
    name: str, scores: Scores, describe: Callable[[float, Confusion[float]], tuple[Any, Any, str]]
) -> Tips:
    """Tips for some forty thresholds. `describe` gives the place and the words for each."""
    thresholds = thinned_thresholds(scores, 40)
    x, y, words = zip(*(describe(threshold, scores.at(threshold)) for threshold in thresholds), strict=True)
    return Tips(x, y, texts=[f"{name}At {exact(at)}: {said}" for at, said in zip(thresholds, words, strict=True)])


def slider(
    name: str, label: str, value: float, values: Any, show: Callable[[float], str] = exact, **options: Any
) -> Control:
    steps = np.asarray(values).tolist()
    return Control(name, label, value, steps, [show(step) for step in steps], **options)


def outcome_parts(counts: Counts) -> Words:
    return ["TP ", counts["tp"], ", FN ", counts["fn"], ", FP ", counts["fp"], ", TN ", counts["tn"]]


def outcome_words(counts: Confusion[float]) -> str:
    return ", ".join(f"{cell.upper()} {amount(getattr(counts, cell))}" for cell in CELLS)


def outcome_figures(counts: Counts) -> Figures:
    """The four counts, before they have their names."""
    return Figures([(PLAIN_NAMES[cell], counts[cell]) for cell in CELLS], (220, 190))


def boxes_by_cell(x: np.ndarray, y: np.ndarray, actual: np.ndarray, flagged: np.ndarray) -> Readings:
    """How many cases each cell has, and where they are."""
    found: Readings = {}
    for cell, chosen in zip(
        CELLS, (actual & flagged, actual & ~flagged, ~actual & flagged, ~actual & ~flagged), strict=True
    ):
        found |= {cell: int(chosen.sum()), f"{cell}_x": x[chosen], f"{cell}_y": y[chosen]}
    return found


def live_boxes(cell: str, size: int, most: int) -> Dots:
    """A cell's cases, where `boxes_by_cell` has them. There are at most `most`, and the unflagged ones are pale."""
    colour = CELL_COLOURS[cell]
    pale = 0 if cell in ("tp", "fp") else most
    sign = "+" if colour == "positive" else "−"
    return Dots(Live(f"{cell}_x"), Live(f"{cell}_y"), colour, size=size, symbol="square", sign=sign, pale=pale)
