"""class.html on the files of students who have done the whole course. For docs/performance.md."""

import json
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from bs4 import BeautifulSoup
from playwright.sync_api import Browser, sync_playwright

from benchmarks.measuring import ms, show
from tools.browser import chromium
from tools.site.build import build

SIZES = (30, 500, 2000)
CODE = "def answer(actual, predicted):\n    return sum(a != p for a, p in zip(actual, predicted))\n" * 3
PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def student(number: int, course: dict[str, Any]) -> str:
    random = Random(number)
    records: dict[str, Any] = {f"cell/lesson/{n}": {"code": CODE} for n in range(20)}
    for key, *task in (item for lesson in course["lessons"] for item in lesson["items"]):
        if task:
            records.setdefault(key, {"done": []})["done"] += task
        else:
            first = {"at": 1, "isRight": random.random() < 0.6, "answer": f"Option {random.randrange(4)}"}
            records[key] = {"answer": CODE if key.startswith("check") else "Right", "solved": True, "first": first}
    for mistake in course["misconceptions"]:
        records[f"review/{mistake['key']}"] = {"outcome": random.choice(["right", "believes", "wrong"]), "at": 2}
    head = {"format": "rocviz progress", "version": 1, "course": "rocviz", "savedAt": "2027-01-01T00:00:00Z"}
    return json.dumps(head | {"name": f"Student {number}", "browsers": [str(number)], "records": records})


def seconds(browser: Browser, site: Path, files: list[Path], size: int) -> tuple[float, float]:
    """From choosing the files to the painted results, and then from unticking a lesson."""
    with browser.new_page() as page:
        page.goto((site / "class.html").as_uri())
        start = time.perf_counter()
        page.set_input_files("#class-files", files)
        page.wait_for_function(f"document.querySelectorAll('.students tbody tr').length === {size}")
        page.evaluate(PAINTED)
        shown = time.perf_counter()
        page.evaluate(f"document.querySelector('[type=checkbox]').click(), {PAINTED}")
        return shown - start, time.perf_counter() - shown


def main() -> None:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        build(site := Path(scratch, "site"))
        page = BeautifulSoup((site / "class.html").read_bytes(), "html.parser")
        course = json.loads(str(page.select("[data-course]")[0]["data-course"]))
        files = [Path(scratch, f"{number}.json") for number in range(max(SIZES))]
        for number, file in enumerate(files):
            file.write_text(student(number, course), encoding="utf-8")
        browser, rows = playwright.chromium.launch(executable_path=chromium()), []
        for size in SIZES:
            with ZipFile(zipped := Path(scratch, f"{size}.zip"), "w", ZIP_DEFLATED) as archive:
                for file in files[:size]:
                    archive.write(file, f"{file.stem}_assignsubmission_file_/progress.json")
            rounds = [
                (seconds(browser, site, files[:size], size)[0], *seconds(browser, site, [zipped], size))
                for _ in range(3)
            ]
            rows.append([f"{size:,}", *(ms(median(times)) for times in zip(*rounds, strict=True))])
        show([f"Files of {files[0].stat().st_size / 1000:.0f} KB", "Loose", "In a zip", "Unticking a lesson"], rows)
