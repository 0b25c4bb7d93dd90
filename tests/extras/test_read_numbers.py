"""Each way of writing a number in a cell gives that number, with its sign."""

import csv
import io
import json
from decimal import Decimal

import numpy as np
import pytest

import rocviz as rv


def read(cells, **options):
    text = io.StringIO()
    csv.writer(text).writerows([("y", "s"), *((n % 2, cell) for n, cell in enumerate(cells))])
    return rv.read_scores(io.BytesIO(text.getvalue().encode()), "y", "s", **options).score.tolist()


NEGATIVE = [
    *("-{}", "−{}", "－{}", "- {}", " -{} ", "'-{}", '="-{}"', "*-{}"),
    *("-${}", "$-{}", "−€{}", "£ -{}", "-{} €"),
    *("({})", "( {} )", " ({}) ", "（{}）", "(${})", "$({})", "$ ({})", "({} €)", "({}) €"),
]
POSITIVE = ["{}", "+{}", "＋{}", "+ {}", "'{}", '="{}"', "*{}", "${}", "+${}", "$+{}", "{} €", "₹{}", "¥{}"]
SIZES = {"5": 5, "0.25": 0.25, "0,25": 0.25, "1,234.5": 1234.5, "1.234,5": 1234.5, "1 234,5": 1234.5, "2e-3": 0.002}


@pytest.mark.parametrize(("form", "sign"), [*((form, -1) for form in NEGATIVE), *((form, 1) for form in POSITIVE)])
def test_each_way_of_writing_a_sign(form, sign):
    for digits, size in SIZES.items():
        assert read([form.format(digits), "7"]) == [sign * size, 7], digits


@pytest.mark.parametrize(
    ("cell", "number"),
    [("-7.1%", -0.071), ("−7,1 %", -0.071), ("(7.1%)", -0.071), ("+7.1％", 0.071), ("(1e+3)", -1000), ("1e−3", 0.001)],
)
def test_the_sign_of_a_percentage_or_an_exponent(cell, number):
    assert read([cell, "7"]) == [number, 7]


def test_each_cell_keeps_its_own_sign():
    cells = ["(5)", "5", "-$6", "$6", "−7%", "+7%", "[8]", "[-8]", "[(9)]"]
    assert read(cells) == [-5, 5, -6, 6, -0.07, 0.07, 8, -8, -9]


@pytest.mark.parametrize("cell", ["5-", "5+", "(-5)", "-(5)", "(+5)", "--5", "+-5", "(5", "5)", "–5", "±5", "5 CR"])
def test_a_doubtful_sign_is_refused(cell):
    with pytest.raises(ValueError, match="Row 3, column 's'.*not a usable number"):
        read(["(7)", cell, "7"])


STYLES = {
    "percent": lambda x: f"{x.scaleb(2):f}%",
    "accounts": lambda x: f"${x:,f}" if x >= 0 else f"(${-x:,f})",
    "euros": lambda x: f"{x:,f}\xa0€".replace(",", "\u202f").replace(".", ",").replace("-", "−"),
}


@pytest.mark.parametrize("style", STYLES)
def test_a_long_column_with_gaps_is_exact(style):
    rng = np.random.default_rng(0)
    digits = rng.integers(-(10**15), 10**15, 10_000) // 10 ** rng.integers(0, 15, 10_000)
    numbers = [Decimal(int(whole)).scaleb(-int(rng.integers(0, 9))) for whole in digits]
    cells = list(map(STYLES[style], numbers))
    with pytest.warns(UserWarning, match="Dropped 2 rows"):
        found = read([*cells[:5000], "", "n/a", *cells[5000:]], drop_missing=True)
    assert found == list(map(float, numbers))


def test_a_leading_zero_does_not_group_thousands():
    assert read(["1,125", "0,125"]) == [1.125, 0.125]
    with pytest.raises(ValueError, match=r"Row 3.*'\$0,125' is not a usable number"):
        read(["$1,125", "$0,125"], decimal=".")


def test_the_decimal_mark_may_be_settled_far_down_the_column():
    assert read(["1,234"] * 5000 + ["1,5"])[-2:] == [1.234, 1.5]
    with pytest.raises(ValueError, match="Row 5002.*'1,234'.*decimal="):
        read(["12"] * 5000 + ["1,234", "5,678"])


def test_a_zero_byte_does_not_split_a_cell():
    lines = "\n".join(json.dumps({"y": n % 2, "s": cell}) for n, cell in enumerate(["5%", "6%\x007%", "8%"]))
    with pytest.raises(ValueError, match="Row 2.*not a usable number"):
        rv.read_scores(io.BytesIO(lines.encode()), "y", "s")
