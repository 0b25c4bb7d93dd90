"""The site's main checks, in a second browser."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from awkward import AWKWARD
from examples import LESSONS, TAUGHT
from handling import HARD_TO_READ, STICKING_OUT
from rocviz.web.embedding import assets, figure
from test_site import calls
from test_your_scores import TABLE, require_the_commands_figures


@pytest.fixture(scope="module")
def firefox():
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (program and driver):
        pytest.skip("Firefox and geckodriver are not both on the PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    options.set_preference("security.fileuri.strict_origin_policy", True)  # as users have it
    options.set_preference("ui.prefersReducedMotion", 1)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        browser.set_window_size(1440, 1000)
        yield browser


def find(within, selector):
    return within.find_elements("css selector", selector)


def open_at_width(firefox, write, page, width):
    """Firefox's window cannot be as narrow as a phone, but a frame can."""
    frame = f'<iframe src="{page.as_uri()}" style="width: {width}px; height: 720px; border: 0"></iframe>'
    firefox.get(write(frame, "frame.html").as_uri())
    firefox.switch_to.frame(0)
    wait_for(firefox, ".rocviz")


def wait_for(firefox, selector):
    return WebDriverWait(firefox, 90).until(lambda _: find(firefox, selector))[0]


def faults_of(firefox, drawn):
    return firefox.execute_script(f"return [{STICKING_OUT}, {HARD_TO_READ}].flatMap((f) => f(arguments[0]))", drawn)


@pytest.mark.parametrize("width", [390, 1400])
@pytest.mark.parametrize("name", [*LESSONS, "index", "glossary", "picture-sheet"])
def test_a_page_is_legible_and_live(firefox, site, write, name, width):
    open_at_width(firefox, write, site / f"{name}.html", width)
    firefox.execute_script("for (const button of document.querySelectorAll('.veil button')) button.click()")
    figures = find(firefox, ":is(.rocviz.still, .rocviz.explorer):not(.cover *)")
    assert figures and not find(firefox, "[data-state]")
    for drawn in figures:
        assert faults_of(firefox, drawn) == []
    assert firefox.execute_script("return document.documentElement.scrollWidth <= innerWidth")
    for explorer in find(firefox, ".explorer"):
        [caption] = find(explorer, ".says")
        for slider in find(explorer, "input[type=range]"):
            slider.send_keys(Keys.HOME)
            said = caption.text
            slider.send_keys(Keys.END)
            assert caption.text != said
    quizzes = find(firefox, ".quiz")
    assert len(quizzes) == (calls(name, "rv.quiz(") if name in LESSONS else 0)
    for quiz in quizzes:
        find(quiz, "button")[0].send_keys(Keys.SPACE)
        assert find(quiz, ".feedback")[0].text[0] in "✓✗"


def test_long_names_and_large_counts_stay_legible(firefox, write):
    shown = (make() for make in AWKWARD.values())
    body = "".join(one.html("") if hasattr(one, "html") else figure(one) for one in shown)
    open_at_width(firefox, write, write(f'<!doctype html><meta charset="utf-8">{body}{assets()}', "all.html"), 390)
    for name, drawn in zip(AWKWARD, find(firefox, ".rocviz"), strict=True):
        assert faults_of(firefox, drawn) == [], name


def test_the_threshold_line_can_be_dragged(firefox, site):
    firefox.get((site / "index.html").as_uri())
    cases = wait_for(firefox, ".draggable")
    ActionChains(firefox).drag_and_drop_by_offset(cases, -0.2 * cases.size["width"], 0).perform()
    assert "5 rightly, and 2 wrongly" in find(firefox, ".says")[0].text


def test_the_speakers_window_moves_the_projector(firefox, site):
    firefox.get((site / "slides" / "04-thresholds.html").as_uri() + "#/3")
    projector = firefox.current_window_handle
    wait_for(firefox, ".ready .present input").send_keys("s")
    WebDriverWait(firefox, 20).until(lambda _: len(firefox.window_handles) == 2)
    firefox.switch_to.window(next(handle for handle in firefox.window_handles if handle != projector))
    wait_for(firefox, ".present input").send_keys(Keys.HOME)
    firefox.close()
    firefox.switch_to.window(projector)
    WebDriverWait(firefox, 20).until(lambda _: "5 rightly, and 5 wrongly" in find(firefox, ".present .says")[0].text)


@pytest.mark.parametrize("name", TAUGHT[3:6])
def test_a_deck_turns_and_draws(firefox, site, name):
    firefox.get((site / "slides" / f"{name}.html").as_uri())
    WebDriverWait(firefox, 20).until(lambda _: firefox.execute_script("return Reveal.isReady()"))
    drawn = 0
    while not firefox.execute_script("return Reveal.isLastSlide()"):
        ActionChains(firefox, duration=0).send_keys(Keys.PAGE_DOWN).perform()
        drawn += any(plot.size["width"] > 300 for plot in find(firefox, ".present .plot"))
    assert drawn >= 3


def test_code_is_judged_and_remembered_across_pages_on_disk(firefox, site, with_python):
    firefox.get((site / "01-four-outcomes.html").as_uri())
    editor = wait_for(firefox, "textarea")
    editor.clear()
    editor.send_keys("def count_misses(a, p):\nwhile True:\npass", Keys.SHIFT, Keys.ENTER)
    assert "stopped at line" in wait_for(firefox, ".check.negative .verdict").text
    editor.clear()
    editor.send_keys("def count_misses(a, p):\nreturn list(zip(a, p)).count((1, 0))", Keys.SHIFT, Keys.ENTER)
    wait_for(firefox, ".check.positive")
    firefox.get((site / "index.html").as_uri())
    assert wait_for(firefox, ".done-so-far progress").get_attribute("value") != "0"
    firefox.get((site / "01-four-outcomes.html").as_uri())
    assert wait_for(firefox, "textarea").get_property("value").endswith("\n    return list(zip(a, p)).count((1, 0))")


def test_a_report_on_ones_own_file_has_the_commands_figures(firefox, site, with_python, write):
    file = write(TABLE.to_csv(index=False))
    firefox.get((site / "your-scores.html").as_uri())
    wait_for(firefox, ".your-scores.ready [type=file]").send_keys(str(file))
    for name, value in {"goal": "recall", "actual": "subscribed", "score": "new_model", "positive": "yes"}.items():
        wait_for(firefox, f'[name={name}] option[value="{value}"]').click()
        wait_for(firefox, ".your-scores progress[hidden]")
    link = wait_for(firefox, ".keep:not([hidden]) [download$=json]")
    text = firefox.execute_script("return fetch(arguments[0].href).then((file) => file.text())", link)
    require_the_commands_figures(text, file, "--score new_model --recall 0.9")
    assert find(firefox, ".result .plot")
