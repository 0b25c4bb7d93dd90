"""In a real JupyterLab, started by `rocviz lab`."""

import json
import shutil
from copy import deepcopy
from io import BytesIO
from urllib.error import HTTPError
from urllib.request import urlopen

import nbformat
import numpy as np
import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

import rocviz as rv
from examples import LESSONS, MARKUP, code_cells, lesson, output_text
from handling import answer_every_way, drag, move_every_slider, set_by_hand, upload
from rocviz.charts.style import PALETTE
from tools.browser import Notebook, jupyterlab, write_notebook

# What each explorer is opened on, unless that is the scores `s`.
ARGUMENTS = {
    "cases": "rv.datasets.ten_cases()",
    "circle": "",
    "classes": "rv.Multiclass.from_labels([1, 2, 3, 3] * 50, [1, 2, 3, 1, 2] * 40), 3",
    "counts": "",
    "diagnosis": "s.at(0.2)",
    "groups": "{'Young': s[::2], 'Old': s[1::2]}",
    "separation": "",
    "window": "s, size=500",
}
SETUP = "import time, pathlib, ipywidgets, rocviz as rv\ns = rv.datasets.simulate(300, 2000)"
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lessons")


@pytest.fixture(scope="module")
def address(browser, folder):
    with jupyterlab(folder) as address:
        yield address


@pytest.fixture
def open_notebook(browser, address):
    page, opened = browser.new_page(viewport={"width": 1400, "height": 1000}), []

    def open_notebook(name):
        opened.append(Notebook(page, address, name))
        opened[0].run_all()
        return opened[0]

    yield open_notebook
    opened[0].shut_down()
    page.close()


def test_it_opens_at_the_start_page_behind_a_token(browser, address):
    page = browser.new_page()
    page.goto(address)
    expect(page.locator(".jp-Notebook h1")).to_contain_text("Start here")
    page.close()
    with pytest.raises(HTTPError, match="403"):
        urlopen(address.partition("/lab")[0] + "/api/contents")


def test_in_a_dark_theme_our_pictures_are_dark_and_keep_their_colours(folder, open_notebook):
    swatches = ["white", *PALETTE.values()]
    pixels = [ImageColor.getrgb(colour) for colour in swatches]
    write_notebook(
        folder / "dark.ipynb",
        "import base64, IPython.display, numpy as np, rocviz as rv\npicture = rv.plot.blank(width=4, height=1.5)\n"
        f"picture.place((0, 0, 1, 1))\npicture.ax.imshow(np.uint8([{pixels}]), aspect='auto')\npicture",
        "IPython.display.Image(base64.b64decode(picture.png()), width=300, alt='A photograph')",
    )
    notebook = open_notebook("dark.ipynb")

    def seen(cell):
        image = Image.open(BytesIO(notebook.output(cell).locator("img").screenshot())).convert("RGB")
        places = [((n + 0.3) * image.width / len(pixels), image.height / 4) for n in range(len(pixels))]
        return np.array([image.getpixel(place) for place in places])

    assert np.array_equal(seen(0), pixels)
    notebook.page.evaluate("document.body.dataset.jpThemeLight = 'false'")
    notebook.page.evaluate("document.body.style.setProperty('--jp-layout-color0', '#111')")
    paper, *colours, ink, muted = seen(0)
    assert paper.tolist() == [17] * 3 and ink.min() > 200 and muted.min() > 130
    assert np.abs(np.array(colours[:2]) - pixels[1:3]).max() <= 20  # the background adds up to 17
    assert np.abs(np.array(colours) - pixels[1:-2]).max() <= 35
    assert np.array_equal(seen(1), pixels)
    notebook.page.emulate_media(media="print")
    expect(notebook.cells.first.locator("img")).to_have_css("filter", "none")


@pytest.mark.parametrize("name", ["04-thresholds", "05-building-the-roc-curve", "12-your-own-scores"])
def test_a_lesson_runs_from_top_to_bottom(open_notebook, name):
    """These hold every kind of output. nbval checks what the others print, and test_site.py moves their figures."""
    notebook = open_notebook(f"{name}.ipynb")
    assert output_text(notebook.contents()).split() == output_text(LESSONS[name]).split()
    for number, cell in enumerate(LESSONS[name].cells):
        if cell.cell_type == "code" and "rv.explore." in cell.source:
            move_every_slider(notebook.output(number).locator(".explorer"))
        elif cell.source.startswith("rv.quiz("):
            expect(notebook.output(number).locator(".quiz")).to_be_visible()
            answer_every_way(notebook.output(number).locator(".quiz"))


