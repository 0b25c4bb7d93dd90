"""Using a live figure as a person would."""

from playwright.sync_api import expect

# Parts of a figure that stick out of it, or text that sticks out of its panel.
STICKING_OUT = """(root) =>
  [...root.querySelectorAll(".slot, .control, .formulas > *, .matrix :is(th, td b), .slot text, button")]
  .filter((part) => {
    const range = document.createRange();
    range.selectNodeContents(part);
    const inner = (part.matches("th, b") ? range : part).getBoundingClientRect();
    const outer = (part.closest("th, td") ?? part.parentNode.closest(".slot, .rocviz")).getBoundingClientRect();
    return inner.width && (inner.left < outer.left - 3 || inner.right > outer.right + 3);
  }).map((part) => part.textContent)"""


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
        for move in (lambda s=slider: s.press("End"), lambda s=slider: drag(s, 0.97, 0.45)):
            drawn, said = panels.inner_html(), caption.inner_text()
            move()
            expect(caption).not_to_have_text(said)
            assert panels.inner_html() != drawn and "NaN" not in panels.inner_html()
            after_each()
        before = int(slider.input_value())
        slider.press("ArrowRight")
        expect(slider).to_have_value(str(before + 1))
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
