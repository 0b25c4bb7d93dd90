"""Things to try with a figure. The browser ticks each one when the figure reaches its goal."""

import re
from typing import Any, TypeVar

from rocviz.charts.model import Readings
from rocviz.exercises.banks import BankFile, Entry, find
from rocviz.exercises.conditions import condition, unmet
from rocviz.exercises.show_me import data_facts, example_position, require_controls, searched_position
from rocviz.explore import Explorer
from rocviz.text import listed

Figure = TypeVar("Figure", bound=Explorer)

PHRASE = re.compile(r"\[([^]]+)\]\((\w+ *= *-?[\d.]+(?:, *\w+ *= *-?[\d.]+)*)\)")  # [set TP to 137](tp=137, fn=0)
DATA_OPTIONS = {"scores", "counts", "fp_cost", "size", "threshold"}
SKIP = "Skip this task. It was written for the lesson's own data, and does not fit the data in this figure."


def tasks(key: str, figure: Figure, bank: BankFile = None) -> Figure:
    """Put the lesson's list of things to try under an explorer, and give the explorer back.

    Its `done` holds the names of those that are ticked. `bank` is a TOML file of your own tasks.

    >>> rv.tasks("04-slider", rv.explore.threshold(ten)).done
    []
    """
    written = find("tasks", key, bank)
    if not isinstance(figure, Explorer):
        raise ValueError(f"Tasks go under a figure from rv.explore, but this is a {type(figure).__name__}.")

    def follow_the_data(_: object) -> None:
        fitted = _fitted_list(key, written, figure, may_be_other_data=True)
        if fitted["data"] != figure.tasks["data"]:
            figure.done = []
        figure.tasks = fitted

    try:
        figure.tasks = _fitted_list(key, written, figure, may_be_other_data=bank is None)
    except ValueError as error:
        raise ValueError(f"{bank}: {error}" if bank else error) from None
    figure.observe(follow_the_data, list(DATA_OPTIONS - figure.position().keys()))
    return figure


def encoded_task(name: str, task: Entry, readings: Readings) -> dict[str, Any]:
    """A task as the scripts need it, for a figure that opens with these `readings`."""
    return {
        "name": name,
        "words": _words(task["do"]),
        "goal": [list(condition(text, readings)) for text in task.get("goal", [])],
        "example": task.get("example"),
        "says": task["says"],
    }


def _words(text: str) -> list[Any]:
    """Plain text, and between it the phrases that set the figure."""
    parts = PHRASE.split(text)
    if any(re.search(r"\]\( *\w+ *(=|: *-?[\d.])", between) for between in parts[::3]):
        raise ValueError(
            "A phrase that sets the figure is written like [set the counts](tp=8, fn=2), with no other marks."
        )
    words: list[Any] = [parts[0]]
    for phrase, sets, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        state = {name: float(value) for name, value in re.findall(r"(\w+) *= *([^,]+)", sets)}
        words += [{"text": phrase, "sets": state}, after]
    return words


def _fitted_list(key: str, written: dict[str, Entry], figure: Explorer, may_be_other_data: bool) -> dict[str, Any]:
    items, previous = [], figure.position()
    for name, task in written.items():
        try:
            items.append(_fitted_item(name, task, figure, previous, may_be_other_data))
        except ValueError as error:
            raise ValueError(f"[tasks.{key}.{name}]: {error}") from None
        previous = items[-1]["example"] or previous
    return {"key": key, "items": items, "data": " ".join(map(str, data_facts(figure).values()))}


def _fitted_item(name: str, task: Entry, figure: Explorer, previous: Readings, may_be_other_data: bool) -> Entry:
    """With an example that meets its goal in this figure. A task that does not fit the data says so instead."""
    item = encoded_task(name, task, figure.readings())
    for sets in (task.get("example", {}), *(phrase["sets"] for phrase in item["words"][1::2])):
        require_controls(sets, figure)
    position = example_position(task, figure, previous)
    goal = task.get("goal", []) if item["example"] else []
    if may_be_other_data and unmet(goal, figure.readings(**position)):
        position = searched_position(task, figure, position)

    readings = figure.readings(**position)
    missed = unmet(goal, readings)
    if unmet(task.get("assumes", []), readings | data_facts(figure)) or (missed and may_be_other_data):
        return item | {"words": [PHRASE.sub(r"\1", task["do"])], "goal": [], "example": None, "says": "", "skip": SKIP}
    if missed:
        raise ValueError(f"Its example does not meet {listed(missed)}, as the figure shows it. Change one of them.")
    return item | {"example": position if item["example"] else None}
