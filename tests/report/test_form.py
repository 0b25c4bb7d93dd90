"""The form's Python, sent what its script sends. tests/slow/browser has the whole form."""

import json

import openpyxl
import pytest
from bs4 import BeautifulSoup

import rocviz as rv
from rocviz.cli import main
from rocviz.reporting.answers import form_html
from rocviz.reporting.options import OPTIONS
from rocviz.reporting.request import Request

CLEAN = "y,p\n1,0.9\n0,0.2\n1,0.6\n0,0.7\n"
COLUMNS = {"actual": "y", "positive": "1", "score": "p"}
REMEMBERED_BY_0_2_0 = """{"version": 1, "file": "data.csv", "choices": {"sheet": null, "encoding": "", "decimal": "",
"actual": "y", "positive": "1", "negative": [], "score": "p", "kind": "low", "rival": null, "count": null,
"prevalence": "", "goal": "recall", "capacity": 100, "recall": 0.8, "threshold": 0.5, "drop_missing": false,
"fp_cost": 1.0, "fn_cost": 5.0}}"""
S = rv.datasets.simulate(60, 140, auc=0.85)
WIDE = "y,p,points,said,guessed,customer,month,amount,n\n" + "".join(
    f"{y:d},{p:.3f},{round(600 - 300 * p) + n % 40},{p > 0.5:d},{p > 0.7:d},{n // 2},{n % 4},{n % 9 + 10 * y},{n % 3}\n"
    for n, (y, p) in enumerate(zip(S.actual, S.score, strict=True))
)


class Form:
    def __init__(self):
        self.widget = rv.report_form()

    def __getitem__(self, name):
        return json.loads(json.dumps(self.widget._shown)).get(name)

    def send(self, *buffers, **message):
        self.widget._handle_custom_msg({"id": 1, **message}, buffers)

    def name(self, file, **choices):
        self.send(file=file, choices=choices)

    def choose(self, **choices):
        self.send(choices=self["choices"] | choices)

    def upload(self, name, text):
        content = text.encode()
        for start in range(0, len(content), 10):
            piece = {"name": name, "size": len(content), "start": start}
            self.send(memoryview(content[start : start + 10]), piece=piece, choices={})


