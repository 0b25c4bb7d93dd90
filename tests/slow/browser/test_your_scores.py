"""The report in the browser, against the command's."""

import json
from html import unescape

import pandas as pd
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import rocviz as rv
from handling import HARD_TO_READ, STICKING_OUT
from rocviz.cli import main

pytestmark = pytest.mark.usefixtures("with_python")
PATIENCE = 120_000
TABLE = pd.read_csv(rv.datasets.example_file())
COLUMNS = {"Actual class": "subscribed", "Score": "new_model", "Positive class": "yes"}


def flattened(part, place=""):
    inner = part.items() if isinstance(part, dict) else enumerate(part) if isinstance(part, list) else None
    return (
        {place: part}
        if inner is None
        else {k: v for n, one in inner for k, v in flattened(one, f"{place}/{n}").items()}
    )


def nearly(part):
    return {place: pytest.approx(one) if isinstance(one, float) else one for place, one in flattened(part).items()}


def require_the_commands_figures(text, file, options):
    out = file.with_suffix(".json")
    assert (
        main(["report", str(file), "--actual", "subscribed", "--positive", "yes", *options.split(), "--json", str(out)])
        == 0
    )
    ours, wanted = (json.loads(one) | {"seal": ""} for one in (text, out.read_text("utf-8")))
    assert flattened(ours) == nearly(wanted)


@pytest.fixture
def page(site, open_page):
    page = open_page((site / "12-your-own-scores.html").as_uri(), width=390, height=664)
    page.evaluate("document.querySelectorAll('.prediction-prompt button').forEach((button) => button.click())")
    page.get_by_role("link", name="Judge your own file").click()
    page.wait_for_selector(".your-scores.ready", timeout=PATIENCE)
    page.set_default_timeout(PATIENCE)
    return page


def choose(page, choices):
    for label, value in choices.items():
        control = page.locator(".your-scores form").get_by_label(label, exact=True)  # a figure may share it
        if control.evaluate("(control) => control.matches('select')"):
            control.select_option(label=value)
        else:
            control.fill(value)
            control.press("Tab")


def saved(page, words):
    with page.expect_download() as download:
        page.get_by_role("button", name=words).click()
    return download.value.path().read_text("utf-8")


