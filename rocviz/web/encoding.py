"""A chart as JSON for the scripts. The axes are applied here, so a place arrives in thousandths of its plot."""

from dataclasses import fields, is_dataclass, replace
from typing import Any

import numpy as np

from rocviz.charts.axes import Axis
from rocviz.charts.model import By, Chart, Control, Line, Live, Mark, Plot, at_each_step

GRAIN = 1000


def encoded(chart: Chart) -> dict[str, Any]:
    caption = [chart.caption] if isinstance(chart.caption, str) else chart.caption
    return _as_json(replace(chart, caption=caption))


def _as_json(node: Any) -> Any:
    if isinstance(node, By):
        return {"by": node.controls.split(), "values": _as_json(node.values)}
    if callable(node):
        return node.__name__
    if isinstance(node, Axis):
        ticks = zip(_places(node, node.ticks), node.labels, strict=True)
        return {
            "title": node.title,
            "ticks": list(map(list, ticks)),
            "range": [float(node.low), float(node.high)],
            "zero": _places(node, node.within(0)),
        } | ({"categories": True} if node.categories else {})
    if isinstance(node, Plot):
        node = replace(node, marks=[at_each_step(mark, lambda one: _placed(one, node)) for mark in node.marks])
    if isinstance(node, Control) and node.places is not None:
        node = replace(node, places=_slider_places(np.asarray(node.places)))
    if is_dataclass(node):
        parts = {field.name: _as_json(getattr(node, field.name)) for field in fields(node)}
        # To the scripts, what is absent is false.
        return {"kind": type(node).__name__} | {name: part for name, part in parts.items() if not _is_empty(part)}
    if isinstance(node, dict):
        return {key: _as_json(value) for key, value in node.items()}
    if isinstance(node, list | tuple):
        return node if set(map(type, node)) <= {int, str} and isinstance(node, list) else list(map(_as_json, node))
    if isinstance(node, float) and node.is_integer() and abs(node) < 1e15:  # "450" is shorter than "450.0"
        return int(node)
    return _as_json(node.tolist()) if isinstance(node, np.ndarray | np.generic) else node


def _is_empty(part: Any) -> bool:
    return part is None or part is False or part == ""


def _placed(mark: Mark, plot: Plot) -> Mark:
    x, y = _places(plot.x, mark.x), _places(plot.y, mark.y)
    if not isinstance(mark, Line):
        return replace(mark, x=x, y=y)
    if isinstance(x, list) and isinstance(y, list) and mark.points_drawn is None:
        x, y = _corners_only(x, y)
    start = None if mark.fill_from is None else _places(plot.x, mark.fill_from)
    return replace(mark, x=x, y=y, fill_from=start)


def _places(axis: Axis, values: Any) -> Any:
    """An undefined place is None. The browser places a live value itself, so that needs a plain axis."""
    if isinstance(values, Live):
        return _as_json(values) | {"range": [axis.low, axis.high]}
    if isinstance(values, By):
        return By(values.controls, _places(axis, values.values))
    try:
        every_step = np.asarray(values, dtype=float)
    except ValueError:  # the steps have different numbers of points
        return [_places(axis, step) for step in values]
    places = np.round(GRAIN * axis.position(every_step).clip(-100, 100))
    return np.where(np.isnan(places), np.array(None), np.nan_to_num(places).astype(int)).tolist()


def _corners_only(x: list[Any], y: list[Any]) -> tuple[list[Any], list[Any]]:
    """Leave out each point that lies on a level or upright stretch, as most do once they are rounded."""
    kept: list[tuple[Any, Any]] = []
    for point in zip(x, y, strict=True):
        if len(kept) > 1 and None not in (*kept[-2], *kept[-1], *point):
            across, up = zip(kept[-2], kept[-1], point, strict=True)
            if len(set(up)) == 1 or (len(set(across)) == 1 and sorted(up)[1] == up[1]):
                kept.pop()
        if not kept or point != kept[-1]:
            kept.append(point)
    return [across for across, _ in kept], [up for _, up in kept]


def _slider_places(places: np.ndarray) -> np.ndarray:
    """Far finer than a pixel, and all different, so that an arrow key can reach each step."""
    ranks = np.arange(len(places))
    return np.round(places * 100_000).astype(int) + (ranks if places[0] <= places[-1] else ranks[::-1])
