"""What a chart is made of. Places are in the axes' own units, and sizes in pixels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from rocviz.charts.axes import Axis
from rocviz.confusion import CELLS, Confusion
from rocviz.metrics import Metric
from rocviz.text import amount

Colour = Literal["positive", "negative", "curve", "second", "third", "fourth", "ink", "muted"]


@dataclass(frozen=True)
class By:
    """A value that follows some controls: `values`, nested in the order of their names. With none, the step itself."""

    controls: str
    values: Any = None


@dataclass(frozen=True)
class Control:
    """A slider at `value`, with a step for each of `values`, or for each whole number up to `most`."""

    name: str
    label: str
    value: float
    values: Sequence[float] = ()
    labels: Sequence[str] = ()
    most: int = 0
    colour: Colour | None = None
    places: ArrayLike | None = None
    """Where each step lies along the slider, from 0 to 1, so that the thumb can stay over what it moves."""
    play: bool = False

    def step_of(self, value: float) -> int:
        return list(self.values).index(value) if self.values else int(value)


@dataclass(frozen=True)
class Mark:
    x: ArrayLike | By
    y: ArrayLike | By
    colour: Colour | By = "curve"
    label: str = ""
    """Its entry in the legend."""


@dataclass(frozen=True)
class Line(Mark):
    """NaN breaks it. With `steps`, each height holds back to the point before. `fill` shades down to 0."""

    width: float | By = 2.2
    dashes: int = 0
    opacity: float = 1
    steps: bool = False
    fill: float = 0
    fill_from: float | By | None = None
    points_drawn: int | By | None = None


@dataclass(frozen=True)
class Shape(Mark):
    fill: float = 0
    edge: float = 0
    hatched: bool = False


@dataclass(frozen=True)
class Dots(Mark):
    """The first `pale` of them are not filled in. A square may carry a `sign`."""

    size: float = 9
    symbol: Literal["circle", "ring", "square", "diamond"] = "circle"
    sign: str = ""
    pale: int | By = 0


@dataclass(frozen=True)
class Text(Mark):
    """`offset` moves it right and up. A `backed` one hides what lies under it."""

    colour: Colour | By = "ink"
    text: str | By = ""
    align: Literal["left", "center", "right"] = "center"
    offset: tuple[float, float] = (0, 0)
    size: float = 12
    bold: bool = False
    backed: bool = False


@dataclass(frozen=True)
class Tips(Mark):
    """What a browser says of each point, on hover or focus."""

    texts: Sequence[str] = ()


@dataclass(frozen=True)
class Plot:
    """Marks on two axes. An axis with no title and no ticks is not drawn."""

    x: Axis
    y: Axis
    marks: Sequence[Mark | By]
    size: tuple[int, int] = (690, 330)
    aspect: float | None = None
    """Its width over its height, if that must be kept."""
    grid: bool = True
    legend_at: str = ""
    """A corner with room for the legend, in matplotlib's words."""
    drags: str = ""
    """The control that dragging across it moves."""


Counts = dict[str, float | By]


@dataclass(frozen=True)
class Matrix:
    counts: Counts
    classes: tuple[str, str] = ("positive", "negative")
    title: str = ""
    size: tuple[int, int] = (250, 190)


@dataclass(frozen=True)
class Outline:
    """The rectangle and its circle, for counts that are too many to tabulate."""

    counts: Counts
    size: tuple[int, int] = (310, 240)


@dataclass(frozen=True)
class Formulas:
    """Some metrics, each worked out on one line."""

    counts: Counts
    metrics: Sequence[Metric]
    size: tuple[int, int] = (370, 190)


@dataclass(frozen=True)
class Fraction:
    """One metric: a picture of its fraction, and then that fraction in words, letters and numbers."""

    title: str
    question: str
    picture: Plot
    steps: Sequence[tuple[str, str]]
    result: str
    size: tuple[int, int] = (700, 190)


@dataclass(frozen=True)
class Figures:
    """A few named numbers, in large type."""

    items: Sequence[tuple[str, str | By]]
    size: tuple[int, int] = (140, 190)


Panel = Plot | Matrix | Outline | Formulas | Fraction | Figures


@dataclass(frozen=True)
class Chart:
    panels: Sequence[Panel | By]
    caption: str | Sequence[str | float | By]
    controls: Sequence[Control] = ()

    def now(self, **moved: float) -> "Chart":
        """With nothing left to look up: at its controls' own values, or at those that they have `moved` to."""
        steps = {control.name: control.step_of(moved.get(control.name, control.value)) for control in self.controls}
        parts = (part if isinstance(part, str) else amount(part) for part in _looked_up(self.caption, steps))
        return Chart(_looked_up(self.panels, steps), "".join(parts))


def _looked_up(node: Any, steps: dict[str, int]) -> Any:
    if isinstance(node, By):
        found = node.values
        for name in node.controls.split():
            found = steps[name] if found is None else found[steps[name]]
        return _looked_up(found, steps)
    if isinstance(node, list | tuple):
        return [_looked_up(item, steps) for item in node]
    if isinstance(node, dict):
        return {key: _looked_up(value, steps) for key, value in node.items()}
    if isinstance(node, Panel | Mark):
        return replace(node, **{field.name: _looked_up(getattr(node, field.name), steps) for field in fields(node)})
    return node


def following(control: str, values: Any) -> Any:
    """An entry for each step of a control; or, with no control, the only entry."""
    return By(control, values) if control else values[0]


def counts_of(counts: Confusion[Any], control: str = "") -> Counts:
    return {cell: following(control, np.atleast_1d(getattr(counts, cell)).tolist()) for cell in CELLS}


PICTURES: dict[str, Callable[..., Chart]] = {}
Describe = TypeVar("Describe", bound=Callable[..., Chart])


def picture(describe: Describe) -> Describe:
    """Offer a chart in `rocviz.plot`, under this function's name."""
    PICTURES[describe.__name__] = describe
    return describe
