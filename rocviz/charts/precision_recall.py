"""Precision against recall."""

from collections.abc import Sequence

import numpy as np

from rocviz.charts.axes import linear_axis
from rocviz.charts.model import By, Mark, Plot
from rocviz.confusion import Confusion


def pr_plot(marks: Sequence[Mark | By], size: tuple[int, int]) -> Plot:
    return Plot(linear_axis("Recall"), linear_axis("Precision"), marks, size, aspect=1)


def precision_steps(counts: Confusion[np.ndarray]) -> np.ndarray:
    """Precision is undefined until something is flagged, so the first step runs back to 0."""
    return np.append(counts.precision[1], counts.precision[1:])
