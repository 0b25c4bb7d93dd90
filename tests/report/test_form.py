"""The form, used through its controls. tests/slow/browser has the same form in JupyterLab."""

import ipywidgets
import openpyxl
import pytest
from bs4 import BeautifulSoup

import rocviz as rv

CLEAN = "y,p\n1,0.9\n0,0.2\n1,0.6\n0,0.7\n"
COLUMNS = {"Actual class": "y", "Positive class": "1", "Score": "p"}
REMEMBERED_BY_0_2_0 = """{"version": 1, "file": "data.csv", "choices": {"sheet": null, "encoding": "", "decimal": "",
"actual": "y", "positive": "1", "negative": [], "score": "p", "kind": "low", "rival": null, "count": null,
"prevalence": "", "goal": "recall", "capacity": 100, "recall": 0.8, "threshold": 0.5, "drop_missing": false,
"fp_cost": 1.0, "fn_cost": 5.0}}"""


class Form:
    def __init__(self):
        self.widget = rv.report_form()

    def parts(self):
        return [part for row in self.widget.children for part in row.children]

    def __getitem__(self, label):
        return next(part for part in self.parts() if getattr(part, "description", "") == label)

    def name(self, file):
        self["or name a file"].value = file
        self["or name a file"]._handle_custom_msg({"event": "submit"}, [])

    def choose(self, choices):
        for label, value in choices.items():
            assert self[label].layout.display != "none"
            self[label].value = value

    @property
    def text(self):
        shown = " ".join(part.value for part in self.parts() if isinstance(part, ipywidgets.HTML))
        return BeautifulSoup(shown, "html.parser").get_text()


@pytest.fixture
def form(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Form()


def test_the_examples_results_always_say_so(form):
    assert "the example file" in form.text and "(example)" in form.widget.scores.name
    assert "the example file's results" in repr(rv.report(form.widget.scores))


def test_the_file_and_choices_come_back(form, write):
    form.name(write(CLEAN).name)
    form.choose(COLUMNS | {"Miss costs": 12})
    tomorrow = Form()
    assert (tomorrow.widget.source, tomorrow.widget.scores.auc, tomorrow["Miss costs"].value) == ("data.csv", 0.75, 12)


def test_a_file_that_has_gone_is_not_replaced_by_the_example(form, write):
    path = write(CLEAN)
    form.name(path.name)
    form.choose(COLUMNS)
    path.unlink()
    tomorrow = Form()
    assert "data.csv" in tomorrow.text
    with pytest.raises(ValueError, match="no scores from data.csv"):
        tomorrow.widget.scores  # noqa: B018


def test_enter_reads_a_mended_file_again(form, write):
    form.name(write(CLEAN + "1,oops\n").name)
    form.choose(COLUMNS)
    assert "'oops'" in form.text
    form.name(write(CLEAN + "1,0.8\n").name)
    assert "Showing 5 cases" in form.text


def test_dropping_rows_is_asked_for_each_file(form, write):
    for name in ("first.csv", "second.csv"):
        form.name(write(CLEAN + "1,\n", name).name)
        form.choose(COLUMNS)
        assert "“Drop rows with a missing value”" in form.text
        form.choose({"Drop rows with a missing value": True})
        assert "Dropped 1 row" in form.text


@pytest.mark.parametrize(
    ("text", "label", "value"),
    [
        ("y\tp\n1\t1,900\n0\t1,200\n1\t1,600\n0\t1,700\n", "Decimal mark", ","),
        (CLEAN + "unknown,0.5\n", "Negative classes", ["0"]),
    ],
)
def test_an_error_names_the_control_that_mends_it(form, write, text, label, value):
    form.name(write(text).name)
    form.choose(COLUMNS)
    assert f"“{label}”" in form.text
    form.choose({label: value})
    assert form.widget.scores.auc == 0.75


def test_a_header_of_class_numbers(form, write):
    form.name(write("y,0,1\ngood,0.8,0.2\nbad,0.1,0.9\nbad,0.6,0.4\ngood,0.7,0.3\n").name)
    form.choose({"Actual class": "y", "Positive class": "bad", "Score": "1"})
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
        form.choose({"Sheet": name} | COLUMNS)
        assert form.widget.scores.auc == auc


def test_remembered_choices_that_are_nested_too_deeply(form, write):
    write("[" * 10**5, ".report-form.json")
    assert "earlier choices" in Form().text


def test_choices_that_an_earlier_release_remembered(form, write):
    write(CLEAN)
    write(REMEMBERED_BY_0_2_0, ".report-form.json")
    today = Form().widget
    assert (today.source, today.scores.auc, today.report().findings["options"]) == ("data.csv", 0.25, {"recall": 0.8})
