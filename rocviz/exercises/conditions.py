"""One condition of a task, such as "recall >= 0.8", judged on the numbers that are shown. tasks.js has its twin."""

import math
import operator
import re
from dataclasses import asdict
from numbers import Real
from typing import Any, NamedTuple

from rocviz.charts.model import Readings
from rocviz.confusion import CELLS, Confusion
from rocviz.metrics import find_metric
from rocviz.terms import Term

CONDITION = re.compile(r"([\w.-]+(?: - \w+)?) *(=|<=?|>=?) *([\w.-]+)(?:: (.+))?")
COMPARE = {"=": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
IN_WORDS = {"=": "be", "<": "be under", "<=": "be at most", ">": "be over", ">=": "be at least"}


class Condition(NamedTuple):
    left: dict[str, Any]
    sign: str
    right: dict[str, Any]
    decimals: int
    missing: str
    """What to tell a learner who has met only the other conditions."""
    holds: bool


def condition(text: str, readings: Readings) -> Condition:
    if not (parts := CONDITION.fullmatch(text)):
        raise ValueError(f"A goal is written like 'recall >= 0.8', but one is {text!r}.")
    one, sign, other, missing = parts.groups()
    decimals = max(len(side.partition(".")[2]) for side in (one, other))
    (left, first), (right, second) = (_side(side, readings, decimals) for side in (one, other))
    called = [side.upper() if side in (*CELLS, "auc", "fpr") else side.replace("_", " ") for side in (one, other)]
    missing = missing or f"{called[0]} must {IN_WORDS[sign]} {called[1]}"
    return Condition(asdict(left), sign, asdict(right), decimals, missing, COMPARE[sign](round(first - second, 9), 0))


def unmet(conditions: list[str], readings: Readings) -> list[str]:
    return [text.partition(":")[0] for text in conditions if not condition(text, readings).holds]


def _side(name: str, readings: Readings, decimals: int) -> tuple[Term, float]:
    """A metric is rounded as the figure prints it, unless the condition is written with more `decimals`."""
    if " - " in name:
        (left, first), (right, second) = (_side(part, readings, decimals) for part in name.split(" - "))
        return left - right, first - second
    if re.fullmatch(r"-?(\d+\.?\d*|\.\d+)", name):
        return Term(name), float(name)
    if isinstance(value := readings.get(name, ""), Real | None):
        return Term(name), math.nan if value is None else float(value)
    if not (metric := find_metric(name)) or "tp" not in readings:
        raise ValueError(f"It asks about {name!r}, which this figure does not have.")
    counts = Confusion(**{cell: readings[cell] for cell in CELLS})
    shown = metric.worked(counts).result
    is_rounded = len(shown.partition(".")[2]) >= max(decimals, 1)
    return metric.formula, float(shown if is_rounded else metric.formula.value(counts))
