"""A chart with its caption. It is drawn with matplotlib only when a figure or an image is asked for."""

import io
from base64 import b64encode
from dataclasses import replace
from functools import cached_property
from html import escape
from os import PathLike
from typing import TYPE_CHECKING, Any, Self, TypeAlias, cast

from rocviz.charts.model import Chart
from rocviz.web.encoding import encoded

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

OptionalAxes: TypeAlias = "Axes | None"


class Picture:
    """`figure`, `ax` and `axes` are matplotlib's own objects. `caption` is also the picture's alt text.

    >>> picture = rv.plot.roc(ten).captioned("Our model.")
    >>> picture.ax.get_ylabel(), picture.caption
    ('True positive rate (sensitivity)', 'Our model.')
    """

    def __init__(
        self, ax: OptionalAxes = None, width: float = 7.6, height: float = 3.8, panels: int | tuple[int, ...] = 1
    ) -> None:
        if ax is not None and not hasattr(ax, "xaxis"):
            raise ValueError(f"ax must be one matplotlib Axes, such as axes[0], but is a {type(ax).__name__}.")
        self.chart = Chart([], "")
        self.caption = ""
        self._given_ax = ax  # whoever passed it in also displays its figure
        self._empty_layout = width, height, (1,) * panels if isinstance(panels, int) else panels
        self._handed_out = False

    @classmethod
    def of(cls, chart: Chart, ax: OptionalAxes = None) -> Self:
        """A chart at its controls' present steps. It is drawn at once only if `ax` is given."""
        picture = cls(ax)
        picture.chart = chart.now()
        if ax is not None:
            from rocviz.plot.drawing import draw_panel

            if len(picture.chart.panels) > 1:
                raise ValueError("This picture has several panels, so it cannot be drawn on one ax.")
            draw_panel(ax, picture.chart.still_panels[0])
        return picture.captioned(str(picture.chart.caption))

    @cached_property
    def _axes(self) -> "list[Axes]":
        from rocviz.plot.drawing import draw_chart, empty_axes, write_caption

        if self._given_ax is not None:
            return [self._given_ax]
        axes = draw_chart(self.chart) if self.chart.panels else empty_axes(*self._empty_layout)
        self._caption_text = write_caption(axes[0].figure.figure, self.caption)
        return axes

    @property
    def _figure(self) -> "Figure":
        return self._axes[0].figure.figure  # the outermost, if there are subfigures

    @property
    def figure(self) -> "Figure":
        """Whatever is drawn through this, `ax` or `axes` is unknown to a browser, so the picture becomes an image."""
        self._handed_out = True
        return self._figure

    @property
    def axes(self) -> "list[Axes]":
        """One for each panel."""
        self._handed_out = True
        return self._axes

    @property
    def ax(self) -> "Axes":
        """The first of `axes`."""
        return self.axes[0]

    def place(self, *boxes: tuple[float, float, float, float]) -> None:
        """Fix each of `axes` at (left, bottom, width, height), in place of the automatic layout."""
        self.figure.set_layout_engine("none")
        for ax, box in zip(self.axes, boxes, strict=True):
            ax.set_position(box)

    def captioned(self, caption: str) -> Self:
        """Set the caption, and print it under the figure."""
        if not isinstance(caption, str):
            raise ValueError(f"A caption must be text, but is {caption!r}.")
        self.caption, self.chart = caption, replace(self.chart, caption=caption)
        if hasattr(self, "_caption_text"):  # it is drawn already
            from rocviz.plot.drawing import write_caption

            write_caption(self._figure, caption)
        return self

    def save(self, path: str | PathLike[str]) -> None:
        """Write the picture as PNG, SVG or PDF, by the file's ending."""
        self._figure.savefig(path)

    def png(self) -> str:
        """The picture as a base64 PNG."""
        buffer = io.BytesIO()
        cast(Any, self._figure.canvas).print_png(buffer, metadata={"Software": None})
        return b64encode(buffer.getvalue()).decode()

    def img(self, png: str = "") -> str:
        """The picture as a self-contained HTML image. Passing its `png` saves drawing it again."""
        return (
            f'<img alt="{escape(self.caption)}" width="{self.screen_width}" style="max-width:100%" '
            f'src="data:image/png;base64,{png or self.png()}">'
        )

    @property
    def screen_width(self) -> int:
        from rocviz.plot.drawing import PIXELS_PER_INCH

        return round(self._figure.get_figwidth() * PIXELS_PER_INCH)

    def __repr__(self) -> str:
        return self.caption

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        if self._given_ax is not None:
            return {"text/plain": self.caption}, {}
        data = {"image/png": self.png(), "text/plain": self.caption}
        shown_as = {"width": self.screen_width, "alt": self.caption}
        # A slide cuts the caption off, and sets it in larger type.
        shown_as["caption_pixels"] = int(self._caption_text.get_window_extent().y1) + 3
        if self.chart.panels and not self._handed_out:  # for the site to draw in the image's place
            shown_as["chart"] = encoded(replace(self.chart, caption=self.caption))
        return data, {"image/png": shown_as}


def blank(caption: str = "", panels: int = 1, width: float = 7.6, height: float = 3.8) -> Picture:
    """An empty picture in the course's style. Draw on its `ax`, or pass each of its `axes` as `ax=`.

    >>> len(rv.plot.blank("Before and after.", panels=2).axes)
    2
    """
    picture = Picture(None, width, height, panels).captioned(caption)
    picture.figure  # noqa: B018 (it is there to be drawn on, and a bad size should raise now)
    return picture
