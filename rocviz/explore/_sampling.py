import numpy as np
import traitlets

from rocviz.charts.model import Chart
from rocviz.charts.names import USUAL_LABELS
from rocviz.charts.sampling import SHOWN, moving_sampling, resampled
from rocviz.explore.explorer import Count, Explorer
from rocviz.scores import Scores, require_scores


class sampling(Explorer):
    """Draw test sets of so many `positives` and `negatives` from the scores, and step through them (`draw`).

    >>> len(rv.explore.sampling(ten, positives=10, negatives=100).sample)
    110
    """

    positives, negatives, draw = (Count().tag(sync=True) for _ in range(3))
    scores = traitlets.Instance(Scores)
    limits = {"positives": (2, 20_000), "negatives": (2, 20_000), "draw": (1, SHOWN)}

    def __init__(
        self,
        scores: Scores,
        positives: int = 25,
        negatives: int = 1000,
        draw: int = 1,
        *,
        labels: tuple[str, str] = USUAL_LABELS,
    ) -> None:
        require_scores(scores)
        super().__init__(scores=scores, positives=positives, negatives=negatives, draw=draw, labels=labels)

    @property
    def sample(self) -> Scores:
        """The test set that is picked out."""
        sizes = self.positives, self.negatives
        sides = [resampled(self.scores, side, size)[self.draw - 1] for side, size in enumerate(sizes)]
        return Scores(
            np.repeat([1, 0], sizes),
            self.scores.turned(np.concatenate(sides)),
            low_is_positive=self.scores.low_is_positive,
        )

    def chart(self) -> Chart:
        return moving_sampling(self.scores, self.positives, self.negatives, self.draw, self.names)
