"""An exercise, as the page needs it. A value's verdicts are worked out here, so that the page answers at once."""

import math
import re
from html import escape
from typing import Any

from rocviz.exercises.checking import answer_from, check
from rocviz.exercises.comparing import as_typed, plain
from rocviz.exercises.questions import find
from rocviz.web.embedding import placeholder

CHECK = re.compile(r'\s*rv\.check\("(.+?)", \w+\)\s*$')


def exercise_html(source: str) -> str:
    """`source` is a cell that ends by calling the checker."""
    starter, key, _ = CHECK.split(source)
    return placeholder("check", state_of(key, starter), f"<pre>{escape(starter)}</pre>")


def state_of(key: str, starter: str = "") -> dict[str, Any]:
    exercise, blank = find("check", key), check(key, ...)
    state = {"key": key, "hint": blank.hint, "solution": blank.solution.strip(), "data": blank.data}
    if "calls" in exercise:
        return state | {"starter": starter}
    return state | {"labels": exercise.get("parts", ["Your answer"]), "known": _known(key, exercise)}


def _known(key: str, exercise: dict[str, Any]) -> list[dict[str, Any]]:
    """The right answer, the bank's mistakes and the likely slips: what may be typed for each part, and the message."""
    codes = [exercise["solution"], *(mistake["code"] for mistake in exercise["mistakes"])]
    answers = [plain(answer_from(exercise, code)) for code in codes]
    known = [(list(map(as_typed, _parts(answer))), answer) for answer in answers]
    known += [([[part] for part in _parts(slip)], slip) for slip in _slips(answers[0], "effect" in exercise)]
    return [{"parts": parts, "message": check(key, answer).message} for parts, answer in known]


def _parts(answer: Any) -> list[float]:
    return answer if isinstance(answer, list) else [answer]


def _slips(right: Any, has_effect: bool) -> list[Any]:
    if isinstance(right, list):
        return [[100 * part for part in right]]
    slips = [float(f"{right:.1g}")]
    if 0 <= right <= 1:
        slips += [*as_typed(100 * right), *as_typed(round(1 - right, 12))]
    if has_effect:  # then each round number nearby has something of its own to say
        power = math.floor(math.log10(right))
        slips += [float(f"{figures}e{scale}") for scale in (power - 2, power - 1) for figures in range(10, 101)]
    return slips
