import math

import traitlets

from rocviz.charts.cost import moving_cost
from rocviz.charts.model import Chart
from rocviz.charts.names import USUAL_LABELS, USUAL_SCORE
from rocviz.explore.explorer import AtThreshold
from rocviz.scores import Scores


class cost(AtThreshold):
    """Set the cost of a miss (`fn_cost`), then hunt for the cheapest `threshold`.

    >>> rv.explore.cost(ten, fn_cost=5)
    With a false alarm at 1 and a miss at 5, threshold 0.5 costs 6. The lowest cost is 2, at 0.38.
    """

    fn_cost = traitlets.CFloat().tag(sync=True)
    fp_cost = traitlets.CFloat()
    limits = {"fn_cost": (1e-9, math.inf), "threshold": (-math.inf, math.inf)}

    def __init__(
        self,
        scores: Scores,
        fp_cost: float = 1,
        fn_cost: float = 25,
        threshold: float | None = None,
        *,
        labels: tuple[str, str] = USUAL_LABELS,
        score_name: str = USUAL_SCORE,
    ) -> None:
        super().__init__(scores, threshold, fp_cost=fp_cost, fn_cost=fn_cost, labels=labels, score_name=score_name)

    def chart(self) -> Chart:
        return moving_cost(self.scores, self.fp_cost, self.fn_cost, self.threshold, self.names)
