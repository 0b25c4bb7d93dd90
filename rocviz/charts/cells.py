"""The four cells of the confusion matrix in a chart: their names, colours, counts and cases."""

import numpy as np

from rocviz.charts.model import Colour, Counts, Dots, Figures, Live, Readings, Words
from rocviz.confusion import CELLS, Confusion
from rocviz.text import amount

CELL_COLOURS: dict[str, Colour] = {"tp": "positive", "fn": "positive", "fp": "negative", "tn": "negative"}
CELL_NAMES = {"tp": "true positive", "fn": "false negative", "fp": "false positive", "tn": "true negative"}
EVERYDAY_NAMES = {"tp": "Caught", "fn": "Missed", "fp": "False alarms", "tn": "Left alone"}
CELL_FILLS = {"tp": 0.42, "fn": 0.13, "fp": 0.42, "tn": 0.13}
LETTERS = dict(zip(CELLS, "abcd", strict=True))


def outcome_parts(counts: Counts) -> Words:
    return ["TP ", counts["tp"], ", FN ", counts["fn"], ", FP ", counts["fp"], ", TN ", counts["tn"]]


def outcome_words(counts: Confusion[float]) -> str:
    return ", ".join(f"{cell.upper()} {amount(getattr(counts, cell))}" for cell in CELLS)


def outcome_figures(counts: Counts) -> Figures:
    """The four counts, before they have their names."""
    return Figures([(EVERYDAY_NAMES[cell], counts[cell]) for cell in CELLS], (220, 190))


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
