import math
from collections.abc import Sequence

import traitlets

from rocviz.charts.counts import moving_counts
from rocviz.charts.model import Chart
from rocviz.charts.names import USUAL_LABELS
from rocviz.confusion import CELLS, Confusion, require_single
from rocviz.explore.explorer import Count, Explorer
from rocviz.metrics import metrics_named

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
        return moving_counts(self.confusion, metrics_named(self.metrics), self.matrix, self.names)
