"""How many pixels each kind of panel needs in matplotlib, which cannot wrap or reflow anything itself."""

import textwrap
from typing import Any

from rocviz.charts.model import Formulas, Fraction, Matrix, Panel, Plot, Rectangle
from rocviz.charts.outline import magnified
from rocviz.confusion import Confusion
from rocviz.plot.drawing.marks import has_turned_names, legend_lines, widest_label
from rocviz.text import amount

NAME_LETTERS = 14  # on one line of a name


def size_of(panel: Panel) -> tuple[int, int]:
    """More than in a browser, for legends, headings and larger type."""
    width, height = panel.size
    match panel:
        case Rectangle():
            return 470, 500 if _is_magnified(panel) else 350
        case Fraction():
            return panel.size
        case Formulas():
            return sum(formula_widths(panel)), 30 + 66 * len(panel.metrics)
        case Matrix():
            lines = max(len(textwrap.wrap(str(name), NAME_LETTERS)) for name in panel.classes) + bool(panel.title)
            return sum(matrix_widths(panel)), height + 16 * lines + 4
        case Plot() if panel.headings:
            return width, height + 55
        case Plot() if has_turned_names(panel):
            return width + min(widest_label(panel.y), 240), height + min(widest_label(panel.x), 240)
        case Plot() if lines := legend_lines(panel):
            return width, height + 19 * lines + (36 if height < 300 else 1)
    return width, height + 20


def _is_magnified(rectangle: Any) -> bool:
    counts = Confusion(**rectangle.counts)
    return magnified(counts) is not counts


def matrix_widths(matrix: Any) -> tuple[int, int]:
    """For the rows' names, and for the cells."""
    name = 9 * min(max(map(len, matrix.classes)), NAME_LETTERS)
    digit = 17 if matrix.size[0] > 300 else 12
    count = digit * max(len(amount(count)) for count in matrix.counts.values())
    return name, max(matrix.size[0] - name, 2 * name, 2 * count)


def formula_widths(formulas: Any) -> tuple[int, int]:
    """For the titles, and for the equations."""
    counts = Confusion(**formulas.counts)
    title = max((len(metric.title) for metric in formulas.metrics), default=0)
    side = max((len(text) for metric in formulas.metrics for text in metric.worked(counts)), default=0)
    return max(2 * formulas.size[0] // 5, 9 * title), max(3 * formulas.size[0] // 5, 130 + 8 * side)
