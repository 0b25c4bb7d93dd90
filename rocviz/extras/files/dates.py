"""A column of dates, whose order of day, month and year is settled by the column as a whole."""

import re
from datetime import date, timedelta
from itertools import pairwise

from rocviz.extras.files.cells import Column
from rocviz.inputs import Option

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
NOT_THE_DATE = re.compile(r"[t ,]+\d{1,2}:\d\d.*$|^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\W*|(?<=\d)(st|nd|rd|th)\b")
EXCEL_DAY_ZERO = date(1899, 12, 30)
ORDERS = {None: ("dmy", "mdy", "ymd"), True: ("dmy",), False: ("mdy", "ymd")}

# A date that can be read only one way, or three numbers in an order yet to be found.
Written = date | tuple[str, ...] | None


def to_dates(column: Column, dayfirst: bool | None) -> list[date]:
    written = list(map(_as_written, column.cells))
    _refuse_if_half_converted(column, written)
    readings = {order: [_in_order(one, order) for one in written] for order in ORDERS[dayfirst]}
    complete = {order: list(filter(None, dates)) for order, dates in readings.items() if all(dates)}
    if not complete:
        at = min(readings.values(), key=lambda dates: dates.count(None)).index(None)
        if not column.cells[at].strip():
            raise ValueError(f"{column.place(at)}: the date is missing.")
        order = "in the same order of day and month as the others" if dayfirst is None else f"with {dayfirst=}"
        column.refuse(at, f"is not a date {order}.")
    first, *others = _with_year_settled(complete)
    for other in others:
        if differing := [at for at, day in enumerate(first) if day != other[at]]:
            column.refuse(
                differing[0],
                f"could be {first[differing[0]]} or {other[differing[0]]}, and every date can be read both ways. Pass ",
                *(Option("dayfirst", True), " or ", Option("dayfirst", False), ", and write years in four digits."),
            )
    return first


def _with_year_settled(readings: dict[str, list[date]]) -> list[list[date]]:
    """24-03-08 may start or end with its year. Read the wrong way, neighbouring rows leap years apart."""

    def travelled(dates: list[date]) -> int:
        return sum(abs((after - before).days) for before, after in pairwise(dates))

    year_first = readings.pop("ymd", None)
    year_last = list(readings.values())
    if year_first is None:
        return year_last
    if not year_last or 1.5 * travelled(year_first) < min(map(travelled, year_last)):
        return [year_first]
    return year_last if 1.5 * min(map(travelled, year_last)) < travelled(year_first) else [*year_last, year_first]


def _refuse_if_half_converted(column: Column, written: list[Written]) -> None:
    """Excel makes dates of the cells that fit its own order of day and month, and leaves the rest as text."""
    converted = [at for at, one in enumerate(written) if isinstance(one, date)]
    days_that_cannot_be_months = [one for one in written if isinstance(one, date) and one.day > 12]
    if converted and not days_that_cannot_be_months and any(isinstance(one, tuple) for one in written):
        column.refuse(
            converted[0],
            "is written unlike the other dates, as are only days 1 to 12. A spreadsheet has probably swapped their "
            "days and months. Use the file as it was downloaded.",
        )


def _as_written(cell: str) -> Written:
    text = NOT_THE_DATE.sub("", cell.strip().lower()).removesuffix(".0")
    parts = re.findall(r"\d+|[a-z]+", text)
    if re.fullmatch(r"\d{5}", text):
        return EXCEL_DAY_ZERO + timedelta(int(text))
    if re.fullmatch(r"\d{8}", text):
        return _date(text[:4], text[4:6], text[6:])
    numbers = [part for part in parts if part.isdigit()]
    months = [str(MONTHS.index(part[:3]) + 1) for part in parts if part[:3] in MONTHS]
    if len(numbers) == len(parts) == 3:
        return _date(*numbers) if len(numbers[0]) == 4 else tuple(numbers)
    if len(months) == 1 and len(parts) == len(numbers) + 1:
        if len(numbers) == 1 and len(numbers[0]) == 4:
            return _date(numbers[0], months[0], "1")
        if len(numbers) == 2:
            year, day = numbers if len(numbers[0]) == 4 else numbers[::-1]
            return _date(year, months[0], day)
    return None


def _in_order(written: Written, order: str) -> date | None:
    if not isinstance(written, tuple):
        return written
    return _date(*(written[order.index(part)] for part in "ymd"))


def _date(year: str, month: str, day: str) -> date | None:
    full_year = int(year)
    if len(year) == 2:  # such a year is never far in the future
        full_year += 2000 if full_year < 69 and 2000 + full_year <= date.today().year + 1 else 1900
    try:
        return date(full_year, int(month), int(day)) if full_year > 1700 else None
    except (ValueError, OverflowError):
        return None
