"""Using a live figure as a person would."""

from playwright.sync_api import expect

# Parts of a figure that stick out of it, or text that sticks out of its panel.
STICKING_OUT = """(root) =>
  [...root.querySelectorAll(".slot, .control, .equals, .matrix :is(th, td b), .slot text, button")]
  .filter((part) => {
    const range = document.createRange();
    range.selectNodeContents(part);
    const inner = (part.matches("th, b") ? range : part).getBoundingClientRect();
    const outer = (part.closest("th, td") ?? part.parentNode.closest(".slot, .rocviz")).getBoundingClientRect();
    return inner.width && (inner.left < outer.left - 3 || inner.right > outer.right + 3);
  }).map((part) => part.textContent)"""
# Lettering that is under 11 px on the screen, lies over other lettering, or is a word broken across lines.
HARD_TO_READ = """(root) => {
  const faults = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [node, part, range] = [walker.currentNode, walker.currentNode.parentElement, document.createRange()];
    if (!part.checkVisibility() || part.closest(".unseen")) continue;
    const scale = part.getScreenCTM ? Math.hypot(part.getScreenCTM().a, part.getScreenCTM().b) : 1;
    if (parseFloat(getComputedStyle(part).fontSize) * scale < 11) faults.push(`tiny: ${node.data}`);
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
            drawn, said = panels.inner_html(), caption.inner_text()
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
        form.get_by_role("button", name="Upload").click()
    chooser.value.set_files(path)
