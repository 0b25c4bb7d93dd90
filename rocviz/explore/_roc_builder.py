from rocviz.charts.model import Chart
from rocviz.charts.names import USUAL_LABELS, USUAL_SCORE
from rocviz.charts.roc_builder import construction
from rocviz.charts.thresholds import thinned_thresholds
from rocviz.explore.explorer import Count, Explorer
from rocviz.scores import Scores, require_scores


class roc_builder(Explorer):
    """Play, pause, step or scrub (`step`) as the threshold falls through the cases and traces the ROC curve.

    >>> rv.explore.roc_builder(ten, step=4)
    Threshold 0.62 adds 1 negative: step right to (0.20, 0.60).
    """

    step = Count().tag(sync=True)

    def __init__(
        self, scores: Scores, step: int = 0, *, labels: tuple[str, str] = USUAL_LABELS, score_name: str = USUAL_SCORE
    ) -> None:
        require_scores(scores)
        self._scores = scores
        self._thresholds = thinned_thresholds(scores, 200)
        self.limits = {"step": (0, len(self._thresholds) - 1)}
        super().__init__(step=step, labels=labels, score_name=score_name)

    @property
    def scores(self) -> Scores:
        """The cases. For others, make a new builder."""
        return self._scores

    @property
    def threshold(self) -> float:
        """The threshold at the present step."""
        return float(self._thresholds[self.step])

    def chart(self) -> Chart:
        return construction(self.scores, self._thresholds, self.step, self.names)
