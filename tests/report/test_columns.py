"""IDs, groups and costs as people bring them: in files, in DataFrames and as arrays."""

import json
import re

import numpy as np
import pandas as pd
import polars as pl
import pytest
from bs4 import BeautifulSoup

import rocviz as rv
from payments import assert_same, figures, findings, leaves, payments
from rocviz.cli import flag_of, main
from rocviz.reporting.options import OPTIONS

TABLE = payments(60)
SCORES = rv.Scores(TABLE.fraud, TABLE.p, name="p")
EVERYTHING = {"ids": "customer", "by": "region", "fp_cost": "fee", "fn_cost": "amount"}


@pytest.fixture
def command(tmp_path, capsys):
    """The findings on a table or a file, or the message with which they are refused."""

    def command(table, **options):
        file, words = tmp_path / "payments.csv", []
        if isinstance(table, pd.DataFrame):
            table.to_csv(file, index=False)
        else:
            file = table
        for name, values in ({"actual": "fraud"} | options).items():
            for value in values if isinstance(values, list) else [values]:
                words.append(flag_of(name) if value is True else f"{flag_of(name)}={value}")
        failed = main(["report", str(file), *words, "--json", str(tmp_path / "out.json")])
        return capsys.readouterr().err if failed else json.loads((tmp_path / "out.json").read_bytes())

    return command


def with_cell(column, value, row=5):
    table = TABLE.astype({column: object})
    table.loc[row, column] = value
    return table


def test_arrays_a_dataframe_and_the_command_agree(command):
    options = {"score": "p", "low_score": "points", "prevalence": 0.2, **EVERYTHING}
    points = rv.Scores(TABLE.fraud, TABLE.points, name="points", low_is_positive=True)
    expected = command(TABLE, **options)
    assert expected["customers"] == 60 and len(expected["groups"]) == 3 and expected["saving"]
    assert_same(findings(TABLE, **options), expected)
    assert_same(findings(pl.DataFrame(TABLE.to_dict("list")), **options), expected)
    kinds = [list, np.array, pd.Series, pd.Series.convert_dtypes, pd.Categorical, lambda one: pl.Series(list(one))]
    for kind in [*kinds, lambda one: one.astype(object)]:
        columns = {name: kind(TABLE[column]) for name, column in EVERYTHING.items()}
        assert_same(rv.report(SCORES, points, prevalence=0.2, **columns).findings, expected)


def test_a_score_and_a_low_score_in_either_order(command):
    one = command(TABLE, score="p", low_score="points", **EVERYTHING)
    other = command(TABLE, low_score="points", score="p", **EVERYTHING)
    assert [(model["name"], model["low_is_positive"]) for model in one["models"]] == [("p", False), ("points", True)]
    assert one["models"] == other["models"][::-1]
    assert one["auc_difference"]["low"] == pytest.approx(-other["auc_difference"]["high"])
    assert all(one[name] == other[name] for name in ("verdict", "about", "clear", "threshold", "saving", "groups"))


USES = [
    {"score": "p", "low_score": "points", **EVERYTHING, "prevalence": 0.2, "title": "Cards"},
    {"predicted": ["v1", "v2"], "flag_rate": 0.2, "count": "fee", "positive": "0", "negative": "1"},
    {"score": "points", "low_is_positive": True, "threshold": 590, "decimal": ".", "encoding": "cp1251"},
    {"score": "p", "capacity": 40, "drop_missing": True, "ids": "gappy"},
    {"score": "p", "recall": 0.9, "sheet": "Second"},
]


def test_every_option_is_tried():
    assert {"actual"}.union(*USES) == set(OPTIONS)


@pytest.mark.parametrize("options", USES)
def test_the_command_and_python_take_the_same_options(options, command, tmp_path):
    table, file = TABLE.assign(gappy=TABLE.customer.mask(TABLE.fee == 5)), tmp_path / "payments.csv"
    table.to_csv(file, index=False)
    if "sheet" in options:
        with pd.ExcelWriter(file := file.with_suffix(".xlsx")) as book:
            table[:50].to_excel(book, sheet_name="First", index=False)
            table.to_excel(book, sheet_name="Second", index=False)
    expected = command(file, **options)
    assert expected.pop("seal") and findings(file, **options) == expected


