"""A figure's own page, its link and its iframe."""

import re

import pytest
from playwright.sync_api import expect

from handling import drag

pytestmark = pytest.mark.usefixtures("browser")

SPARE_HEIGHT = "innerHeight - document.querySelector('main').getBoundingClientRect().bottom"


@pytest.mark.parametrize("name", ["02-metrics-as-pictures", "06-auc-and-ks"])
def test_a_figures_own_page_keeps_its_state_in_the_address(served, open_page, serious_faults, site, name):
    page = open_page(f"{served}/{name}.html", width=390, permissions=["clipboard-read", "clipboard-write"])
    assert page.get_by_role("link", name="Share this figure").count() == page.locator(".explorer").count()
    page.get_by_role("link", name="Share this figure").first.click()
    opening = page.locator(".says").inner_text()
    page.locator("input[type=range]").first.press("End")
    page.locator("input[type=range], .grip").last.press("Home")
    said = page.locator(".says").inner_text()
    expect(page.locator("iframe")).to_have_count(0)
    assert said != opening and serious_faults(page) == []
    page.get_by_role("button", name="Copy link").click()
    link = page.evaluate("navigator.clipboard.readText()")
    expect(open_page(link).locator(".says")).to_have_text(said)
    host = open_page(f"{served}/credits.html")
    host.set_content(page.locator("#frame").input_value())
    expect(host.frame_locator("iframe").locator(".says")).to_have_text(said)
    expect(host.frame_locator("iframe").get_by_text("Copy link")).to_be_hidden()
    nonsense = f"{link.partition('#')[0]}#tp=-4&fn=<b>&threshold=NaN&values=1,2"
    expect(open_page(nonsense).locator(".says")).to_have_text(opening)


@pytest.mark.parametrize(
    ("name", "part"), [("01-four-outcomes", ".whole"), ("04-thresholds", "input"), ("06-auc-and-ks", ".grip")]
)
def test_the_link_in_a_lesson_keeps_the_position_that_was_set_there(site, open_page, name, part):
    page = open_page((site / f"{name}.html").as_uri())
    explorer = page.locator(".explorer").first
    opening = explorer.locator(".says").inner_text()
    drag(explorer.locator(part).first, 0.5, 0.1 if part == "input" else 6 if part == ".grip" else 1.2)
    said = explorer.locator(".says").inner_text()
    page.get_by_role("link", name="Share this figure").first.click()
    expect(page.locator("main .says")).to_have_text(said)
    assert said != opening


@pytest.mark.parametrize("lesson", ["02", "04", "06", "09", "13", "16"])
def test_the_copied_iframe_is_tall_enough_at_any_width_and_fits_where_it_may(site, served, open_page, lesson):
    host = open_page(f"{served}/credits.html")
    for file in sorted(site.glob(f"figures/{lesson}-*"))[-2:]:
        page = open_page(f"{served}/figures/{file.name}")
        expect(page.locator("iframe")).to_have_count(0)
        code = page.locator("#frame").input_value()
        for pasted, most in ((re.sub(r' onload="[^"]+"', "", code), 2000), (code, 30)):
            host.set_content(f'<body style="margin: 0">{pasted}')
            frame = host.frames[1]
            for width in (320, 390, 530, 640, 750, 1100):
                host.set_viewport_size({"width": width, "height": 2500})
                frame.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
                frame.wait_for_function(f"{SPARE_HEIGHT} >= 0 && {SPARE_HEIGHT} <= {most}", timeout=5000)
