"""An exercise, as the page needs it. A value's verdicts are worked out here, so that the page answers at once."""

import json
import math
from html import escape
from typing import Any

from rocviz.exercises.banks import Entry
from rocviz.exercises.check import answer_from, verdict_on
from rocviz.exercises.comparing import as_builtin, as_typed, is_number
from rocviz.web.embedding import placeholder
from tools.site.lessons.calls import Call

MOST_BOXES = 4


def exercise_html(call: Call, exercise: Entry) -> str:
    """Numbers get boxes. Any other answer gets the editor, and takes the exercise along for Python to judge."""
    blank = verdict_on(exercise, ...)
    starter = call.code_before or ""
    state: dict[str, Any] = {
        "key": call.key,
        "hint": blank.hint,
        "solution": blank.solution.strip(),
        "data": blank.data,
    }
    right = _parts(as_builtin(answer_from(exercise, exercise["solution"])))
    if 0 < len(right) <= MOST_BOXES and all(type(part) in (int, float) and math.isfinite(part) for part in right):
        labels = ["Your answer"] if len(right) == 1 else [f"Part {n + 1}" for n in range(len(right))]
        state |= {"labels": exercise.get("parts", labels), "known": _known(exercise)}
    else:
        state |= {"starter": starter, "task": json.dumps({"exercise": exercise, "answer": call.answer})}
    return placeholder("check", state, f"<pre>{escape(starter)}</pre>")


def _known(exercise: Entry) -> list[dict[str, Any]]:
    """The right answer, the bank's mistakes and the likely slips: what may be typed for each part, and the message."""
    codes = [exercise["solution"], *(mistake["code"] for mistake in exercise.get("mistakes", []))]
    answers = [as_builtin(answer_from(exercise, code)) for code in codes]
    known = [(list(map(as_typed, _parts(answer))), answer) for answer in answers if _could_be_typed(answer, answers[0])]
    known += [([[part] for part in _parts(slip)], slip) for slip in _slips(answers[0], "effect" in exercise)]
    return [{"parts": parts, "message": verdict_on(exercise, answer).message} for parts, answer in known]


def _could_be_typed(answer: Any, right: Any) -> bool:
    return len(_parts(answer)) == len(_parts(right)) and all(is_number(part) for part in _parts(answer))


def _parts(answer: Any) -> list[Any]:
    return answer if isinstance(answer, list) else [answer]


def _slips(right: Any, has_effect: bool) -> list[Any]:
    if isinstance(right, list):
        return [[100 * part for part in right]]
    slips = [float(f"{right:.1g}")]
    if 0 <= right <= 1:
        slips += [*as_typed(100 * right), *as_typed(round(1 - right, 12))]
    if has_effect and right > 0:  # then each round number nearby has something of its own to say
        power = math.floor(math.log10(right))
        slips += [float(f"{figures}e{scale}") for scale in (power - 2, power - 1) for figures in range(10, 101)]
    return slips
