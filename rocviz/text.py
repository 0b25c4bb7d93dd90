"""How numbers and lists are written, so that every caption and message agrees."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np


def share(value: float, decimals: int = 2) -> str:
    """Round half up. A small share keeps two figures, as in 0.0017, and 0.9992 is 0.999 so as not to read as 1.00."""
    if math.isnan(value):
        return "undefined"
    if math.isinf(value):
        return "∞"
    if 1e-9 < abs(value) < 0.99 * 10**-decimals:
        decimals = 1 - math.floor(math.log10(abs(value)) + 1e-9)
    while 1e-9 < abs(1 - value) <= 0.5000001 * 10**-decimals:
        decimals += 1
    return f"{math.floor(value * 10**decimals + 0.5 + 1e-9) / 10**decimals:.{decimals}f}"


def percent(value: float) -> str:
    """A share as a short percentage: 50%, 11.7%, 0.17%."""
    if 0 < min(value, 1 - value) < 0.01:
        return f"{100 * (float(share(value)) if value < 0.5 else 1 - float(share(1 - value))):.6g}%"
    return f"{round(value * 100, 1):g}%"


def amount(value: float) -> str:
    """A count or a cost: 1,234, or 12.5 when it is not whole."""
    if 0 < abs(value) < 1:
        return f"{value:.3g}"
    if abs(value) > 2**53:  # a float's later digits would be false
        return f"{value:.5e}"
    return f"{value:,.2f}".rstrip("0").rstrip(".")


def exact(value: float) -> str:
    """The shortest text that reads back as this very number."""
    return repr(float(value)).removesuffix(".0")


def counted(count: float, noun: str) -> str:
    return f"{amount(count)} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[Any] | np.ndarray, most: int = 6) -> str:
    """The first few items as Python would write them, and how many more there are."""
    shown = ", ".join(repr(item.item() if isinstance(item, np.generic) else item) for item in items[:most])
    return shown + (f" and {len(items) - most:,} more" if len(items) > most else "")


def rounded(threshold: float) -> str:
    """A threshold for a caption: exact if that is short, else to about six figures and marked as such."""
    if math.isinf(threshold):
        return "∞" if threshold > 0 else "-∞"
    short = float(f"{threshold:.12g}")
    return exact(short) if len(exact(short)) <= 10 else f"≈{threshold:.{3 if threshold * threshold < 0.98 else 7}g}"


def apart(first: float, second: float, figures: int = 3) -> tuple[str, str]:
    """Two numbers for one sentence, with as many significant figures as it takes to tell them apart."""
    while figures < 17 and first != second and f"{first:.{figures}g}" == f"{second:.{figures}g}":
        figures += 1
    return _to_figures(first, figures), _to_figures(second, figures)


def _to_figures(value: float, figures: int) -> str:
    return exact(value if abs(value) >= 10**figures and value % 1 == 0 else float(f"{value:.{figures}g}"))
