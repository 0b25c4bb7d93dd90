"""What a chart is made of. Places are in the axes' own units, and sizes in pixels."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, NewType, cast

import numpy as np
from numpy.typing import ArrayLike

from rocviz.charts.axes import Axis
from rocviz.confusion import CELLS, Confusion
from rocviz.metrics import Metric
from rocviz.text import amount, exact

HexColour = NewType("HexColour", str)  # "#rrggbb", chosen by the user
Colour = Literal["positive", "negative", "curve", "second", "third", "fourth", "ink", "muted"] | HexColour


@dataclass(frozen=True)
class By:
    """A value that follows some controls: `values`, nested in the order of their names."""

    controls: str
    values: Any


@dataclass(frozen=True)
class Live:
    """A value with too many states to tabulate: one of a chart's readings, or the item at `index` in one."""

    name: str
    index: int | str | None = None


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


def slider(
    name: str, label: str, value: float, values: Any, show: Callable[[float], str] = exact, **options: Any
) -> Control:
    steps = np.asarray(values).tolist()
    return Control(name, label, value, steps, [show(step) for step in steps], **options)


@dataclass(frozen=True)
class Mark:
    x: ArrayLike | By | Live
    y: ArrayLike | By | Live
    colour: Colour = "curve"
    label: str = ""
    """Its entry in the legend."""
    series: int | None = field(default=None, kw_only=True)
    """On the user's own axes, marks with the same number share one colour from its colour cycle."""


@dataclass(frozen=True)
class Line(Mark):
    """NaN breaks it. With `steps`, each height holds back to the point before. `fill` shades down to 0."""

    width: float = 2.2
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

    colour: Colour = "ink"
    text: str | By | Live = ""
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
    headings: Sequence[str] = ()
    """Of the positives and the negatives, over its two ends. They take as many lines as they need, beyond `size`."""

    @property
    def still_marks(self) -> list[Mark]:
        """Those that follow no control, as all do after `Chart.now`."""
        return [mark for mark in self.marks if isinstance(mark, Mark)]


Counts = dict[str, float | By | Live]
LIVE_COUNTS: Counts = {cell: Live(cell) for cell in CELLS}


@dataclass(frozen=True)
class OfCounts:
    counts: Counts

    @property
    def confusion(self) -> Confusion[float]:
        """For a panel from `Chart.now`, whose counts are numbers."""
        return Confusion(**cast(dict[str, float], self.counts))


@dataclass(frozen=True)
class Matrix(OfCounts):
    classes: tuple[str | By, str] = ("positive", "negative")
    title: str = ""
    size: tuple[int, int] = (250, 190)
    cells: Sequence[str] = CELLS
    """Row by row. Another order is someone else's layout, so it has no letters."""


@dataclass(frozen=True)
class Rectangle(OfCounts):
    """The rectangle and its circle, for counts that are too many to tabulate."""

    classes: tuple[str, str] = ("positive", "negative")
    headings: tuple[str, str] = ("Positives", "Negatives")
    size: tuple[int, int] = (310, 240)


@dataclass(frozen=True)
class Formulas(OfCounts):
    """Some metrics, each worked out on one line."""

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

    items: Sequence[tuple[str, str | float | By | Live]]
    size: tuple[int, int] = (140, 190)


Panel = Plot | Matrix | Rectangle | Formulas | Fraction | Figures


Words = Sequence[str | float | By | Live]
Readings = dict[str, Any]


@dataclass(frozen=True)
class Chart:
    panels: Sequence[Panel | By]
    caption: str | Words
    controls: Sequence[Control] = ()
    readings: Mapping[str, Any] = field(default_factory=dict)
    """Named values, for `Live` to show and for tasks to notice. Each control's value is one too."""
    dragged: Mapping[str, Any] = field(default_factory=dict)
    """The readings that are changed by dragging on the first panel, as they begin."""
    recount: Callable[[Readings], Readings] | None = None
    """Gives the readings that follow from the others. The browser has a twin of it, under the same name."""

    @property
    def still_panels(self) -> list[Panel]:
        """Those that follow no control, as all do after `now`."""
        return [panel for panel in self.panels if not isinstance(panel, By)]

    def readings_at(self, **moved: Any) -> Readings:
        """At its controls' own values, or at those that they have `moved` to."""
        state = {control.name: control.value for control in self.controls} | dict(self.dragged) | moved
        readings = _looked_up(dict(self.readings), self._steps(state), {}) | state
        return readings | self.recount(readings) if self.recount else readings

    def now(self, **moved: Any) -> "Chart":
        """With nothing left to look up."""
        readings = self.readings_at(**moved)
        panels, caption = _looked_up([self.panels, self.caption], self._steps(readings), readings)
        return Chart(panels, "".join(part if isinstance(part, str) else amount(part) for part in caption))

    def _steps(self, state: Readings) -> dict[str, int]:
        return {control.name: control.step_of(state[control.name]) for control in self.controls}


def _looked_up(node: Any, steps: dict[str, int], readings: Readings) -> Any:
    if isinstance(node, Live):
        return readings[node.name] if node.index is None else readings[node.name][node.index]
    if isinstance(node, By):
        found = node.values
        for name in node.controls.split():
            found = found[steps[name]]
        return _looked_up(found, steps, readings)
    if isinstance(node, list | tuple):
        return [_looked_up(item, steps, readings) for item in node]
    if isinstance(node, dict):
        return {key: _looked_up(value, steps, readings) for key, value in node.items()}
    if isinstance(node, Panel | Mark):
        parts = {part.name: getattr(node, part.name) for part in fields(node)}
        return replace(node, **_looked_up(parts, steps, readings))
    return node


def at_each_step(value: Any, change: Callable[[Any], Any]) -> Any:
    """Change a value, or its entry for every step of the controls that it follows."""

    def entries(values: Any, depth: int) -> Any:
        return [entries(inner, depth - 1) for inner in values] if depth else change(values)

    if not isinstance(value, By):
        return change(value)
    return By(value.controls, entries(value.values, len(value.controls.split())))


def following(control: str, values: Any) -> Any:
    """An entry for each step of a control; or, with no control, the only entry."""
    return By(control, values) if control else values[0]


def counts_of(counts: Confusion[Any], control: str = "") -> Counts:
    return {cell: following(control, np.atleast_1d(getattr(counts, cell)).tolist()) for cell in CELLS}
