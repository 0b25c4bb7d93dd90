"""The parts of an explorer's table. Any value may be `by(...)`: one entry per step of some sliders."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.ticker import EngFormatter, MaxNLocator

from rocviz.confusion import CELLS, KAPPA_UNDEFINED, Confusion, ratio_named, written
from rocviz.plot.cases import bar_heights, box_levels
from rocviz.plot.score_axis import ScoreAxis
from rocviz.scores import Scores
from rocviz.steps import curve
from rocviz.text import amount, exact

Table = dict[str, Any]
HALVES = ScoreAxis(0, 1, [0, 0.5, 1])


def by(sliders: str, values: Iterable[Any] | None = None) -> Table:
    """`values`, nested in the order of the space-separated `sliders`. Without values: the step itself."""
    if values is None:
        return {"by": sliders.split()}
    return {"by": sliders.split(), "values": values.tolist() if isinstance(values, np.ndarray) else list(values)}


def positions(values: Any) -> Any:
    """Places from 0 to 1, to a fraction of a pixel. An undefined one is None."""
    rounded = np.round(np.asarray(values, dtype=float), 3)
    return np.where(np.isnan(rounded), None, rounded).tolist()  # type: ignore[call-overload]


def control(name: str, label: str, values: Any, show: Callable[[float], str] = exact, **options: Any) -> Table:
    steps = np.asarray(values).tolist()
    return {"name": name, "label": label, "values": steps, "labels": [show(step) for step in steps], **options}


def counts_by(slider: str, counts: Confusion[np.ndarray]) -> Table:
    return {cell: by(slider, getattr(counts, cell)) for cell in CELLS}


def axis(title: str, scale: ScoreAxis = HALVES) -> Table:
    ticks = list(zip(positions(scale.position(scale.ticks)), scale.tick_labels, strict=True))
    return {"title": title, "ticks": ticks}


def amount_axis(title: str, top: float) -> Table:
    """An axis from 0, with labels such as 4.5k that are short enough to clear its title."""
    short = EngFormatter(sep="") if top > 1000 else amount
    ticks = MaxNLocator(4).tick_values(0, top)
    return {"title": title, "ticks": [(positions(tick / top), short(tick)) for tick in ticks if tick <= top]}


def narrow_axis(title: str, scale: ScoreAxis) -> Table:
    """An axis with only the ticks that fit under a small chart."""
    ticks: list[tuple[float, str]] = []
    for at, text in axis(title, scale)["ticks"]:
        if not ticks or at - ticks[-1][0] > 0.018 * (len(text) + len(ticks[-1][1])) + 0.02:
            ticks.append((at, text))
    return {"title": title, "ticks": ticks}


def cases(scores: Scores, scale: ScoreAxis, slider: str, thresholds: np.ndarray) -> Table:
    """The cases on a line, with a threshold that follows `slider` and can be dragged."""
    panel = {"kind": "cases", "axis": axis(scale.title("Score"), scale), "drag": slider}
    panel |= {
        "cut": by(slider, positions(scale.position(thresholds))),
        "counts": counts_by(slider, scores.at(thresholds)),
    }
    levels = box_levels(scores, scale)
    if levels is None:
        return panel | {"bars": positions(bar_heights(scores, scale))}
    named = len(scores) <= 12 and not any(map(max, levels)) and max(len(exact(x)) for x in scores.score) <= 5
    boxes = [
        [
            {"at": positions(scale.position(x)), "level": level, "text": exact(x) * named}
            for x, level in zip(side, stack, strict=True)
        ]
        for side, stack in zip((scores.positives, scores.negatives), levels, strict=True)
    ]
    return panel | {"boxes": boxes}


def matrix(counts: Table, title: str = "") -> Table:
    return {"kind": "matrix", "counts": counts, "title": title}


def formulas(counts: Table, metrics: Sequence[str]) -> Table:
    names = [metrics] if isinstance(metrics, str) else metrics
    return {"kind": "formulas", "counts": counts, "metrics": [_definition(name.lower()) for name in names]}


def _definition(name: str) -> Table:
    if name == "kappa":
        return {
            "name": name,
            "title": "Kappa",
            "written": ["accuracy − chance", "1 − chance"],
            "reason": KAPPA_UNDEFINED,
        }
    ratio = ratio_named(name, also=("kappa",))
    words = ["all" if side == CELLS else written(side) for side in (ratio.top, ratio.bottom)]
    return {
        "name": name,
        "title": ratio.title,
        "written": words,
        "reason": ratio.undefined_because,
        "top": ratio.top,
        "bottom": ratio.bottom,
    }


def figures(items: dict[str, Any]) -> Table:
    """A few named numbers in large type."""
    return {"kind": "figures", "items": [list(item) for item in items.items()]}


def chart(x: Table, y: Table, *marks: Table) -> Table:
    return {"kind": "chart", "x": x, "y": y, "marks": list(marks)}


def mark(kind: str, x: Any, y: Any, look: str = "curve", **options: Any) -> Table:
    """A line, area, lines, dots, point, spans or ray, at positions from 0 to 1."""
    x, y = (value if isinstance(value, dict) else positions(value) for value in (x, y))
    return {"kind": kind, "x": x, "y": y, "look": look, **options}


def roc_chart(*marks: Table, widest: float = 1) -> Table:
    """The ROC square, or its left end up to an FPR of `widest`."""
    across = axis("False positive rate", ScoreAxis(0, widest, [0, widest / 2, widest]))
    return chart(across, axis("True positive rate"), mark("line", [0, 1], [0, widest], "ink dashed"), *marks)


def roc_line(scores: Scores, widest: float = 1) -> Table:
    counts = curve(scores, 600)[1]
    # Points within one pixel of each other add nothing.
    points = np.unique(np.round(np.column_stack([np.minimum(counts.fpr / widest, 9), counts.recall]), 3), axis=0)
    return mark("line", *points.T)
