from collections.abc import Sequence
from typing import Any

import traitlets

from rocviz.charts.classes import changed, moving_classes
from rocviz.charts.model import Chart
from rocviz.confusion import Confusion
from rocviz.explore.explorer import Count, Explorer
from rocviz.multiclass import Multiclass


class classes(Explorer):
    """Choose one of up to twelve classes, and watch the big matrix fold into four cells while the averages follow.

    `chosen` is that class's place among the labels. `kept` makes it rare, and `spoiled` makes the model bad at it.
    `labels` gives each class another name to show.

    >>> rv.explore.classes(rv.Multiclass.from_labels([1, 2, 3, 3], [1, 2, 3, 1]), 3)
    Class 3 has 2 cases, and the model finds 1. Accuracy is 0.750.
    """

    chosen = Count().tag(sync=True)
    kept, spoiled = traitlets.CFloat().tag(sync=True), traitlets.CFloat().tag(sync=True)

    def __init__(
        self,
        matrix: Multiclass,
        label: Any = None,
        kept: float = 1,
        spoiled: float = 0,
        *,
        labels: Sequence[str] | None = None,
    ) -> None:
        if not isinstance(matrix, Multiclass) or len(matrix.labels) < 2:
            raise ValueError("This needs Multiclass.from_labels(actual, predicted), with two classes or more.")
        label = matrix.labels[0] if label is None else label
        matrix[label]  # refuses a class that is not there
        self._start = matrix
        self.limits = {"chosen": (0, len(matrix.labels) - 1), "kept": (0.001, 1), "spoiled": (0, 1)}
        super().__init__(chosen=matrix.labels.index(label), kept=kept, spoiled=spoiled, labels=labels)

    @property
    def matrix(self) -> Multiclass:
        """The big matrix as it stands."""
        return changed(self._start, self.chosen, self.kept, self.spoiled)

    @property
    def confusion(self) -> Confusion[float]:
        """The chosen class against the rest."""
        return self.matrix[self._start.labels[self.chosen]]

    def chart(self) -> Chart:
        names = self._start.labels if self.labels is None else self.labels
        size = len(self._start.labels)
        if not isinstance(names, list | tuple) or not len(names) == len(set(names)) == size:
            raise ValueError(f"labels must list a different name for each of the {size} classes, but is {names!r}.")
        return moving_classes(Multiclass(list(names), self._start.counts), self.chosen, self.kept, self.spoiled)
