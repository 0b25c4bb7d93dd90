"""Arithmetic on the four counts, kept as data, so that it can be worked out, written down and drawn."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rocviz.text import amount, share


def divide(top: Any, bottom: Any) -> Any:
    """0 / 0 is NaN, without a warning; a scalar comes back as a Python float."""
    with np.errstate(invalid="ignore", divide="ignore"):
        result = np.true_divide(top, bottom)
    return result if result.ndim else float(result)


OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": lambda first, second: first + second,
    "−": lambda first, second: first - second,
    "×": lambda first, second: 1.0 * first * second,  # floats cannot overflow here
    "/": divide,
    "√": np.sqrt,
}


@dataclass(frozen=True)
class Term:
    """A count, a whole number, or an operation on other terms. One with a `name` is written by that name."""

    name: str
    sign: str = ""
    parts: tuple["Term", ...] = ()

    def __add__(self, other: "Term") -> "Term":
        return Term("", "+", (self, other))

    def __sub__(self, other: "Term") -> "Term":
        return Term("", "−", (self, other))

    def __mul__(self, other: "Term") -> "Term":
        return Term("", "×", (self, other))

    def __truediv__(self, other: "Term") -> "Term":
        return Term("", "/", (self, other))

    def called(self, name: str) -> "Term":
        return replace(self, name=name)

    @property
    def cells(self) -> tuple[str, ...]:
        """The cells that this adds up, if that is all that it does."""
        if not self.parts:
            return () if self.name.isdigit() else (self.name.lower(),)
        sides = [part.cells for part in self.parts]
        return sides[0] + sides[1] if self.sign == "+" and all(sides) else ()

    def value(self, counts: Any, decimals: int | None = None) -> Any:
        """With `decimals`, this is what a reader gets from the shares as they are printed."""
        if not self.parts:
            return int(self.name) if self.name.isdigit() else getattr(counts, self.name.lower())
        result = OPERATIONS[self.sign](*(part.value(counts, decimals) for part in self.parts))
        return float(share(result, decimals)) if decimals and self.sign == "/" else result

    def written(self, show: Callable[["Term"], str] = lambda term: term.name) -> str:
        if self.name:
            return show(self)
        parts = [part.written(show) for part in self.parts]
        if self.sign == "√":
            return f"√({parts[0]})"
        return f"2 {parts[0]}" if self.sign == "+" and self.parts[0] == self.parts[1] else f" {self.sign} ".join(parts)

    def in_numbers(self, counts: Any, decimals: int) -> str:
        if self.cells:
            return amount(self.value(counts))
        return self.written(
            lambda term: share(term.value(counts), decimals) if term.sign == "/" else amount(term.value(counts))
        )


def root(term: Term) -> Term:
    return Term("", "√", (term,))