def test_each_question_gets_the_commands_figures_and_nothing_is_requested(page, write, serious_faults):
    requests = []
    page.context.on(
        "request", lambda request: request.url.startswith(("blob:", "data:")) or requests.append(request.url)
    )
    table = TABLE.assign(said=TABLE.new_model > 0.2, points=(600 - 300 * TABLE.new_model).round(), n=TABLE.index % 3)
    table = table.assign(guessed=TABLE.old_model > 0.2, who=TABLE.index // 4)
    file = write(table.to_csv(index=False, sep="\t"), "<b>mine.tsv")
    dropped = page.evaluate_handle(
        "([name, text]) => { const d = new DataTransfer(); d.items.add(new File([text], name)); return d; }",
        [file.name, file.read_text("utf-8")],
    )
    page.dispatch_event(".drop", "drop", {"dataTransfer": dropped})
    page.get_by_text("More options").click()
    for choices, options in (
        (COLUMNS | {"Goal": "The lowest cost", "A miss costs": "9"}, "--score new_model --fp-cost 1 --fn-cost 9"),
        (
            {"Goal": "Judge my threshold", "Real prevalence": "0.02"},
            "--score new_model --threshold 0.5 --prevalence 0.02",
        ),
        (
            {"Real prevalence": "", "Score": "said", "Goal": "Just measure it", "Kind of score": "Predicted labels"},
            "--predicted said",
        ),
        (
            {"Compare with": "guessed", "Customer or other ID": "who", "Title": "Calls"},
            "--predicted said --predicted guessed --id who --title Calls",
        ),
        (
            {
                "Customer or other ID": "None: one row each",
                "Title": "",
                "Compare with": "Nothing",
                "Score": "points",
                "Kind of score": "Lower means positive",
                "Cases in each row": "n",
                "Goal": "Reach a recall",
            },
            "--score points --low-is-positive --count n --recall 0.9",
        ),
        (
            {
                "Cases in each row": "One",
                "Compare with": "old_model",
                "Kind of second score": "Higher means positive",
                "Show results by": "n",
                "Goal": "The lowest cost",
                "A miss costs": "points",
            },
            "--low-score points --score old_model --by n --fp-cost 1 --fn-cost points",
        ),
    ):
        choose(page, choices)
        require_the_commands_figures(saved(page, "Save as JSON"), file, options)
        expect(page.locator(".headline")).to_be_visible()
        for figure in page.locator(".result .rocviz").all():
            assert figure.evaluate(STICKING_OUT) == figure.evaluate(HARD_TO_READ) == []
    expect(page.locator(".result")).to_contain_text("<b>mine.tsv")
    assert page.locator(".headline").inner_text() in unescape(saved(page, "Save the report"))
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert requests == serious_faults(page) == []


def test_each_bad_file_has_its_message_and_the_next_one_works(page, write, tmp_path):
    def give(file, message):
        page.locator("[type=file]").set_input_files(file)
        expect(page.locator(".problem")).to_contain_text(message, timeout=PATIENCE)
        expect(page.locator(".headline")).to_have_count(0)

    page.get_by_role("button", name="Use the example").click()
    expect(page.locator(".result")).to_contain_text("example file's results", timeout=PATIENCE)
    give(write("PAR1 PAR1", "mine.parquet"), "Save it as CSV")
    give(write("\0\1\2", "mine.xls"), "Save it again")
    with (tmp_path / "large.csv").open("wb") as large:
        large.truncate(10**8 + 1)
    give(tmp_path / "large.csv", "up to 100 MB")
    TABLE.assign(new_model=TABLE.new_model.mask(TABLE.index == 5)).to_excel(tmp_path / "mine.xlsx", index=False)
    page.locator("[type=file]").set_input_files(tmp_path / "mine.xlsx")
    choose(page, COLUMNS)
    expect(page.locator(".problem")).to_contain_text("“Drop rows with a missing value”", timeout=PATIENCE)
    page.get_by_label("Drop rows").check()
    options = "--score new_model --drop-missing --fp-cost 1 --fn-cost 5"
    require_the_commands_figures(saved(page, "Save as JSON"), tmp_path / "mine.xlsx", options)

    choose(page, {"A miss costs": "9"})
    page.locator("[type=file]").set_input_files(tmp_path / "mine.xlsx")
    choose(page, COLUMNS)  # nothing but the goal is kept from another file
    expect(page.locator(".problem")).to_contain_text("“Drop rows with a missing value”", timeout=PATIENCE)
    expect(page.get_by_label("A miss costs")).to_have_value("9")


def test_the_first_click_on_save_takes_what_was_typed_and_a_problem_is_in_view(page):
    page.get_by_role("button", name="Use the example").click()
    box = page.locator("form").get_by_label("A miss costs")
    for typed, meant in (("7,5", 7.5), ("1,000", 1000)):  # the second mends a problem
        box.clear()
        box.press_sequentially(typed)
        with page.expect_download() as download:
            page.get_by_role("button", name="Save as JSON").click(delay=200)
        assert json.loads(download.value.path().read_bytes())["options"]["fn_cost"] == meant
        box.fill("-1")
        page.evaluate("scrollTo(0, 0)")
        page.keyboard.press("Enter")
        expect(page.locator(".problem")).to_contain_text("“A miss costs”", timeout=PATIENCE)
        expect(page.locator(".problem")).to_be_in_viewport(ratio=0.99)
        expect(box).to_have_attribute("aria-invalid", "true")


def test_the_wait_for_python_is_in_view(site, open_page):
    never_starts = "window.Worker = class { postMessage() {} }"
    page = open_page((site / "your-scores.html").as_uri(), width=390, height=664, script=never_starts)
    page.get_by_role("button", name="Use the example").click()
    expect(page.get_by_text("Starting Python")).to_be_in_viewport(ratio=0.99)


def test_a_report_prints_as_a_short_document_with_no_controls(open_page, tmp_path):
    scores = rv.read_scores(rv.datasets.example_file(), "subscribed", "new_model", "yes")
    rv.report(scores, recall=0.9).save(tmp_path / "report.html")
    open_page((tmp_path / "report.html").as_uri()).pdf(path=tmp_path / "report.pdf", format="A4")
    pages = [sheet.extract_text() for sheet in PdfReader(tmp_path / "report.pdf").pages]
    assert (
        len(pages) <= 4 and "bank_scores.csv" in pages[0] and "Gini" in "".join(pages) and "Drag" not in "".join(pages)
    )
