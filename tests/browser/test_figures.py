"""What the scripts draw, on a page with no kernel."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import rocviz as rv
from examples import MARKUP, S, Y
from handling import drag, move_every_slider
from rocviz.confusion import CELLS, RATIOS
from rocviz.plot.outline import flagged_halves
from rocviz.text import share


@pytest.fixture
def show(open_page, write):
    return lambda widget: open_page(write(f'<meta charset="utf-8">{widget.html("")}', "figure.html").as_uri())


def test_the_browsers_formulas_and_outline_are_pythons(show):
    metrics = [*RATIOS, "kappa"]
    page = show(rv.explore.counts(rv.Confusion(tp=1, fn=999, fp=1, tn=999), metrics))
    rng = np.random.default_rng(0)
    for numbers in [(0, 0, 0, 0), (5, 0, 0, 0), *rng.choice([0, 0, 1, 3, 7, 24, 57, 143, 999], (50, 4)).tolist()]:
        counts = rv.Confusion(**dict(zip(CELLS, numbers, strict=True)))
        for cell, number in zip(CELLS, numbers, strict=True):
            page.locator(f"[data-name={cell}]").fill(str(number))
        assert page.locator("[data-metric]").all_inner_texts() == [share(getattr(counts, metric)) for metric in metrics]
        drawn = page.locator("[data-region]").evaluate_all(
            "(halves) => halves.map((half) => half.getAttribute('points'))"
        )
        assert len(drawn) == 2 * bool(counts.flagged)
        for points, half in zip(drawn, flagged_halves(counts) if drawn else [], strict=True):
            corners = np.array(re.split("[ ,]", points), dtype=float).reshape(-1, 2) / [288, 180]
            assert np.allclose([corners.min(0), corners.max(0)], [half.min(0), half.max(0)], atol=0.003), numbers


def test_the_threshold_line_can_be_dragged_and_the_roc_point_follows(show, ten):
    page = show(rv.explore.threshold(ten, 0.7))
    drag(page.locator(".draggable"), 0.7, 0.31)
    assert page.locator("[data-cell]").all_inner_texts() == ["5", "0", "2", "3"]
    assert page.locator(".box.flagged").count() == 7
    assert [page.locator(".point circle").get_attribute(name) for name in ("cx", "cy")] == ["80.0", "0.0"]


def test_play_pause_and_step(show, ten):
    page = show(rv.explore.roc_builder(ten))
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    slider = page.locator("input")
    for button, wait, step in (
        ("Step", 0, 1),
        ("Play", 1900, 4),
        ("Pause", 5000, 4),
        ("Back", 0, 3),
        ("Play", 20_000, 10),
    ):
        page.get_by_role("button", name=button).click()
        page.clock.run_for(wait)
        expect(slider).to_have_value(str(step))
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    expect(page.locator(".says")).to_contain_text("The area is 0.880")


def test_a_saved_report_is_live_alone(open_page, serious_faults, tmp_path):
    rv.report(rv.Scores(Y, S, name=f"</script>{MARKUP}"), capacity=2).save(tmp_path / "report.html")
    page = open_page((tmp_path / "report.html").as_uri(), width=390)
    move_every_slider(page.locator(".explorer"))
    expect(page.locator(".says")).to_contain_text(f"</script>{MARKUP}")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert serious_faults(page) == []
