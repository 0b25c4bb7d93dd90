"""Any table, written in any ordinary style, reads back equal or is refused by name."""

import csv
import gzip
import io
import re
import warnings
from contextlib import suppress
from datetime import date, timedelta
from decimal import Decimal

import openpyxl
from hypothesis import assume, event, given, settings
from hypothesis import strategies as st

import rocviz as rv

NUMBER_STYLES = {
    "shortest": lambda x: repr(x),
    "plain": lambda x: f"{Decimal(repr(x)):f}".removesuffix(".0"),
    "grouped": lambda x: f"{Decimal(repr(x)):,f}".removesuffix(".0"),
    "percent": lambda x: f"{Decimal(repr(x)).scaleb(2):f}%",
}
NOTES = st.text(st.sampled_from('ab é,;\t|"\n5.'), max_size=8)
NUMBERS = st.floats(0, 1) | st.integers(-5000, 5000).map(float) | st.integers(1, 10**7).map(lambda n: n / 1000)


@st.composite
def styles(draw):
    """A function from a header and rows to a file. Floats are the cells whose spelling varies."""
    number, comma = NUMBER_STYLES[draw(st.sampled_from(list(NUMBER_STYLES)))], draw(st.booleans())
    dialect = {
        "delimiter": draw(st.sampled_from(",;\t|")),
        "lineterminator": draw(st.sampled_from(["\n", "\r\n", "\r"])),
        "quoting": draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])),
    }
    title = draw(st.sampled_from([[], [["Model scores"], []], [["Exported", "2024"], ["By", "the team"]]]))
    footer = draw(st.sampled_from([[], [[], []], [[], ["End of report"]]]))
    case, gap = draw(st.sampled_from([str, str.upper, " {} ".format])), draw(st.integers(0, 20))
    container = draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252", "gzip", "xlsx"]))

    def spelled(cell):
        if not isinstance(cell, float):
            return cell
        return number(cell).translate(str.maketrans(",.", ".,")) if comma else number(cell)

    def save(header, rows):
        rows = [*title, list(map(case, header)), *rows[:gap], [""] * len(header), *rows[gap:], *footer]
        rows = [list(map(spelled, row)) for row in rows]
        if container == "xlsx":
            book, file = openpyxl.Workbook(), io.BytesIO()
            for row in rows:
                book.active.append(row)
            book.save(file)
            return file
        lines = []
        for row in rows:  # the writer quotes a line break only if it is in the row's own ending
            text = io.StringIO()
            csv.writer(text, **dialect | {"lineterminator": "\r\n"}).writerow(row)
            lines.append(text.getvalue().removesuffix("\r\n") + dialect["lineterminator"])
        text = "".join(lines)
        return io.BytesIO(gzip.compress(text.encode()) if container == "gzip" else text.encode(container))

    # 1.234 alone is read as it would be in English: only the writer knows that it was meant as 1234.
    save.hides_thousands = comma and number is NUMBER_STYLES["grouped"]
    return save


def read_or_refuse(read, save, values):
    """What `read` gives. A refusal must name the option or the cell that settles it."""
    if save.hides_thousands and all(x % 1 == 0 and abs(x) >= 1000 for x in values):
        return read(decimal=",")
    try:
        with warnings.catch_warnings(action="ignore"):
            return read()
    except ValueError as error:
        assert re.search("decimal=|dayfirst=|starts with a quote mark", str(error))
        event("refused")
        return None


@settings(max_examples=400)
@given(
    st.lists(st.tuples(st.booleans(), NUMBERS, NOTES), max_size=12),
    st.sampled_from([("0", "1"), ("no", "Yes"), ("sûr", "fraudé"), ("-", "+"), ("not sure", "a, b")]),
    st.permutations(range(3)),
    styles(),
)
def test_scores(cases, labels, order, save):
    cases = [(False, 2.0, ""), *cases, (True, 7000.0, "")]
    rows = [[labels[actual], score, note] for actual, score, note in cases]
    header, *rows = ([row[at] for at in order] for row in [["Réel", "score", "note"], *rows])
    file, values = save(header, rows), [case[1] for case in cases]
    s = read_or_refuse(lambda **options: rv.read_scores(file, "réel", "score", labels[1], **options), save, values)
    assert s is None or list(zip(s.actual, s.score, strict=True)) == [case[:2] for case in cases]


