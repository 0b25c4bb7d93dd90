"""The four counts, on sliders."""

import math
from collections.abc import Sequence

from rocviz.charts.cells import CELL_COLOURS, CELL_NAMES, outcome_parts
from rocviz.charts.model import LIVE_COUNTS, Chart, Control, Formulas, Matrix, Panel, Rectangle
from rocviz.charts.names import USUAL, Names
from rocviz.confusion import Confusion
from rocviz.metrics import Metric


def moving_counts(start: Confusion[float], metrics: Sequence[Metric], with_matrix: bool, names: Names = USUAL) -> Chart:
    counts, controls = LIVE_COUNTS, []
    for cell, colour in CELL_COLOURS.items():
        # There is room to move a whole class into either of its cells.
        most = max(100, math.ceil(getattr(start, f"{colour}s") / 100) * 100)
        label = f"{cell.upper()}: {CELL_NAMES[cell]}"
        controls.append(Control(cell, label, getattr(start, cell), most=most, colour=colour))
    panels: list[Panel] = [
        Rectangle(counts, names.labels, names.headings),
        *([Matrix(counts, names.labels)] if with_matrix else []),
        Formulas(counts, metrics),
    ]
    return Chart(panels, ["The four counts are ", *outcome_parts(counts), "."], controls)