@pytest.mark.parametrize(
    ("name", "typed", "number"),
    [
        ("recall", "90%", 0.9),
        ("recall", "0,9", 0.9),
        ("prevalence", "0,125", 0.125),
        ("prevalence", "0.17 %", 0.0017),
        ("capacity", "1,000", 1000),
        ("fn_cost", "1,000", 1000),
        ("fn_cost", "7,5", 7.5),
        ("fn_cost", "$25", 25),
        ("threshold", "-0,5", -0.5),
    ],
)
def test_a_typed_number(name, typed, number, command):
    options = {"score": "p", name: typed} | ({"fp_cost": 1} if name == "fn_cost" else {})
    assert command(TABLE, **options)["options"][name] == pytest.approx(number)
    assert findings(TABLE, **options)["options"][name] == pytest.approx(number)


@pytest.mark.parametrize(
    ("column", "value", "problem"),
    [
        ("amount", None, "missing"),
        ("amount", "NA", "missing"),
        ("amount", -3.5, "negative"),
        ("fee", -1, "negative"),
        ("amount", "twelve", "number"),
        ("amount", np.inf, "number"),
        ("customer", None, "missing"),
        ("customer", " ", "missing"),
    ],
)
def test_a_bad_cell_in_a_file_is_named(column, value, problem, command):
    message = command(with_cell(column, value), score="p", **EVERYTHING)
    assert re.search(r"\brow 7\b", message, re.IGNORECASE) and column in message and problem in message
    with pytest.raises(ValueError, match=rf"{column}.*{problem}"):
        findings(with_cell(column, value), score="p", **EVERYTHING)


def test_a_missing_date_is_no_id():
    with pytest.raises(ValueError, match="'day'.*missing"):
        findings(TABLE.assign(day=DAYS.mask(DAYS.index == 5)), score="p", ids="day")


def cells(column, value):
    return list(with_cell(column, value)[column])


DAYS = pd.Series(pd.Timestamp("2026-01-01") + pd.to_timedelta(TABLE.fee, "D"))
BAD_ARRAYS = {
    "None among costs": ("fn_cost", cells("amount", None), "missing"),
    "NaN": ("fn_cost", np.array(cells("amount", np.nan)), "missing"),
    "infinity": ("fp_cost", cells("amount", np.inf), "infinite"),
    "Int64": ("fp_cost", pd.Series(cells("fee", None), dtype="Int64"), "missing"),
    "Float64": ("fn_cost", pd.Series(cells("amount", None), dtype="Float64"), "missing"),
    "polars costs": ("fn_cost", pl.Series(cells("amount", None)), "missing"),
    "negative": ("fn_cost", cells("amount", -1), "negative"),
    "text": ("fn_cost", cells("amount", "twelve"), "text"),
    "None among IDs": ("ids", cells("customer", None), "missing"),
    "NaN among IDs": ("ids", cells("customer", np.nan), "missing"),
    "empty ID": ("ids", np.array(cells("customer", "")), "missing"),
    "categorical": ("ids", pd.Categorical(cells("customer", None)), "missing"),
    "string": ("ids", pd.Series(cells("customer", None), dtype="string"), "missing"),
    "polars IDs": ("ids", pl.Series(cells("customer", None)), "missing"),
    "NaT": ("ids", DAYS.mask(DAYS.index == 5), "missing"),
}


@pytest.mark.parametrize("case", BAD_ARRAYS)
def test_a_bad_entry_in_an_array_is_named(case):
    name, values, problem = BAD_ARRAYS[case]
    with pytest.raises(ValueError, match=rf"{name} is .*{problem}.* 1 row .*\b5\."):
        rv.report(SCORES, **{"fp_cost": 1, "fn_cost": 3, name: values})


@pytest.mark.parametrize("name", EVERYTHING)
def test_a_column_must_line_up_with_the_scores(name):
    column = TABLE[EVERYTHING[name]]
    for values, problem in ((column.sort_values(), "index"), (column[1:], "entries")):
        with pytest.raises(ValueError, match=f"{name} has .*{problem}"):
            rv.report(SCORES, **{"fp_cost": 1, "fn_cost": 3, name: values})


def sizes(found):
    return {group["name"]: group["cases"] for group in found["groups"]}


@pytest.mark.parametrize("dtype", [object, "category", "string"])
def test_empty_cells_are_a_group_of_their_own(dtype, command):
    table = TABLE.assign(region=TABLE.region.mask(TABLE.region == "East").astype(dtype))
    expected = dict(TABLE.region.replace("East", "(empty)").value_counts())
    assert sizes(command(table, score="p", by="region")) == expected
    assert sizes(findings(table, score="p", by="region")) == expected
    assert sizes(rv.report(SCORES, by=table.region).findings) == expected


