"""The scripts write every number as Python does."""

from dataclasses import asdict

from hypothesis import example, given, settings
from hypothesis import strategies as st

import rocviz as rv
from rocviz.confusion import CELLS
from rocviz.metrics import METRICS
from rocviz.text import amount, share

# Halves, eighths and thousandths land on or beside the ties, where two ways of rounding differ.
FRACTIONS = st.builds(lambda top, bottom: top / bottom, st.integers(-4000, 4000), st.sampled_from([8, 32, 200, 1000]))
SHARES = FRACTIONS | st.floats(-2, 2) | st.builds(lambda n, power: 1 - n / 10**power, *[st.integers(1, 12)] * 2)
NUMBERS = SHARES | st.floats(allow_nan=False, allow_infinity=False) | st.floats(-1e6, 1e6) | st.integers(0, 2**53)
COUNTS = st.integers(0, 12) | st.integers(0, 400) | st.integers(0, 10**9)


@settings(max_examples=1000)
@given(NUMBERS)
@example(0.0004)
@example(1.125)
@example(2.675)
@example(0.00009996)
@example(1.000005e16)
def test_amount(in_node, value):
    assert in_node("amount", value) == amount(value)


@settings(max_examples=1000)
@given(SHARES | st.floats(-1e6, 1e6), st.integers(1, 8))
def test_share(in_node, value, decimals):
    assert in_node("share", value, decimals) == share(value, decimals)


@settings(max_examples=600)
@given(st.sampled_from(METRICS), st.fixed_dictionaries(dict.fromkeys(CELLS, COUNTS)))
def test_a_worked_formula(in_node, metric, counts):
    ours = metric.worked(rv.Confusion(**counts))
    theirs = in_node("worked", asdict(metric.formula), counts)
    assert theirs["result"] == ours.result
    assert ours.result == "undefined" or theirs == ours._asdict()
