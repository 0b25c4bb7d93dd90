"""Pictures made of cells: the confusion matrix, and the grid of positive-negative pairs."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from rocviz.confusion import CELLS, LETTERS, Confusion, require_single
from rocviz.plot import style
from rocviz.plot.cases import outcome_caption
from rocviz.plot.picture import Picture
from rocviz.scores import Scores, require_scores
from rocviz.steps import curve
from rocviz.text import amount, share

MOST_PER_SIDE = 15


def matrix(counts: Confusion[float], *, labels: tuple[str, str] = style.CLASS_NAMES, ax: Axes | None = None) -> Picture:
    """The confusion matrix: actual classes in rows, positive first. `labels` names the two classes."""
    require_single(counts)
    picture = Picture(ax, 5.2, 3.4)
    ax = picture.ax
    ax.set_axis_off()
    for n, cell in enumerate(CELLS):
        x, y, ink = n % 2 + 0.5, n // 2 + 0.5, style.dark(style.CELL_COLOURS[cell])
        ax.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, fc=style.cell_fill(cell), ec="white", lw=3))
        style.write(ax, f"{LETTERS[cell]} = {cell.upper()}", (x, y), (0, 21), color=ink, fontweight="bold")
        style.write(ax, amount(getattr(counts, cell)), (x, y), (0, 0), fontsize=18, fontweight="bold", gid=cell)
        style.write(ax, style.CELL_NAMES[cell], (x, y), (0, -19), fontsize=9)
    for n, (name, colour) in enumerate(zip(labels, (style.POSITIVE, style.NEGATIVE), strict=True)):
        style.write(ax, f"Predicted\n{name}", (n + 0.5, 0), (0, 3), va="bottom")
        look = {"ha": "right", "color": style.dark(colour), "fontweight": "bold"}
        style.write(ax, f"Actual\n{name}", (0, n + 0.5), (-6, 0), **look)
    ax.set(xlim=(0, 2), ylim=(2, 0))
    return picture.captioned(f"{outcome_caption(counts)}; accuracy {share(counts.accuracy)}.")


def pairs(scores: Scores, *, ax: Axes | None = None) -> Picture:
    """Every positive against every negative. The pairs in the right order fill the area under the ROC curve."""
    require_scores(scores)
    picture = Picture(ax, 4.8, 4.7)
    ax = picture.ax
    rows, columns = scores.positives[::-1], scores.negatives[::-1]
    right, wrong = style.tint(style.CURVE, 0.3), style.tint(style.MUTED, 0.08)
    counts = curve(scores)[1]
    if max(len(rows), len(columns)) <= MOST_PER_SIDE:
        looks = {1: ("✓", right), 0: ("½", style.tint(style.CURVE, 0.15)), -1: ("✗", wrong)}
        for (y, x), order in np.ndenumerate(np.sign(rows[:, None] - columns)):
            mark, fill = looks[int(order)]
            ax.add_patch(Rectangle((x, y), 1, 1, fc=fill, ec="white", lw=1.5))
            style.write(ax, mark, (x + 0.5, y + 0.5), fontsize=13)
        for axis, values in ((ax.xaxis, columns), (ax.yaxis, rows)):
            axis.set_ticks(np.arange(len(values)) + 0.5, [f"{value:.6g}" for value in values])
        ax.tick_params(axis="x", labelrotation=90 * (len(columns) > 6))
        style.dress(ax, "The negative's score", "The positive's score")
    else:
        ax.set_facecolor(wrong)
        ax.fill_between(counts.fp, counts.tp, color=right, linewidth=0)
        where = (0.75, 0.1) if scores.auc > 0.5 else (0.25, 0.9)
        text = "✓ positive scored higher" if scores.auc > 0.5 else "✗ negative scored higher"
        style.write(ax, text, where, xycoords="axes fraction")
        style.dress(ax, "Negatives, highest score first", "Positives, highest score first")
    ax.plot(counts.fp, counts.tp, clip_on=False, **style.model_look(0))
    ax.grid(False)
    ax.set(xlim=(0, len(columns)), ylim=(0, len(rows)), box_aspect=1)
    total = len(rows) * len(columns)
    ties = " (a tie counts half)" if np.isin(rows, columns).any() else ""
    return picture.captioned(
        f"{amount(round(2 * scores.auc * total) / 2)} of {total:,} pairs are in the right order{ties}: "
        f"AUC {share(scores.auc, 3)}."
    )
