"""Progress files, and the two pages that read them."""

import csv
import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

from playwright.sync_api import expect


def progress(name, records=None, **head):
    """Written from the format in docs/site.md, and not by the page."""
    about = {"format": "rocviz progress", "version": 1, "course": "rocviz", "name": name, "browsers": [name]}
    return json.dumps(about | {"savedAt": "2027-01-03T10:00:00Z", "records": records or {}} | head).encode()


def zipped(files):
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def give(page, files):
    chosen = [{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()]
    page.locator("input[type=file]").first.set_input_files(chosen)


def downloaded(page, button):
    with page.expect_download() as saved:
        page.get_by_role("button", name=button).click()
    return saved.value.path().read_bytes()


def save(page, address, name):
    page.goto(f"{address}/progress.html")
    page.get_by_label("Your name").fill(name)
    return downloaded(page, "Save my progress")


def load(page, address, content, says="is loaded"):
    page.goto(f"{address}/progress.html")
    give(page, {"mine.json": content})
    expect(page.locator(".hand-in [role=status]")).to_contain_text(says)


def class_of(open_page, address, files, says, **options):
    page = open_page(f"{address}/class.html", **options)
    give(page, files)
    expect(page.locator(".hand-in [role=status]")).to_have_text(says, timeout=30_000)
    return page


def gradebook(page):
    return list(csv.DictReader(io.StringIO(downloaded(page, "Save the CSV").decode("utf-8-sig"), newline="")))


def cells_of(page, words):
    """The cells after the first, in the row of a student or a question."""
    row = page.locator("tbody tr", has=page.locator("th", has_text=words))
    return [" ".join(text.split()) for text in row.locator("td").all_inner_texts()]
