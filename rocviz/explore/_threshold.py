import math
from collections.abc import Sequence

import traitlets

from rocviz.charts.model import Chart
from rocviz.charts.names import USUAL_LABELS, USUAL_SCORE
from rocviz.charts.threshold import USUAL_METRICS, moving_threshold
from rocviz.explore.explorer import AtThreshold
from rocviz.metrics import metrics_named
from rocviz.scores import Scores


class threshold(AtThreshold):
    """Move the `threshold` through the cases; the matrix, the `metrics` and the ROC point follow.

    `roc=False` leaves the curve out. `matrix=False` leaves the matrix out, and names the counts in plain words.

    >>> rv.explore.threshold(ten, 0.3)
    Cases at or above 0.3 are flagged: TP 5, FN 0, FP 2, TN 3.
    """

    metrics = traitlets.Any()
    roc = traitlets.CBool()
    matrix = traitlets.CBool()
    limits = {"threshold": (-math.inf, math.inf)}

    def __init__(
        self,
        scores: Scores,
        threshold: float | None = None,
        metrics: Sequence[str] = USUAL_METRICS,
        roc: bool = True,
        matrix: bool = True,
        *,
        labels: tuple[str, str] = USUAL_LABELS,
        score_name: str = USUAL_SCORE,
    ) -> None:
        super().__init__(
            scores, threshold, metrics=metrics, roc=roc, matrix=matrix, labels=labels, score_name=score_name
        )

    def chart(self) -> Chart:
        return moving_threshold(
            self.scores, self.threshold, metrics_named(self.metrics), self.roc, self.matrix, self.names
        )
