"""The data set as a rectangle, with a circle around what was flagged."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon, Rectangle
from matplotlib.path import Path
from matplotlib.transforms import Transform

from rocviz.confusion import CELLS, Confusion, require_single
from rocviz.plot import style
from rocviz.plot.cases import outcome_caption
from rocviz.plot.outline import ASPECT, flagged_halves, magnified
from rocviz.plot.picture import Picture
from rocviz.text import amount, percent

MOST_BOXES = 40
LEFT_TO_RIGHT = ("fn", "tp", "fp", "tn")


def require_cases(counts: Confusion[float]) -> None:
    require_single(counts)
    if not counts.total:
        raise ValueError("All four counts are 0, so there is nothing to draw.")


def paint(ax: Axes, counts: Confusion[float], fills: Mapping[str, Any], place: Transform, line: float) -> None:
    """The four regions, in the unit square that `place` puts on the axes."""
    divide = counts.prevalence
    left, right = flagged_halves(counts)
    common: style.Look = {"transform": place, "clip_on": False}
    for cell, x, width in (("fn", 0, divide), ("tn", divide, 1 - divide)):
        ax.add_patch(Rectangle((x, 0), width, 1, fc=fills[cell], ec=style.MUTED, lw=line / 2, gid=cell, **common))
    if counts.flagged:
        for cell, half in (("tp", left), ("fp", right)):
            ax.add_patch(Polygon(half, fc=fills[cell], ec=style.MUTED, lw=line / 2, gid=cell, **common))
        ring = np.vstack([np.roll(left, len(left) // 2, axis=0), right])
        ax.add_patch(Polygon(ring, fill=False, ec=style.INK, lw=line, gid="outline", **common))


def rectangle(
    counts: Confusion[float],
    *,
    labels: tuple[str, str] = style.CLASS_NAMES,
    outcomes: bool = True,
    ax: Axes | None = None,
) -> Picture:
    """The whole data set, positives on the left, with an outline around what was flagged. Areas are to scale.

    When positives are rare, the end of the rectangle that holds them is magnified.
    `outcomes=False` leaves the regions unnamed.
    """
    require_cases(counts)
    shown = magnified(counts)
    picture = Picture(ax, 6.4, 4.3 if shown is counts else 5.1)
    ax = picture.ax
    ax.set_axis_off()
    fills = {cell: style.cell_fill(cell) for cell in CELLS}
    paint(ax, shown, fills, ax.transData, line=2)
    if counts.flagged:
        for half in flagged_halves(shown):
            ax.add_patch(Polygon(half, **style.HATCHED))
    below = _label_regions(ax, counts, shown, outcomes)
    top = 1.0 if shown is counts else _draw_whole(ax, counts, shown.total / counts.total)
    sides = ((counts.positives, style.POSITIVE, 0, "left"), (counts.negatives, style.NEGATIVE, 1, "right"))
    for name, (size, colour, x, align) in zip(labels, sides, strict=True):
        text = f"Actual {name}: {amount(size)}"
        style.write(ax, text, (x, top), (0, 10), ha=align, color=style.dark(colour), fontweight="bold")
    ax.set(xlim=(-0.01, 1.01), ylim=(-0.2 if below else -0.02, top + 0.02), aspect=1 / ASPECT)
    if not outcomes:
        return picture.captioned(f"{amount(counts.total)} cases, of which {amount(counts.positives)} are positive.")
    held = f"The outline holds the {amount(counts.flagged)} flagged of {amount(counts.total)} cases"
    return picture.captioned(f"{held if counts.flagged else 'Nothing was flagged'}: {outcome_caption(counts)}.")


def _draw_whole(ax: Axes, counts: Confusion[float], window: float) -> float:
    """A strip of all the cases above the magnified part. Returns the strip's top."""
    bottom, height = 1.2, 0.1
    ax.add_patch(Rectangle((0, bottom), 1, height, fc=style.cell_fill("tn"), ec=style.MUTED))
    ax.add_patch(Rectangle((0, bottom), counts.prevalence, height, fc=style.POSITIVE, lw=0))
    ax.add_patch(Polygon([(0, bottom), (window, bottom), (1, 1), (0, 1)], fc=style.FAINT, lw=0))
    style.write(ax, f"all {amount(counts.total)} cases, to scale", (0.5, bottom + height / 2), fontsize=9)
    style.write(ax, f"left {percent(window)}, magnified", (0.015, 1.05), ha="left", fontsize=9)
    return bottom + height


