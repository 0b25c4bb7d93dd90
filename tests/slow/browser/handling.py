"""Using a live figure as a person would."""

import json

from bs4 import BeautifulSoup
from playwright.sync_api import expect

# Parts of a figure that stick out of it, or text that sticks out of its panel.
STICKING_OUT = """(root) =>
  [...root.querySelectorAll(".slot, .control, .equals, .matrix, .matrix :is(th, td b), .slot text, button")]
  .filter((part) => {
    const range = document.createRange();
    range.selectNodeContents(part);
    const inner = (part.matches("th, b") ? range : part).getBoundingClientRect();
    const holder = part.closest("th, td") ?? part.parentNode.closest(".slot, .panels, .rocviz");
    const outer = holder.getBoundingClientRect();
    return inner.width && (inner.left < outer.left - 3 || inner.right > outer.right + 3);
  }).map((part) => part.textContent)"""
# Lettering that is under 11 px (or `least`) on the screen, lies over other lettering, or is a word broken across lines.
HARD_TO_READ = """(root, least) => {
  const faults = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [node, part, range] = [walker.currentNode, walker.currentNode.parentElement, document.createRange()];
    if (!part.checkVisibility() || part.closest(".unseen")) continue;
    const scale = part.getScreenCTM ? Math.hypot(part.getScreenCTM().a, part.getScreenCTM().b) : 1;
    if (parseFloat(getComputedStyle(part).fontSize) * scale < (least ?? 11)) faults.push(`tiny: ${node.data}`);
    for (const word of node.data.matchAll(/\\w{2,16}/g)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      if (!part.getScreenCTM && range.getClientRects().length > 1) faults.push(`broken: ${word[0]}`);
    }
  }
  const texts = [...root.querySelectorAll("text")].filter((text) => text.textContent && !text.closest(".dot"));
  const boxes = texts.map((text) => text.getBoundingClientRect());
  boxes.forEach((one, n) => boxes.slice(0, n).forEach((other, m) => {
    const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
    const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
    if (Math.min(across, down) > 0.35 * Math.min(one.height, one.width, other.height))
      faults.push(`overlap: ${texts[n].textContent}, ${texts[m].textContent}`);
  }));
  return faults;
}"""


def drag(slider, start, end):
    slider.scroll_into_view_if_needed()
    box, mouse = slider.bounding_box(), slider.page.mouse
    mouse.move(box["x"] + start * box["width"], box["y"] + box["height"] / 2)
    mouse.down()
    mouse.move(box["x"] + end * box["width"], box["y"] + box["height"] / 2, steps=3)
    mouse.up()


def move_every_slider(explorer, after_each=lambda: None):
    """Each slider must redraw the panels and the caption, by keyboard and by mouse."""
    sliders, panels, caption = (
        explorer.locator("input[type=range]"),
        explorer.locator(".panels"),
        explorer.locator(".says"),
    )
    expect(sliders.first).to_be_visible()
    for slider in sliders.all():
        slider.press("Home")
        after_each()
        for move in (lambda s=slider: s.press("End"), lambda s=slider: drag(s, 0.97, 0.42)):
            drawn, said = panels.inner_html(), caption.text_content()
            move()
            expect(caption).not_to_have_text(said)
            assert panels.inner_html() != drawn and "NaN" not in panels.inner_html()
            after_each()
        before, said = int(slider.input_value()), slider.get_attribute("aria-valuetext")
        slider.press("ArrowRight")
        expect(slider).not_to_have_attribute("aria-valuetext", said)
        assert int(slider.input_value()) > before
        after_each()


def answer_every_way(quiz, after_each=lambda: None):
    verdicts = []
    for number, option in enumerate(quiz.locator("button").all()):
        option.press("Space") if number % 2 else option.click()
        expect(option).to_have_attribute("aria-pressed", "true")
        verdicts.append(quiz.locator(".feedback").inner_text())
        after_each()
    assert len(set(verdicts)) == len(verdicts) > 1
    assert sum(verdict.startswith("✓") for verdict in verdicts) == 1


def upload(form, path):
    with form.page.expect_file_chooser() as chooser:
        form.get_by_role("button", name="Choose a file").click()
    chooser.value.set_files(path)


def skip_predictions(page):
    for button in page.locator(".prediction-prompt button").element_handles():
        button.click()


def pixels_of(explorer, plot, x, y):
    """Where a point of the first plot is on the screen."""
    frame, ((left, right), (bottom, top)) = explorer.locator(".frame").first.bounding_box(), ranges_of(plot)
    across, up = (x - left) / (right - left), (y - bottom) / (top - bottom)
    return frame["x"] + across * frame["width"], frame["y"] + (1 - up) * frame["height"]


def ranges_of(plot):
    return plot["x"]["range"], plot["y"]["range"]


def drag_between(explorer, table, start, end):
    explorer.locator(".grips").scroll_into_view_if_needed()
    mouse = explorer.page.mouse
    mouse.move(*pixels_of(explorer, table["panels"][0], *start))
    mouse.down()
    mouse.move(*pixels_of(explorer, table["panels"][0], *end), steps=2)
    mouse.up()


def set_by_hand(explorer, table, wanted):
    """From where the figure opens, through its sliders and grips."""
    opening = table["dragged"]
    if "x" in wanted:
        drag_between(explorer, table, (opening["x"], opening["y"]), (wanted["x"], wanted["y"]))
    for n, score in enumerate(wanted.get("values", [])):
        if score != opening["values"][n]:
            lane = table["readings"]["lanes"][n]
            drag_between(explorer, table, (opening["values"][n], lane), (score, lane))
    for control in (control for control in table["controls"] if control["name"] in wanted):
        value = wanted[control["name"]]
        step = (
            value
            if control.get("most")
            else min(range(len(control["values"])), key=lambda n: abs(control["values"][n] - value))
        )
        explorer.locator(f"[data-name={control['name']}]").fill(
            str(control["places"][step] if "places" in control else step)
        )


def states_on(path):
    """What each figure, quiz and exercise of a page is drawn from."""
    page = BeautifulSoup(path.read_bytes(), "html.parser")
    return [json.loads(element["data-state"]) for element in page.select("[data-state]")]


def output_of(cell):
    """Once it has finished running."""
    output = cell.locator(".cell_output")
    expect(output).to_have_attribute("aria-busy", "false", timeout=90_000)
    return output.inner_text().strip()


def start_cell(cell, code=None):
    if not cell.locator("textarea").count():
        cell.get_by_role("button", name="Edit").click()
    if code is not None:
        cell.locator("textarea").fill(code)
    cell.locator("textarea").press("Shift+Enter")


def run_cell(cell, code=None):
    start_cell(cell, code)
    return output_of(cell)
