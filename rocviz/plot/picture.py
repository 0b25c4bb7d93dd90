"""A figure with its caption, which displays itself once in a notebook."""

import io
import textwrap
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import replace
from html import escape
from os import PathLike
from typing import Any, Self

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text

from rocviz.charts.model import Chart, Panel
from rocviz.plot.marks import MUTED, dress
from rocviz.plot.panels import draw_panel
from rocviz.plot.sizes import size_of
from rocviz.web.encoding import encoded

DOTS_PER_INCH, PIXELS_PER_INCH = 150, 96
WIDEST_ROW = 950  # pixels
MARGINS = (30, 45)  # these hold the caption


class Picture:
    """`figure`, `ax` and `axes` are matplotlib's own objects. `caption` is also the picture's alt text.

    >>> picture = rv.plot.roc(ten).captioned("Our model.")
    >>> picture.ax.get_ylabel(), picture.caption
    ('True positive rate (sensitivity)', 'Our model.')
    """

    def __init__(self, ax: Axes | None, width: float, height: float, panels: int | tuple[int, ...] = 1) -> None:
        self.caption = ""
        self._chart: Chart | None = None
        self._caption_text: Text | None = None
        self._borrowed = ax is not None  # whoever passed in the axes also displays their figure
        if ax is not None:
            self._figure: Any = ax.figure.figure
            self._axes = [ax]
            return
        layout = ConstrainedLayoutEngine(w_pad=0.1, h_pad=0.08)
        self._figure = Figure((width, height), dpi=DOTS_PER_INCH, facecolor="white", layout=layout)
        FigureCanvasAgg(self._figure)
        self._axes = _side_by_side(self._figure, (1,) * panels if isinstance(panels, int) else panels)

    @classmethod
    def of(cls, chart: Chart, ax: Axes | None = None) -> Self:
        """A chart, drawn at its controls' present steps."""
        still: Any = chart.now()
        if ax is not None and len(still.panels) > 1:
            raise ValueError("This picture has several panels, so it cannot be drawn on one ax.")
        rows = _rows(still.panels)
        width = max(map(_width, rows))
        heights = [max(size_of(panel)[1] for panel in row) for row in rows]
        picture = cls(ax, (width + MARGINS[0]) / PIXELS_PER_INCH, (sum(heights) + MARGINS[1]) / PIXELS_PER_INCH, ())
        if ax is None:
            bands = picture._figure.subfigures(len(rows), height_ratios=heights) if len(rows) > 1 else [picture._figure]
            for band, row in zip(bands, rows, strict=True):
                picture._axes += _side_by_side(band, [size_of(panel)[0] for panel in row])
        for axes, panel in zip(picture._axes, still.panels, strict=True):
            draw_panel(axes, panel)
        picture._chart = still
        return picture.captioned(still.caption)

    @property
    def figure(self) -> Any:
        """Whatever is drawn through this, `ax` or `axes` is unknown to a browser, so the picture becomes an image."""
        self._chart = None
        return self._figure

    @property
    def axes(self) -> list[Axes]:
        """One for each panel."""
        self._chart = None
        return self._axes

    @property
    def ax(self) -> Axes:
        """The first of `axes`."""
        return self.axes[0]

    def place(self, *boxes: tuple[float, float, float, float]) -> None:
        """Fix each of `axes` at (left, bottom, width, height), in place of the automatic layout."""
        self.figure.set_layout_engine("none")
        for ax, box in zip(self.axes, boxes, strict=True):
            ax.set_position(box)

    def captioned(self, caption: str) -> Self:
        """Set the caption, and print it under the figure."""
        self.caption = caption
        if not self._borrowed:
            lines = textwrap.fill(caption, int(self._figure.get_figwidth() * 13))
            look = {"fontsize": 9.5, "color": MUTED, "parse_math": False, "linespacing": 1.35}
            self._caption_text = self._figure.supxlabel(lines, **look)
        return self

    def save(self, path: str | PathLike[str]) -> None:
        """Write the picture as PNG, SVG or PDF, by the file's ending."""
        self._figure.savefig(path)

    def png(self) -> str:
        """The picture as a base64 PNG."""
        buffer = io.BytesIO()
        self._figure.canvas.print_png(buffer, metadata={"Software": None})
        return b64encode(buffer.getvalue()).decode()

    def img(self, png: str = "") -> str:
        """The picture as a self-contained HTML image. Passing its `png` saves drawing it again."""
        return (
            f'<img alt="{escape(self.caption)}" width="{self.screen_width}" style="max-width:100%" '
            f'src="data:image/png;base64,{png or self.png()}">'
        )

    @property
    def screen_width(self) -> int:
        return round(self._figure.get_figwidth() * PIXELS_PER_INCH)

    def __repr__(self) -> str:
        return self.caption

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        if self._borrowed:
            return {"text/plain": self.caption}, {}
        data = {"image/png": self.png(), "text/plain": self.caption}
        shown_as = {"width": self.screen_width, "alt": self.caption}
        if self._caption_text:  # a slide cuts the caption off, and sets it in larger type
            shown_as["caption_pixels"] = int(self._caption_text.get_window_extent().y1) + 3
        if self._chart:  # for the site to draw in the image's place
            shown_as["chart"] = encoded(replace(self._chart, caption=self.caption))
        return data, {"image/png": shown_as}


def _width(row: list[Panel]) -> int:
    return sum(size_of(panel)[0] for panel in row)


def _rows(panels: Sequence[Panel]) -> list[list[Panel]]:
    rows: list[list[Panel]] = [[]]
    for panel in panels:
        if rows[-1] and _width([*rows[-1], panel]) > WIDEST_ROW:
            rows.append([])
        rows[-1].append(panel)
    return rows


def _side_by_side(figure: Any, widths: Sequence[int]) -> list[Axes]:
    if not widths:
        return []
    return list(
        figure.subplots(1, len(widths), width_ratios=widths, squeeze=False, subplot_kw={"facecolor": "white"})[0]
    )


def blank(caption: str = "", panels: int = 1, width: float = 7.6, height: float = 3.8) -> Picture:
    """An empty picture in the course's style. Draw on its `ax`, or pass each of its `axes` as `ax=`.

    >>> len(rv.plot.blank("Before and after.", panels=2).axes)
    2
    """
    picture = Picture(None, width, height, panels)
    for ax in picture.axes:
        dress(ax)
    return picture.captioned(caption)
