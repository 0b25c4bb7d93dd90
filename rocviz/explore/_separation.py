import traitlets

from rocviz.charts.model import Chart
from rocviz.charts.names import USUAL_LABELS, USUAL_SCORE
from rocviz.charts.separation import bells, moving_separation
from rocviz.explore.explorer import Explorer
from rocviz.scores import Scores


class separation(Explorer):
    """Slide two equal bell curves apart by `distance` standard deviations, and watch AUC and KS.

    >>> rv.explore.separation(1)
    At a distance of 1, AUC is 0.760 and KS is 0.383.
    """

    distance = traitlets.CFloat().tag(sync=True)
    limits = {"distance": (-7, 7)}

    def __init__(
        self, distance: float = 1.0, *, labels: tuple[str, str] = USUAL_LABELS, score_name: str = USUAL_SCORE
    ) -> None:
        super().__init__(distance=distance, labels=labels, score_name=score_name)

    @property
    def scores(self) -> Scores:
        """The 2,000 positives and 2,000 negatives as they stand."""
        return bells(self.distance)

    def chart(self) -> Chart:
        return moving_separation(self.distance, self.names)
