"""Charts in matplotlib. The pictures import this folder only to draw, and nothing here changes rcParams."""

import textwrap
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import is_color_like, to_hex, to_rgba
from matplotlib.figure import Figure, FigureBase
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text
from matplotlib.typing import ColorType

from rocviz.charts.model import Chart, HexColour, Panel
from rocviz.charts.style import PALETTE
from rocviz.plot.drawing.panels import draw_panel
from rocviz.plot.drawing.sizes import PIXELS_PER_INCH, size_of
from rocviz.plot.drawing.theme import CourseFigure, Theme

DOTS_PER_INCH = 150
WIDEST_ROW = 950  # pixels
MARGINS = (30, 45)  # these hold the caption


def draw_chart(chart: Chart) -> list[Axes]:
    """On a new figure, with one axes for each panel."""
    rows = _rows(chart.still_panels)
    heights = [max(size_of(panel)[1] for panel in row) for row in rows]
    width, height = max(map(_width, rows)) + MARGINS[0], sum(heights) + MARGINS[1]
    figure = _figure(width / PIXELS_PER_INCH, height / PIXELS_PER_INCH)
    bands = figure.subfigures(len(rows), squeeze=False, height_ratios=heights)[:, 0] if len(rows) > 1 else [figure]
    axes = []
    for band, row in zip(bands, rows, strict=True):
        axes += _side_by_side(band, [size_of(panel)[0] for panel in row])
    for ax, panel in zip(axes, chart.still_panels, strict=True):
        draw_panel(ax, panel)
    return axes


def empty_axes(width: float, height: float, ratios: Sequence[int]) -> list[Axes]:
    """On a new figure of so many inches."""
    axes = _side_by_side(_figure(width, height), ratios)
    for ax in axes:
        Theme(ax).style_axes()
    return axes


def write_caption(figure: Figure, caption: str) -> Text:
    lines = textwrap.fill(caption, int(figure.get_figwidth() * 13))
    return figure.supxlabel(lines, fontsize=9.5, color=PALETTE["muted"], parse_math=False, linespacing=1.35)


def hex_colour(color: ColorType) -> HexColour:
    if not is_color_like(color):
        raise ValueError(f"color must be a matplotlib colour, such as 'red', '#0072B2' or 'C1', but is {color!r}.")
    return HexColour(to_hex(color, keep_alpha=to_rgba(color)[3] < 1))


def _figure(width: float, height: float) -> Figure:
    layout = ConstrainedLayoutEngine(w_pad=0.1, h_pad=0.08)
    figure = CourseFigure((width, height), dpi=DOTS_PER_INCH, facecolor="white", layout=layout)
    FigureCanvasAgg(figure)
    return figure


def _width(row: list[Panel]) -> int:
    return sum(size_of(panel)[0] for panel in row)


def _rows(panels: Sequence[Panel]) -> list[list[Panel]]:
    rows: list[list[Panel]] = [[]]
    for panel in panels:
        if rows[-1] and _width([*rows[-1], panel]) > WIDEST_ROW:
            rows.append([])
        rows[-1].append(panel)
    return rows


def _side_by_side(figure: FigureBase, widths: Sequence[int]) -> list[Axes]:
    [row] = figure.subplots(1, len(widths), width_ratios=widths, squeeze=False, subplot_kw={"facecolor": "white"})
    return list(row)
