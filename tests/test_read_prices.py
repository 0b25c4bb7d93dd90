import json
import warnings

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
    "%a %d %b %Y",
    "%Y-%m-%dT00:00:00+05:30",
]
SAME = {style: history(row='"{day:' + style + '}",{close}') for style in DATE_STYLES} | {
    "NSE": history("\ufeffDate ,Open ,Close ,Turnover (₹ Cr)", "{day:%d-%b-%Y},1,{close},2").upper(),
    "investing.com": history('"Date","Price","Open"', '"{day:%m/%d/%Y}","{close:,.2f}","1"'),
    "yfinance": history("Price,Close,Open\nTicker,X,X\nDate,,", "{day:%Y-%m-%d},{close},1"),
    "yfinance without its index": history("Date,Close\n,^NSEI"),
    "adjusted first": history("Date,Adj Close,Close", "{day:%Y-%m-%d},1,{close}"),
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


def test_the_order_of_day_and_month_is_never_guessed(write):
    path = write(history(row="{day:%d/%m/%Y},{close}", days=DAYS[:3]))
    with pytest.raises(ValueError, match="'08/03/2024' in row 2.*dayfirst="):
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
        ("Date,AAPL,MSFT\n2024-03-11,1,2\n", "single ticker. The columns are 'Date', 'AAPL', 'MSFT'"),
        (history() + "2024-03-14,soon\n", "Row 6, column 'Close': 'soon' is not a price"),
        (history() + "2024-02-31,5\n", "Row 6, column 'Date': '2024-02-31' is not a date"),
        (history() + ",5\n", "Row 6, column 'Date': the date is missing"),
        ("Date,Close\n13/01/2024,1\n14/01/2024,1\n01/15/2024,1\n", "Row 4.*same order"),
        ("Date,Close\n2024-03-11,\n", "no prices"),
    ],
)
def test_refused(write, text, message):
    with pytest.raises(ValueError, match=message):
        rv.read_prices(write(text))


def test_real_files(outside):
    for file, truth in json.loads((outside / "prices" / "answers.json").read_bytes()).items():
        with warnings.catch_warnings(action="error" if truth["frequency"] == "daily" else "ignore"):
            closes = rv.read_prices(outside / "prices" / file, dayfirst=True if "monthly" in file else None)
        up = rv.up_down(closes)
        found = {
            "frequency": closes.attrs["frequency"],
            "days": len(closes),
            "up": up.sum(),
            "down": (~up).sum(),
            "flat": (closes.diff() == 0).sum(),
            "first": f"{closes.index[0]:%Y-%m-%d}",
            "last": f"{closes.index[-1]:%Y-%m-%d}",
            "last_close": closes.iloc[-1],
        }
        assert found == {name: truth[name] for name in found}, file


def test_a_real_monthly_file_is_never_read_as_days(outside):
    path = outside / "prices" / "nifty_investing_monthly_dmy.csv"
    with pytest.raises(ValueError, match="dayfirst="):
        rv.read_prices(path)
    with pytest.warns(UserWarning, match="irregular"):
        rv.read_prices(path, dayfirst=False)
