"""Where a task's "Show me" puts a figure, which may hold other data than the task was written for."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np

from rocviz.charts.model import Readings
from rocviz.confusion import CELLS
from rocviz.exercises.banks import Entry
from rocviz.exercises.conditions import unmet
from rocviz.explore import Explorer
from rocviz.text import listed


def require_controls(sets: Readings, figure: Explorer) -> None:
    for name, value in sets.items():
        if name not in figure.position():
            raise ValueError(f"It sets {name!r}, but this figure's controls are {listed(list(figure.position()))}.")
        if np.asarray(value).dtype.kind not in "if" or not np.isfinite(value).all():
            raise ValueError(f"It sets {name} to {value!r:.60}, but that must be a number.")
        if name in CELLS and (np.ndim(value) or value < 0 or value % 1):
            raise ValueError(f"It sets {name} to {value!r:.60}, but a count is a whole number, zero or more.")


def example_position(task: Entry, figure: Explorer, previous: Readings) -> Readings:
    """A value for every control, so that it meets the goal from wherever the figure stands.

    A control that the example leaves out is as the figure opens, unless the task goes on from the `previous` one.
    """
    opening, steps, example = figure.position(), _steps(figure), {}
    for name, value in task.get("example", {}).items():
        if np.shape(value) == np.shape(opening[name]):  # scores for another number of cases are of no use
            example[name] = _nearest(steps[name], value) if name in steps else value
    goes_on = not unmet(task.get("goal", []), figure.readings(**previous | example))
    stands_alone = not unmet(task.get("goal", []), figure.readings(**opening | example))
    return (previous if goes_on and not stands_alone else opening) | example


def searched_position(task: Entry, figure: Explorer, start: Readings) -> Readings:
    """The middle one of the settings of the example's sliders that meet the goal. With none, it is `start`."""
    fixed = {text.partition("=")[0].strip() for text in task["goal"]} | {"values"}
    free = {name: steps for name, steps in _steps(figure).items() if name in task["example"].keys() - fixed}
    positions = (start | dict(zip(free, values, strict=True)) for values in product(*free.values()))
    found = [position for position in positions if not unmet(task["goal"], figure.readings(**position))]
    return found[len(found) // 2] if found else start


def data_facts(figure: Explorer) -> Readings:
    """What a task can assume about the figure's data."""
    if "tp" in (opening := figure.position()):
        return {f"opening_{cell}": opening[cell] for cell in CELLS}
    if hasattr(figure, "counts"):
        return {cell: getattr(figure.counts, cell) for cell in CELLS}
    scores: Any = getattr(figure, "scores", {})
    if isinstance(scores, Mapping):
        return {"cases": sum(map(len, scores.values()))} if scores else {}
    return {"cases": len(scores), "mean_score": float(f"{scores.score.mean():.4g}"), "model_auc": round(scores.auc, 3)}


def _steps(figure: Explorer) -> dict[str, Sequence[float]]:
    """Of each control that can stop only at some values."""
    steps = {control["name"]: control["values"] for control in figure.table["controls"] if control["values"]}
    return steps | ({"values": figure.readings()["steps"]} if "values" in figure.position() else {})


def _nearest(steps: Sequence[float], value: Any) -> Any:
    return np.take(steps, np.abs(np.subtract.outer(steps, value)).argmin(axis=0)).tolist()
