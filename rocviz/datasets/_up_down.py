"""How far apart the closes in a price history are, and which of them were Up."""

from typing import Any

import numpy as np
import pandas as pd

from rocviz.text import listed

LONGEST_HOLIDAY = 14  # days


def up_down(closes: Any) -> pd.Series:
    """True where a close is above the one before. An equal close is Down.

    Closes are taken by date if their index holds dates, and in their own order if it holds row numbers. The first
    close has no direction. Nor has a daily close that follows a hole of over two weeks.

    >>> len(rv.up_down(rv.datasets.prices()))
    1046
    """
    closes = pd.Series(closes, dtype=float)
    if closes.isna().any():
        raise ValueError(
            f"Closes are missing at {listed(list(map(str, closes.index[closes.isna()])))}. Drop those rows."
        )
    has_direction = np.arange(len(closes)) > 0
    # Eight digits or more, as in 20240306, make a date and not a row number.
    if not pd.api.types.is_numeric_dtype(closes.index) or closes.index.min() >= 10**7:
        dates = _dates(closes.index)
        closes, dates = closes.iloc[dates.argsort()], dates.sort_values()
        if frequency_of(dates) == "daily":
            has_direction &= ~follows_a_hole(dates)
    elif closes.index.is_monotonic_decreasing and closes.index.min() >= len(closes) > 1:
        raise ValueError(
            f"The index falls from {closes.index[0]} to {closes.index[-1]}, so the newest close may come first. "
            "If it does, pass closes.sort_index(). If the oldest comes first, pass closes.to_numpy()."
        )
    return (closes.diff() > 0)[has_direction].rename("up")


def _dates(index: pd.Index) -> pd.Index:
    dates = index.to_timestamp() if isinstance(index, pd.PeriodIndex) else index
    if not isinstance(dates, pd.DatetimeIndex):
        dates = pd.to_datetime(list(map(str, index)), format="ISO8601", errors="coerce", utc=True)
    if (unusable := dates.isna() | dates.duplicated()).any():
        found = listed(list(map(str, index[unusable])))
        raise ValueError(
            f"Each close needs a date of its own, such as 2024-03-06, but the index has {found}. "
            "Convert the index with pd.to_datetime, or pass closes.to_numpy() if the oldest close comes first."
        )
    return dates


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
