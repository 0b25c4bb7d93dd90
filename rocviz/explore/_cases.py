import math
from typing import Any

import traitlets

from rocviz.charts.cases import as_dragged, moving_cases, require_few_cases
from rocviz.charts.model import Chart
from rocviz.charts.names import USUAL_LABELS, USUAL_SCORE
from rocviz.charts.thresholds import starting_threshold
from rocviz.confusion import Confusion
from rocviz.explore.explorer import Explorer
from rocviz.scores import Scores


class cases(Explorer):
    """Drag up to 15 cases a class to new scores (`values`), and move the `threshold`.

    The matrix, the ROC curve and the pairs follow. `pairs=False` leaves out the pairs, and `roc=False` the curve too.

    >>> rv.explore.cases(ten, 0.5)
    At 0.5: TP 4, FN 1, FP 1, TN 4. 22 of 25 pairs are in the right order: AUC 0.880.
    """

    threshold = traitlets.CFloat().tag(sync=True)
    values = traitlets.List(traitlets.CFloat()).tag(sync=True)
    roc, pairs = traitlets.CBool(), traitlets.CBool()
    limits = {"threshold": (-math.inf, math.inf)}

    def __init__(
        self,
        scores: Scores,
        threshold: float | None = None,
        roc: bool = True,
        pairs: bool = True,
        *,
        labels: tuple[str, str] = USUAL_LABELS,
        score_name: str = USUAL_SCORE,
    ) -> None:
        require_few_cases(scores)
        threshold = starting_threshold(scores, threshold)
        self._start = scores
        values = [float(str(score)) for score in scores.score]  # a float32 keeps its own short spelling
        super().__init__(values=values, threshold=threshold, roc=roc, pairs=pairs, labels=labels, score_name=score_name)

    @property
    def scores(self) -> Scores:
        """The cases as they stand, in the order given."""
        return as_dragged(self._start.actual.tolist(), self.values, self._start.low_is_positive, self._start.name)

    @property
    def confusion(self) -> Confusion[float]:
        """The four counts at the present threshold."""
        return self.scores.at(self.threshold)

    def _is_tabulated(self, name: str, value: Any) -> bool:
        if name == "values":
            return len(value) == len(self._start) and set(value) <= set(self._shown.readings["steps"])
        return super()._is_tabulated(name, value)

    def chart(self) -> Chart:
        return moving_cases(self._start, self.values, self.threshold, self.roc, self.pairs, self.names)
