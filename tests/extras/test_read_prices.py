import pandas as pd
import pytest

import rocviz as rv

DAYS = pd.to_datetime(["2024-03-08", "2024-03-11", "2024-03-12", "2024-03-13"])
CLOSES = [1200.5, 1210.0, 1210.0, 990.25]


def history(header="Date,Close", row="{day:%Y-%m-%d},{close}", days=DAYS):
    return (
        "\n".join([header, *(row.format(day=day, close=close) for day, close in zip(days, CLOSES, strict=False))])
        + "\n"
    )


DATE_STYLES = [
    "%d/%m/%Y",
    "%m/%d/%Y",
    "%d.%m.%y",
    "%d-%b-%y",
    "%d %B %Y",
    "%b %d, %Y",
    "%Y%m%d",
    "%y-%m-%d",
    "%m/%d/%y",
    "%a %d %b %Y",
    "%Y-%m-%dT00:00:00+05:30",
]
SAME = {style: history(row='"{day:' + style + '}",{close}') for style in DATE_STYLES} | {
    "NSE": history("\ufeffDate ,Open ,Close ,Turnover (₹ Cr)", "{day:%d-%b-%Y},1,{close},2").upper(),
    "investing.com": history('"Date","Price","Open"', '"{day:%m/%d/%Y}","{close:,.2f}","1"'),
    "yfinance": history("Price,Close,Open\nTicker,X,X\nDate,,", "{day:%Y-%m-%d},{close},1"),
    "yfinance without its index": history("Date,Close\n,^NSEI"),
    "adjusted first": history("Date,Adj Close,Close", "{day:%Y-%m-%d},1,{close}"),
    "yesterday's close first": history("Date,Close (prev),Last (USD)", "{day:%Y-%m-%d},1,{close}"),
    "two downloads pasted together": history(days=DAYS[:2]) + "\ufeff" + history(),
    "european": history().replace(",", ";").replace(".", ","),
    "title": "Closing prices\nLast price,990\n\n" + history(),
    "holidays": history() + "2024-03-09,null\n2024-03-10,-\n2024-03-14,0\n\n",
    "a repeated row": history() + "2024-03-08,1200.5\n",
    "Excel's day numbers": "Date,Close\n45359,1200.5\n45362,1210\n45363,1210\n45364,990.25\n",
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_gives_the_clean_files_result(write, text):
    closes = rv.read_prices(write(text))
    assert (list(closes.index), closes.tolist(), closes.attrs) == (list(DAYS), CLOSES, {"frequency": "daily"})


def test_a_workbook_newest_first(tmp_path):
    pd.DataFrame({"Date": DAYS, "Close": CLOSES})[::-1].to_excel(tmp_path / "prices.xlsx", index=False)
    assert rv.read_prices(tmp_path / "prices.xlsx").to_dict() == dict(zip(DAYS, CLOSES, strict=True))


def test_up_down():
    closes = pd.Series(CLOSES, DAYS)
    assert (
        rv.up_down(closes).to_dict()
        == rv.up_down(closes[::-1]).to_dict()
        == dict(zip(DAYS[1:], [True, False, False], strict=True))
    )
    with pytest.raises(ValueError, match="missing at '1'"):
        rv.up_down([1, None, 2])


@pytest.mark.parametrize(
    "written",
    [
        lambda days: days.strftime("%Y-%m-%d"),
        lambda days: days.strftime("%Y-%m-%d 16:00:00-05:00"),
        lambda days: days.strftime("%Y%m%d").astype(int),
        lambda days: days.date,
        lambda days: days.to_period("D"),
    ],
    ids=["text", "text with a time", "numbers", "date objects", "periods"],
)
def test_up_down_goes_by_date_however_dates_are_held(written):
    index = written(pd.DatetimeIndex(DAYS))
    newest_first = pd.Series(CLOSES, index).iloc[::-1]
    assert list(rv.up_down(newest_first).items()) == list(zip(index[1:], [True, False, False], strict=True))


@pytest.mark.parametrize("index", [["06/03/2024", "05/03/2024"], ["Wed", "Tue"], ["2024-03-06", "2024-03-06"]])
def test_up_down_refuses_an_index_with_no_clear_order(index):
    with pytest.raises(ValueError, match="needs a date of its own"):
        rv.up_down(pd.Series([2, 1], index))


def test_up_down_refuses_falling_numbers_that_could_be_years():
    with pytest.raises(ValueError, match="newest close may come first.*sort_index"):
        rv.up_down(pd.Series([3, 2, 1], [2024, 2023, 2022]))
    turned_round = pd.Series([3, 2, 1]).iloc[::-1]
    assert rv.up_down(turned_round).all() and rv.up_down(pd.Series([1, 2, 3], [2022, 2023, 2024])).all()


def test_the_order_of_day_and_month_is_never_guessed(write):
    path = write(history(row="{day:%d/%m/%Y},{close}", days=DAYS[:3]))
    with pytest.raises(ValueError, match="Row 2.*'08/03/2024' could be 2024-03-08 or 2024-08-03.*dayfirst="):
        rv.read_prices(path)
    assert list(rv.read_prices(path, dayfirst=True).index) == list(DAYS[:3])


@pytest.mark.parametrize(("spacing", "frequency"), [("7D", "weekly"), ("MS", "monthly"), ("QS", "irregular")])
def test_longer_periods_are_not_days(write, spacing, frequency):
    with pytest.warns(UserWarning, match=frequency):
        closes = rv.read_prices(write(history(days=pd.date_range("2024-01-01", periods=4, freq=spacing))))
    assert (closes.name, closes.attrs["frequency"]) == (f"{frequency} close", frequency)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (history() + "2024-03-11,5\n", "Rows 3 and 6 give two different closes for 2024-03-11"),
        ("Date,Symbol,Close\n2024-03-11,A,1\n2024-03-12,B,2\n", "several tickers: 'A', 'B'"),
        ("Price,Close,Close\nTicker,A,B\nDate,,\n2024-03-11,1,2\n", "several tickers"),
        ("Date,AAPL,MSFT\n2024-03-11,1,2\n", "date= and close=. The columns are 'Date', 'AAPL', 'MSFT'"),
        (history() + "2024-03-14,soon\n", "Row 6, column 'Close': 'soon' is not a usable number"),
        (history() + "2024-02-31,5\n", "Row 6, column 'Date': '2024-02-31' is not a date"),
        (history() + ",5\n", "Row 6, column 'Date': the date is missing"),
        ("Date,Close\n13/01/2024,1\n14/01/2024,1\n01/15/2024,1\n", "Row 4.*same order"),
        ("Date,Close\n2024-03-11,985\n2024-03-12,998\n2024-03-13,1.002\n", "Row 4.*'1.002'.*decimal="),
        (history() + "2024-03-14,#N/A\n2024-03-15,5\n", "Row 6.*failed formula"),
        ("Date,Close\n2024-11-03,1\n2024-12-03,2\n13/03/2024,3\n", "Row 2.*swapped their days and months"),
        ("Date,Close\n20-01-20,1\n21-02-21,2\n22-03-23,3\n", "years in four digits"),
        ("Date,Close\n2024-03-11,\n", "no prices"),
    ],
)
def test_refused(write, text, message):
    with pytest.raises(ValueError, match=message):
        rv.read_prices(write(text))


