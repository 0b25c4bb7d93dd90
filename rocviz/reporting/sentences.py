"""A decision in words. The words themselves are in templates/*.txt."""

import math
import re
from typing import Any

from rocviz.calibration import brier, log_loss
from rocviz.confusion import Confusion, Interval
from rocviz.inputs import KNOWN_PAIRS, spelling
from rocviz.reporting.decisions import FEW, FEW_TO_COMPARE
from rocviz.reporting.rules import RATES, Outcome
from rocviz.text import amount, apart, percent
from rocviz.uncertainty import auc_interval
from rocviz.web.pages import TEMPLATES


def about(value: float) -> str:
    """A cost, without small change."""
    return amount(round(value)) if abs(value) >= 10 else roughly(value)


def roughly(value: float) -> str:
    return amount(float(f"{value:.2g}"))


def whole(count: float) -> str:
    """An expected count, which should not be a fraction of a case."""
    return "less than 1" if 0 < count < 0.95 else amount(round(count))


def whole_counts(outcome: Outcome) -> Confusion[float]:
    """The real counts, rounded so that they add up. Weighted ones are for enough cases to hold 50 of each class."""
    real = outcome.real
    cases = 10 ** max(math.ceil(math.log10(50 * real.total / min(real.positives, real.negatives))), 3)
    scale = 1 if outcome.sample.strata is None else cases / real.total
    tp, positives, flagged, total = (round(scale * n) for n in (real.tp, real.positives, real.flagged, real.total))
    fp = min(max(flagged - tp, 0), total - positives)
    return Confusion(tp=tp, fn=positives - tp, fp=fp, tn=total - positives - fp)


def known(found: Interval) -> Interval:
    """Rounded to a place that is worth at most a sixth of the interval's width."""
    places = -math.floor(math.log10((found.high - found.low) / 6 or 1))
    return Interval(*(round(value, places) + 0 for value in found))


def known_percents(found: Interval) -> list[str]:
    """Whole percentages, unless the interval is narrow. None may pass for 0% or 100%."""
    if not found.high - found.low > 0.03:
        return list(map(percent, found))
    return ["under 1%" if 0 < one < 0.01 else "over 99%" if 0.99 < one < 1 else f"{one:.0%}" for one in found]


def percents_apart(first: float, second: float) -> list[str]:
    return [f"{text}%" for text in apart(round(100 * first, 10), round(100 * second, 10))]


def figures_apart(values: list[float]) -> int:
    """How many significant figures it takes to tell these values apart, and at least 6."""
    return next(n for n in range(6, 18) if len({f"{value:.{n}g}" for value in values}) == len(set(values)))


def is_a_code(label: Any) -> bool:
    """Whether a class's label, such as 1 or yes, means nothing without its column's name."""
    return spelling(label).isdigit() or any(spelling(label) in pair for pair in KNOWN_PAIRS)


TEMPLATES.filters.update({one.__name__: one for one in (about, roughly, whole, known, known_percents, figures_apart)})
TEMPLATES.globals.update({one.__name__: one for one in (auc_interval, brier, log_loss, percents_apart, is_a_code)})
TEMPLATES.globals.update(FEW=FEW, FEW_TO_COMPARE=FEW_TO_COMPARE, RATES=RATES, whole_counts=whole_counts)
TEMPLATES.tests["finite"] = math.isfinite
_MACROS: dict[str, Any] = {}
for _name in ("phrases", "first_page", "analysis"):
    _MACROS |= vars(TEMPLATES.get_template(f"reporting/templates/{_name}.txt", globals=dict(_MACROS)).module)


def paragraphs(macro: str, *about: Any) -> list[str]:
    return [" ".join(part.split()) for part in re.split(r"\n\s*\n", _MACROS[macro](*about)) if part.strip()]


def say(macro: str, *about: Any) -> str:
    return " ".join(paragraphs(macro, *about))
