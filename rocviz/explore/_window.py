import traitlets

from rocviz.charts.model import Chart
from rocviz.charts.names import USUAL_LABELS
from rocviz.charts.thresholds import starting_threshold
from rocviz.charts.window import moving_window
from rocviz.explore.explorer import Count, Explorer
from rocviz.scores import Scores


class window(Explorer):
    """Slide a window of `size` cases (`start`) along scores in time order, with the `threshold` held fixed.

    The default size is an eighth of the cases.

    >>> rv.explore.window(ten, size=4, threshold=0.5)
    Of the 4 cases from case 0, 100% are positive, and 75% are flagged.
    """

    start = Count().tag(sync=True)
    scores = traitlets.Instance(Scores)
    size = Count()
    threshold = traitlets.CFloat()
    limits = {"start": (0, float("inf"))}

    def __init__(
        self,
        scores: Scores,
        size: int | None = None,
        threshold: float | None = None,
        start: int = 0,
        *,
        labels: tuple[str, str] = USUAL_LABELS,
    ) -> None:
        threshold = starting_threshold(scores, threshold)
        size = max(len(scores) // 8, 2) if size is None else size
        super().__init__(scores=scores, size=size, threshold=threshold, start=start, labels=labels)

    def chart(self) -> Chart:
        return moving_window(self.scores, self.start, self.size, self.threshold, self.names)
