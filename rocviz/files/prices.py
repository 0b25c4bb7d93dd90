"""A price history, and which of its days were Up."""

import re
import warnings
from typing import Any

import numpy as np
import pandas as pd

from rocviz.files.dates import to_dates
from rocviz.files.numbers import to_numbers
from rocviz.files.source import Source
from rocviz.files.table import MISSING, Table, find_table
from rocviz.text import listed

# Best first, in letters alone.
CLOSE_NAMES = ("close", "closeprice", "closingprice", "closelast", "closingindexvalue", "adjclose", "price", "last")
DATE_NAMES = ("date", "tradedate", "historicaldate", "indexdate", "datetime", "timestamp", "time", "day")
TICKER_NAMES = ("ticker", "symbol", "indexname", "name")
NO_PRICE = {"-", "–", "—", ".", "none", *map(str.lower, MISSING)}
ROW_NAMES = {"daily": "date", "weekly": "week", "monthly": "month", "irregular": "period"}


def read_prices(
    path: Source, *, dayfirst: bool | None = None, decimal: str | None = None, sheet: str | None = None
) -> pd.Series:
    """The closes in a price history, by date, oldest first. Rows with no price are left out.

    `attrs["frequency"]` is "daily", "weekly", "monthly" or "irregular". Any but the first comes with a warning,
    and is in the result's name.
    """
    table = find_table(path, _is_header, sheet)
    frame = table.read(dict.fromkeys(range(len(table.columns)), str))
    names = [_letters(name) for name in table.columns]
    # yfinance adds a row of tickers and a row that says "Date", and heads its dates "Price".
    first = frame[0].fillna("").map(_letters)
    subheads = frame.index[:2][
        first[:2].isin(["ticker", "date", "datetime"]) | frame[:2].apply(_repeats_a_word, axis=1)
    ]
    if len(subheads) and names[0] == "price":
        names[0] = "date"
    close_at, date_at = _first_of(CLOSE_NAMES, names), _first_of(DATE_NAMES, names)
    if date_at is None and not names[0]:
        date_at = 0  # an unnamed pandas index
    if close_at is None or date_at is None:
        raise ValueError(
            f"A price file needs a Date column and one Close column, for a single ticker. "
            f"The columns are {table.listing}."
        )
    if names.count(names[close_at]) > 1:
        raise ValueError(f"There are several {table.columns[close_at]!r} columns, so several tickers. Keep one.")
    frame = frame.drop(subheads)
    closes = _closes(frame[close_at], table, close_at, decimal)
    if (ticker_at := _first_of(TICKER_NAMES, names)) is not None:
        tickers = frame[ticker_at][closes.index].dropna().str.strip().str.upper().unique()
        if len(tickers) > 1:
            raise ValueError(f"The file holds several tickers: {listed(list(tickers))}. Keep one.")
    dates = to_dates(frame[date_at][closes.index], table.columns[date_at], dayfirst)
    days = pd.DataFrame({"date": dates, "close": closes}).drop_duplicates()
    if len(clash := days[days["date"].duplicated(keep=False)].sort_values("date", kind="stable")):
        raise ValueError(
            f"Rows {clash.index[0]} and {clash.index[1]} give two different closes for "
            f"{clash['date'].iloc[0]:%Y-%m-%d}. Does the file hold several tickers, or prices within the day?"
        )
    return _named_by_frequency(days.set_index("date")["close"].sort_index())


def up_down(closes: Any) -> pd.Series:
    """True where a close is above the one before. An equal close is Down, and the first has no direction."""
    closes = pd.Series(closes, dtype=float)
    if closes.isna().any():
        raise ValueError(
            f"Closes are missing at {listed(list(map(str, closes.index[closes.isna()])))}. Drop those rows."
        )
    if isinstance(closes.index, pd.DatetimeIndex):
        closes = closes.sort_index()
    return (closes.diff() > 0).iloc[1:].rename("up")


def _letters(name: str) -> str:
    return re.sub(r"\(.*|[^a-z]", "", name.lower())


def _first_of(wanted: tuple[str, ...], names: list[str]) -> int | None:
    return next((names.index(name) for name in wanted if name in names), None)


def _is_header(row: list[str]) -> bool:
    names = [_letters(cell) for cell in row if not re.search(r"\d{2}", cell)]
    return _first_of(CLOSE_NAMES, names[1:] or names) is not None or {"close", "date"} <= set(names)


def _repeats_a_word(row: pd.Series) -> bool:
    return bool(pd.isna(row.iloc[0]) and row.dropna().str.contains("[A-Z]").all())


def _closes(cells: pd.Series, table: Table, at: int, decimal: str | None) -> pd.Series:
    cells = cells[~cells.fillna("").str.strip().str.lower().isin(NO_PRICE)]
    closes = to_numbers(cells, table.columns[at], table.separator, decimal)
    if not np.isfinite(closes).all():
        row = np.isfinite(closes).idxmin()
        raise ValueError(f"Row {row}, column {table.columns[at]!r}: {cells[row]!r} is not a price.")
    if not closes.any():
        raise ValueError(f"Column {table.columns[at]!r} has no prices.")
    return closes[closes != 0]  # some sources write 0 on a holiday


def _named_by_frequency(closes: pd.Series) -> pd.Series:
    gaps = np.diff(closes.index.to_numpy()) / np.timedelta64(1, "D") if len(closes) > 1 else [1]
    usual, long = np.quantile(gaps, [0.5, 0.95], method="lower")
    frequency = (
        "daily"
        if long <= 6 and usual <= 4
        else "weekly"
        if 5 <= usual <= 9
        else "monthly"
        if 27 <= usual <= 33
        else "irregular"
    )
    closes = closes.rename_axis(ROW_NAMES[frequency])
    if frequency != "daily":
        closes = closes.rename(f"{frequency} close")
        warnings.warn(f"These are {frequency} prices: a row is not a trading day.", stacklevel=3)
    closes.attrs["frequency"] = frequency
    return closes
