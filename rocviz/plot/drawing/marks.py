"""A plot's axes and marks, in matplotlib."""

import math
import textwrap
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb, to_rgba
from matplotlib.patches import Polygon
from matplotlib.text import Annotation
from matplotlib.ticker import NullLocator

from rocviz.charts.axes import Axis
from rocviz.charts.model import Dots, Line, Mark, Plot, Shape, Text
from rocviz.charts.names import USUAL_LABELS
from rocviz.charts.style import PALETTE

POINTS = 0.75  # in a pixel
INK = PALETTE["ink"]
MUTED = PALETTE["muted"]
FAINT = "#E4E7EB"
DASHES = ("-", (0, (4, 2)), (0, (1, 1.2)), "-.", (0, (8, 2)))
SYMBOLS = {"circle": "o", "ring": "o", "square": "s", "diamond": "D"}
BACKING = {"boxstyle": "round,pad=0.2", "facecolor": "white", "edgecolor": "none", "alpha": 0.9}


def tint(colour: str, strength: float) -> tuple[float, ...]:
    return tuple(1 - strength * (1 - part) for part in to_rgb(PALETTE[colour]))


def for_text(colour: str) -> tuple[float, ...]:
    """A shade with enough contrast."""
    return tuple(part if colour == "ink" else 0.7 * part for part in to_rgb(PALETTE[colour]))


def write(ax: Axes, text: str, at: tuple[float, float], offset: Any = (0, 0), **look: Any) -> Annotation:
    """Centred text, `offset` points away from `at`. Dollar signs stay dollar signs."""
    look = {"ha": "center", "va": "center", "color": INK, "fontsize": 10, "parse_math": False, **look}
    return ax.annotate(text, at, xytext=offset, textcoords="offset points", annotation_clip=False, **look)


def dress(ax: Axes, x_title: str = "", y_title: str = "") -> None:
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(MUTED)
    ax.tick_params(color=MUTED, labelcolor=INK, labelsize=9.5)
    ax.set_xlabel(x_title, color=INK, fontsize=10.5, parse_math=False)
    ax.set_ylabel(y_title, color=INK, fontsize=10.5, parse_math=False)
    ax.grid(color=FAINT, linewidth=0.7)
    ax.set_axisbelow(True)


