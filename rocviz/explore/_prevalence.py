import traitlets

from rocviz.charts.model import Chart
from rocviz.charts.names import USUAL_LABELS, USUAL_SCORE
from rocviz.charts.precision_recall import moving_prevalence
from rocviz.charts.thresholds import starting_threshold
from rocviz.confusion import Confusion
from rocviz.explore.explorer import Explorer
from rocviz.scores import Scores


class prevalence(Explorer):
    """Change the `prevalence` at a fixed threshold: the ROC curve stays, and precision does not.

    >>> rv.explore.prevalence(ten, prevalence=0.2, threshold=0.5).confusion.precision
    0.5
    """

    prevalence = traitlets.CFloat().tag(sync=True)
    scores = traitlets.Instance(Scores)
    threshold = traitlets.CFloat()
    limits = {"prevalence": (1e-5, 0.999)}

    def __init__(
        self,
        scores: Scores,
        prevalence: float | None = None,
        threshold: float | None = None,
        *,
        labels: tuple[str, str] = USUAL_LABELS,
        score_name: str = USUAL_SCORE,
    ) -> None:
        threshold = starting_threshold(scores, threshold)
        prevalence = scores.prevalence if prevalence is None else prevalence
        super().__init__(
            scores=scores, threshold=threshold, prevalence=prevalence, labels=labels, score_name=score_name
        )

    @property
    def confusion(self) -> Confusion[float]:
        """The expected counts at the present prevalence."""
        return self.scores.at(self.threshold).at_prevalence(self.prevalence)

    def chart(self) -> Chart:
        return moving_prevalence(self.scores, self.prevalence, self.threshold, self.names)
