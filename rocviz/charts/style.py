"""The one palette, and the usual look of lines, boxes and squares."""

from typing import Any

from rocviz.charts.model import Colour, Line, Shape

# Okabe and Ito's colours, which colour-blind readers can tell apart.
PALETTE = {
    "positive": "#009E73",
    "negative": "#D55E00",
    "curve": "#0072B2",
    "second": "#CC79A7",
    "third": "#E69F00",
    "fourth": "#56B4E9",
    "ink": "#1F2933",
    "muted": "#5B6672",
}
SERIES_COLOURS: tuple[Colour, ...] = ("curve", "second", "third", "fourth", "ink")
SQUARE, SMALL_SQUARE = (430, 420), (300, 280)


def series(number: int, x: Any, y: Any, label: str = "", **options: Any) -> Line:
    """One of several lines, which differ in their dashes as well as their colour."""
    return Line(x, y, SERIES_COLOURS[number % 5], label, dashes=number % 5, series=number, **options)


def reference(x: Any, y: Any, label: str = "") -> Line:
    return Line(x, y, "muted", label, width=1.2, dashes=1)


def box(left: float, bottom: float, right: float, top: float, colour: Colour, **options: Any) -> Shape:
    return Shape([left, right, right, left], [bottom, bottom, top, top], colour, **options)
