"""Firefox and WebKit, which are driven by Selenium."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

import rocviz as rv
from test_your_scores import TABLE, require_the_commands_figures


@contextmanager
def running_firefox(downloads):
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (program and driver):
        pytest.skip("Firefox and geckodriver are not both on the PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    options.set_preference("security.fileuri.strict_origin_policy", True)  # as users have it
    options.set_preference("ui.prefersReducedMotion", 1)
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        browser.set_window_size(1440, 1000)
        yield browser


@contextmanager
def virtual_screen():
    """Xvfb chooses a free display, and prints its number once it is ready."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1440x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@contextmanager
def running_webkit():
    """WebKitGTK has Safari's engine, but no headless mode."""
    program = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    driver = shutil.which("WebKitWebDriver")
    if not (program and driver and shutil.which("Xvfb")):
        pytest.skip("The packages webkit2gtk-driver and xvfb are not both installed")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(program)
    options.add_argument("--automation")
    with virtual_screen() as display:
        service = WebKitService(driver, env=os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"})
        with webdriver.WebKitGTK(options, service) as browser:
            yield browser


def find(within, selector):
    return within.find_elements("css selector", selector)


def wait_until(browser, condition):
    return WebDriverWait(browser, 90, poll_frequency=0.1).until(lambda _: condition())


def wait_for(browser, selector):
    return wait_until(browser, lambda: find(browser, selector))[0]


def verdict_on(browser, code):
    editor = wait_for(browser, "textarea")
    editor.clear()
    editor.send_keys(code.replace("\n", Keys.ENTER))
    exercise = editor.find_element("xpath", "ancestor::*[contains(@class, 'rocviz check')]")
    find(exercise, "button.main")[0].click()
    wait_until(browser, lambda: not find(exercise, "progress"))
    return find(exercise, ".verdict")[0].text


def require_that_code_is_judged_and_remembered(browser, address):
    browser.get(f"{address}/01-four-outcomes.html")
    assert "stopped at line" in verdict_on(browser, "def count_misses(a, p):\nwhile True:\npass")
    assert verdict_on(browser, "def count_misses(a, p):\nreturn list(zip(a, p)).count((1, 0))").startswith("✓")
    browser.get(f"{address}/index.html")
    assert wait_for(browser, ".lesson-progress progress").get_attribute("value") != "0"
    browser.get(f"{address}/01-four-outcomes.html")
    assert wait_for(browser, "textarea").get_property("value").endswith("\n    return list(zip(a, p)).count((1, 0))")


def require_a_report_with_the_commands_figures(browser, address, write):
    file = write(TABLE.to_csv(index=False))
    browser.get(f"{address}/your-scores.html")
    picker = wait_for(browser, ".your-scores.ready [type=file]")
    browser.execute_script("arguments[0].hidden = false", picker)  # WebKit's driver types only into what it can see
    picker.send_keys(str(file))
    wait_for(browser, ".choices:not([hidden])")
    for name, value in {"goal": "recall", "actual": "subscribed", "score": "new_model", "positive": "yes"}.items():
        wait_for(browser, f'[name={name}] option[value="{value}"]').click()
        wait_for(browser, ".your-scores progress[hidden]")
    text = browser.execute_async_script(
        """const [button, done] = arguments;
        HTMLAnchorElement.prototype.click = function () { fetch(this.href).then((file) => file.text()).then(done); };
        button.click();""",
        wait_for(browser, ".save [value=json]:enabled"),
    )
    require_the_commands_figures(text, file, "--score new_model --recall 0.9")
    assert find(browser, ".result .plot")


def require_that_two_tabs_and_going_back_lose_nothing(browser, address):
    lesson, front = f"{address}/01-four-outcomes.html", f"{address}/index.html"

    def tick(number):
        wait_for(browser, ".show-me")
        browser.execute_script("document.querySelectorAll('.show-me')[arguments[0]].click()", number)

    def wait_for_ticks(count):
        wait_for(browser, ".show-me")
        wait_until(browser, lambda: len(find(browser, "li.done")) == count)

    def start_over():
        button = wait_for(browser, ".start-over:not([hidden])")
        browser.execute_script("window.confirm = () => true; window.isOld = true; arguments[0].click()", button)
        wait_until(browser, lambda: not browser.execute_script("return window.isOld"))

    browser.get(front)
    start_over()
    browser.get(lesson)
    first = browser.current_window_handle
    browser.execute_script("window.wasKept = true")
    browser.switch_to.new_window("tab")
    second = browser.current_window_handle
    browser.get(lesson)
    tick(0)
    browser.switch_to.window(first)
    wait_for_ticks(1)
    browser.get(front)
    browser.switch_to.window(second)
    tick(1)
    browser.switch_to.window(first)
    wait_for(browser, ".lesson-progress progress[value='2']")
    browser.back()
    assert browser.execute_script("return window.wasKept"), "the page did not come from the back-forward cache"
    wait_for_ticks(2)
    browser.switch_to.window(second)
    start_over()
    browser.close()
    browser.switch_to.window(first)
    wait_for_ticks(0)
    tick(0)
    browser.get(front)
    assert wait_for(browser, ".lesson-progress progress").get_attribute("value") == "1"


def require_that_a_cell_is_edited_run_and_remembered(browser, address):
    """Lesson 08 fetches a data file too."""

    def run(code):
        editor = find(cell, "textarea")[0]
        editor.clear()
        editor.send_keys(code.replace("\n", Keys.ENTER), Keys.SHIFT, Keys.ENTER, Keys.NULL)
        wait_until(browser, lambda: find(cell, ".cell_output[aria-busy=false]"))
        return cell.get_property("textContent")

    browser.get(f"{address}/08-rare-positives.html")
    browser.execute_script("arguments[0].click()", wait_for(browser, ".edit-cell"))
    cell = wait_for(browser, ".editing")
    assert "too much memory" in run("x = []\nwhile True:\nx.append(bytes(10**8))")
    code = "import rocviz as rv\nrv.explore.threshold(rv.datasets.fraud_scores(7), 0.25)"
    assert rv.explore.threshold(rv.datasets.fraud_scores(7), 0.25).caption in run(code)
    browser.refresh()
    assert wait_for(browser, ".editing textarea").get_property("value") == code
    browser.execute_script("window.confirm = () => true; arguments[0].click()", wait_for(browser, ".reset-cells"))
    wait_for(browser, ".reset-cells[hidden]")
