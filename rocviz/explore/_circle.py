"""Twenty cases that stay where they are, and a circle to drag over them."""

from collections.abc import Sequence

import numpy as np
import traitlets

from rocviz.charts.axes import Axis
from rocviz.charts.cells import CELL_COLOURS, CELL_FILLS, boxes_by_cell, live_boxes, outcome_figures
from rocviz.charts.model import LIVE_COUNTS, Chart, Formulas, Live, Mark, Matrix, Panel, Plot, Readings, Shape, slider
from rocviz.charts.names import USUAL_LABELS, Names
from rocviz.charts.style import box
from rocviz.confusion import CELLS, Confusion
from rocviz.explore.explorer import Explorer
from rocviz.metrics import Metric, metrics_named

WIDTH, HEIGHT, DIVIDE = 160, 100, 64
POSITIVES = [(14, 82), (12, 46), (19, 15), (31, 60), (44, 84), (38, 33), (52, 58), (53, 19)]
NEGATIVES = [(77, 66), (76, 36), (87, 89), (93, 13), (104, 50), (111, 76)]
NEGATIVES += [(120, 27), (130, 56), (133, 88), (141, 12), (149, 39), (149, 71)]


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
        return _chart(self.x, self.y, self.radius, metrics_named(self.metrics), self.matrix, self.names)


def count_circle(readings: Readings) -> Readings:
    x, y = np.transpose(readings["places"])
    radius = readings["radius"]
    inside = (x - readings["x"]) ** 2 + (y - readings["y"]) ** 2 <= radius**2
    turns = np.linspace(0, 2 * np.pi, 121)
    rim = {
        "rim_x": np.clip(readings["x"] + radius * np.cos(turns), 0, WIDTH),
        "rim_y": np.clip(readings["y"] + radius * np.sin(turns), 0, HEIGHT),
    }
    return rim | boxes_by_cell(x, y, x < DIVIDE, inside)


def _chart(x: float, y: float, radius: float, metrics: Sequence[Metric], with_matrix: bool, names: Names) -> Chart:
    marks: list[Mark] = [
        box(0, 0, DIVIDE, HEIGHT, "positive", fill=CELL_FILLS["fn"], edge=1),
        box(DIVIDE, 0, WIDTH, HEIGHT, "negative", fill=CELL_FILLS["tn"], edge=1),
        Shape(Live("rim_x"), Live("rim_y"), "ink", fill=0.08, edge=2.2, hatched=True),
    ]
    marks += [live_boxes(cell, 26, len(NEGATIVES)) for cell in CELL_COLOURS]
    across, up = Axis("", 0, WIDTH), Axis("", 0, HEIGHT)
    headings = f"{names.headings[0]}: {len(POSITIVES)}", f"{names.headings[1]}: {len(NEGATIVES)}"
    panels: list[Panel] = [
        Plot(across, up, marks, (430, 275), WIDTH / HEIGHT, grid=False, headings=headings),
        Matrix(LIVE_COUNTS, names.labels) if with_matrix else outcome_figures(LIVE_COUNTS),
        *([Formulas(LIVE_COUNTS, metrics, (370, 45 * len(metrics)))] if metrics else []),
    ]
    caption: list[str | Live] = ["The circle holds ", Live("tp"), f" of the {len(POSITIVES)} {names.many('positive')}"]
    caption += [", and ", Live("fp"), f" of the {len(NEGATIVES)} {names.many('negative')}."]
    size = slider("radius", "Size of the circle", radius, np.union1d(np.arange(HEIGHT + 1), radius))
    fixed = {"places": POSITIVES + NEGATIVES, "frame": [WIDTH, HEIGHT, DIVIDE]}
    return Chart(panels, caption, [size], fixed, {"x": x, "y": y}, count_circle)
