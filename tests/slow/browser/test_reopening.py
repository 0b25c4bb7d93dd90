"""Several saved lessons are left open, and Jupyter starts again while the machine is busy or the connection breaks."""

import json
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from playwright.sync_api import expect

from examples import LESSONS, first_cell
from rocviz.web.exporting import SAVED_STATE, WIDGET_VIEW
from tools.browser import Notebook, jupyterlab

NAMES = [f"{name}.ipynb" for name in LESSONS if name[:2] in ("00", "04", "05", "06")]
# The widget manager waits for a model in steps of 0.1 s. On a busy machine, one step can take seconds.
LATE_TIMERS = """
    const setTimeoutOnTime = setTimeout;
    window.setTimeout = (then, delay, ...rest) =>
        setTimeoutOnTime(then, delay === 100 && /get_model/.test(new Error().stack) ? 4000 : delay, ...rest);"""
# Each kernel's connection breaks once, as the widget manager is about to load the notebook's saved state.
BROKEN_CONNECTIONS = """
    const [send, broken] = [WebSocket.prototype.send, new Set()];
    WebSocket.prototype.send = function (message) {
        const text = typeof message === "string" ? message : new TextDecoder().decode(message);
        if (broken.has(this.url) || !text.includes("comm_info_request")) return send.call(this, message);
        broken.add(this.url);
        this.close(4000);
    };"""
expect.set_options(timeout=30_000)


def answers_in(path):
    models = json.loads(path.read_bytes())["metadata"]["widgets"][SAVED_STATE]["state"]
    return {key: (model["state"].get("choice"), model["state"].get("done")) for key, model in models.items()}


@contextmanager
def visit(browser, place, name=NAMES[-1], script=""):
    with (
        jupyterlab(place / "lessons", home=place / "jupyter") as address,
        browser.new_page(viewport={"width": 1400, "height": 1000}) as page,
    ):
        page.add_init_script(script)
        yield Notebook(page, address, name, keep_tabs=True)


@pytest.fixture(scope="module")
def left_open(browser, tmp_path_factory):
    """The folder, and what each lesson's first explorer said. Each lesson's first quiz has its second option chosen."""
    place, captions = tmp_path_factory.mktemp("left-open"), {}
    with visit(browser, place) as notebook:
        for name in NAMES:
            notebook.switch_to(name)
            figure, question = first_cell(name, "rv.explore."), first_cell(name, "rv.quiz(")
            notebook.command("notebook:run-all-above", max(figure, question) + 1)
            notebook.output(question).locator("button").nth(1).click()
            notebook.output(figure).locator("input[type=range]").first.press("End")
            captions[name] = notebook.output(figure).locator(".says").text_content()
            notebook.save()
        workspace = next((place / "jupyter" / "spaces").iterdir())
        while not all(name in workspace.read_text(encoding="utf-8") for name in NAMES):
            notebook.page.wait_for_timeout(200)  # JupyterLab notes its open tabs a moment later
    return place, captions


@pytest.fixture
def place(left_open, tmp_path):
    return shutil.copytree(left_open[0], tmp_path / "copy")


def shows_as_left(figure, quiz, caption):
    expect(figure.locator(".says")).to_have_text(caption)
    expect(quiz.locator("button").nth(1)).to_have_attribute("aria-pressed", "true")


def test_saved_lessons_come_back_whole_after_each_restart(browser, left_open, place):
    answers = [answers_in(place / "lessons" / name) for name in NAMES]
    for trouble in (LATE_TIMERS, BROKEN_CONNECTIONS):
        with visit(browser, place, script=trouble) as notebook:
            expect(notebook.page.locator(".jp-NotebookPanel")).to_have_count(len(NAMES))
            for name, caption in reversed(left_open[1].items()):
                notebook.switch_to(name)
                figure, quiz = (notebook.output(first_cell(name, words)) for words in ("rv.explore.", "rv.quiz("))
                shows_as_left(figure, quiz, caption)
                expect(quiz).to_contain_text("This still works, but Python has restarted")
                notebook.save()
            expect(notebook.page.get_by_text("model not found")).to_have_count(0)
        assert [answers_in(place / "lessons" / name) for name in NAMES] == answers


