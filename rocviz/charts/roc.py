"""The ROC curve."""

from collections.abc import Sequence

from rocviz.charts.axes import linear_axis
from rocviz.charts.model import By, Line, Mark, Plot, Text
from rocviz.charts.style import SQUARE, reference
from rocviz.charts.thinning import thinned_counts
from rocviz.scores import Scores


def roc_plot(
    marks: Sequence[Mark | By], size: tuple[int, int] = SQUARE, widest: float = 1, legend_at: str = ""
) -> Plot:
    """The ROC square, or its left end up to an FPR of `widest`."""
    is_large = size == SQUARE
    x_title, y_title = "False positive rate", "True positive rate"
    if is_large:
        x_title, y_title = f"{x_title} (1 − specificity)", f"{y_title} (sensitivity)"
    x = linear_axis(x_title if widest == 1 else "False positive rate, left end", 0, widest)
    diagonal = reference([0, 1], [0, 1], "Random" if is_large else "")
    words_on_top = sorted([*marks, diagonal], key=lambda mark: isinstance(mark, Text))
    return Plot(x, linear_axis(y_title), words_on_top, size, aspect=1, legend_at=legend_at)


def roc_line(scores: Scores, label: str = "") -> Line:
    """For a small plot."""
    counts = thinned_counts(scores, 600)
    return Line(counts.fpr, counts.recall, label=label, series=0)
