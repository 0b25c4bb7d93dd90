"""A saved report on a phone, on paper, and in a viewer that blocks scripts."""

import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import rocviz as rv
from handling import HARD_TO_READ, STICKING_OUT
from reports import MONEY, payments, report_of


@pytest.fixture
def opened(open_page, tmp_path):
    def opened(report, **options):
        report.save(tmp_path / "report.html")
        return open_page((tmp_path / "report.html").as_uri(), **options)

    return opened


@pytest.mark.parametrize("kind", ["everything", "move", "no goal, by month", "two labels"])
def test_it_fits_a_phone_and_its_first_page_prints_as_one(opened, serious_faults, kind):
    page = opened(report_of(kind), width=360, height=740)
    expect(page.locator(".first-page .Plot svg").first).to_be_visible()
    expect(page.locator(".rows")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert serious_faults(page) == []
    for picture in page.locator(".rocviz").all():
        assert picture.evaluate(HARD_TO_READ) + picture.evaluate(STICKING_OUT) == []
    for paper in ("A4", "Letter"):
        first, second, *_ = (sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf(format=paper))).pages)
        assert "The columns used" in " ".join(first.split()) and second.startswith(("Results by", "For the analyst"))


def test_long_names_do_not_widen_the_page(opened):
    long = "gradient_boosting_with_every_feature_v12_final_" * 2
    frame = payments().rename(columns={"risk": long}).replace({"fraud": long, "2026-03": f"<b>{long}"})
    report = rv.report(frame, actual="class", positive=long, score=long, by="month", title=long, **MONEY)
    page = opened(report, width=360)
    expect(page.locator(".groups")).to_contain_text(f"<b>{long}")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_viewer_that_blocks_scripts_says_why_there_are_no_pictures(opened):
    note = "this viewer blocks scripts"
    assert note in opened(report_of("keep"), java_script_enabled=False).inner_text("body")
    assert note not in opened(report_of("keep")).inner_text("body")
