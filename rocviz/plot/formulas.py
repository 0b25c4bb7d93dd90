"""Each metric as a fraction of pictures, beside its formula and its numbers."""

import textwrap

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.transforms import Affine2D

from rocviz.confusion import CELLS, RATIOS, Confusion, ratio_named, written
from rocviz.plot import style
from rocviz.plot.cases import outcome_caption
from rocviz.plot.grids import matrix
from rocviz.plot.outline import ASPECT, magnified
from rocviz.plot.picture import Picture
from rocviz.plot.regions import paint, rectangle, require_cases
from rocviz.text import amount, share

ALSO_CALLED = {"recall": " (sensitivity, TPR)", "specificity": " (TNR)", "fpr": " (fall-out)"}
SHEET = ("accuracy", "precision", "recall", "specificity", "fpr", "f1", "kappa")


def formula(counts: Confusion[float], metric: str, *, ax: Axes | None = None) -> Picture:
    """A metric as a shaded region over a shaded region. `metric` is a name such as "precision", or "kappa"."""
    picture, metric = Picture(ax, 7, 2.4), metric.lower()
    if ax is None:
        picture.place((0.02, 0.16, 0.96, 0.65))
    title, question = _heading(metric)
    _draw_fraction(picture.ax, counts, metric)
    name = style.write(picture.ax, title, (0, 1), (0, 14), ha="left", fontsize=11.5, fontweight="bold")
    style.write(picture.ax, question, (1, 0.5), (10, 0), xycoords=name, ha="left", fontsize=10.5)
    return picture.captioned(f"{title.partition(' (')[0]} = {counts.explain(metric)}")


def _heading(metric: str) -> tuple[str, str]:
    if metric == "kappa":
        return "Kappa", "How far have we come from chance towards perfect?"
    ratio = ratio_named(metric, also=("kappa",))
    return ratio.title + ALSO_CALLED.get(metric, ""), ratio.question


def _draw_fraction(ax: Axes, counts: Confusion[float], metric: str, largest_font: float = 17) -> None:
    require_cases(counts)
    ax.set_axis_off()
    ax.set(xlim=(0, 1), ylim=(0, 1))
    if metric == "kappa":
        width, chance = _draw_kappa(ax, counts), share(counts.chance_accuracy)
        fractions = [("accuracy - chance", "1 - chance"), (f"{share(counts.accuracy)} - {chance}", f"1 - {chance}")]
    else:
        top, bottom = RATIOS[metric].top, RATIOS[metric].bottom
        width = _draw_regions(ax, counts if "tn" in bottom else magnified(counts), (top, bottom))
        fractions = [(written(top, letters), written(bottom, letters)) for letters in (False, True)]
        fractions.append((amount(counts.sum(top)), amount(counts.sum(bottom))))
    ax.plot([0, width], [0.5, 0.5], color=style.INK, linewidth=1.6)
    parts = [rf"\dfrac{{\mathrm{{{over}}}}}{{\mathrm{{{under}}}}}".replace(",", "{,}") for over, under in fractions]
    equation = "$= " + " = ".join([*parts, rf"\mathbf{{{share(getattr(counts, metric))}}}"]) + "$"
    text = style.write(ax, equation, (width, 0.5), (5, 0), ha="left", fontsize=largest_font, parse_math=True)
    room = (0.98 - width) * ax.bbox.width
    text.set(fontsize=largest_font * min(room / text.get_window_extent().width, 1), in_layout=False)


def _draw_regions(ax: Axes, counts: Confusion[float], sides: tuple[tuple[str, ...], ...]) -> float:
    """The top and the bottom as small rectangles. Returns the width that they take."""
    height, gap = 0.43, 0.03
    width = min(height * ASPECT * ax.bbox.height / ax.bbox.width, 0.16)
    for cells, y in zip(sides, (0.56, 0.01), strict=True):
        # A cell that counts twice, as in F1, needs a second rectangle.
        layers = [cells] if len(set(cells)) == len(cells) else [cells[::2], cells[1::2]]
        for n, layer in enumerate(layers):
            fills = {cell: style.tint(style.CELL_COLOURS[cell], 0.8 * (cell in layer)) for cell in CELLS}
            x = 0.005 + n * (width + gap)
            paint(ax, counts, fills, Affine2D().scale(width, height).translate(x, y) + ax.transData, line=1.1)
            if n:
                style.write(ax, "+", (x - gap / 2, y + height / 2), fontsize=12)
    return 0.01 + len(layers) * (width + gap) - gap


def _draw_kappa(ax: Axes, counts: Confusion[float]) -> float:
    width, chance = 0.32, counts.chance_accuracy
    for end, name, y in ((counts.accuracy, "accuracy", 0.57), (1, "perfect", 0.25)):
        ax.add_patch(Rectangle((0, y), width, 0.18, fc="white", ec=style.MUTED, clip_on=False))
        ax.add_patch(Rectangle((width * chance, y), width * (end - chance), 0.18, fc=style.CURVE, gid=name))
        at = (width / 2, 0.87 if y > 0.5 else 0.12)
        style.write(ax, f"from chance to {name}", at, fontsize=8.5, color=style.MUTED)
    return width


def sheet(counts: Confusion[float]) -> Picture:
    """One printable page: the rectangle, the matrix, and seven metrics as pictures."""
    picture = Picture(None, 8.2, 11.4)
    figure = picture.figure
    picture.place((0.04, 0.765, 0.46, 0.205))
    rectangle(counts, ax=picture.ax)
    matrix(counts, ax=figure.add_axes((0.63, 0.775, 0.34, 0.175)))
    for row, metric in enumerate(SHEET):
        ax = figure.add_axes((0.3, 0.655 - 0.103 * row, 0.67, 0.085))
        _draw_fraction(ax, counts, metric, largest_font=13)
        title, question = _heading(metric)
        style.write(ax, title, (-0.39, 0.8), ha="left", fontweight="bold", fontsize=10.5)
        style.write(ax, textwrap.fill(question, 27), (-0.39, 0.62), ha="left", va="top", fontsize=9.5)
        ax.plot([-0.39, 1], [1.1, 1.1], color=style.FAINT, linewidth=1, clip_on=False)
    picture.axes = figure.axes
    return picture.captioned(f"Seven metrics as pictures, worked out for {outcome_caption(counts)}.")