MONTH = pd.Series(np.resize([10, 2, 1, None], len(TABLE)), dtype="Int64")
FIRSTS = pd.to_datetime(MONTH.map({1: "2026-01-01", 2: "2026-02-01", 10: "2026-10-01"}))


@pytest.mark.parametrize(
    ("values", "names"),
    [
        (MONTH, ["1", "2", "10"]),
        (MONTH.astype(float), ["1", "2", "10"]),
        (FIRSTS, ["2026-01-01", "2026-02-01", "2026-10-01"]),
        (FIRSTS.dt.date, ["2026-01-01", "2026-02-01", "2026-10-01"]),
        (FIRSTS.dt.to_period("M"), ["2026-01", "2026-02", "2026-10"]),
    ],
)
def test_periods_are_in_order_and_plainly_named(values, names):
    for found in (rv.report(SCORES, by=values).findings, findings(TABLE.assign(when=values), score="p", by="when")):
        assert [name for name in sizes(found) if name != "(empty)"] == names
        assert sizes(found)["(empty)"] == values.isna().sum()


def test_letter_case_and_the_kind_of_space_do_not_split_a_group(command):
    table = TABLE.assign(region=np.resize(["East side", "east\xa0side ", "EAST  SIDE", "NA"], len(TABLE)))
    assert list(sizes(command(table, score="p", by="region"))) == ["East side", "NA"]


def test_too_many_groups(command):
    assert len(rv.report(SCORES, by=TABLE.customer).findings["groups"]) == 60
    assert re.search(r"--by has 61 .* 60 groups", command(with_cell("customer", "new"), score="p", by="customer"))


@pytest.mark.parametrize("goal", [{}, {"threshold": 0.3}, {"threshold": 0.3, "fp_cost": 1, "fn_cost": 3}])
def test_a_group_with_one_class_is_shown(goal):
    found = figures(findings(TABLE.assign(kind=TABLE.fraud), score="p", by="kind", ids="customer", **goal))
    assert (found[".groups.0.positives"], found[".groups.1.positives"]) == (0, TABLE.fraud.sum())
    assert found[".groups.0.rates.recall.estimate" if goal else ".groups.0.auc.estimate"] is None
    if goal:
        assert found[".groups.1.rates.recall.estimate"] == pytest.approx((TABLE.p[TABLE.fraud == 1] >= 0.3).mean())


SMALL = TABLE[:40]
DEGENERATE = {
    "two rows": TABLE.groupby("fraud").head(1).assign(v1=[0, 1]),
    "one customer": SMALL.assign(customer="C"),
    "a customer for each class": SMALL.assign(customer=SMALL.fraud),
    "one positive": SMALL.assign(fraud=(SMALL.p == SMALL.p.max()).astype(int)),
    "free misses": SMALL.assign(amount=0),
    "free false alarms": SMALL.assign(fee=0),
    "one score": SMALL.assign(p=0.5, points=600, v2=0),
    "perfect": SMALL.assign(p=SMALL.fraud * 0.8 + 0.1, v1=SMALL.fraud, v2=SMALL.fraud),
    "groups of one row or one class": SMALL.assign(region=[*"ab", *SMALL.fraud[2:].astype(str)]),
}


@pytest.mark.parametrize("table", DEGENERATE)
@pytest.mark.parametrize(
    "options",
    [
        {"score": "p", "low_score": "points", **EVERYTHING},
        {"score": "p", "threshold": 0.3, "prevalence": 0.05, **EVERYTHING},
        {"score": "p", "ids": "customer", "by": "region"},
        {"score": "p", "low_score": "points", "recall": 0.9, "ids": "customer", "by": "region"},
        {"score": "p", "capacity": 1, "ids": "customer", "by": "region"},
        {"predicted": ["v1", "v2"], "flag_rate": 0.1, **EVERYTHING},
        {"predicted": ["v1", "v2"], "flag_rate": 0.1, "by": "region"},
    ],
)
def test_a_degenerate_table_gets_a_clean_page(table, options):
    report = rv.report(DEGENERATE[table], actual="fraud", **options)
    text = BeautifulSoup(report.body(), "html.parser").get_text(" ") + repr(report)
    assert not re.search(r"\b(nan|inf)\b", text, re.IGNORECASE)
    found = leaves(json.loads(json.dumps(report.findings, allow_nan=False)))
    for name in (path.removesuffix(".low") for path in found if path.endswith(".low") and found[path] is not None):
        assert found[f"{name}.low"] - 1e-9 <= found[f"{name}.estimate"] <= found[f"{name}.high"] + 1e-9, name
