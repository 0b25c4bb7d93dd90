"""What the scripts draw, on a page with no kernel."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import rocviz as rv
from awkward import AWKWARD, TOPICS
from examples import MARKUP, S, Y
from handling import HARD_TO_READ, STICKING_OUT, drag, drag_between, move_every_slider, ranges_of, set_by_hand
from rocviz.charts.model import Chart
from rocviz.charts.outline import regions
from rocviz.confusion import CELLS
from rocviz.metrics import METRICS
from rocviz.web.embedding import assets, figure


@pytest.fixture
def show(open_page, write):
    def show(shown, **options):
        body = shown.html("") if hasattr(shown, "html") else figure(shown) + assets()
        head = '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        return open_page(write(f'{head}<body style="min-height: 300vh">{body}', "figure.html").as_uri(), **options)

    return show


def test_the_browsers_formulas_and_outline_are_pythons(show):
    page = show(rv.explore.counts(rv.Confusion(tp=1, fn=999, fp=1, tn=999), [metric.title for metric in METRICS]))
    rng = np.random.default_rng(0)
    extremes = [(0, 0, 0, 0), (5, 0, 0, 0), (123_457, 23_456, 345_677, 9_876_543)]
    for numbers in [*extremes, *rng.choice([0, 0, 1, 3, 7, 24, 57, 143, 999], (50, 4)).tolist()]:
        counts = rv.Confusion(**dict(zip(CELLS, numbers, strict=True)))
        for cell, number in zip(CELLS, numbers, strict=True):
            page.get_by_label(re.compile(f"{cell.upper()}: .*as a number")).fill(str(number))
        for row, metric in zip(page.locator(".formulas > div").all_text_contents(), METRICS, strict=True):
            top, bottom, result = metric.worked(counts)
            assert row.endswith(metric.undefined_because if result == "undefined" else f"={top} over {bottom}={result}")
        # Both are read at once, as a longer formula makes the figure redraw itself at another width.
        drawn, size = page.evaluate("""() => {
            const { width, height } = document.querySelector(".Rectangle svg svg").viewBox.baseVal;
            const halves = [...document.querySelectorAll("[data-region]")];
            return [halves.map((half) => half.getAttribute("points")), [width, height]];
        }""")
        assert len(drawn) == 2 * bool(counts.flagged)
        for points, cell in zip(drawn, ("tp", "fp"), strict=False):
            corners, half = np.array(re.split("[ ,]", points), dtype=float).reshape(-1, 2) / size, regions(counts)[cell]
            assert np.allclose([corners.min(0), corners.max(0)], [half.min(0), half.max(0)], atol=0.003), numbers


def test_the_threshold_line_can_be_dragged_and_the_roc_point_follows(show, ten):
    page = show(rv.explore.threshold(ten, 0.7))
    drag(page.locator(".draggable"), 0.7, 0.31)
    assert page.locator("[data-cell]").all_inner_texts() == ["5", "0", "2", "3"]
    assert page.locator(".plot > svg .square.solid").count() == 7
    square = page.locator(".Plot").last
    assert place_of(square.locator(".dot"), square) == pytest.approx([0.4, 1], abs=0.01)
    expect(page.locator("input")).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".says")).to_contain_text("at or above 0.31 ")


def place_of(part, plot):
    """Its middle, from (0, 0) at the plot's bottom left to (1, 1)."""
    box, frame = part.bounding_box(), plot.locator(".frame").bounding_box()
    across = (box["x"] + box["width"] / 2 - frame["x"]) / frame["width"]
    return [across, 1 - (box["y"] + box["height"] / 2 - frame["y"]) / frame["height"]]


@pytest.mark.parametrize("explore", [rv.explore.threshold, rv.explore.roc_builder])
def test_the_thumb_stays_over_the_line_on_skewed_scores(show, fraud, explore):
    page = show(explore(fraud))
    for end in (0.2, 0.5, 0.8):
        drag(page.locator("input"), 0.5, end)
        assert place_of(page.locator(".draggable .Line.ink .stroked"), page.locator(".draggable"))[0] == pytest.approx(
            end, abs=0.04
        )


