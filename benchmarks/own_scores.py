"""A report on a million rows in the browser, beside the command."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pandas as pd
from playwright.sync_api import Browser, sync_playwright

from benchmarks.measuring import beside, cases, ms, show
from tools.browser import chromium
from tools.site.build import build

WATCH = """() => {
  let last = performance.now();
  window.longestPause = 0;
  setInterval(() => ([longestPause, last] = [Math.max(longestPause, performance.now() - last), performance.now()]), 10);
}"""


def by_command(file: Path) -> float:
    options = ["--actual", "actual", "--score", "score", "--fp-cost", "1", "--fn-cost", "5", "-o", "report.html"]
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "rocviz", "report", file, *options], cwd=file.parent, check=True, capture_output=True
    )
    return time.perf_counter() - start


def in_browser(browser: Browser, site: Path, file: Path) -> tuple[float, float]:
    """From choosing the file to seeing the report, and the longest that the page stood still."""
    with browser.new_page() as page:
        page.set_default_timeout(300_000)
        page.goto((site / "your-scores.html").as_uri())
        page.wait_for_selector(".your-scores.ready")
        page.evaluate(WATCH)
        start = time.perf_counter()
        page.set_input_files("[type=file]", file)
        for name, value in {"score": "score", "actual": "actual", "positive": "1"}.items():
            page.select_option(f"[name={name}]", value)
        page.wait_for_selector(".headline")
        return time.perf_counter() - start, page.evaluate("longestPause") / 1000


def main() -> None:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site, file = Path(scratch, "site"), Path(scratch, "scores.csv")
        build(site)
        pd.DataFrame(dict(zip(("actual", "score"), cases(10**6, 0.01), strict=True))).to_csv(file, index=False)
        browser = playwright.chromium.launch(executable_path=chromium())
        rounds = [(by_command(file), *in_browser(browser, site, file)) for _ in range(3)]
        command, page, pause = map(median, zip(*rounds, strict=True))
        show(["The command", "The page", "The page's longest pause"], [[ms(command), beside(page, command), ms(pause)]])
