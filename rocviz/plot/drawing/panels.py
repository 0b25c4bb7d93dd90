"""Each kind of panel, in matplotlib."""

import textwrap
from dataclasses import replace
from typing import Any

from matplotlib import patches
from matplotlib.axes import Axes

from rocviz.charts.cells import CELL_COLOURS, CELL_FILLS, CELL_NAMES, LETTERS
from rocviz.charts.model import By, Figures, Formulas, Fraction, Matrix, Panel, Plot, Rectangle
from rocviz.charts.rectangle import rectangle_plot
from rocviz.confusion import CELLS, Confusion
from rocviz.plot.drawing.marks import draw_plot, for_text, tint, write
from rocviz.plot.drawing.sizes import NAME_LETTERS, formula_widths, matrix_widths
from rocviz.text import amount


def draw_panel(ax: Axes, panel: Panel | By) -> None:
    if not isinstance(panel, Plot):
        ax.set_axis_off()
    DRAWERS[type(panel)](ax, panel)


def _matrix(ax: Axes, matrix: Any) -> None:
    is_large = matrix.size[0] > 300
    cells = tuple(matrix.cells)
    for n, cell in enumerate(cells):
        x, y = (n % 2 + 0.5, n // 2 + 0.5)
        colour = CELL_COLOURS[cell]
        name = f"{LETTERS[cell]} = {cell.upper()}" if cells == CELLS else cell.upper()
        ax.add_patch(patches.Rectangle((x - 0.5, y - 0.5), 1, 1, fc=tint(colour, CELL_FILLS[cell]), ec="white", lw=3))
        write(ax, name, (x, y), (0, 20), color=for_text(colour), fontweight="bold")
        write(ax, amount(matrix.counts[cell]), (x, y), fontsize=18 if is_large else 12, fontweight="bold", gid=cell)
        write(ax, CELL_NAMES[cell] if is_large else "", (x, y), (0, -19), fontsize=9)
    is_turned = CELL_COLOURS[cells[0]] != CELL_COLOURS[cells[1]]
    for n, cell in enumerate(cells[::3]):
        name = textwrap.fill(matrix.classes[cell == "tn"], NAME_LETTERS)
        actual: Any = {"text": f"Actual\n{name}", "color": for_text(CELL_COLOURS[cell]), "fontweight": "bold"}
        predicted: Any = {"text": f"Predicted\n{name}"}
        write(ax, at=(n + 0.5, 0), offset=(0, 3), va="bottom", **(actual if is_turned else predicted))
        write(ax, at=(0, n + 0.5), offset=(-6, 0), ha="right", **(predicted if is_turned else actual))
    write(ax, matrix.title, (1, 2), (0, -9))
    ax.set(xlim=(0, 2), ylim=(2, 0), box_aspect=0.86 * matrix.size[1] / matrix_widths(matrix)[1])


def _rectangle(ax: Axes, rectangle: Any) -> None:
    if any(rectangle.counts.values()):
        ax.set_axis_on()
        whole = rectangle_plot(Confusion(**rectangle.counts), rectangle.classes)
        draw_plot(ax, replace(whole, size=(420, 300)))


def _formulas(ax: Axes, formulas: Any) -> None:
    rows = [(metric.title, metric.worked(Confusion(**formulas.counts))) for metric in formulas.metrics]
    titles, equations = formula_widths(formulas)
    split = titles / (titles + equations)
    for number, (title, (top, bottom, result)) in enumerate(rows):
        y = 1 - (number + 0.5) / len(rows)
        write(ax, title, (split, y), ha="right", fontweight="bold")
        write(ax, _equation([(top, bottom)], result), (split, y), (5, 0), ha="left", parse_math=True, in_layout=False)


def _figures(ax: Axes, figures: Any) -> None:
    for number, (name, value) in enumerate(figures.items):
        at = (0.5, 1 - (number + 0.5) / len(figures.items))
        write(ax, textwrap.fill(name, NAME_LETTERS + 4), at, (0, 4), va="bottom")
        write(ax, str(value), at, (0, -7), fontsize=14, fontweight="bold")


def _fraction(ax: Axes, fraction: Any) -> None:
    across, down = fraction.size
    heading = {"ha": "left", "fontsize": 10.5, "fontweight": "bold"}
    if down < 150:  # one row of a sheet, with its heading at the side
        left, height = 0.29, 1.0
        write(ax, fraction.title, (0, 0.8), **heading)
        write(ax, textwrap.fill(fraction.question, 28), (0, 0.62), ha="left", va="top", fontsize=9.5)
    else:
        left, height = 0.0, 0.8
        name = write(ax, fraction.title, (0, 0.94), **heading)
        write(ax, fraction.question, (1, 0.5), (10, 0), xycoords=name, ha="left").set_in_layout(False)
    right = left + min(height * down * fraction.picture.aspect / across, 0.32)
    picture = ax.inset_axes((left, 0, right - left, height))
    draw_plot(picture, fraction.picture)
    text = write(
        ax, _equation(fraction.steps, fraction.result), (right, height / 2), (8, 0), ha="left", parse_math=True
    )
    fitting = float(text.get_fontsize()) * (1.1 - right) * ax.bbox.width / text.get_window_extent().width
    text.set(fontsize=min(fitting, down / 9, 17), in_layout=False)


def _equation(steps: list[tuple[str, str]], result: str) -> str:
    def upright(words: str) -> str:
        for sign, maths in ((",", "{,}"), (" ", r"\ "), *((rf"\ {sign}\ ", sign) for sign in "+−×")):
            words = words.replace(sign, maths)
        return rf"\mathrm{{{words}}}"

    fractions = (rf"\dfrac{{{upright(top)}}}{{{upright(bottom)}}}" for top, bottom in steps)
    return "$= " + " = ".join([*fractions, rf"\mathbf{{{result}}}"]) + "$"


DRAWERS: dict[type, Any] = {
    Plot: draw_plot,
    Matrix: _matrix,
    Rectangle: _rectangle,
    Formulas: _formulas,
    Figures: _figures,
    Fraction: _fraction,
}
