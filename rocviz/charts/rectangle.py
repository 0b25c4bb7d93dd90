"""The data set as a rectangle, with a circle around what was flagged."""

from dataclasses import replace

import numpy as np

from rocviz.charts.axes import Axis
from rocviz.charts.cells import CELL_COLOURS, CELL_FILLS
from rocviz.charts.model import Dots, Line, Mark, Plot, Shape, Text
from rocviz.charts.names import USUAL_LABELS
from rocviz.charts.outline import ASPECT, magnified, regions, upper_edge
from rocviz.charts.style import box
from rocviz.confusion import CELLS, Confusion, require_single
from rocviz.text import amount, percent

MOST_BOXES = 40
LEFT_TO_RIGHT = ("fn", "tp", "fp", "tn")


def require_cases(counts: Confusion[float]) -> None:
    require_single(counts)
    if not counts.total:
        raise ValueError("All four counts are 0, so there is nothing to draw.")


def region_shapes(counts: Confusion[float], fills: dict[str, float], line: float) -> list[Shape]:
    """The four regions in the unit square, its two halves' edges, and last the outline."""
    corners = regions(counts)
    x, y = upper_edge(counts)
    shapes = [
        Shape(corners[cell][:, 0], corners[cell][:, 1], CELL_COLOURS[cell], fill=fills[cell])
        for cell in CELLS
        if fills[cell]
    ]
    shapes += [box(counts.prevalence, 0, side, 1, "muted", edge=line / 2) for side in (0, 1)]
    return [*shapes, Shape(np.append(x, x[::-1]), 0.5 + np.append(y, -y[::-1]), "ink", edge=line)]


def rectangle_plot(counts: Confusion[float], labels: tuple[str, str] = USUAL_LABELS, outcomes: bool = True) -> Plot:
    require_cases(counts)
    shown = magnified(counts)
    *shapes, outline = region_shapes(shown, CELL_FILLS, line=2)
    names, any_below = _named_regions(counts, shown, outcomes)
    marks = [*shapes, replace(outline, hatched=True), *names]
    top = 1.0
    if shown is not counts:
        marks += _whole_strip(counts, shown.total / counts.total)
        top = 1.34
    y = Axis("", -0.22 if any_below else 0, top)
    aspect = ASPECT / (y.high - y.low)
    sizes = counts.positives, counts.negatives
    headings = [f"Actual {name}: {amount(size)}" for name, size in zip(labels, sizes, strict=True)]
    return Plot(Axis(), y, marks, (560, round(560 / aspect)), aspect, grid=False, headings=headings)


def _whole_strip(counts: Confusion[float], window: float) -> list[Mark]:
    """All the cases, above the magnified part."""
    bottom, top = 1.22, 1.34
    return [
        box(0, bottom, 1, top, "negative", fill=CELL_FILLS["tn"], edge=0.7),
        box(0, bottom, counts.prevalence, top, "positive", fill=1),
        Shape([0, window, 1, 0], [bottom, bottom, 1, 1], "muted", fill=0.16),
        Text(0.5, (bottom + top) / 2, text=f"all {amount(counts.total)} cases, to scale"),
        Text(0.015, 1.055, text=f"left {percent(window)}, magnified", align="left"),
    ]


def _named_regions(counts: Confusion[float], shown: Confusion[float], named: bool) -> tuple[list[Mark], bool]:
    """Each region's cases, and its name inside it, or underneath if it is cramped; and whether any went underneath."""
    points, clearance, cells = _sample_points(shown)
    with_boxes = counts.total <= MOST_BOXES and not any(getattr(counts, cell) % 1 for cell in CELLS)
    marks: list[Mark] = []
    last_below = None
    for slot, cell in enumerate(LEFT_TO_RIGHT):
        count = getattr(counts, cell)
        room = np.where(cells == cell, clearance, -1)
        colour = CELL_COLOURS[cell]
        text = f"{cell.upper()}\n{amount(count)}"
        fits_inside = named and count and room.max() > (0.15 if with_boxes else 0.09)
        if fits_inside:
            centre = points[(room - 0.01 * np.abs(points[:, 1] - 0.5)).argmax()]
            text += "\n(most not\nshown)" if cell == "tn" and shown is not counts else ""
            marks.append(Text(centre[0] / ASPECT, centre[1], colour, text=text, bold=True, backed=True))
            room = np.minimum(room, np.hypot(*(points - centre).T) - 0.1)
        # A region too thin to hold a grid point lies along the dividing line.
        free = (
            points[room >= min(0.06, 0.7 * room.max())]
            if room.max() > 0
            else np.array([[shown.prevalence * ASPECT, 0.5]])
        )
        if with_boxes and count:
            free = _spread_out(free, int(count))
            sign = "+" if colour == "positive" else "−"
            size = 21 if counts.total <= 20 else 16
            marks.append(Dots(free[:, 0] / ASPECT, free[:, 1], colour, size=size, symbol="square", sign=sign))
        if named and not fits_inside:
            x, y = free[free[:, 1].argmin()] / [ASPECT, 1] if count else ((slot + 0.5) / 4, 0)
            last_below = np.clip(x, 0.08 if last_below is None else last_below + 0.2, 0.92 - 0.2 * (3 - slot))
            marks.append(Text(last_below, -0.15, colour, text=text.replace("\n", " "), bold=True, backed=True))
            if count:
                leader = [Line([last_below, x], [-0.11, y], "ink", width=0.9), Dots(x, y, "ink", size=4)]
                marks = leader + marks  # so that it passes under the boxes
    return marks, last_below is not None


def _sample_points(counts: Confusion[float]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A grid of points in true proportions, each with its distance from any line and the cell it lies in."""
    points = np.mgrid[0.005:ASPECT:0.015, 0.005:1:0.015].reshape(2, -1).T
    x, y = points.T
    divide = counts.prevalence * ASPECT
    edge_x, edge_y = upper_edge(counts)
    edge_x, edge_y = np.pad(edge_x * ASPECT, 1, "edge"), np.pad(edge_y, 1)
    clearance = np.min([x, ASPECT - x, y, 1 - y, np.abs(x - divide)], axis=0)
    from_middle = np.abs(y - 0.5)
    walked = np.append(0, np.hypot(np.diff(edge_x), np.diff(edge_y)).cumsum())
    rim_x, rim_y = (np.interp(np.linspace(0, walked[-1], 150), walked, part) for part in (edge_x, edge_y))
    clearance = np.minimum(clearance, np.hypot(x[:, None] - rim_x, from_middle[:, None] - rim_y).min(axis=1))
    flagged = from_middle < np.interp(x, edge_x, edge_y)
    return points, clearance, np.array(CELLS)[2 * (x > divide) + ~flagged]


def _spread_out(free: np.ndarray, count: int) -> np.ndarray:
    """So many of the free points, put far apart and evened out by k-means."""
    chosen = free[:1].copy()
    while len(chosen) < count:
        chosen = np.vstack([chosen, free[np.linalg.norm(free[:, None] - chosen, axis=2).min(axis=1).argmax()]])
    for _ in range(25):
        owner = np.linalg.norm(free[:, None] - chosen, axis=2).argmin(axis=1)
        for case in np.unique(owner):
            own = free[owner == case]
            chosen[case] = own[np.linalg.norm(own - own.mean(axis=0), axis=1).argmin()]
    return chosen
