"""An animation of plots whose axes stay as they are, so that only the marks and the caption are drawn again."""

import io
from collections.abc import Iterable, Sequence
from typing import cast

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from rocviz.charts.model import Chart, Plot
from rocviz.plot.drawing import write_caption
from rocviz.plot.drawing.plots import draw_marks
from rocviz.plot.drawing.theme import Theme


def gif(axes: Sequence[Axes], frames: Iterable[Chart], milliseconds: Sequence[int]) -> bytes:
    """`axes` have one of the frames drawn on them, and are left without it."""
    figure = axes[0].figure.figure
    figure.set_dpi(100)
    canvas = cast(FigureCanvasAgg, figure.canvas)
    write_caption(figure, "")
    for ax in axes:
        _remove_marks(ax)
        ax.spines[:].set_animated(True)  # they lie over some of the marks, so they are no part of the background
    canvas.draw()
    background = canvas.copy_from_bbox(figure.bbox)
    images = []
    for chart in frames:
        canvas.restore_region(background)
        for ax, plot in zip(axes, chart.panels, strict=True):
            draw_marks(Theme(ax), cast(Plot, plot))
            for artist in sorted([*_marks(ax), *ax.spines.values()], key=Artist.get_zorder):
                ax.draw_artist(artist)
            _remove_marks(ax)
        figure.draw_artist(write_caption(figure, str(chart.caption)))
        images.append(_with_palette(Image.fromarray(np.asarray(canvas.buffer_rgba()))))
    buffer = io.BytesIO()
    images[0].save(buffer, "GIF", save_all=True, append_images=images[1:], duration=milliseconds, loop=0)
    return buffer.getvalue()


def _with_palette(image: Image.Image) -> Image.Image:
    """An octree is several times quicker than Pillow's usual median cut, but it turns white a little grey."""
    image = image.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
    image.putpalette([255 if level > 253 else level for level in image.getpalette() or ()])
    return image


def _marks(ax: Axes) -> list[Artist]:
    return [*ax.collections, *ax.patches, *ax.lines, *ax.texts]


def _remove_marks(ax: Axes) -> None:
    for artist in _marks(ax):
        artist.remove()
