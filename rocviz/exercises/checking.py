"""Checking the code that a learner wrote, by running the bank's solution and its known mistakes."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from itertools import product
from numbers import Real
from typing import Any

import numpy as np

from rocviz.confusion import CELLS, Confusion
from rocviz.exercises.questions import find
from rocviz.exercises.quizzes import STYLE

HEADINGS = {"right": "✓ Right.", "wrong": "✗ Not yet.", "not attempted": "Not attempted."}
NOT_ATTEMPTED = "Replace the `...` with your answer, and run the cell again."


@dataclass(frozen=True)
class Verdict:
    """`status` is "right", "wrong" or "not attempted". It displays with the hint and the solution folded."""

    status: str
    message: str
    hint: str
    solution: str

    def __repr__(self) -> str:
        return f"{HEADINGS[self.status]} {self.message}"

    def _repr_html_(self) -> str:
        look = {"right": "positive", "wrong": "negative"}.get(self.status, "curve")
        return (
            f'<style>{STYLE}</style><div class="rocviz check {look}">'
            f'<p class="verdict"><b class="tinted">{HEADINGS[self.status]}</b> {_with_code(self.message)}</p>'
            f"<details><summary>Hint</summary>{_with_code(self.hint)}</details>"
            f"<details><summary>Solution</summary><pre>{escape(self.solution.strip())}</pre></details></div>"
        )


@dataclass(frozen=True)
class Raised:
    """What a call gave instead of a value."""

    error: str

    def __repr__(self) -> str:
        return self.error


def check(key: str, answer: Any) -> Verdict:
    """Check a value or a function against the bank's exercise `key`. `...` counts as not attempted."""
    exercise = find("check", key)
    return Verdict(*_judge(exercise, answer), exercise["hint"], exercise["solution"])


def answer_from(exercise: Mapping[str, Any], code: str) -> Any:
    """The answer that a solution or a mistake from the bank produces."""
    names: dict[str, Any] = {}
    exec(exercise.get("given", "") + "\n" + code, names)
    return names[exercise["name"]]


def _judge(exercise: Mapping[str, Any], answer: Any) -> tuple[str, str]:
    name, calls = exercise["name"], exercise.get("calls")
    if _is_blank(answer):
        return "not attempted", NOT_ATTEMPTED
    if calls and not callable(answer):
        return "wrong", f"Pass the function itself, `{name}`, with no brackets after it."
    got = _results(exercise, answer)
    if all(map(_is_blank, got)):
        return "not attempted", NOT_ATTEMPTED
    wanted = _results(exercise, answer_from(exercise, exercise["solution"]))
    typed = not calls
    if _same(got, wanted, typed):
        return "right", exercise["says"]
    for mistake in exercise["mistakes"]:
        if _same(got, _results(exercise, answer_from(exercise, mistake["code"])), typed):
            return "wrong", mistake["says"]
    if not calls:
        return "wrong", f"`{_shown(answer)}` is not the answer. Try the hint."
    call, mine, right = next(case for case in zip(calls, got, wanted, strict=True) if not _same(*case[1:], typed))
    if mine is None:
        return "wrong", f"`{name}` gave nothing back. Is a `return` missing?"
    verb = "stopped with" if isinstance(mine, Raised) else "gave"
    return "wrong", f"`{name}({call})` {verb} `{_shown(mine)}`, but should give `{_shown(right)}`."


def _results(exercise: Mapping[str, Any], answer: Any) -> list[Any]:
    """A value as it is, or a function's result for each of the exercise's calls."""
    if "calls" not in exercise:
        return [answer]
    results = []
    for call in exercise["calls"]:
        arguments = answer_from({**exercise, "name": "arguments"}, f"arguments = ({call},)")
        try:
            with warnings.catch_warnings(action="ignore"):
                results.append(answer(*arguments))
        except Exception as error:  # the learner's code may raise anything
            results.append(Raised(f"{type(error).__name__}: {error}"))
    return results


def _is_blank(value: Any) -> bool:
    parts = list(value.values()) if isinstance(value, dict) else value if isinstance(value, list | tuple) else [value]
    return any(part is ... for part in parts)


def _plain(value: Any) -> Any:
    """Arrays, columns, tuples and matrices as plain lists and numbers."""
    if isinstance(value, Confusion):
        value = [getattr(value, cell) for cell in CELLS]
    if hasattr(value, "__array__"):
        return np.asarray(value).tolist()
    return [_plain(part) for part in value] if isinstance(value, list | tuple) else value


def _shown(value: Any) -> str:
    value = _plain(value)
    text = f"{value:.4g}" if isinstance(value, float) else repr(value)
    return text if len(text) <= 120 else text[:117] + "..."


def _same(got: Any, wanted: Any, typed: bool) -> bool:
    """A number that may have been `typed` in can be rounded to two or more figures."""
    got, wanted = _plain(got), _plain(wanted)
    if isinstance(wanted, Raised):
        return isinstance(got, Raised) and got.error.partition(":")[0] == wanted.error.partition(":")[0]
    if isinstance(wanted, dict):
        return (
            isinstance(got, dict) and got.keys() == wanted.keys() and all(_same(got[k], wanted[k], typed) for k in got)
        )
    if isinstance(wanted, list):
        return isinstance(got, list) and len(got) == len(wanted) and all(map(_same, got, wanted, [typed] * len(got)))
    if isinstance(wanted, Real) and isinstance(got, Real):
        # The nudges let an exact half round either way.
        near = product(range(2, 7), (1 - 1e-12, 1 + 1e-12)) if typed and wanted % 1 else ()
        roundings = (float(f"{wanted * nudge:.{figures}g}") for figures, nudge in near)
        accepted = [float(wanted), *(value for value in roundings if value % 1 or value > 10)]
        return bool(np.isclose(float(got), accepted, rtol=1e-6, atol=1e-12, equal_nan=True).any())
    return isinstance(got, type(wanted)) and got == wanted


def _with_code(text: str) -> str:
    return "".join(f"<code>{part}</code>" if n % 2 else part for n, part in enumerate(escape(text).split("`")))
