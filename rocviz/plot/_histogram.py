"""How often each result came up, and the middle 95% of them."""

import numpy as np
from numpy.typing import ArrayLike

from rocviz.charts.axes import linear_axis
from rocviz.charts.model import Chart, Mark, Plot, Tips
from rocviz.charts.style import box
from rocviz.plot.picture import OptionalAxes, Picture
from rocviz.text import counted

MOST_BARS = 100


def histogram(values: ArrayLike, label: str, *, decimals: int = 2, ax: OptionalAxes = None) -> Picture:
    """Many results along an axis called `label`, with their middle 95% shaded.

    >>> rv.plot.histogram(range(41), "Heads", decimals=0)
    Heads: the middle 95% run from 1 to 39.
    """
    values = np.asarray(values)
    distinct = np.unique(values)
    if len(distinct) < 2 or not np.isfinite(distinct).all():
        raise ValueError("A histogram needs at least two different numbers, and none that is missing or infinite.")
    # Results that come in steps get a bar for each step, or some bars would hold two and others one.
    gap = np.diff(distinct).min()
    steps = round(np.ptp(distinct) / gap) + 1
    width = gap if steps <= MOST_BARS else np.ptp(distinct) / 35
    edges = np.arange(distinct[0] - min(gap, width) / 2, distinct[-1] + width, width)
    heights = np.histogram(values, edges)[0]
    low, high = np.quantile(values, [0.025, 0.975])
    top, middles = 1.08 * heights.max(), edges[:-1] + width / 2
    marks: list[Mark] = [box(low, 0, high, top, "muted", fill=0.15)]
    for middle, height in zip(middles, heights, strict=True):
        marks.append(box(middle - 0.42 * width, 0, middle + 0.42 * width, height, "curve", fill=1, series=0))
    texts = [f"Near {at:.3g}: {counted(n, 'time')}" for at, n in zip(middles, heights, strict=True)]
    marks.append(Tips(middles, heights, texts=texts))
    plot = Plot(linear_axis(label, edges[0], edges[-1]), linear_axis("How often", 0, top), marks, (690, 280))
    caption = f"{label}: the middle 95% run from {low:,.{decimals}f} to {high:,.{decimals}f}."
    return Picture.of(Chart([plot], caption), ax)
