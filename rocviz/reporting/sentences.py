"""A decision in words. The words themselves are in templates/sentences.txt."""

import math
import re
from typing import Any

from rocviz.calibration import brier, log_loss
from rocviz.reporting.decisions import FEW, FEW_TO_COMPARE
from rocviz.reporting.significance import beats_random
from rocviz.text import amount, apart
from rocviz.uncertainty import auc_interval
from rocviz.web.pages import TEMPLATES


def _about(count: float) -> str:
    """An expected count or cost."""
    return amount(round(count)) if count >= 10 else amount(float(f"{count:.2g}"))


def _percents_apart(first: float, second: float) -> list[str]:
    return [f"{text}%" for text in apart(round(100 * first, 10), round(100 * second, 10))]


TEMPLATES.filters.update(about=_about)
_GLOBALS = {"FEW": FEW, "FEW_TO_COMPARE": FEW_TO_COMPARE, "INFINITY": math.inf, "percents_apart": _percents_apart}
_GLOBALS |= {function.__name__: function for function in (auc_interval, beats_random, brier, log_loss)}
_MACROS = TEMPLATES.get_template("reporting/templates/sentences.txt", globals=_GLOBALS).module


def paragraphs(macro: str, *about: Any) -> list[str]:
    text = getattr(_MACROS, macro)(*about)
    return [" ".join(part.split()) for part in re.split(r"\n\s*\n", text) if part.strip()]


def say(macro: str, *about: Any) -> str:
    return " ".join(paragraphs(macro, *about))
