"""Runs in the browser: a learner's code, and then the checker that JupyterLab uses."""

import io
import json
import re
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

import numpy as np

import rocviz as rv
from rocviz.exercises.check import line_of, verdict_on

FILE = "<your code>"
MOST_PRINTED = 2000
NOT_ATTEMPTED = "Replace the `...` with your answer, and run it again."


def judge(task: str, code: str) -> str:
    """`task` is JSON of the exercise, and of what the lesson passes to the checker as the answer.

    So is the result: the status, the message, the line that it points at, and what was printed.
    """
    printed = io.StringIO()
    with redirect_stdout(printed), redirect_stderr(printed):
        status, message = _verdict(code, **json.loads(task))
    text = printed.getvalue()
    line = re.search(r"\bat line (\d+)", message)
    text = text if len(text) <= MOST_PRINTED else f"{text[:MOST_PRINTED]}\n... and more"
    return json.dumps({"status": status, "message": message, "line": line and int(line[1]), "printed": text})


def _verdict(code: str, exercise: dict[str, Any], answer: str) -> tuple[str, str]:
    names: dict[str, Any] = {"__name__": "__main__", "np": np, "rv": rv}
    try:
        exec(exercise.get("given", ""), names)
        exec(compile(code, FILE, "exec"), names)
        if answer.isidentifier() and answer not in names:
            return "wrong", f"Nothing here is called `{answer}`. Keep that name, as the checker looks for it."
        verdict = verdict_on(exercise, eval(answer, names))
    except SyntaxError as error:
        return "wrong", f"Python cannot read this, at line {error.lineno or 1}: {error.msg}."
    except KeyboardInterrupt as error:
        return "wrong", f"It ran for too long, so it was stopped{_where(error)}. Does a loop never end?"
    except BaseException as error:  # the learner's code may raise anything, SystemExit too
        return "wrong", f"It stopped{_where(error)} with `{type(error).__name__}: {str(error)[:200]}`."
    return verdict.status, NOT_ATTEMPTED if verdict.status == "not attempted" else verdict.message


def _where(error: BaseException) -> str:
    line = line_of(error, FILE)
    return f" at line {line}" if line else ""