def test_only_its_sum_marks_a_row_of_totals(write):
    text = "Date,Close,Volume was\n2024-03-04,1,Low\n2024-03-05,2,High\n2024-03-06,3,Average\n"
    assert rv.read_prices(write(text)).tolist() == [1, 2, 3]
    with pytest.warns(UserWarning, match="totals under the table, in row 5"):
        assert rv.read_prices(write(text + "Summe,6,\n")).tolist() == [1, 2, 3]


def test_columns_can_be_named(write):
    assert rv.read_prices(write(history("Tag,Schluss")), date="tag", close="Schluss").tolist() == CLOSES
    assert rv.read_prices(write(history("observation_date,SP500")), close="SP500").tolist() == CLOSES


def test_several_downloads_are_joined_and_a_hole_is_not_a_day(write):
    years = [write(history(days=DAYS + pd.DateOffset(weeks=208 * n)), f"{n}.csv") for n in (1, 0)]
    years += [
        write("Date,Close\n" + "".join(f"{day:%Y-%m-%d},5\n" for day in pd.bdate_range("2024-03-14", periods=40)))
    ]
    with pytest.warns(UserWarning, match="no prices between 2024-05-08 and 2028-03-03"):
        closes = rv.read_prices(years)
    assert len(closes) == 48 and closes.index.is_monotonic_increasing
    assert set(closes.index) - set(rv.up_down(closes).index) == {DAYS[0], pd.Timestamp("2028-03-03")}
    with pytest.raises(ValueError, match="Rows 2 of file 1 and 2 of file 2"):
        rv.read_prices([years[1], write("Date,Close\n2024-03-08,1\n")])
    with pytest.raises(ValueError, match="file 2 of the list: The file is empty"):
        rv.read_prices([years[1], write("")])


def test_a_workbook_that_excel_half_converted(tmp_path):
    days = pd.bdate_range("2024-03-08", periods=30)
    cells = [day.replace(month=day.day, day=day.month) if day.day <= 12 else f"{day:%d/%m/%Y}" for day in days]
    pd.DataFrame({"Date": cells, "Close": range(1, 31)}).to_excel(tmp_path / "prices.xlsx", index=False)
    with pytest.raises(ValueError, match="swapped"):
        rv.read_prices(tmp_path / "prices.xlsx", dayfirst=True)
