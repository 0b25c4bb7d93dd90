from collections.abc import Sequence

import traitlets

from rocviz.charts.circle import HEIGHT, WIDTH, moving_circle
from rocviz.charts.model import Chart
from rocviz.charts.names import USUAL_LABELS
from rocviz.confusion import CELLS, Confusion
from rocviz.explore.explorer import Explorer
from rocviz.metrics import metrics_named


class circle(Explorer):
    """Drag the circle (`x`, `y`) and resize it (`radius`) over twenty fixed cases, in a rectangle of 160 by 100.

    `matrix=False` gives the four counts in plain words.

    >>> rv.explore.circle().confusion
    Confusion(tp=5, fn=3, fp=2, tn=10)
    """

    x, y, radius = (traitlets.CFloat().tag(sync=True) for _ in range(3))
    metrics = traitlets.Any()
    matrix = traitlets.CBool()
    limits = {"x": (0, WIDTH), "y": (0, HEIGHT), "radius": (0, HEIGHT)}

    def __init__(
        self,
        x: float = 55,
        y: float = 52,
        radius: float = 38,
        metrics: Sequence[str] = (),
        matrix: bool = True,
        *,
        labels: tuple[str, str] = USUAL_LABELS,
    ) -> None:
        super().__init__(x=x, y=y, radius=radius, metrics=metrics, matrix=matrix, labels=labels)

    @property
    def confusion(self) -> Confusion[float]:
        """The four counts as they stand."""
        readings = self.readings()
        return Confusion(**{cell: readings[cell] for cell in CELLS})

    def chart(self) -> Chart:
        return moving_circle(self.x, self.y, self.radius, metrics_named(self.metrics), self.matrix, self.names)
