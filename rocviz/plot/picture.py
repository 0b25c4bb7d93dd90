"""A figure with its caption, which displays itself once in a notebook."""

import io
import textwrap
from base64 import b64encode
from html import escape
from os import PathLike
from typing import Any, Self

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text

from rocviz.plot.style import MUTED, add_grid, dress

DOTS_PER_INCH, SCREEN_PIXELS_PER_INCH = 150, 96


class Picture:
    """`figure` and `ax` are matplotlib's own objects. `caption` is also the picture's alt text."""

    def __init__(self, ax: Axes | None, width: float, height: float, panels: int | tuple[int, ...] = 1) -> None:
        self.caption = ""
        self._caption_text: Text | None = None
        # Whoever passed in the axes also displays their figure.
        self._borrowed = ax is not None
        if ax is None:
            layout = ConstrainedLayoutEngine(w_pad=0.1, h_pad=0.08)
            figure = Figure((width, height), dpi=DOTS_PER_INCH, facecolor="white", layout=layout)
            FigureCanvasAgg(figure)
            widths = (1,) * panels if isinstance(panels, int) else panels
            grid = figure.add_gridspec(1, len(widths), width_ratios=widths)
            self.axes = [figure.add_subplot(grid[n], facecolor="white") for n in range(len(widths))]
        else:
            self.axes = [ax]
        self.ax = self.axes[0]
        self.figure: Any = self.ax.figure.figure

    def place(self, *boxes: tuple[float, float, float, float]) -> None:
        """Fix each of `axes` at (left, bottom, width, height), in place of the automatic layout."""
        self.figure.set_layout_engine("none")
        for ax, box in zip(self.axes, boxes, strict=True):
            ax.set_position(box)

    def captioned(self, caption: str) -> Self:
        """Set the caption, and print it under the figure."""
        self.caption = caption
        if not self._borrowed:
            lines = textwrap.fill(caption, int(self.figure.get_figwidth() * 13))
            self._caption_text = self.figure.supxlabel(
                lines, fontsize=9.5, color=MUTED, parse_math=False, linespacing=1.35
            )
        return self

    def save(self, path: str | PathLike[str]) -> None:
        """Write the picture as PNG, SVG or PDF, by the file's ending."""
        self.figure.savefig(path)

    def png(self) -> str:
        """The picture as a base64 PNG."""
        buffer = io.BytesIO()
        self.figure.canvas.print_png(buffer, metadata={"Software": None})
        return b64encode(buffer.getvalue()).decode()

    def img(self, png: str = "") -> str:
        """The picture as a self-contained HTML image. Passing its `png` saves drawing it again."""
        return (
            f'<img alt="{escape(self.caption)}" width="{self.screen_width}" style="max-width:100%" '
            f'src="data:image/png;base64,{png or self.png()}">'
        )

    @property
    def screen_width(self) -> int:
        return round(self.figure.get_figwidth() * SCREEN_PIXELS_PER_INCH)

    def __repr__(self) -> str:
        return self.caption

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        if self._borrowed:
            return {"text/plain": self.caption}, {}
        data = {"image/png": self.png(), "text/plain": self.caption}
        shown_as = {"width": self.screen_width, "alt": self.caption}
        if self._caption_text:  # a slide cuts the caption off, and sets it in larger type
            shown_as["caption_pixels"] = int(self._caption_text.get_window_extent().y1) + 3
        return data, {"image/png": shown_as}


def blank(caption: str = "", panels: int = 1, width: float = 7.6, height: float = 3.8) -> Picture:
    """An empty picture in the course's style. Draw on its `ax`, or pass each of its `axes` as `ax=`."""
    picture = Picture(None, width, height, panels)
    for ax in picture.axes:
        dress(ax)
        add_grid(ax)
    return picture.captioned(caption)
