import traitlets

from rocviz.calibration import as_probabilities
from rocviz.charts.calibration import distorted, moving_calibration
from rocviz.charts.model import Chart
from rocviz.charts.names import USUAL_LABELS, USUAL_SCORE
from rocviz.explore.explorer import Count, Explorer
from rocviz.scores import Scores


class calibration(Explorer):
    """Multiply the scores' log-odds by `stretch` and add `shift`: the AUC stays, the probabilities do not.

    >>> rv.explore.calibration(ten, stretch=3).distorted.auc
    0.88
    """

    stretch = traitlets.CFloat().tag(sync=True)
    shift = traitlets.CFloat().tag(sync=True)
    scores = traitlets.Instance(Scores)
    bins = Count()
    limits = {"stretch": (0.01, 10), "shift": (-10, 10)}

    def __init__(
        self,
        scores: Scores,
        stretch: float = 1,
        shift: float = 0,
        bins: int = 10,
        *,
        labels: tuple[str, str] = USUAL_LABELS,
        score_name: str = USUAL_SCORE,
    ) -> None:
        super().__init__(
            scores=as_probabilities(scores),
            bins=bins,
            stretch=stretch,
            shift=shift,
            labels=labels,
            score_name=score_name,
        )

    @property
    def distorted(self) -> Scores:
        """The scores with the present stretch and shift."""
        return distorted(as_probabilities(self.scores), self.stretch, self.shift)

    def chart(self) -> Chart:
        return moving_calibration(as_probabilities(self.scores), self.stretch, self.shift, self.bins, self.names)
