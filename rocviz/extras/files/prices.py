"""A file of prices."""

import re
import warnings
from collections.abc import Sequence
from datetime import date as Date
from typing import NamedTuple

import numpy as np
import pandas as pd

from rocviz.datasets._up_down import follows_a_hole, frequency_of
from rocviz.extras.files.cells import FAILED_FORMULA, Column, caseless, ends_in_its_sum, is_missing, is_word, to_numbers
from rocviz.extras.files.dates import to_dates
from rocviz.extras.files.header import find_table
from rocviz.extras.files.source import Row, Source
from rocviz.extras.files.table import Table
from rocviz.inputs import Option, OptionError
from rocviz.text import listed

# Best first, in letters alone.
CLOSE_NAMES = ("close", "closeprice", "closingprice", "closelast", "closingindexvalue", "adjclose", "price", "last")
DATE_NAMES = (
    "date",
    "tradedate",
    "historicaldate",
    "indexdate",
    "observationdate",
    "datetime",
    "timestamp",
    "time",
    "day",
)
TICKER_NAMES = ("ticker", "symbol", "indexname", "name")
ROW_NAMES = {"daily": "date", "weekly": "week", "monthly": "month", "irregular": "period"}


class History(NamedTuple):
    """One file's days: each date, its close, and where that was written."""

    days: list[tuple[Date, float, int]]
    tickers: list[str]
    notes: list[str]


