"""The data set as a rectangle."""

from rocviz.charts.cells import outcome_words
from rocviz.charts.model import Chart
from rocviz.charts.names import USUAL_LABELS, class_labels
from rocviz.charts.rectangle import rectangle_plot
from rocviz.confusion import Confusion
from rocviz.plot.picture import OptionalAxes, Picture
from rocviz.text import amount


def rectangle(
    counts: Confusion[float], *, labels: tuple[str, str] = USUAL_LABELS, outcomes: bool = True, ax: OptionalAxes = None
) -> Picture:
    """The whole data set, positives on the left, with an outline around what was flagged. Areas are to scale.

    When positives are rare, the end of the rectangle that holds them is magnified.
    `outcomes=False` leaves the regions unnamed.

    >>> rv.plot.rectangle(ten.at(0.7))
    The outline holds the 3 flagged of 10 cases: TP 3, FN 2, FP 0, TN 5.
    """
    plot = rectangle_plot(counts, class_labels(labels), outcomes)
    caption = f"{amount(counts.total)} cases, of which {amount(counts.positives)} are positive."
    if outcomes:
        held = f"The outline holds the {amount(counts.flagged)} flagged of {amount(counts.total)} cases"
        caption = f"{held if counts.flagged else 'Nothing was flagged'}: {outcome_words(counts)}."
    return Picture.of(Chart([plot], caption), ax)