def test_a_save_before_the_state_has_loaded_loses_no_answer(browser, place):
    never_loads = """
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (message) {
            const text = typeof message === "string" ? message : new TextDecoder().decode(message);
            if (!text.includes("comm_info_request")) send.call(this, message);
        };"""
    name = NAMES[-1]
    before, last = answers_in(place / "lessons" / name), len(LESSONS[Path(name).stem].cells) - 1
    shutil.rmtree(place / "jupyter" / "spaces")
    with visit(browser, place, script=never_loads) as notebook:
        notebook.command("notebook:change-cell-to-code", last)
        notebook.type(last, 'import rocviz as rv\nrv.quiz("00-first")')
        notebook.command("notebook:run-cell", last)
        notebook.output(last).locator("button").first.click()
        notebook.save()
    assert answers_in(place / "lessons" / name).items() > before.items()


def test_without_anywidgets_extension_figures_still_show(browser, place):
    name, settings = NAMES[-1], place / "jupyter" / "CONFIG" / "labconfig"
    settings.mkdir()
    (settings / "page_config.json").write_text('{"disabledExtensions": {"anywidget": true}}', encoding="utf-8")
    shutil.rmtree(place / "jupyter" / "spaces")
    figure, question = first_cell(name, "rv.explore."), first_cell(name, "rv.quiz(")
    with visit(browser, place) as notebook:
        for _ in ("as saved", "and run again"):
            expect(notebook.output(figure).locator(".panels svg").first).to_be_visible()
            expect(notebook.output(question).locator(".quiz button").first).to_be_visible()
            expect(notebook.output(question)).to_contain_text("needs the anywidget extension")
            expect(notebook.page.get_by_text("javascript error")).to_have_count(0)
            notebook.command("notebook:run-all-above", max(figure, question) + 1)


def test_a_lesson_that_has_lost_its_state_still_shows_its_figures(browser, place):
    name = NAMES[0]
    path = place / "lessons" / name
    saved = nbformat.read(path, 4)
    del saved.metadata["widgets"]
    NotebookNotary(data_dir=str(place / "jupyter" / "DATA")).sign(saved)
    nbformat.write(saved, path)
    shutil.rmtree(place / "jupyter" / "spaces")
    with visit(browser, place, name) as notebook:
        figure = notebook.output(first_cell(name, "rv.explore."))
        expect(figure.locator(".panels svg").first).to_be_visible()
        expect(figure).to_contain_text("To connect it")
        exported = notebook.page.evaluate(f"fetch('/nbconvert/html/{NAMES[1]}').then((page) => page.text())")
    assert "<div data-rocviz=" in exported and f'<script type="{WIDGET_VIEW}"' not in exported, (
        "in the File menu's export"
    )


@pytest.mark.parametrize("copy", ["saved", "executed"])
def test_nbconvert_makes_a_page_that_shows_every_figure_and_quiz_offline(browser, left_open, place, copy):
    name = NAMES[0]
    path, options = place / "lessons" / name, ["--execute"] if copy == "executed" else []
    subprocess.run([sys.executable, "-m", "nbconvert", "--to", "html", *options, path], check=True)
    with browser.new_page(offline=True) as page:
        page.goto(path.with_suffix(".html").as_uri())
        outputs = [cell.locator(".jp-Cell-outputArea") for cell in page.locator(".jp-Cell").all()]
        for cell, output in zip(LESSONS[path.stem].cells, outputs, strict=True):
            if cell.source.startswith("rv.quiz("):
                expect(output).to_contain_text(cell.outputs[0].data["text/plain"].replace("`", "")[:20])
            elif any("image/png" in shown.get("data", {}) for shown in cell.get("outputs", [])):
                expect(output.locator("img, .panels").first).to_be_visible()
        if copy == "saved":
            figure, quiz = (outputs[first_cell(name, words)] for words in ("rv.explore.", "rv.quiz("))
            shows_as_left(figure, quiz, left_open[1][name])
