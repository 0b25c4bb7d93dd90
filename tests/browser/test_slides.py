import pytest
from playwright.sync_api import expect

from examples import LESSONS, TAUGHT, code_cells
from handling import STICKING_OUT, answer_every_way, move_every_slider
from tools.site import prose

pytestmark = pytest.mark.usefixtures("browser")

OVERFLOWING = """(slide) => {
  const top = slide.querySelector("h1, h2").getBoundingClientRect().bottom;
  const parts = ".body > :not(style, script), .body :is(.rocviz, li, table, pre, img, math)";
  return [...slide.querySelectorAll(parts)].filter((part) => {
    const box = part.getBoundingClientRect();
    const outside = box.top < top - 1 || box.bottom > 700 || box.left < 0 || box.right > 1280;
    return box.width && (outside || (part.clientWidth && part.scrollWidth > part.clientWidth + 2));
  }).map((part) => part.outerHTML.slice(0, 80));
}"""


@pytest.mark.parametrize("name", TAUGHT)
def test_every_slide_fits_and_is_live(site, open_page, name):
    page = open_page(f"{site.as_uri()}/slides/{name}.html")
    page.wait_for_function("Reveal.isReady()")
    slide, live = page.locator("section.present"), 0
    for number in range(page.evaluate("Reveal.getTotalSlides()")):
        page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")

        def stays_and_fits(number=number):
            assert page.evaluate("Reveal.getIndices().h") == number
            assert slide.evaluate(OVERFLOWING) == slide.evaluate(STICKING_OUT) == [], f"slide {number + 1}"

        stays_and_fits()
        for kind, use in (("explorer", move_every_slider), ("quiz", answer_every_way)):
            for figure in slide.locator(f".rocviz.{kind}").all():
                use(figure, stays_and_fits)
                live += 1
        page.keyboard.press("PageDown")
    assert live == sum(
        cell.source.count("rv.explore.") + cell.source.count("rv.quiz(") for cell in code_cells(LESSONS[name])
    )


@pytest.mark.parametrize("name", TAUGHT)
def test_all_the_prose_is_on_a_slide_or_in_the_notes(site, served, open_page, serious_faults, name):
    page = open_page(f"{served}/slides/{name}.html")
    cells = (cell.source for cell in LESSONS[name].cells if cell.cell_type == "markdown")
    blocks = [prose.to_html(block) for cell in cells for block in prose.blocks(cell) if not block.startswith("#")]
    missing = """(blocks) => blocks.filter((block) => !document.body.textContent.includes(
        new DOMParser().parseFromString(block, "text/html").body.textContent.trim()))"""
    assert page.evaluate(missing, blocks) == []
    assert serious_faults(page) == []


def test_a_finger_on_a_slider_does_not_swipe_the_slide(site, open_page):
    page = open_page(f"{site.as_uri()}/slides/04-thresholds.html", has_touch=True)
    page.wait_for_function("Reveal.isReady()")
    number = page.evaluate("Reveal.getSlides().findIndex((slide) => slide.querySelector('.explorer'))")
    page.evaluate(f"Reveal.slide({number})")
    touch = page.context.new_cdp_session(page)
    for part in ("input", ".draggable"):
        box, said = (page.locator(f".present {part}").bounding_box(), page.locator(".present .says").inner_text())
        for kind, at in (("touchStart", 0.7), ("touchMove", 0.5), ("touchMove", 0.3 if part == "input" else 0.1)):
            point = {"x": box["x"] + at * box["width"], "y": box["y"] + box["height"] / 2}
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        expect(page.locator(".present .says")).not_to_have_text(said)
        assert page.evaluate("Reveal.getIndices().h") == number
