"""The cases on a line: positives above it, negatives below, and the flagged zone hatched."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from rocviz.confusion import CELLS, Confusion
from rocviz.plot import style
from rocviz.plot.picture import Picture
from rocviz.plot.score_axis import ScoreAxis, score_axis
from rocviz.scores import Scores, require_scores
from rocviz.text import amount, exact, rounded

BINS, BOX_WIDTH, MOST_STACKED = 50, 0.045, 3


def box_levels(scores: Scores, axis: ScoreAxis) -> list[list[int]] | None:
    """How high each case's box is stacked, per class; None if there are too many to draw one by one."""
    if len(scores) > 60:
        return None
    stacks = []
    for side in (scores.positives, scores.negatives):
        last_at: dict[int, float] = {}
        levels = []
        for x in axis.position(side):
            levels.append(next(n for n in range(len(side)) if x - last_at.get(n, -1) >= BOX_WIDTH))
            last_at[levels[-1]] = x
        stacks.append(levels)
    return stacks if max(map(max, stacks)) < MOST_STACKED else None


def bar_heights(scores: Scores, axis: ScoreAxis) -> np.ndarray:
    """Each class's share in each bin, the tallest being 1, so that 1% positives show as well as the rest."""
    inner_edges = axis.value(np.arange(1, BINS) / BINS).astype(scores.score.dtype)
    sides = (scores.positives, scores.negatives)
    shares = np.array(
        [np.diff(side.searchsorted(inner_edges), prepend=0, append=len(side)) / len(side) for side in sides]
    )
    return shares / shares.max()


def outcome_caption(counts: Confusion[float]) -> str:
    return ", ".join(f"{cell.upper()} {amount(getattr(counts, cell))}" for cell in CELLS)


def threshold_line(scores: Scores, threshold: float | None = None, *, ax: Axes | None = None) -> Picture:
    """Each case as a box at its score, or each class as a histogram, cut by a threshold if one is given."""
    require_scores(scores)
    picture, axis = Picture(ax, 7.6, 3.1), score_axis(scores)
    ax = picture.ax
    cut = axis.high if threshold is None else float(np.clip(threshold, axis.low, axis.high))
    levels = box_levels(scores, axis)
    if levels:
        _draw_boxes(ax, scores, levels, threshold)
    else:
        _draw_bars(ax, scores, axis, axis.low if threshold is None else cut)
    style.dress(ax, axis.title("Score"), "" if levels else "Share of each class")
    axis.apply(ax)
    ax.set_ylim(-1, 1)
    ax.set_yticks([0.45, -0.45], ["Actual\npositives", "Actual\nnegatives"])
    ax.tick_params(axis="y", length=0, pad=12)
    for label, colour in zip(ax.get_yticklabels(), (style.POSITIVE, style.NEGATIVE), strict=True):
        label.set(color=style.dark(colour), fontweight="bold")
    ax.spines["left"].set_visible(False)
    ax.grid(False)
    ax.axhline(0, color=style.MUTED, linewidth=1)
    if threshold is None:
        sizes = f"{len(scores.positives):,} positives and {len(scores.negatives):,} negatives"
        return picture.captioned(f"{sizes}, placed by their scores.")

    counts = scores.at(threshold)
    ax.add_patch(Rectangle((cut, -1), axis.high - cut, 2, zorder=0.5, gid="flagged", **style.HATCHED))
    ax.axvline(cut, color=style.INK, linewidth=2, zorder=2, clip_on=False, gid="threshold")
    align = ("left", "center", "right")[np.digitize(axis.position(cut), [0.15, 0.85])]
    style.write(ax, f"Threshold {rounded(threshold)}", (cut, 1), (0, 9), ha=align, fontweight="bold")
    for cell in CELLS:
        right, top = cell in style.FLAGGED, cell in ("tp", "fn")
        style.write(
            ax,
            f"{cell.upper()} {amount(getattr(counts, cell))}",
            (axis.high if right else axis.low, 0.87 if top else -0.87),
            (-6 if right else 6, 0),
            ha="right" if right else "left",
            color=style.dark(style.CELL_COLOURS[cell]),
            fontweight="bold",
            bbox=style.LABEL_BOX,
        )
    return picture.captioned(
        f"Cases at or above {rounded(threshold)} are flagged (hatched): {outcome_caption(counts)}."
    )


def _draw_boxes(ax: Axes, scores: Scores, levels: list[list[int]], threshold: float | None) -> None:
    stacked = max(map(max, levels)) > 0
    classes = ((scores.positives, style.POSITIVE, "+", 1), (scores.negatives, style.NEGATIVE, "−", -1))
    for (values, colour, sign, up), stack in zip(classes, levels, strict=True):
        heights = up * (0.15 + 0.23 * np.array(stack) if stacked else np.full(len(stack), 0.24))
        solid = np.ones(len(values), dtype=bool) if threshold is None else values >= threshold
        fills = [colour if is_solid else style.tint(colour, 0.15) for is_solid in solid]
        size = 190 if stacked else 340
        ax.scatter(values, heights, size, fills, marker="s", edgecolors=colour, zorder=3, clip_on=False)
        for x, y, is_solid in zip(values, heights, solid, strict=True):
            ink = "white" if is_solid else style.dark(colour)
            style.write(ax, sign, (x, y), color=ink, fontweight="bold", fontsize=12, zorder=4)
            if not stacked and len(scores) <= 12 and len(exact(x)) <= 5:
                style.write(ax, exact(x), (x, y), (0, 19 * up), fontsize=9, bbox=style.LABEL_BOX | {"alpha": 1})


def _draw_bars(ax: Axes, scores: Scores, axis: ScoreAxis, cut: float) -> None:
    edges = axis.value(np.arange(BINS + 1) / BINS)
    heights = 0.74 * bar_heights(scores, axis)
    for bars, colour in ((heights[0], style.POSITIVE), (-heights[1], style.NEGATIVE)):
        ax.stairs(bars, edges, fill=True, color=style.tint(colour, 0.35))
        ax.stairs(bars, np.maximum(edges, cut), fill=True, color=colour)
