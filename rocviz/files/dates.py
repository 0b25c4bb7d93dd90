"""A column of dates, whose order of day and month is settled by the column as a whole."""

import pandas as pd

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
NOT_THE_DATE = r"[t ,]+\d{1,2}:\d\d.*$|^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\W*|(?<=\d)(st|nd|rd|th)\b"
PLAIN_FORMATS = ("%Y-%m-%d", "%d-M%m-%Y", "%d-M%m-%y", "M%m-%d-%Y", "M%m-%d-%y", "%Y-M%m-%d", "M%m-%Y")
DOUBTFUL_FORMATS = {True: ("%d-%m-%Y", "%d-%m-%y"), False: ("%m-%d-%Y", "%m-%d-%y")}


def to_dates(cells: pd.Series, column: str, dayfirst: bool | None) -> pd.Series:
    text = cells.fillna("").str.strip().str.lower().str.replace(NOT_THE_DATE, "", regex=True)
    # Months become numbers here, as %b would follow the computer's language.
    text = text.str.replace(f"({'|'.join(MONTHS)})[a-z]*", lambda name: f"-M{MONTHS.index(name[1]) + 1}-", regex=True)
    text = text.str.replace(r"^(\d{4})(\d\d)(\d\d)(\.0)?$", r"\1-\2-\3", regex=True)
    serial = pd.to_numeric(text[text.str.fullmatch(r"\d{5}(\.0)?")])  # Excel's count of days
    text = text.str.replace(r"[\W_]+", "-", regex=True).str.strip("-")
    known = _parse(text, PLAIN_FORMATS).fillna(pd.to_datetime(serial.astype(int), unit="D", origin="1899-12-30"))
    orders = [True, False] if dayfirst is None else [bool(dayfirst)]
    readings = [known.fillna(_parse(text, DOUBTFUL_FORMATS[order])) for order in orders]
    complete = [reading for reading in readings if reading.notna().all()]
    if not complete:
        row = cells.index[min(readings, key=lambda reading: reading.isna().sum()).isna()][0]
        order = "in the same order of day and month as the others" if dayfirst is None else f"with {dayfirst=}"
        problem = f"{cells[row]!r} is not a date {order}" if text[row] else "the date is missing"
        raise ValueError(f"Row {row}, column {column!r}: {problem}.")
    if not complete[0].equals(complete[-1]):
        row = cells.index[complete[0] != complete[1]][0]
        raise ValueError(
            f"Every date can be read day first or month first, such as {cells[row]!r} in row {row}. "
            "Pass dayfirst=True or dayfirst=False."
        )
    return complete[0]


def _parse(text: pd.Series, formats: tuple[str, ...]) -> pd.Series:
    dates = pd.Series(pd.NaT, index=text.index, dtype="datetime64[s]")
    for form in formats:
        found = pd.to_datetime(text[dates.isna()], format=form, errors="coerce")
        if form.endswith("%y"):  # a two-digit year is never far in the future
            found = found.mask(found.dt.year > pd.Timestamp.now().year + 1, found - pd.DateOffset(years=100))
        dates = dates.fillna(found[found.dt.year > 1700].astype(dates.dtype))
    return dates
