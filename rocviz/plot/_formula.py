"""Each metric as a fraction of pictures, beside its formula and its numbers."""

from dataclasses import replace

import numpy as np

from rocviz.charts.axes import Axis
from rocviz.charts.cells import LETTERS, outcome_words
from rocviz.charts.model import Chart, Fraction, Line, Mark, Matrix, Panel, Plot, Text, counts_of
from rocviz.charts.outline import ASPECT, magnified
from rocviz.charts.rectangle import rectangle_plot, region_shapes, require_cases
from rocviz.charts.style import box
from rocviz.confusion import CELLS, Confusion
from rocviz.metrics import Metric, metric_named
from rocviz.plot.picture import OptionalAxes, Picture

SHEET = ("accuracy", "precision", "recall", "specificity", "fpr", "f1", "kappa")
HEIGHTS = Axis("", -1.14, 1.14)  # a unit above the fraction's line, and one below


def formula(counts: Confusion[float], metric: str, *, ax: OptionalAxes = None) -> Picture:
    """A metric as a shaded region over a shaded region. `metric` is any name in the glossary.

    >>> rv.plot.formula(ten.at(0.3), "PPV")
    PPV = TP / (TP + FP) = 5 / 7 = 0.71
    """
    found = metric_named(metric)
    return Picture.of(Chart([_fraction(counts, found)], f"{found.title} = {found.explain(counts)}"), ax)


def sheet(counts: Confusion[float], *, ax: OptionalAxes = None) -> Picture:
    """One printable page: the rectangle, the matrix, and seven metrics as pictures.

    >>> rv.plot.sheet(ten.at(0.7))
    Seven metrics as pictures, worked out for TP 3, FN 2, FP 0, TN 5.
    """
    whole = rectangle_plot(counts)
    fractions = (replace(_fraction(counts, metric_named(name)), size=(760, 115)) for name in SHEET)
    panels: list[Panel] = [
        replace(whole, size=(390, round(380 / (whole.aspect or 1)))),
        Matrix(counts_of(counts), size=(380, 230)),
        *fractions,
    ]
    return Picture.of(Chart(panels, f"Seven metrics as pictures, worked out for {outcome_words(counts)}."), ax)


def _fraction(counts: Confusion[float], metric: Metric) -> Fraction:
    require_cases(counts)
    sides = (metric.top, metric.bottom)
    top, bottom, result = metric.worked(counts)
    steps = [(metric.top.written(), metric.bottom.written()), (top, bottom)]
    if metric.is_share_of_cases:
        over, under = (side.written(lambda term: LETTERS[term.name.lower()]) for side in sides)
        steps.insert(1, (over, under))
    marks, width = _regions(counts, metric) if metric.is_share_of_cases else _lengths(counts, metric)
    marks.append(Line([0, width], [0, 0], "ink", width=1.6))
    aspect = width / (HEIGHTS.high - HEIGHTS.low)
    plot = Plot(Axis("", 0, width), HEIGHTS, marks, (round(135 * aspect), 135), aspect, grid=False)
    others = [name for name in metric.synonyms[:2] if len(name) < 16 and name.lower() != metric.title.lower()]
    title = f"{metric.title} ({', '.join(others)})" if others else metric.title
    return Fraction(title, metric.question, plot, steps, result)


def _regions(counts: Confusion[float], metric: Metric) -> tuple[list[Mark], float]:
    """The top and the bottom as small rectangles, and the width that they take."""
    shown = counts if "tn" in metric.bottom.cells else magnified(counts)
    gap = 0.35
    width = 0.0
    marks: list[Mark] = []
    for cells, y in ((metric.top.cells, 0.14), (metric.bottom.cells, -1.14)):
        # A cell that counts twice, as in F1, needs a second rectangle.
        layers = [cells] if len(set(cells)) == len(cells) else [cells[::2], cells[1::2]]
        for number, layer in enumerate(layers):
            x = number * (ASPECT + gap)
            shapes = region_shapes(shown, {cell: 0.8 if cell in layer else 0 for cell in CELLS}, line=1.1)
            marks += [replace(shape, x=np.array(shape.x) * ASPECT + x, y=np.array(shape.y) + y) for shape in shapes]
            if number:
                marks.append(Text(x - gap / 2, y + 0.5, text="+"))
            width = max(width, x + ASPECT)
    return marks, width


def _lengths(counts: Confusion[float], metric: Metric) -> tuple[list[Mark], float]:
    """The top and the bottom as lengths on one scale. A difference runs from one of its parts to the other."""
    width = 3.6
    sides = (metric.top, metric.bottom)
    ends = [side.parts[::-1] if side.sign == "−" else (side,) for side in sides]
    spans = np.nan_to_num([[0, *(end.value(counts) for end in side)][-2:] for side in ends])
    marks: list[Mark] = []
    for side, (start, end), up in zip(ends, spans * width / max(spans.max(), 1), (1, -1), strict=True):
        marks.append(box(0, 0.16 * up, width, 0.58 * up, "muted", edge=1))
        marks.append(box(start, 0.16 * up, end, 0.58 * up, "curve", fill=1))
        words = " to ".join(end.written() for end in side)
        marks.append(Text(width / 2, 0.87 * up, text=f"from {words}" if len(side) == 2 else words))
    return marks, width