def draw_plot(ax: Axes, plot: Plot) -> None:
    dress(ax, plot.x.title, plot.y.title)
    ax.grid(plot.grid)
    keyed = []
    for order, mark in enumerate(plot.marks):
        if draw := DRAWERS.get(type(mark)):
            artist = draw(ax, mark, 2 + order / len(plot.marks))
            if mark.label:  # type: ignore[union-attr]
                keyed.append(artist)
    _set_axis(ax, plot.x if plot.x.categories else _uncrowded(plot), "x", "bottom")
    if has_turned_names(plot):
        ax.tick_params("x", labelrotation=90)
    _set_axis(ax, plot.y, "y", "left")
    ax.set_box_aspect(plot.aspect and 1 / plot.aspect)
    for text, end, align, colour in zip(plot.headings, (0, 1), ("left", "right"), USUAL_LABELS, strict=False):
        lines = textwrap.fill(text, plot.size[0] // 19)
        look = {"ha": align, "va": "bottom", "color": for_text(colour), "fontweight": "bold"}
        write(ax, lines, (plot.x.value(end), plot.y.high), (0, 4), **look)
    if plot.headings:
        ax.set_anchor("N")  # or the layout leaves them too little room
    if keyed:
        _add_legend(ax, keyed, plot)


def widest_label(axis: Axis) -> int:
    return 8 * max(map(len, axis.labels), default=0)


def _crowding(plot: Plot) -> float:
    """The width that the labels along the bottom need, over the width that there is."""
    gap = 4 if plot.x.categories else 12
    return len(plot.x.ticks) * (gap + widest_label(plot.x)) / max(plot.size[0] - 70, 1)


def has_turned_names(plot: Plot) -> bool:
    return plot.x.categories and _crowding(plot) > 1


def _uncrowded(plot: Plot) -> Axis:
    stride = 1 + int(_crowding(plot))
    return replace(plot.x, ticks=plot.x.ticks[::stride], names=plot.x.labels[::stride])


def _set_axis(ax: Axes, axis: Axis, side: str, spine: str) -> None:
    if axis.stretch:
        getattr(ax, f"set_{side}scale")("function", functions=axis.stretch)
    drawn = ax.xaxis if side == "x" else ax.yaxis
    drawn.set_ticks(list(axis.ticks), [textwrap.fill(label, 30) for label in axis.labels], parse_math=False)
    drawn.set_minor_locator(NullLocator())
    ax.spines[spine].set_visible(bool(axis.ticks))
    # A line along an edge needs a little room, or half of it is cut off.
    room = 0 if axis.stretch else 0.018
    ax.set(**{f"{side}lim": axis.value([-room, 1 + room])})


def _legend(plot: Plot) -> tuple[list[str], int]:
    """Its entries, and the columns that they take above the plot; or 0 columns, if they fit in a corner."""
    labels = [textwrap.fill(mark.label, 34) for mark in plot.marks if isinstance(mark, Mark) and mark.label]
    longest = max((len(line) for label in labels for line in label.splitlines()), default=0)
    if plot.legend_at and longest < 30:
        return labels, 0
    return labels, max(int(plot.size[0] / (60 + 7.5 * longest)), 1)


def legend_lines(plot: Plot) -> int:
    """How many lines it takes above the plot."""
    labels, columns = _legend(plot)
    return math.ceil(sum(len(label.splitlines()) for label in labels) / columns) if columns else 0


def _add_legend(ax: Axes, artists: list[Any], plot: Plot) -> None:
    labels, columns = _legend(plot)
    place: dict[str, Any] = {"loc": "lower left", "bbox_to_anchor": (0, 1), "frameon": False, "ncols": columns}
    if not columns:
        place = {"loc": plot.legend_at, "edgecolor": FAINT, "framealpha": 0.95}
    legend = ax.legend(artists, ["?"] * len(artists), fontsize=9.5, labelcolor=INK, markerscale=0.75, **place)
    # Set afterwards: matplotlib hides a label that starts with "_", and reads "$" as maths.
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set(text=label, parse_math=False)


def _line(ax: Axes, line: Any, order: float) -> Any:
    x, y = (np.asarray(values, dtype=float)[: line.points_drawn] for values in (line.x, line.y))
    look: dict[str, Any] = {"color": PALETTE[line.colour], "zorder": order}
    if line.fill:
        shaded = x if line.fill_from is None else (np.maximum if x[0] <= x[-1] else np.minimum)(x, line.fill_from)
        area = ax.fill_between(shaded, y, step="pre" if line.steps else None, alpha=line.fill, linewidth=0, **look)
        if not line.width:
            area.set_label(line.label)
            return area
    look |= {"linestyle": DASHES[line.dashes], "drawstyle": "steps-pre" if line.steps else "default"}
    return ax.plot(x, y, linewidth=0.9 * line.width, alpha=line.opacity, label=line.label, **look)[0]


def _shape(ax: Axes, shape: Any, order: float) -> Any:
    corners = np.column_stack([shape.x, shape.y])
    colour = PALETTE[shape.colour]
    if shape.hatched:
        ax.add_patch(Polygon(corners, fill=False, ec=to_rgba(MUTED, 0.3), hatch="///", lw=0, zorder=order))
    return ax.add_patch(
        Polygon(corners, fc=to_rgba(colour, shape.fill), ec=colour, lw=shape.edge, zorder=order, label=shape.label)
    )


def _dots(ax: Axes, dots: Any, order: float) -> Any:
    x = np.atleast_1d(dots.x)
    y = np.atleast_1d(dots.y)
    colour = PALETTE[dots.colour]
    look = {"marker": SYMBOLS[dots.symbol], "ms": dots.size * POINTS, "ls": "", "color": colour, "clip_on": False}
    look |= {"in_layout": False, "zorder": order} | ({"mfc": "none", "mew": 2} if dots.symbol == "ring" else {})
    [solid] = ax.plot(x[dots.pale :], y[dots.pale :], label=dots.label, **look)
    if dots.pale:
        ax.plot(x[: dots.pale], y[: dots.pale], mfc=tint(dots.colour, 0.15), **look)
    for number, at in enumerate(zip(x, y, strict=True) if dots.sign else ()):
        ink = for_text(dots.colour) if number < dots.pale else "white"
        write(ax, dots.sign, at, color=ink, fontweight="bold", fontsize=11, zorder=order)
    return solid


def _text(ax: Axes, text: Any, order: float) -> Any:
    look = {"ha": text.align, "color": for_text(text.colour), "fontweight": "bold" if text.bold else "normal"}
    look["fontsize"] = text.size / 1.2
    offset = np.multiply(text.offset, POINTS)
    return write(ax, text.text, (text.x, text.y), offset, bbox=BACKING if text.backed else None, zorder=order, **look)


DRAWERS: dict[type, Any] = {Line: _line, Shape: _shape, Dots: _dots, Text: _text}
