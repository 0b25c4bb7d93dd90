"""Each kind of panel, in matplotlib."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from matplotlib import patches
from matplotlib.axes import Axes

from rocviz.charts.cells import CELL_COLOURS, CELL_FILLS, CELL_NAMES, LETTERS
from rocviz.charts.model import Figures, Formulas, Fraction, Matrix, Panel, Plot, Rectangle
from rocviz.charts.rectangle import rectangle_plot
from rocviz.confusion import CELLS
from rocviz.plot.drawing.plots import draw_plot
from rocviz.plot.drawing.sizes import NAME_LETTERS, formula_widths, matrix_widths
from rocviz.plot.drawing.theme import Theme
from rocviz.text import amount


def draw_panel(ax: Axes, panel: Panel) -> None:
    if isinstance(panel, Rectangle) and panel.confusion.total:
        panel = replace(rectangle_plot(panel.confusion, panel.classes), size=(420, 300))
    if isinstance(panel, Plot):
        return draw_plot(ax, panel)
    ax.set_axis_off()
    match panel:
        case Matrix():
            _matrix(Theme(ax), panel)
        case Formulas():
            _formulas(Theme(ax), panel)
        case Figures():
            _figures(Theme(ax), panel)
        case Fraction():
            _fraction(Theme(ax), panel)


def _matrix(theme: Theme, matrix: Matrix) -> None:
    is_large = matrix.size[0] > 300
    cells = tuple(matrix.cells)
    for n, cell in enumerate(cells):
        x, y = (n % 2 + 0.5, n // 2 + 0.5)
        colour = CELL_COLOURS[cell]
        name = f"{LETTERS[cell]} = {cell.upper()}" if cells == CELLS else cell.upper()
        fill = theme.tint(theme.colour(colour), CELL_FILLS[cell])
        theme.ax.add_patch(patches.Rectangle((x - 0.5, y - 0.5), 1, 1, fc=fill, ec=theme.paper, lw=3))
        count = amount(getattr(matrix.confusion, cell))
        theme.write(name, (x, y), (0, 20), color=theme.for_text(colour), fontweight="bold")
        theme.write(count, (x, y), size=18 if is_large else 12, fontweight="bold", gid=cell)
        theme.write(CELL_NAMES[cell] if is_large else "", (x, y), (0, -19), size=9)
    is_turned = CELL_COLOURS[cells[0]] != CELL_COLOURS[cells[1]]
    for n, cell in enumerate(cells[::3]):
        name = textwrap.fill(str(matrix.classes[cell == "tn"]), NAME_LETTERS)
        actual: Any = {"text": f"Actual\n{name}", "color": theme.for_text(CELL_COLOURS[cell]), "fontweight": "bold"}
        predicted: Any = {"text": f"Predicted\n{name}"}
        theme.write(at=(n + 0.5, 0), offset=(0, 3), va="bottom", **(actual if is_turned else predicted))
        theme.write(at=(0, n + 0.5), offset=(-6, 0), ha="right", **(predicted if is_turned else actual))
    theme.write(matrix.title, (1, 2), (0, -9))
    theme.ax.set(xlim=(0, 2), ylim=(2, 0), box_aspect=0.86 * matrix.size[1] / matrix_widths(matrix)[1])


def _formulas(theme: Theme, formulas: Formulas) -> None:
    """As plain text and a line, because mathtext would take a quarter of the time that an explorer needs to open."""
    look: dict[str, Any] = {"ha": "left", "in_layout": False}
    bar = {"arrowstyle": "-", "shrinkA": 0, "shrinkB": 0, "linewidth": 0.7, "color": theme.ink}
    rows = [(metric.title, metric.worked(formulas.confusion)) for metric in formulas.metrics]
    titles, equations = formula_widths(formulas)
    split = titles / (titles + equations)
    for number, (title, (top, bottom, result)) in enumerate(rows):
        y = 1 - (number + 0.5) / len(rows)
        theme.write(title, (split, y), ha="right", fontweight="bold")
        theme.write("=", (split, y), (5, 0), **look)
        fraction = theme.write(f"{top}\n{bottom}", (split, y), (18, 0), ma="center", linespacing=1.5, **look)
        theme.ax.annotate("", (0, 0.5), (1, 0.5), fraction, fraction, bar, **look)
        theme.write(f"= {result}", (1, 0.5), (5, 0), xycoords=fraction, fontweight="bold", **look)


def _figures(theme: Theme, figures: Figures) -> None:
    for number, (name, value) in enumerate(figures.items):
        at = (0.5, 1 - (number + 0.5) / len(figures.items))
        theme.write(textwrap.fill(name, NAME_LETTERS + 4), at, (0, 4), va="bottom")
        theme.write(str(value), at, (0, -7), size=14, fontweight="bold")


def _fraction(theme: Theme, fraction: Fraction) -> None:
    across, down = fraction.size
    heading: dict[str, Any] = {"ha": "left", "size": 10.5, "fontweight": "bold"}
    if down < 150:  # one row of a sheet, with its heading at the side
        left, height = 0.29, 1.0
        theme.write(fraction.title, (0, 0.8), **heading)
        theme.write(textwrap.fill(fraction.question, 28), (0, 0.62), ha="left", va="top", size=9.5)
    else:
        left, height = 0.0, 0.8
        name = theme.write(fraction.title, (0, 0.94), **heading)
        question = theme.write(fraction.question, (1, 0.5), (10, 0), xycoords=name, ha="left", in_layout=False)
        box = question.get_window_extent()
        if not theme.is_course and box.x1 > theme.ax.bbox.x1:
            letters = int(0.9 * len(fraction.question) * (theme.ax.bbox.x1 - box.x0) / box.width)
            question.set_text(textwrap.fill(fraction.question, max(letters, NAME_LETTERS)))
    right = left + min(height * down * (fraction.picture.aspect or 1) / across, 0.32)
    picture = theme.ax.inset_axes((left, 0, right - left, height))
    draw_plot(picture, fraction.picture)
    text = theme.write(
        _equation(fraction.steps, fraction.result), (right, height / 2), (8, 0), ha="left", parse_math=True
    )
    fitting = float(text.get_fontsize()) * (1.1 - right) * theme.ax.bbox.width / text.get_window_extent().width
    text.set(fontsize=min(fitting, down / 9 * theme.scale, 17 * theme.scale), in_layout=False)


def _equation(steps: Sequence[tuple[str, str]], result: str) -> str:
    def upright(words: str) -> str:
        for sign, maths in ((",", "{,}"), (" ", r"\ "), *((rf"\ {sign}\ ", sign) for sign in "+−×")):
            words = words.replace(sign, maths)
        return rf"\mathrm{{{words}}}"

    fractions = (rf"\dfrac{{{upright(top)}}}{{{upright(bottom)}}}" for top, bottom in steps)
    return "$= " + " = ".join([*fractions, rf"\mathbf{{{result}}}"]) + "$"
