"""How numbers are written, against examples worked by hand."""

import math

import numpy as np
import pytest

from rocviz import text
from rocviz.extras.files.cells import rows_named


@pytest.mark.parametrize(
    ("value", "decimals", "written"),
    [
        (0.125, 2, "0.13"),
        (0.285, 2, "0.29"),
        (0.01, 2, "0.01"),
        (0.007, 2, "0.0070"),
        (0.0017, 2, "0.0017"),
        (0.993, 2, "0.99"),
        (0.995, 2, "0.995"),
        (0.9992, 2, "0.999"),
        (0.99951, 2, "0.9995"),
        (1.004, 2, "1.004"),
        (0.9994, 3, "0.999"),
        (0.9996, 3, "0.9996"),
        (0.0007, 3, "0.00070"),
        (1 - 1e-12, 2, "1.00"),
        (math.nan, 2, "undefined"),
        (math.inf, 2, "∞"),
    ],
)
def test_a_share_never_reads_as_all_or_none_unless_it_is(value, decimals, written):
    assert text.share(value, decimals) == written


@pytest.mark.parametrize(
    ("write", "examples"),
    [
        (text.percent, {0: "0%", 0.0017: "0.17%", 0.01: "1%", 0.1174: "11.7%", 0.9974: "99.74%", 1: "100%"}),
        (text.amount, {0: "0", 0.012345: "0.0123", 1: "1", 1.234: "1.23", 1200: "1,200", 2.0**54: "1.80144e+16"}),
        (text.exact, {3: "3", 0.1 + 0.2: "0.30000000000000004"}),
        (
            text.rounded,
            {0.1 + 0.2: "0.3", 0.12345678: "0.12345678", 0.123456789: "≈0.123", 0.99123456789: "≈0.9912346"},
        ),
        (text.rounded, {math.inf: "∞", -math.inf: "-∞", 612.123456789: "≈612.1235"}),
    ],
)
def test_numbers(write, examples):
    assert {value: write(value) for value in examples} == examples


def test_two_numbers_get_the_figures_that_tell_them_apart():
    assert text.apart(0.12345, 0.9) == ("0.123", "0.9")
    assert text.apart(0.12341, 0.12352) == ("0.123", "0.124")
    assert text.apart(0.12312, 0.12341) == ("0.1231", "0.1234")
    assert text.apart(0.12345, 0.12345) == ("0.123", "0.123")
    assert text.apart(12345, 2345.6) == ("12345", "2350")


def test_lists_and_plurals():
    assert text.listed(np.arange(6)) == "0, 1, 2, 3, 4, 5"
    assert text.listed(list("abcdefgh")) == "'a', 'b', 'c', 'd', 'e', 'f' and 2 more"
    assert [text.counted(count, "case") for count in (0, 1, 2000)] == ["0 cases", "1 case", "2,000 cases"]
    assert [rows_named(np.array(rows)) for rows in ([4], [4, 7])] == ["row 4", "rows 4, 7"]