def _label_regions(ax: Axes, counts: Confusion[float], shown: Confusion[float], named: bool) -> bool:
    """Name each region inside it, or underneath if it is cramped. Returns whether any went underneath."""
    points, clearance, cells = _survey(shown)
    boxes = counts.total <= MOST_BOXES and not any(getattr(counts, cell) % 1 for cell in CELLS)
    last_below = None
    for slot, cell in enumerate(LEFT_TO_RIGHT):
        count, room = getattr(counts, cell), np.where(cells == cell, clearance, -1)
        text = f"{cell.upper()}\n{amount(count)}" + "\n(most not shown)" * (cell == "tn" and shown is not counts)
        look: style.Look = {
            "fontweight": "bold",
            "bbox": style.LABEL_BOX,
            "color": style.dark(style.CELL_COLOURS[cell]),
        }
        inside = named and count and room.max() > (0.15 if boxes else 0.07)
        if inside:
            centre = points[(room - 0.01 * np.abs(points[:, 1] - 0.5)).argmax()]
            style.write(ax, text, centre / [ASPECT, 1], **look)
            room = np.minimum(room, np.hypot(*(points - centre).T) - 0.07)
        # A region too thin to hold a grid point lies along the dividing line.
        free = (
            points[room >= min(0.06, 0.7 * room.max())]
            if room.max() > 0
            else np.array([[shown.prevalence * ASPECT, 0.5]])
        )
        if boxes and count:
            free = _scatter_cases(ax, free, int(count), cell, counts.total)
        if named and not inside:
            x, y = free[free[:, 1].argmin()] / [ASPECT, 1] if count else ((slot + 0.5) / 4, 0)
            last_below = np.clip(x, 0.06 if last_below is None else last_below + 0.17, 0.94 - 0.17 * (3 - slot))
            style.write(ax, text.replace("\n", " "), (last_below, -0.13), **look)
            if count:
                ax.plot([last_below, x], [-0.13, y], color=style.INK, lw=0.8, marker=".", markevery=[1])
    return last_below is not None


def _survey(counts: Confusion[float]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A grid of points in true proportions, each with its distance from any line and the cell it lies in."""
    points = np.mgrid[0.005:ASPECT:0.015, 0.005:1:0.015].reshape(2, -1).T
    x, y = points.T
    divide = counts.prevalence * ASPECT
    clearance = np.min([x, ASPECT - x, y, 1 - y, np.abs(x - divide)], axis=0)
    flagged = np.zeros(len(points), dtype=bool)
    for half in flagged_halves(counts) if counts.flagged else ():
        edge = Path(np.vstack([half, half[:1]]) * [ASPECT, 1])
        flagged |= edge.contains_points(points)
        corners = np.asarray(edge.vertices)
        walked = np.append(0, np.hypot(*np.diff(corners, axis=0).T).cumsum())
        rim = [np.interp(np.linspace(0, walked[-1], 150), walked, part) for part in corners.T]
        clearance = np.minimum(clearance, np.hypot(x[:, None] - rim[0], y[:, None] - rim[1]).min(axis=1))
    return points, clearance, np.array(CELLS)[2 * (x > divide) + ~flagged]


def _scatter_cases(ax: Axes, free: np.ndarray, count: int, cell: str, total: float) -> np.ndarray:
    """One box per case, put far apart among the free points and evened out by k-means. Returns their places."""
    chosen = free[:1].copy()
    while len(chosen) < count:
        chosen = np.vstack([chosen, free[np.linalg.norm(free[:, None] - chosen, axis=2).min(axis=1).argmax()]])
    for _ in range(25):
        owner = np.linalg.norm(free[:, None] - chosen, axis=2).argmin(axis=1)
        for case in np.unique(owner):
            own = free[owner == case]
            chosen[case] = own[np.linalg.norm(own - own.mean(axis=0), axis=1).argmin()]
    colour, sign = style.CELL_COLOURS[cell], "+" if cell in ("tp", "fn") else "−"
    ax.scatter(chosen[:, 0] / ASPECT, chosen[:, 1], 260 if total <= 20 else 150, colour, marker="s", zorder=3, gid=cell)
    for at in chosen / [ASPECT, 1]:
        style.write(ax, sign, at, color="white", fontweight="bold", fontsize=11, zorder=4)
    return chosen