def read_prices(
    path: Source | Sequence[Source],
    *,
    date: str | None = None,
    close: str | None = None,
    dayfirst: bool | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> pd.Series:
    """The closes in a price history, or in a list of them, by date, oldest first. Rows with no price are left out.

    `date` and `close` name the columns, if their headings are unusual. `attrs["frequency"]` is "daily", "weekly",
    "monthly" or "irregular". Any but the first comes with a warning, and is in the result's name.

    >>> rv.datasets.prices().to_csv("google.csv")
    >>> len(rv.read_prices("google.csv"))
    1047
    """
    paths = path if isinstance(path, Sequence) and not isinstance(path, str) else [path]
    if not paths:
        raise ValueError("The list of files is empty.")
    headings = Headings(date, close)
    histories = []
    for number, one in enumerate(paths, 1):
        try:
            histories.append(_history(find_table(one, headings.fit, sheet, encoding), headings, dayfirst, decimal))
        except ValueError as error:
            if len(paths) > 1:
                raise ValueError(f"In file {number} of the list: {error}") from error
            raise
    closes = _joined(histories)
    frequency = frequency_of(closes.index)
    notes = [note for history in histories for note in history.notes]
    if frequency != "daily":
        notes.append(f"These are {frequency} prices: a row is not a trading day.")
    elif len(holes := np.flatnonzero(follows_a_hole(closes.index))):
        spans = ", or ".join(f"{closes.index[at - 1]:%Y-%m-%d} and {closes.index[at]:%Y-%m-%d}" for at in holes[:3])
        notes.append(f"There are no prices between {spans}. Is a download missing? up_down skips the day after a hole.")
    for note in notes:
        warnings.warn(note, stacklevel=2)
    closes = closes.rename_axis(ROW_NAMES[frequency]).rename("close" if frequency == "daily" else f"{frequency} close")
    closes.attrs["frequency"] = frequency
    return closes


class Headings(NamedTuple):
    """The headings that the user gave, in place of the usual ones."""

    date: str | None
    close: str | None

    def fit(self, row: Row) -> bool:
        if given := {caseless(name) for name in self if name is not None}:
            return given <= set(row)
        names = [_letters(cell) for cell in row if not re.search(r"\d{2}", cell)]
        return _first_of(CLOSE_NAMES, names[1:] or names) is not None or {"close", "date"} <= set(names)

    def positions(self, table: Table) -> list[int]:
        """Of the dates, the closes, and the tickers if there are any."""
        names = list(map(_letters, table.names))
        # pandas leaves its index unnamed, and yfinance heads its dates "Price".
        if _first_of(DATE_NAMES, names) is None and (not table.names[0] or names[0] == "price" and "close" in names):
            names[0] = "date"
        date_at = _first_of(DATE_NAMES, names) if self.date is None else table.position(self.date)
        close_at = _first_of(CLOSE_NAMES, names) if self.close is None else table.position(self.close)
        if date_at is None or close_at is None:
            raise OptionError(
                "A price file needs a column of dates and one of closes, for a single ticker. Name them with ",
                *(Option("date"), " and ", Option("close"), ". ", *table.listing()),
            )
        if self.close is None and names.count(names[close_at]) > 1:
            raise OptionError(
                f"There are several {table.names[close_at]!r} columns, as for several tickers. Name one with ",
                Option("close"),
                ".",
            )
        ticker_at = _first_of(TICKER_NAMES, names)
        return [date_at, close_at] if ticker_at is None else [date_at, close_at, ticker_at]


def _letters(name: str) -> str:
    """A heading without its unit, such as (USD). A bracket that changes its meaning stays."""
    return re.sub(r"\((?!.*(prev|prior|yest|chang|chg|%)).*|[^a-z%]", "", name.lower())


def _first_of(wanted: tuple[str, ...], names: list[str]) -> int | None:
    return next((names.index(name) for name in wanted if name in names), None)


def _history(table: Table, headings: Headings, dayfirst: bool | None, decimal: str | None) -> History:
    (dates, prices, *symbols), notes = table.read(headings.positions(table))
    # yfinance puts the ticker under the header, where the first close would be.
    pairs = zip(dates.cells, prices.cells, strict=True)
    names_ticker = np.array([caseless(day) in ("", "ticker") and is_word(price) for day, price in pairs])
    tickers = prices.only(names_ticker).cells
    dates, prices, *symbols = (column.only(~names_ticker) for column in (dates, prices, *symbols))
    _refuse_failed_formulas(prices)
    closes = to_numbers(prices, table.grid.separator, decimal)
    traded = np.nan_to_num(closes) != 0  # some sources write 0 on a holiday
    if ends_in_its_sum(closes) and not re.search(r"\d", dates.cells[-1]):
        traded[-1] = False
        notes.insert(0, f"Left out the totals under the table, in row {dates.rows[-1]}.")
    if not traded.any():
        raise ValueError(f"Column {prices.name!r} has no prices.")
    tickers += [cell for column in symbols for cell in column.only(traded).cells if not is_missing(cell)]
    days = zip(to_dates(dates.only(traded), dayfirst), closes[traded], prices.rows[traded], strict=True)
    return History(list(days), tickers, notes)


def _refuse_failed_formulas(prices: Column) -> None:
    for at, cell in enumerate(prices.cells):
        if FAILED_FORMULA.fullmatch(cell.strip()):
            prices.refuse(
                at, "is a failed formula, which may hide a trading day. Mend it, or empty it if it was a holiday."
            )


def _joined(histories: list[History]) -> pd.Series:
    tickers = list(dict.fromkeys(ticker.strip().upper() for history in histories for ticker in history.tickers))
    if len(tickers) > 1:
        raise ValueError(f"There are several tickers: {listed(tickers)}. Keep one.")
    known: dict[Date, tuple[float, str]] = {}
    for number, history in enumerate(histories, 1):
        for day, close, row in history.days:
            place = f"{row} of file {number}" if len(histories) > 1 else str(row)
            earlier, earlier_place = known.setdefault(day, (close, place))
            if earlier != close:
                raise ValueError(
                    f"Rows {earlier_place} and {place} give two different closes for {day}. "
                    "Are there several tickers, or prices within the day?"
                )
    days = sorted(known)
    return pd.Series([known[day][0] for day in days], pd.DatetimeIndex(np.array(days, dtype="datetime64[s]")))
