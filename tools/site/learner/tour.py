"""The tour: one picture of the ten cases, with more of its parts at each step."""

import json
import tomllib
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import Any

import numpy as np

from rocviz import explore
from rocviz.charts.axes import Axis
from rocviz.charts.model import By, Chart, Dots, Line, Mark, Plot, Text, slider
from rocviz.charts.roc import roc_plot
from rocviz.charts.threshold import cases_plot, moving_threshold
from rocviz.datasets import ten_cases
from rocviz.exercises.tasks import encoded_task
from rocviz.metrics import BY_NAME, metrics_named
from rocviz.web.encoding import encoded
from tools.site.lessons import prose

STEPS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["step"]
TEN = ten_cases()
SIZE = (880, 190)
NAMES = {"positive": "Fraud", "negative": "Genuine"}


def picture_of(shows: list[str], threshold: float = 0.5) -> Chart:
    if "lanes" in shows:
        return explore.cases(TEN, threshold).chart()
    if "line" not in shows:
        return _being_scored(can_move="scoring" in shows)
    metrics = metrics_named([name for name in shows if name in BY_NAME])
    chart: Any = moving_threshold(TEN, threshold, metrics, roc=False, matrix="matrix" in shows)
    line, *others = chart.panels
    has_counts = "words" in shows or "matrix" in shows
    marks = [mark for mark in line.marks if has_counts or not (isinstance(mark, Text) and mark.bold)]
    if "dot" in shows:
        others.append(_square(chart.controls[0].values, shows))
    return replace(chart, panels=[replace(line, marks=_named(marks), size=SIZE), *others])


def _named(marks: list[Any]) -> list[Mark]:
    return [replace(mark, label=NAMES[mark.colour]) if mark.label else mark for mark in marks]


def _being_scored(can_move: bool) -> Chart:
    """The boxes slide from a queue to their scores."""
    plot = cases_plot(TEN, size=SIZE)
    shares = np.linspace(0, 1, 41)
    queue = np.linspace(0.3, 0.7, 5)
    marks: list[Any] = []
    for mark in plot.marks:
        if isinstance(mark, Dots):
            mark = replace(mark, x=By("scored", queue + np.outer(shares, np.asarray(mark.x) - queue)))
        elif isinstance(mark, Text):
            mark = replace(mark, text=By("scored", [mark.text if share == 1 else "" for share in shares]))
        marks.append(mark)
    control = slider("scored", "Score them", 0, shares, lambda share: f"{share:.0%}")
    caption = By("scored", ["Each payment is at its score." if share == 1 else "Not scored yet." for share in shares])
    chart = Chart([replace(plot, marks=_named(marks))], [caption], [control])
    if can_move:
        return chart
    waiting: Any = chart.now().panels[0]
    return Chart([replace(waiting, x=Axis(), size=(880, 150))], "Five frauds and five genuine payments.")


def _square(thresholds: Any, shows: list[str]) -> Plot:
    at = TEN.at(thresholds)
    sweep = TEN.sweep
    marks: list[Mark] = []
    if "trail" in shows:
        marks.append(Line(sweep.fpr, sweep.tpr, points_drawn=By("threshold", at.flagged + 1)))
    if "area" in shows:
        marks += [Line(sweep.fpr, sweep.tpr, fill=0.2), Text(0.62, 0.3, text=f"AUC {TEN.auc:.2f}", bold=True)]
    return roc_plot([*marks, Dots(By("threshold", at.fpr), By("threshold", at.tpr), "ink", size=11)], (250, 225))


def tour_html(start_link: str) -> str:
    sections = []
    for number, step in enumerate(STEPS, 1):
        chart = picture_of(step["shows"], step.get("threshold", 0.5))
        state: dict[str, Any] = {"table": encoded(chart)}
        if "task" in step:
            task = encoded_task("task", step["task"], chart.readings_at())
            state["tasks"] = {"key": f"tour-{number}", "items": [task]}
        text = prose.to_html(step["text"])
        if number == len(STEPS):
            text += f'<p class="start">{start_link} <a href="index.html#the-course">See the course</a></p>'
        sections.append(
            f'<section class="step" data-picture="{escape(json.dumps(state, separators=(",", ":")))}">'
            f'<h2 tabindex="-1">{escape(step["title"])}</h2>{text}</section>'
        )
    return f'<div class="tour">{"".join(sections)}</div>'
