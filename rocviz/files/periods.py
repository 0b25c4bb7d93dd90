"""How far apart the closes in a price history are, and which of them were Up."""

from typing import Any

import numpy as np
import pandas as pd

from rocviz.text import listed

LONGEST_HOLIDAY = 14  # days


def up_down(closes: Any) -> pd.Series:
    """True where a close is above the one before. An equal close is Down.

    The first close has no direction. Nor has a daily close that follows a hole of over two weeks.

    >>> len(rv.up_down(rv.datasets.prices()))
    1046
    """
    closes = pd.Series(closes, dtype=float)
    if closes.isna().any():
        raise ValueError(
            f"Closes are missing at {listed(list(map(str, closes.index[closes.isna()])))}. Drop those rows."
        )
    has_direction = np.arange(len(closes)) > 0
    if isinstance(closes.index, pd.DatetimeIndex):
        closes = closes.sort_index()
        if frequency_of(closes.index) == "daily":
            has_direction &= ~follows_a_hole(closes.index)
    return (closes.diff() > 0)[has_direction].rename("up")


def _gaps(dates: pd.Index) -> np.ndarray:
    return np.diff(dates.to_numpy("datetime64[s]")) / np.timedelta64(1, "D")


def follows_a_hole(dates: pd.Index) -> np.ndarray:
    return np.append(False, _gaps(dates) > LONGEST_HOLIDAY)[: len(dates)]


def frequency_of(dates: pd.Index) -> str:
    usual, long = np.quantile(_gaps(dates) if len(dates) > 1 else [1], [0.5, 0.95], method="lower")
    if usual <= 4 and long <= 6:
        return "daily"
    if 5 <= usual <= 9:
        return "weekly"
    return "monthly" if 27 <= usual <= 33 else "irregular"
