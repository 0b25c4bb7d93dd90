"""The confusion matrix, and its four counts on sliders."""

import math
from collections.abc import Sequence

from rocviz.charts.model import LIVE_COUNTS, Chart, Control, Formulas, Matrix, Outline, Panel, counts_of, picture
from rocviz.charts.names import USUAL, Names, class_labels
from rocviz.charts.style import CELL_COLOURS, CELL_NAMES, outcome_parts, outcome_words
from rocviz.confusion import CELLS, Confusion, require_single
from rocviz.metrics import Metric
from rocviz.text import share


@picture
def matrix(counts: Confusion[float], *, labels: tuple[str, str] = ("positive", "negative")) -> Chart:
    """The confusion matrix: actual classes in rows, positive first. `labels` names the two classes.

    >>> rv.plot.matrix(ten.at(0.7))
    TP 3, FN 2, FP 0, TN 5; accuracy 0.80.
    """
    require_single(counts)
    panel = Matrix(counts_of(counts), class_labels(labels), size=(480, 280))
    return Chart([panel], f"{outcome_words(counts)}; accuracy {share(counts.accuracy)}.")


@picture
def layouts(counts: Confusion[float]) -> Chart:
    """The same four counts, in three layouts that are all in common use.

    >>> rv.plot.layouts(ten.at(0.7))
    Three layouts of TP 3, FN 2, FP 0, TN 5.
    """
    require_single(counts)
    orders = {"This course": CELLS, "scikit-learn": CELLS[::-1], "Many medical books": ("tp", "fp", "fn", "tn")}
    panels = [Matrix(counts_of(counts), title=title, cells=cells) for title, cells in orders.items()]
    return Chart(panels, f"Three layouts of {outcome_words(counts)}.")


def moving_counts(start: Confusion[float], metrics: Sequence[Metric], with_matrix: bool, names: Names = USUAL) -> Chart:
    counts, controls = LIVE_COUNTS, []
    for cell, colour in CELL_COLOURS.items():
        # There is room to move a whole class into either of its cells.
        most = max(100, math.ceil(getattr(start, f"{colour}s") / 100) * 100)
        label = f"{cell.upper()}: {CELL_NAMES[cell]}"
        controls.append(Control(cell, label, getattr(start, cell), most=most, colour=colour))
    panels: list[Panel] = [
        Outline(counts, names.labels, names.headings),
        *([Matrix(counts, names.labels)] if with_matrix else []),
        Formulas(counts, metrics),
    ]
    return Chart(panels, ["The four counts are ", *outcome_parts(counts), "."], controls)
