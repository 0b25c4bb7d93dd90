"""The colours and type sizes for one axes: the course's own, or those of the user's matplotlib style."""

from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb, to_rgba
from matplotlib.figure import Figure
from matplotlib.text import Annotation
from matplotlib.typing import ColorType

from rocviz.charts.style import PALETTE

Rgb = tuple[float, float, float]
FAINT = "#E4E7EB"


class CourseFigure(Figure):
    """A figure whose axes have the course's style. Any other figure's axes keep the style that they came with."""


class Theme:
    """For what lies on the axes' background, or with `outside`, on the figure's."""

    def __init__(self, ax: Axes, outside: bool = False) -> None:
        self.ax = ax
        self.is_course = isinstance(ax.figure.figure, CourseFigure)
        self.scale = 1 if self.is_course else rcParams["font.size"] / 10
        ink = PALETTE["ink"] if self.is_course else rcParams["text.color"]
        self.paper = _opposite(ink)  # under a transparent figure
        for layer in (ax.figure.figure, ax.figure, *([] if outside or not ax.axison else [ax])):
            self.paper = self.tint(layer.get_facecolor(), to_rgba(layer.get_facecolor())[3])
        self.ink = ink if self.is_legible(ink) else _opposite(self.paper)
        greys = {} if self.is_course else {"ink": self.ink, "muted": self.tint(self.ink, 0.7)}
        self._colours: dict[str, ColorType] = {**PALETTE, **greys}

    def colour(self, name: str) -> ColorType:
        """One of the palette's, or else the user's own."""
        return self._colours.get(name, name)

    def tint(self, colour: ColorType, strength: float) -> Rgb:
        return _mixed(self.paper, colour, strength)

    def for_text(self, name: str) -> ColorType:
        """A shade with enough contrast."""
        return self.ink if name == "ink" else _mixed(_opposite(self.paper), self.colour(name), 0.7)

    def is_legible(self, colour: ColorType) -> bool:
        """Whether its contrast ratio, as WCAG defines it, is at least 3."""
        darker, lighter = sorted([_luminance(colour), _luminance(self.paper)])
        return lighter + 0.05 >= 3 * (darker + 0.05)

    def write(
        self, text: str, at: tuple[float, float], offset: tuple[float, float] = (0, 0), size: float = 10, **look: Any
    ) -> Annotation:
        """Centred text, `offset` points away from `at`. Dollar signs stay dollar signs."""
        look = {"ha": "center", "va": "center", "color": self.ink, "parse_math": False, **look}
        look |= {"xytext": (offset[0] * self.scale, offset[1] * self.scale), "textcoords": "offset points"}
        return self.ax.annotate(text, at, annotation_clip=False, fontsize=size * self.scale, **look)

    def style_axes(self) -> None:
        """The user's own style is changed only where it could not be read."""
        ax = self.ax
        titles = ax.xaxis.label, ax.yaxis.label
        if self.is_course:
            ax.spines[["top", "right"]].set_visible(False)
            ax.spines[["left", "bottom"]].set_color(PALETTE["muted"])
            ax.tick_params(color=PALETTE["muted"], labelcolor=self.ink, labelsize=9.5)
            ax.grid(color=FAINT, linewidth=0.7)
            ax.set_axisbelow(True)
            for title in titles:
                title.set(color=self.ink, fontsize=10.5, parse_math=False)
        elif not all(self.is_legible(text.get_color()) for text in (*titles, *ax.get_xticklabels())):
            ax.tick_params(colors=self.ink)
            for part in (*titles, *ax.spines.values()):
                part.set(color=self.ink)


def _mixed(base: ColorType, added: ColorType, share: float) -> Rgb:
    red, green, blue = ((1 - share) * np.array(to_rgb(base)) + share * np.array(to_rgb(added))).clip(0, 1).tolist()
    return red, green, blue


def _luminance(colour: ColorType) -> float:
    return float(np.power(to_rgb(colour), 2.2) @ [0.2126, 0.7152, 0.0722])


def _opposite(colour: ColorType) -> Rgb:
    """Black or white, whichever has more contrast with it."""
    return (1, 1, 1) if _luminance(colour) < 0.18 else (0, 0, 0)
