"""Numbers as spreadsheets write them: 0.25, 0,25, 25%, 1,234.50 or 1.234,50."""

import re

import pandas as pd

DECORATION = "[\\s\u00a0\u202f'’$€£₹]"


def _pattern(decimal: str, group: str) -> str:
    grouped = rf"[1-9]\d{{0,2}}(?:[{group}]\d{{2,3}})*[{group}]\d{{3}}"
    return rf"[-+]?(?:(?:{grouped}|\d+)(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+|%)?"


PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def bare_decimal(sample: list[str], separator: str) -> str | None:
    """The decimal mark, if these cells settle it and hold nothing that pandas cannot read by itself."""
    cells = [cell.strip() for cell in sample if cell.strip()]
    for mark, other in (".,", ",."):
        if all(re.fullmatch(rf"[-+]?\d*[{mark}]?\d+([eE][-+]?\d+)?", cell) for cell in cells):
            customary = mark == "." and separator != ";"
            return mark if customary or not all(re.fullmatch(PATTERNS[other], cell) for cell in cells) else None
    return None


def to_numbers(cells: pd.Series, column: str, separator: str, decimal: str | None = None) -> pd.Series:
    """A column of text as floats, with NaN for what is missing or unreadable. The whole column sets the style."""
    if decimal not in (None, *PATTERNS):
        raise ValueError(f"decimal is '.' or ',', but is {decimal!r}.")
    codes, distinct = pd.factorize(cells)
    text = pd.Series(distinct, dtype=object).str.replace(DECORATION, "", regex=True).str.replace("−", "-")
    text = text.str.replace(r"^\((.*)\)$", r"-\1", regex=True)  # an accountant's minus
    fits = {mark: text.str.fullmatch(pattern).astype(bool) for mark, pattern in PATTERNS.items()}
    if decimal is None:
        point, comma = fits["."].sum(), fits[","].sum()
        doubtful = text[fits["."] & fits[","] & text.str.contains("[.,]" if separator == ";" else ",")]
        if point == comma and len(doubtful):
            row = cells.index[codes == doubtful.index[0]][0]
            raise ValueError(
                f"Row {row}, column {column!r}: in {doubtful.iloc[0]!r} the mark could be a decimal mark or "
                "could group thousands. Say which is the decimal mark, with decimal='.' or decimal=','."
            )
        decimal = "." if point >= comma else ","
    text = text[fits[decimal]].str.replace("," if decimal == "." else ".", "").str.replace(decimal, ".")
    # 7.1e-2 is exactly the float 0.071, which 7.1 / 100 is not.
    numbers = text.str.replace("%", "e-2").astype(float).reindex(range(len(distinct) + 1))
    return pd.Series(numbers.to_numpy()[codes], index=cells.index)