def test_every_lessons_formulas_are_typeset(open_notebook, folder):
    """In one cell, because JupyterLab leaves cells that are off the screen for later."""
    cells = (cell for notebook in LESSONS.values() for cell in notebook.cells if cell.cell_type == "markdown")
    prose = "\n\n".join(cell.source for cell in cells)
    written = deepcopy(lesson("00"))
    written.cells = [nbformat.v4.new_markdown_cell(prose)]
    nbformat.write(written, folder / "formulas.ipynb")
    cell = open_notebook("formulas.ipynb").cells.first
    expect(cell.locator("mjx-container[display=true]")).to_have_count(prose.count("$$") // 2)
    expect(cell.locator("mjx-merror")).to_have_count(0)


def test_the_stock_lesson_on_nses_own_file(open_notebook, folder, outside):
    shutil.copyfile(outside / "prices" / "nifty_nse_2024.csv", folder / "nifty.csv")
    changed = deepcopy(lesson("07"))
    for cell in code_cells(changed):
        cell.source = cell.source.replace("rv.datasets.prices()", 'rv.read_prices("nifty.csv")')
    nbformat.write(changed, folder / "nifty.ipynb")
    printed = output_text(open_notebook("nifty.ipynb").contents())
    assert "249 closes, from 2024-01-01 to 2024-12-31" in printed and "In time order: AUC" in printed


@pytest.mark.parametrize("name", [name for name in rv.explore.__all__ if name != "Explorer"])
def test_an_explorer_agrees_with_python_and_moves_while_it_is_busy(open_notebook, folder, name):
    call = f"{name}({ARGUMENTS.get(name, 's')})"
    write_notebook(folder / f"{name}.ipynb", f"{SETUP}\ne = rv.explore.{call}\ne", "")
    notebook = open_notebook(f"{name}.ipynb")
    explorer = notebook.output(0).locator(".explorer")

    def agrees():
        # The widget's message may still be on its way.
        assert any(notebook.python("print(e.caption)") == explorer.locator(".says").inner_text() for _ in range(50))

    move_every_slider(explorer, agrees)
    notebook.page.evaluate(
        f"(code) => {{ {notebook.PANEL}.sessionContext.session.kernel.requestExecute({{ code }}); }}",
        f"while not pathlib.Path('{name}.done').exists(): time.sleep(0.05)",
    )
    busy = f"{notebook.PANEL}.sessionContext.session.kernel.status === 'busy'"
    notebook.page.wait_for_function(busy)
    move_every_slider(explorer)
    drag(explorer.locator("input").first, 0.5, 0.8)
    said = explorer.locator(".says").inner_text()
    (folder / f"{name}.done").touch()
    agrees()
    expect(explorer.locator(".says")).to_have_text(said)


def test_python_and_stock_widgets_move_an_explorer(open_notebook, folder):
    link = "ipywidgets.jslink((slider, 'value'), (e, 'threshold'))"
    slider = "slider = ipywidgets.FloatSlider(0.7, max=1, step=0.1)"
    code = f"e = rv.explore.threshold(rv.datasets.ten_cases())\n{slider}\n{link}"
    write_notebook(folder / "linked.ipynb", f"{SETUP}\n{code}\nipywidgets.VBox([slider, e])")
    notebook = open_notebook("linked.ipynb")
    caption = notebook.output(0).locator(".says")
    expect(caption).to_contain_text("0.7 are flagged: TP 3")
    notebook.output(0).locator(".noUi-handle").press("ArrowLeft")
    expect(caption).to_contain_text("0.6 are flagged: TP 3, FN 2, FP 1")
    notebook.python("e.threshold = 0.3805")
    expect(caption).to_contain_text("0.3805 are flagged: TP 4")


def test_reset_undoes_a_typed_count_that_needed_a_longer_slider(open_notebook, folder):
    write_notebook(folder / "typed.ipynb", "import rocviz as rv\ne = rv.explore.counts()\ne")
    notebook = open_notebook("typed.ipynb")
    explorer = notebook.output(0)
    box = explorer.get_by_label("TP: true positive, as a number")
    box.fill("250")
    box.press("Enter")
    assert any(notebook.python("print(e.tp)") == "250" for _ in range(50))
    expect(explorer.locator("[data-name=tp]")).to_have_attribute("max", "250")
    explorer.get_by_role("button", name="Reset").click()
    expect(explorer.locator(".says")).to_contain_text("TP 30,")
    expect(explorer.locator("[data-name=tp]")).to_have_attribute("max", "100")


def test_the_learners_own_widget(open_notebook):
    notebook = open_notebook("04-thresholds.ipynb")
    output = notebook.output(next(n for n, cell in enumerate(lesson("04").cells) if "slider.observe" in cell.source))
    output.locator(".noUi-handle").press("ArrowLeft")
    expect(output).to_contain_text("Recall: TP / (TP + FN) = 3 / 5 = 0.60")


def test_a_bad_upload_and_then_a_good_one(open_notebook, folder, write):
    notebook = open_notebook("12-your-own-scores.ipynb")
    form = notebook.output(next(n for n, cell in enumerate(lesson("12").cells) if "report_form" in cell.source))
    expect(form).to_contain_text("4,000 cases from the example file")

    def choose():
        expect(form).to_contain_text("Choose the actual class")
        for label, option in (("Actual class", "Réel"), ("Positive class", MARKUP), ("Score", "p")):
            form.get_by_role("combobox", name=label, exact=True).select_option(label=option)

    upload(form, write("\x89PNG\0\0", "picture.csv"))
    expect(form.get_by_role("alert")).to_contain_text("not a CSV")
    expect(form.locator(".explorer")).to_have_count(0)
    expect(form.get_by_role("button", name="Save the report")).to_be_disabled()
    good = f"Export\nRéel;p\nok;0,1\n{MARKUP};0,9\nok;0,6\n{MARKUP};0,4\n"
    upload(form, write(f"{good}ok;<i>oops</i>\n", "scores.csv", "cp1252"))
    choose()
    expect(form.get_by_role("alert")).to_contain_text("Row 7, column 'p': '<i>oops</i>'")
    upload(form, write(good + "ok;0,2\n" * 2_000_000, "scores.csv", "cp1252"))  # past Jupyter's usual 10 MB
    choose()
    expect(form.locator(".says")).to_contain_text("TP 1, FN 1, FP 1, TN 2,000,001")
    (folder / "report.html").write_bytes(b"an earlier report")
    form.get_by_role("button", name="Save the report").click()
    expect(form).to_contain_text("Saved report-2.html")
    assert "2,000,004 cases" in (folder / "report-2.html").read_text(encoding="utf-8")
    assert (folder / "report.html").read_bytes() == b"an earlier report"


def test_the_form_saves_what_was_just_typed_and_says_when_python_has_restarted(open_notebook, folder):
    (folder / "restarted").mkdir()
    write_notebook(folder / "form.ipynb", "import os, rocviz as rv\nos.chdir('restarted')\nrv.report_form()")
    notebook = open_notebook("form.ipynb")
    form = notebook.output(0)
    save = form.get_by_role("button", name="Save as JSON")
    form.get_by_label("Or name a file").press_sequentially('"my file.csv"\n')  # as Windows copies a path
    expect(form.get_by_role("alert")).to_contain_text("my file.csv'")
    form.get_by_role("button", name="Use the example").click()
    form.get_by_label("A miss costs").clear()
    form.get_by_label("A miss costs").press_sequentially("7,5")
    save.click(delay=200)
    expect(form).to_contain_text("Saved report.json")
    assert json.loads((folder / "restarted" / "report.json").read_bytes())["options"]["fn_cost"] == 7.5

    notebook.page.evaluate(f"{notebook.PANEL}.sessionContext.restartKernel()")
    expect(form).to_contain_text("this form's cell needs to run again")
    expect(form).not_to_contain_text("Saved")
    expect(save).to_be_disabled()
    expect(form.locator(".jupyter-widgets-disconnected")).to_have_count(0)
    move_every_slider(form.locator(".explorer"))

    notebook.run_all()
    expect(save).to_be_enabled()
    expect(form.get_by_label("A miss costs")).to_have_value("7,5")

    notebook.shut_down()
    save.click()
    expect(form).to_contain_text("run this cell again")


def test_dragged_cases_reach_python_and_their_ticks_survive_a_rerun(open_notebook, folder, ten):
    code = 'import rocviz as rv\ne = rv.tasks("06-order", rv.explore.cases(rv.datasets.ten_cases(), 0.5))\ne'
    write_notebook(folder / "ticks.ipynb", code)
    notebook = open_notebook("ticks.ipynb")
    explorer = notebook.output(0).locator(".explorer")
    set_by_hand(explorer, rv.explore.cases(ten, 0.5).table, {"values": [0.7, 0.66, *ten.score[2:]]})
    expect(explorer.locator(".done")).to_contain_text("The order is perfect")
    assert any(notebook.python("print(e.scores.auc, *e.done)") == "1.0 perfect-and-wrong" for _ in range(50))
    notebook.run_all()
    expect(explorer.locator(".says")).to_contain_text("AUC 0.880")
    expect(explorer.locator(".done")).to_have_count(1)
    notebook.type(0, code.replace("rv.datasets.ten_cases()", "rv.Scores([1, 1, 0, 0], [0.9, 0.3, 0.4, 0.1])"))
    notebook.run_all()
    expect(explorer.locator(".says")).to_contain_text("AUC 0.750")
    assert notebook.python("print(e.done)") == "[]"


def test_a_term_opens_the_glossary_at_its_entry(open_notebook):
    notebook = open_notebook("18-from-a-blank-notebook.ipynb")
    link = notebook.page.locator("a[href*='/files/']", has_text="stratified split")
    link.dispatch_event("click")  # outputs are still arriving, and would move it from under the mouse
    expect(notebook.page.get_by_role("heading", name="Stratified split")).to_be_in_viewport()