def test_a_finger_scrolls_past_the_cases_and_a_tap_moves_the_threshold(show, ten):
    page = show(rv.explore.threshold(ten, 0.7), width=390, has_touch=True, is_mobile=True)
    box, touch = page.locator(".draggable .frame").bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + 0.3 * box["width"], box["y"] + 0.9 * box["height"]
    page.touchscreen.tap(x, y)
    expect(page.locator(".says")).to_contain_text("at or above 0.3 ")
    for kind, up in (("touchStart", 0), ("touchMove", 5), ("touchMove", 12), ("touchMove", 60), ("touchMove", 120)):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x + 100 + up / 9, "y": y - up}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("scrollY > 0")
    expect(page.locator(".says")).to_contain_text("at or above 0.3 ")


def test_a_value_beyond_an_axis_is_an_arrow_and_no_dot(show, fraud):
    page = show(rv.explore.diagnosis(rv.Confusion(tp=161, fn=51, fp=13, tn=344), pretest=0.005, risk=0.6))
    expect(page.locator(".says")).to_contain_text("the net benefit is -5.1 per 100")
    benefits = page.locator(".Plot").last.locator(".plot > svg")
    assert (benefits.locator(".arrow").all_text_contents(), benefits.locator(".dot").count()) == (["↓", "↓"], 0)
    page.locator("[data-name=pretest]").press("End")
    assert (benefits.locator(".arrow").count(), benefits.locator(".dot").count()) == (0, 2)
    assert show(rv.explore.cost(fraud, threshold=0)).locator(".arrow").all_text_contents() == ["↑", "→"]


def test_the_threshold_line_stops_short_of_the_auc_label(show, ten):
    page = show(rv.explore.cases(ten, 0.5), width=390)
    line, label = (page.locator(part).bounding_box() for part in (".Line.ink .stroked", ".Text.curve text"))
    assert label["x"] < line["x"] < label["x"] + label["width"]
    assert label["y"] + label["height"] < line["y"] + 4  # the line's box allows for its stroke


def test_a_count_can_be_typed_and_reset(show):
    page = show(rv.explore.counts(), width=390)
    box, slider = page.get_by_label("TP: true positive, as a number"), page.locator("[data-name=tp]")
    as_new = page.locator(".sliders").inner_html()
    box.fill("137000000")
    expect(page.locator(".says")).to_contain_text("TP 137,000,000,")
    drag(slider, 0.97, 0.5)
    assert int(box.input_value()) == pytest.approx(68_000_000, rel=0.1)
    page.get_by_role("button", name="Reset").click()
    expect(page.locator(".says")).to_contain_text("TP 30,")
    assert page.locator(".sliders").inner_html() == as_new
    for typed in ("137000000", "30"):
        box.fill(typed)
    box.blur()  # a control has one more attribute while it has the focus
    assert page.locator(".sliders").inner_html() == as_new


def test_a_counts_box_shows_every_digit(show):
    box = show(AWKWARD["counts"](), width=390).get_by_label("TN: true negative, as a number")
    assert box.input_value() == "98765432" and box.evaluate("(box) => box.scrollWidth <= box.clientWidth")


def test_each_cell_of_a_matrix_is_under_its_own_headings(show):
    counts = rv.Confusion.from_labels([1] * 5 + [0] * 7, [1, 1, 1, 1, 0] + [1, 1, 0, 0, 0, 0, 0])
    truth = {
        ("Actual positive", "Predicted positive"): "a = TP 4 true positive",
        ("Actual positive", "Predicted negative"): "b = FN 1 false negative",
        ("Actual negative", "Predicted positive"): "c = FP 2 false positive",
        ("Actual negative", "Predicted negative"): "d = TN 5 true negative",
    }
    panels = [*rv.plot.matrix(counts).chart.panels, *rv.plot.layouts(counts).chart.panels]
    tables = show(Chart(panels, "")).locator("table").all()
    assert len(tables) == 4
    for table in tables:
        (_, *columns), *rows = (
            [" ".join(text.split()) for text in row.locator("th, td").all_inner_texts()]
            for row in table.locator("tr").all()
        )
        for heading, *cells in rows:
            for column, said in zip(columns, cells, strict=True):
                assert len(said) >= 4 and said in truth[min(heading, column), max(heading, column)]
    assert " ".join(tables[0].locator("tr").nth(1).inner_text().split()).startswith("Actual positive a = TP 4 true")


def test_a_curve_has_the_users_colour_and_label(show, ten):
    page = show(rv.plot.roc(ten, color="crimson", label=MARKUP).chart)
    for line in (page.locator(".plot > svg .Line .stroked").first, page.locator(".legend .stroked").first):
        expect(line).to_have_css("stroke", "rgb(220, 20, 60)")
    expect(page.locator(".legend > span").first).to_have_text(MARKUP)