@settings(max_examples=200)
@given(
    st.dates(date(1975, 1, 1), date(2025, 1, 1)),
    st.lists(NUMBERS.filter(lambda x: x > 0), min_size=3, max_size=25),
    st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%m/%d/%y", "%y-%m-%d", "%d-%b-%y", "%b %d, %Y"]),
    st.sampled_from([1, -1]),
    styles(),
)
def test_prices(start, closes, written, direction, save):
    days = {start + timedelta(n): close for n, close in enumerate(closes)}
    file = save(["Date", "Close"], [[f"{day:{written}}", close] for day, close in days.items()][::direction])
    read = read_or_refuse(lambda **options: rv.read_prices(file, **options), save, closes)
    assert read is None or {day.date(): close for day, close in read.items()} == days


TRAPS = ["Total", "Average", "Sum", "mean", "Grand total:", "y", "s", "0", "1", "0.5", "70", "", " ", "NA", "#", "a b"]
OTHER_CELLS = st.sampled_from(TRAPS) | st.text(st.sampled_from('a ,;\t|"\n15.'), max_size=5)


@st.composite
def tables(draw):
    """Cases, and their rows under a header, among other columns that may hold anything."""
    labels = draw(st.sampled_from([("0", "1"), ("no", "yes"), ("Average", "Total")]))
    scores = st.integers(1, 9).map(lambda n: n / 10) | st.integers(0, 3)
    cases = [(False, draw(scores)), (True, draw(scores)), *draw(st.lists(st.tuples(st.booleans(), scores), max_size=6))]
    cases, others = draw(st.permutations(cases)), draw(st.integers(0, 3))
    rows = [[labels[actual], str(score), *(draw(OTHER_CELLS) for _ in range(others))] for actual, score in cases]
    order = draw(st.permutations(range(2 + others)))
    return cases, labels[1], [[row[at] for at in order] for row in [["y", "s", "a", "b", "c"], *rows]]


def cases_read(text, positive):
    with warnings.catch_warnings(action="ignore"):
        s = rv.read_scores(io.BytesIO(text.encode()), "y", "s", positive)
    return list(zip(s.actual, s.score, strict=True))


@settings(max_examples=600)
@given(tables(), st.sampled_from(",;\t|"))
def test_every_case_of_a_sound_table_is_read_whatever_its_other_columns_hold(table, separator):
    cases, positive, rows = table
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    try:
        assert cases_read(text.getvalue(), positive) == cases
    except ValueError as error:
        assert re.search("holds the sums|starts with a quote mark", str(error))


@settings(max_examples=1000)
@given(tables(), st.sampled_from(",;\t| "), st.sampled_from(["\n", " \n"]), st.booleans(), st.data())
def test_every_case_of_a_careless_table_is_read_or_the_file_is_refused(table, separator, end, skips_blanks, data):
    """Nothing is quoted, and one row may lose its empty cells, so values slip into other columns."""
    cases, positive, rows = table
    at = data.draw(st.integers(1, len(cases)))
    rows[at] = [cell for cell in rows[at] if cell or not skips_blanks]
    lines = [separator.join(row).replace("\n", "") for row in rows]
    # Where one slip makes up for another, the text is that of a different sound table.
    cut = [next(csv.reader([line.strip(" ")], delimiter=separator, skipinitialspace=True)) for line in lines]
    for cells, row in zip(cut[1:], rows[1:], strict=True):
        assume(len(cells) != len(rows[0]) or list(map(str.strip, cells)) == list(map(str.strip, row)))
    with suppress(ValueError):
        assert cases_read(end.join(lines) + end, positive) == cases
        event("read")
