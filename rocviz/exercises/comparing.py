"""When two answers are the same, and how to show them when they are not."""

import math
from collections import deque
from collections.abc import KeysView, ValuesView
from dataclasses import dataclass, field
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from rocviz.confusion import CELLS, Confusion
from rocviz.text import apart


@dataclass(frozen=True)
class Raised:
    """What a call gave instead of a value."""

    kind: str
    message: str = field(compare=False)
    line: int | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        return f"{self.kind}: {self.message}"


@dataclass(frozen=True)
class Printed:
    """A call printed something, and returned nothing."""


def is_blank(value: Any) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    parts = value if isinstance(value, list | tuple) else [value]
    return any(part is ... for part in parts)


def as_builtin(value: Any) -> Any:
    """Arrays, columns, tuples, fractions and matrices as built-in lists and numbers."""
    if isinstance(value, Confusion):
        value = [getattr(value, cell) for cell in CELLS]
    if hasattr(value, "__array__") and not isinstance(value, type):
        return np.asarray(value).tolist()
    if isinstance(value, Real | Decimal) and not isinstance(value, int):
        return float(value)
    if isinstance(value, dict):
        return {key: as_builtin(part) for key, part in value.items()}
    return (
        [as_builtin(part) for part in value]
        if isinstance(value, list | tuple | deque | KeysView | ValuesView)
        else value
    )


def same(got: Any, wanted: Any, typed: bool = False) -> bool:
    """Of two built-in values. A number that may have been `typed` in can be rounded to two or more figures."""
    if isinstance(wanted, dict):
        return (
            isinstance(got, dict) and got.keys() == wanted.keys() and all(same(got[k], wanted[k], typed) for k in got)
        )
    if isinstance(wanted, list):
        return isinstance(got, list) and len(got) == len(wanted) and all(map(same, got, wanted, [typed] * len(got)))
    if isinstance(wanted, int | float) and isinstance(got, int | float):
        if isinstance(got, int) and abs(got) > 1e300:
            return got == wanted
        accepted = as_typed(wanted) if typed else [wanted]
        tolerance = 1.2e-7 if typed else 1e-6  # the first is the precision of a float32
        return bool(np.isclose(float(got), accepted, rtol=tolerance, atol=1e-12, equal_nan=True).any())
    return type(got) is type(wanted) and got == wanted


def as_typed(number: float) -> list[float]:
    """The number itself, and each fair rounding of it."""
    if not math.isfinite(number) or not number % 1:
        return [number]
    # The nudges let an exact half round either way.
    near = (float(f"{number * nudge:.{figures}g}") for figures in range(2, 10) for nudge in (1 - 1e-12, 1 + 1e-12))
    return list(dict.fromkeys([number, *(value for value in near if value % 1 or value > 10)]))


def shown(value: Any) -> str:
    text = f"{value:.10g}" if isinstance(value, float) else repr(value)
    return text if len(text) <= 120 else text[:117] + "..."


def shown_apart(got: Any, wanted: Any) -> tuple[str, str]:
    return (
        apart(got, wanted, figures=4)
        if float in (type(got), type(wanted)) and is_number(got) and is_number(wanted)
        else (shown(got), shown(wanted))
    )


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and abs(value) < 1e300