def test_a_still_gives_its_values_on_hover_and_focus(show, ten):
    page = show(rv.plot.roc(ten).chart)
    box = page.locator(".frame").bounding_box()
    page.mouse.move(box["x"] + 0.4 * box["width"], box["y"] + 2)
    expect(page.locator(".tip")).to_have_text("At 0.38: FPR 0.40, TPR 1.00")
    page.locator(".plot > svg").press("ArrowLeft")
    expect(page.locator(".tip")).to_have_text("At 0.45: FPR 0.40, TPR 0.80")


@pytest.mark.parametrize(
    ("name", "presses", "said"),
    [("iso_cost", 4, "At 0.62: FPR 0.20, TPR 0.60, cost 3"), ("trapezoids", 3, "At 0.62: recall 0.60, precision 0.75")],
)
def test_the_keys_walk_along_a_curve(show, ten, name, presses, said):
    page = show(getattr(rv.plot, name)(ten).chart)
    for _ in range(presses):
        page.locator(".plot > svg").press("ArrowRight")
    expect(page.locator(".tip")).to_have_text(said)


@pytest.mark.parametrize("name", ["roc", "pr", "sweep", "ks", "cost", "gain", "lift", "calibration"])
def test_long_and_foreign_names_stay_text_and_leave_the_plot_its_size(show, fraud, name):
    names = ["模型 मॉडल " + MARKUP + "'\"", "w" * 60]
    page = show(getattr(rv.plot, name)([rv.Scores(fraud.actual, fraud.score, name=n) for n in names]).chart, width=390)
    assert all(name in page.locator(".legend").inner_text() for name in names)
    assert page.locator(".frame").bounding_box()["width"] > 270
    assert page.locator(".rocviz").evaluate(STICKING_OUT) == []
    assert [fault for fault in page.locator(".rocviz").evaluate(HARD_TO_READ) if "www" not in fault] == []


@pytest.mark.parametrize("width", [360, 1100])
@pytest.mark.parametrize("name", AWKWARD)
def test_long_names_and_large_counts_stay_legible(show, name, width):
    drawn = show(AWKWARD[name](), width=width).locator(".rocviz")
    assert drawn.evaluate(STICKING_OUT) + drawn.evaluate(HARD_TO_READ) == []


def test_every_class_is_named_on_both_axes_of_a_phone(show):
    words = " ".join(show(AWKWARD["topics"](), width=390).locator("text").all_text_contents())
    assert [words.count(topic) for topic in TOPICS] == [2] * len(TOPICS)


def test_play_pause_and_step(show, ten):
    page = show(rv.explore.roc_builder(ten))
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    slider, thresholds = page.locator("input"), [1, *sorted(ten.score, reverse=True)]
    for button, wait, step in (
        ("Step", 0, 1),
        ("Play", 1900, 4),
        ("Pause", 5000, 4),
        ("Back", 0, 3),
        ("Play", 20_000, 10),
    ):
        page.get_by_role("button", name=button).click()
        page.clock.run_for(wait)
        expect(slider).to_have_attribute("aria-valuetext", str(thresholds[step]))
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    expect(page.locator(".says")).to_contain_text("The area is 0.880")


def test_a_saved_report_is_live_alone(open_page, serious_faults, tmp_path):
    rv.report(rv.Scores(Y, S, name=f"</script>{MARKUP}"), capacity=2).save(tmp_path / "report.html")
    page = open_page((tmp_path / "report.html").as_uri(), width=390)
    move_every_slider(page.locator(".explorer"))
    expect(page.locator(".explorer .says")).to_contain_text(f"</script>{MARKUP}")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert serious_faults(page) == []


def test_a_caution_is_on_a_phones_first_screen_however_long_the_reasons(open_page, tmp_path):
    old, new = (rv.datasets.simulate(30, 970, seed=seed) for seed in (1, 2))
    confidences = rv.Scores(new.actual, np.maximum(new.score, 1 - new.score))
    rv.report(old, confidences, fp_cost=1, fn_cost=100).save(tmp_path / "report.html")
    page = open_page((tmp_path / "report.html").as_uri(), width=390, height=660)
    expect(page.get_by_text("max(p, 1 − p)")).to_be_in_viewport(ratio=1)


def drawn_places(page, selector, plot):
    """The middles of some marks, in the units of their plot's axes."""
    (left, right), (bottom, top) = ranges_of(plot)
    places = [
        place_of(part, page.locator(".Plot", has=page.locator(selector))) for part in page.locator(selector).all()
    ]
    return sorted((left + x * (right - left), bottom + y * (top - bottom)) for x, y in places)