@pytest.fixture
def form(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Form()


@pytest.mark.parametrize("in_notebook", [True, False])
def test_every_option_is_offered_under_its_label(in_notebook):
    page = BeautifulSoup(form_html(in_notebook), "html.parser")
    labels = {control["name"]: control.parent.label.text for control in page.select("[name]")}
    kinds = ("score", "low_score", "predicted")
    assert [option.text for option in page.select("[name=kind] option")] == [OPTIONS[name]["label"] for name in kinds]
    for name in OPTIONS.keys() - {*kinds, "low_is_positive"}:
        assert labels[name] == OPTIONS[name]["label"]
    assert not page.select("details [name=ids]")


def test_the_examples_results_always_say_so(form):
    assert "the example file's results" in form["summary"] and "(example)" in form.widget.scores.name
    assert "the example file's results" in repr(rv.report(form.widget.scores))
    form.choose(goal="recall")
    assert repr(form.widget.report()).count("the example file's results") == 1


def test_the_file_and_choices_come_back(form, write):
    form.name(write(CLEAN).name, **COLUMNS, fn_cost="12")
    tomorrow = Form()
    assert (tomorrow.widget.source, tomorrow.widget.scores.auc, tomorrow.widget.costs) == ("data.csv", 0.75, (1, 12))
    assert tomorrow["choices"] == form["choices"]


def test_a_file_that_has_gone_is_not_replaced_by_the_example(form, write):
    path = write(CLEAN)
    form.name(path.name, **COLUMNS)
    path.unlink()
    tomorrow = Form()
    assert "data.csv" in tomorrow["problem"] and not tomorrow["table"]
    with pytest.raises(ValueError, match="no scores from data.csv"):
        tomorrow.widget.scores  # noqa: B018
    tomorrow.name(write(CLEAN).name, **tomorrow["choices"])
    assert tomorrow.widget.scores.auc == 0.75


def test_a_mended_file_is_read_again(form, write):
    form.name(write(CLEAN + "1,oops\n").name, **COLUMNS)
    assert "'oops'" in form["problem"]
    for cases in (5, 6):
        form.name(write(CLEAN + "1,0.8\n" * (cases - 4)).name, **COLUMNS)
        assert (form["cases"], form["problem"]) == (cases, "")


def test_a_new_goal_does_not_read_the_file_again(form, monkeypatch):
    monkeypatch.delattr(Request, "read")
    form.choose(goal="capacity")
    assert form.widget.report().findings["options"] == {"capacity": 100}


@pytest.mark.parametrize(
    ("text", "name", "value"),
    [
        ("y\tp\n1\t1,900\n0\t1,200\n1\t1,600\n0\t1,700\n", "decimal", ","),
        (CLEAN + "unknown,0.5\n", "negative", ["0"]),
        (CLEAN + "1,\n", "drop_missing", True),
    ],
)
def test_an_error_names_the_control_that_mends_it(form, write, text, name, value):
    form.name(write(text).name, **COLUMNS)
    assert f"“{OPTIONS[name]['label']}”" in form["problem"] and name in form["named"]
    form.choose(**{name: value})
    assert form.widget.scores.auc == 0.75
    assert ("Dropped 1 row" in form["summary"]) == (name == "drop_missing")


@pytest.mark.parametrize("typed", ["", " ", "-1", "five", "nan"])
@pytest.mark.parametrize(
    ("goal", "name"), [("costs", "fn_cost"), ("costs", "fp_cost"), ("capacity", "capacity"), ("recall", "recall")]
)
def test_a_bad_number_is_named_by_its_label(form, goal, name, typed):
    form.choose(goal=goal, **{name: typed})
    assert f"“{OPTIONS[name]['label']}”" in form["problem"] and "_cost" not in form["problem"]
    form.send(save="html")
    assert not form["saved"] and not form["table"]


@pytest.mark.parametrize(
    ("goal", "name", "typed", "meant"),
    [
        ("recall", "recall", "90%", 0.9),
        ("recall", "recall", "0,9", 0.9),
        ("capacity", "capacity", "1,000", 1000),
        ("costs", "fn_cost", "7,5", 7.5),
        ("costs", "fp_cost", "0", 0),
        ("", "prevalence", "2%", 0.02),
    ],
)
def test_numbers_as_people_type_them(form, goal, name, typed, meant):
    form.choose(goal=goal, **{name: typed})
    assert form.widget.report().findings["options"][name] == meant


@pytest.mark.parametrize(
    ("choices", "options"),
    [
        ({"rival": "points", "rival_kind": "low"}, "--score p --low-score points"),
        ({"score": "points", "kind": "low", "rival": "p", "rival_kind": ""}, "--low-score points --score p"),
        ({"score": "said", "kind": "predicted", "rival": "guessed"}, "--predicted said --predicted guessed"),
        ({"score": "said", "kind": "predicted", "flag_rate": "0.08"}, "--predicted said --flag-rate 0.08"),
        ({"ids": "customer", "by": "month", "title": "Fraud"}, "--score p --id customer --by month --title Fraud"),
        ({"goal": "costs", "fn_cost": "amount"}, "--score p --fp-cost 1 --fn-cost amount"),
        (
            {"score": "points", "kind": "low", "count": "n", "prevalence": "0.02", "goal": "recall"},
            "--low-score points --count n --prevalence 0.02 --recall 0.9",
        ),
    ],
)
def test_tomorrows_form_saves_what_the_command_writes(form, write, tmp_path, choices, options):
    form.name(write(WIDE).name, **COLUMNS | {"goal": ""} | choices)
    assert main(f"report data.csv --actual y --positive 1 {options} -o wanted.html --json wanted.json".split()) == 0
    tomorrow = Form()
    for suffix in ("html", "json"):
        tomorrow.send(save=suffix)
        assert (tmp_path / tomorrow["saved"]).read_bytes() == (tmp_path / f"wanted.{suffix}").read_bytes()


@pytest.mark.parametrize("goal", ["costs", "recall"])
def test_a_column_of_costs_gives_its_mean_over_its_own_class(form, write, goal):
    write("y,p,amount\n1,0.9,10\n0,0.2,1\n1,0.6,30\n0,0.7,2\n")
    form.name("data.csv", **COLUMNS, goal=goal, fp_cost="amount", fn_cost="amount")
    assert form.widget.costs == (1.5, 20)


def test_the_slider_leaves_out_what_the_sampling_would_change(form, write):
    form.name(write(WIDE).name, **COLUMNS | {"score": "said"}, kind="predicted", flag_rate="8%")
    assert form["table"] == json.loads(json.dumps(rv.explore.counts(S.at(0.5), ("precision", "npv")).table))


def test_an_upload_never_replaces_another(form, tmp_path):
    for text, kept in ((CLEAN, "mine.csv"), (CLEAN + "1,1\n", "mine-2.csv"), (CLEAN, "mine.csv")):
        form.upload("C:\\Users\\me\\mine.csv", text)
        assert form.widget.source == f"uploads/{kept}" and (tmp_path / "uploads" / kept).read_text("utf-8") == text
        assert form["menus"]["actual"] == ["y", "p"] and not form["cases"]


def test_an_upload_that_is_too_large_leaves_no_results(form):
    form.send(b"y,p", piece={"name": "huge.csv", "size": 10**11, "start": 0}, choices={})
    assert form["problem"] and not form["table"] and not form["cases"]


def test_a_header_of_class_numbers(form, write):
    write("y,0,1\ngood,0.8,0.2\nbad,0.1,0.9\nbad,0.6,0.4\ngood,0.7,0.3\n")
    form.name("data.csv", actual="y", positive="bad", score="1")
    assert form.widget.scores.auc == 1


def test_a_workbook_with_notes_first_and_two_tables(form, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Scores from the spring trial"])
    for name, top in (("Train", 0.9), ("Test", 0.1)):
        sheet = book.create_sheet(name)
        for row in (["y", "p"], [1, top], [0, 0.2], [1, 0.6], [0, 0.3]):
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    form.name("book.xlsx")
    for name, auc in (("Train", 1), ("Test", 0.5)):
        assert name in form["menus"]["sheet"]
        form.choose(sheet=name, **COLUMNS)
        assert form.widget.scores.auc == auc


@pytest.mark.parametrize("memory", ["[" * 10**5, "[]", '{"file": "", "choices": []}'], ids=["deep", "list", "choices"])
def test_remembered_choices_that_cannot_be_read(form, write, memory):
    write(memory, ".report-form.json")
    assert "earlier choices" in Form()["problem"]


def test_choices_that_an_earlier_release_remembered(form, write):
    write(CLEAN)
    write(REMEMBERED_BY_0_2_0, ".report-form.json")
    today = Form().widget
    assert (today.source, today.scores.auc, today.report().findings["options"]) == ("data.csv", 0.25, {"recall": 0.8})
    assert today._shown["choices"].items() >= json.loads(REMEMBERED_BY_0_2_0)["choices"].items()


def test_a_second_model_that_an_earlier_release_remembered_is_of_the_firsts_kind(form, write):
    write(WIDE)
    write(REMEMBERED_BY_0_2_0.replace('"rival": null', '"rival": "points"'), ".report-form.json")
    assert [model["low_is_positive"] for model in Form().widget.report().findings["models"]] == [True, True]
