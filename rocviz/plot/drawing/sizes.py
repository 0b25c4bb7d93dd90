"""How many pixels each kind of panel needs in matplotlib, which cannot wrap or reflow anything itself."""

import math
import textwrap
from collections.abc import Sequence

from rocviz.charts.axes import Axis
from rocviz.charts.model import Formulas, Fraction, Matrix, Panel, Plot, Rectangle
from rocviz.charts.outline import magnified
from rocviz.text import amount

PIXELS_PER_INCH = 96
NAME_LETTERS = 14  # on one line of a name


def size_of(panel: Panel) -> tuple[int, int]:
    """More than in a browser, for legends, headings and larger type."""
    width, height = panel.size
    match panel:
        case Rectangle():
            return 470, 350 if magnified(panel.confusion) == panel.confusion else 500
        case Fraction():
            return panel.size
        case Formulas():
            return sum(formula_widths(panel)), 30 + 66 * len(panel.metrics)
        case Matrix():
            lines = max(len(textwrap.wrap(str(name), NAME_LETTERS)) for name in panel.classes) + bool(panel.title)
            return sum(matrix_widths(panel)), height + 16 * lines + 4
        case Plot() if panel.headings:
            return width, height + 55
        case Plot() if panel.x.categories and crowding(panel) > 1:
            return width + min(_widest_label(panel.y), 240), height + min(_widest_label(panel.x), 240)
        case Plot() if lines := _legend_lines(panel):
            return width, height + 19 * lines + (36 if height < 300 else 1)
    return width, height + 20


def _widest_label(axis: Axis) -> int:
    return 8 * max(map(len, axis.labels), default=0)


def crowding(plot: Plot) -> float:
    """The width that the labels along the bottom need, over the width that there is."""
    gap = 4 if plot.x.categories else 12
    return len(plot.x.ticks) * (gap + _widest_label(plot.x)) / max(plot.size[0] - 70, 1)


def legend_text(label: str) -> str:
    return textwrap.fill(label, 34)


def legend_columns(plot: Plot, labels: Sequence[str]) -> int:
    """How many the legend takes above the plot; or 0, if it fits in a corner."""
    longest = max((len(line) for label in labels for line in legend_text(label).splitlines()), default=0)
    return 0 if plot.legend_at and longest < 30 else max(int(plot.size[0] / (60 + 7.5 * longest)), 1)


def _legend_lines(plot: Plot) -> int:
    labels = [mark.label for mark in plot.still_marks if mark.label]
    columns = legend_columns(plot, labels)
    return math.ceil(sum(len(legend_text(label).splitlines()) for label in labels) / columns) if columns else 0


def matrix_widths(matrix: Matrix) -> tuple[int, int]:
    """For the rows' names, and for the cells."""
    name = 9 * min(max(len(str(name)) for name in matrix.classes), NAME_LETTERS)
    digit = 17 if matrix.size[0] > 300 else 12
    count = digit * max(len(amount(getattr(matrix.confusion, cell))) for cell in matrix.cells)
    return name, max(matrix.size[0] - name, 2 * name, 2 * count)


def formula_widths(formulas: Formulas) -> tuple[int, int]:
    """For the titles, and for the equations."""
    title = max((len(metric.title) for metric in formulas.metrics), default=0)
    side = max((len(text) for metric in formulas.metrics for text in metric.worked(formulas.confusion)), default=0)
    return max(2 * formulas.size[0] // 5, 9 * title), max(3 * formulas.size[0] // 5, 130 + 8 * side)
