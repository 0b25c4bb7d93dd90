"""The four counts, on sliders."""

import math
from collections.abc import Sequence

import traitlets

from rocviz.charts.cells import CELL_COLOURS, CELL_NAMES, outcome_parts
from rocviz.charts.model import LIVE_COUNTS, Chart, Control, Formulas, Matrix, Panel, Rectangle
from rocviz.charts.names import USUAL_LABELS, Names
from rocviz.confusion import CELLS, Confusion, require_single
from rocviz.explore.explorer import Count, Explorer
from rocviz.metrics import Metric, metrics_named

EXAMPLE = Confusion(tp=30, fn=20, fp=10, tn=40)


class counts(Explorer):
    """Move the four counts (`tp`, `fn`, `fp`, `tn`) and watch the rectangle, the matrix and the `metrics`.

    `matrix=False` leaves the matrix out, to make room for more metrics.

    >>> rv.explore.counts(ten.at(0.7), metrics=["mcc"])
    The four counts are TP 3, FN 2, FP 0, TN 5.
    """

    tp, fn, fp, tn = (Count().tag(sync=True) for _ in CELLS)
    metrics = traitlets.Any()
    matrix = traitlets.CBool()
    limits = dict.fromkeys(CELLS, (0, math.inf))

    def __init__(
        self,
        start: Confusion[float] = EXAMPLE,
        metrics: Sequence[str] = ("accuracy", "precision", "recall"),
        matrix: bool = True,
        *,
        labels: tuple[str, str] = USUAL_LABELS,
    ) -> None:
        require_single(start)
        super().__init__(
            metrics=metrics, matrix=matrix, labels=labels, **{cell: getattr(start, cell) for cell in CELLS}
        )

    @property
    def confusion(self) -> Confusion[float]:
        """The four counts as they stand."""
        return Confusion(**{cell: getattr(self, cell) for cell in CELLS})

    def chart(self) -> Chart:
        return _chart(self.confusion, metrics_named(self.metrics), self.matrix, self.names)


def _chart(start: Confusion[float], metrics: Sequence[Metric], with_matrix: bool, names: Names) -> Chart:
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