def test_the_browsers_circle_is_pythons(show):
    explorer, rng = rv.explore.circle(), np.random.default_rng(0)
    page = show(explorer)
    for x, y, radius in rng.integers([5, 5, 0], [155, 95, 101], (25, 3)).tolist():
        page.get_by_role("button", name="Reset").click()
        set_by_hand(page.locator(".explorer"), explorer.table, {"x": x, "y": y, "radius": radius})
        counts = rv.explore.circle(x, y, radius).confusion
        assert page.locator("[data-cell]").all_inner_texts() == [str(getattr(counts, cell)) for cell in CELLS]
        assert page.locator(".dot.solid").count() == counts.flagged


def test_the_browsers_cases_curve_and_pairs_are_pythons(show):
    start, rng = rv.Scores([0, 1, 1, 0, 1, 0, 0], [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.9]), np.random.default_rng(0)
    page, table = show(rv.explore.cases(start)), rv.explore.cases(start).table
    for _ in range(12):
        explorer = rv.explore.cases(start, rng.integers(11) / 10)
        explorer.values = (rng.integers(0, 6, 7) / 5).tolist()  # so few places that many tie
        page.get_by_role("button", name="Reset").click()
        set_by_hand(page.locator(".explorer"), table, {"values": explorer.values, "threshold": explorer.threshold})
        readings = explorer.readings()
        expect(page.locator(".says")).to_have_text(explorer.caption)
        for outcome, sign in (("won", "✓"), ("tied", "½"), ("lost", "✗")):
            wanted = sorted(zip(readings[f"{outcome}_x"], readings[f"{outcome}_y"], strict=True))
            drawn = drawn_places(page, f".dot:has(text:text-is('{sign}')) rect", table["panels"][1])
            assert np.allclose(sorted(np.round(drawn, 1).tolist()), sorted(np.round(wanted, 1).tolist()))
        square, frame = page.locator(".Plot").last, page.locator(".frame").last
        left, top, wide, tall = (float(frame.get_attribute(name)) for name in ("x", "y", "width", "height"))
        corners = np.array(re.findall(r"([\d.]+),([\d.]+)", square.locator(".stroked").first.get_attribute("d")), float)
        assert np.allclose(
            (corners - [left, top + tall]) / [wide, -tall], np.c_[readings["curve_x"], readings["curve_y"]], atol=0.01
        )


def test_grips_work_by_key_and_by_finger(show, ten):
    page = show(rv.explore.cases(ten, 0.5), width=390, has_touch=True, is_mobile=True)
    grip, touch = page.get_by_role("slider", name="Positive 1"), page.context.new_cdp_session(page)
    grip.press("PageUp")
    grip.press("ArrowRight")
    expect(grip).to_have_attribute("aria-valuenow", "0.49")
    box = grip.bounding_box()
    for kind, right in (("touchStart", 0), ("touchMove", 20), ("touchMove", 60), ("touchMove", 300)):
        point = {"x": min(box["x"] + 20 + right, 385), "y": box["y"] + 10}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.locator(".says")).to_contain_text("At 0.5: TP 5, FN 0, FP 1, TN 4. 24 of 25")


def test_the_circle_moves_by_key_and_grows_by_its_knob(show):
    explorer = rv.explore.circle()
    page = show(explorer)
    drag_between(page.locator(".explorer"), explorer.table, (55 + 38, 52), (55 + 60, 52))
    expect(page.locator("input")).to_have_value("60")
    for _ in range(10):
        page.locator(".grip.whole").press("ArrowLeft")
    expect(page.locator(".says")).to_have_text(rv.explore.circle(25, 52, 60).caption)


def test_a_saved_explorer_opens_as_it_stood_and_its_names_stay_text(open_page, serious_faults, tmp_path, ten):
    explorer = rv.explore.threshold(ten, labels=(MARKUP, "</script>"), score_name="Glucose")
    explorer.threshold = 0.3
    explorer.save(tmp_path / "figure.html")
    page = open_page((tmp_path / "figure.html").as_uri(), width=390)
    expect(page.locator(".says")).to_have_text(explorer.caption)
    expect(page.locator(".matrix")).to_contain_text(f"Actual {MARKUP}")
    move_every_slider(page.locator(".explorer"))
    assert serious_faults(page) == []
