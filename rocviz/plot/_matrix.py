"""The confusion matrix, of two classes or of many."""

import numpy as np

from rocviz.charts.cells import outcome_words
from rocviz.charts.classes import MOST_DRAWN, MOST_NUMBERED, cell_count, class_grid, require_few
from rocviz.charts.model import Chart, Mark, Matrix, Text, Tips, counts_of
from rocviz.charts.names import USUAL_LABELS, class_labels
from rocviz.charts.style import box
from rocviz.confusion import CELLS, Confusion, require_single
from rocviz.multiclass import Multiclass
from rocviz.plot.picture import OptionalAxes, Picture
from rocviz.text import amount, share


def matrix(counts: Confusion[float], *, labels: tuple[str, str] = USUAL_LABELS, ax: OptionalAxes = None) -> Picture:
    """The confusion matrix: actual classes in rows, positive first. `labels` names the two classes.

    >>> rv.plot.matrix(ten.at(0.7))
    TP 3, FN 2, FP 0, TN 5; accuracy 0.80.
    """
    require_single(counts)
    panel = Matrix(counts_of(counts), class_labels(labels), size=(480, 280))
    return Picture.of(Chart([panel], f"{outcome_words(counts)}; accuracy {share(counts.accuracy)}."), ax)


def layouts(counts: Confusion[float], *, ax: OptionalAxes = None) -> Picture:
    """The same four counts, in three layouts that are all in common use.

    >>> rv.plot.layouts(ten.at(0.7))
    Three layouts of TP 3, FN 2, FP 0, TN 5.
    """
    require_single(counts)
    orders = {"This course": CELLS, "scikit-learn": CELLS[::-1], "Many medical books": ("tp", "fp", "fn", "tn")}
    panels = [Matrix(counts_of(counts), title=title, cells=cells) for title, cells in orders.items()]
    return Picture.of(Chart(panels, f"Three layouts of {outcome_words(counts)}."), ax)


def class_matrix(matrix: Multiclass, *, ax: OptionalAxes = None) -> Picture:
    """Every class against every other: right answers in blue, and confusions in orange.

    A count with too many digits for its cell is rounded, as in 12k. A browser gives it exactly on hover.

    >>> rv.plot.class_matrix(rv.Multiclass.from_labels([1, 2, 3, 3], [1, 2, 3, 1]))
    Accuracy 0.750. The commonest confusion: 3 taken for 1 (1).
    """
    if not isinstance(matrix, Multiclass):
        raise ValueError("This needs Multiclass.from_labels(actual, predicted).")
    require_few(matrix, MOST_DRAWN)
    wrong = matrix.counts - np.diag(matrix.counts.diagonal())
    names = matrix.labels
    marks: list[Mark] = []
    rows, columns = np.nonzero(matrix.counts)
    most, most_wrong = matrix.counts.max(), wrong.max()
    for row, column in zip(rows, columns, strict=True):
        count = matrix.counts[row, column]
        is_right = row == column
        depth = 0.1 + 0.45 * count / (most if is_right else most_wrong)
        marks.append(
            box(column - 0.5, row - 0.5, column + 0.5, row + 0.5, "curve" if is_right else "negative", fill=depth)
        )
        if len(names) <= MOST_NUMBERED:
            marks.append(Text(column, row, text=cell_count(count, len(names))))
    told = [
        f"{names[row]} taken for {names[column]} ({amount(matrix.counts[row, column])})"
        for row, column in zip(rows, columns, strict=True)
    ]
    marks.append(Tips(columns, rows, texts=told))
    worst = [told[n] for n in np.argsort(-wrong[rows, columns], kind="stable")[:3] if rows[n] != columns[n]]
    caption = f"Accuracy {share(matrix.accuracy, 3)}."
    if worst:
        caption += f" The commonest {'confusions' if len(worst) > 1 else 'confusion'}: {', '.join(worst)}."
    return Picture.of(Chart([class_grid(matrix, marks)], caption), ax)
