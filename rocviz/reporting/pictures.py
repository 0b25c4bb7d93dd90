"""The pictures that only a report has."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from rocviz.charts.axes import Axis, linear_axis, score_axis
from rocviz.charts.model import Chart, Dots, Line, Mark, Plot
from rocviz.charts.style import reference, series
from rocviz.charts.thinning import curve_thresholds, thinned_counts
from rocviz.charts.threshold import metrics_that_hold, moving_capacity, moving_threshold
from rocviz.charts.thresholds import starting_threshold
from rocviz.confusion import Interval
from rocviz.metrics import metrics_named
from rocviz.plot._calibration import reliability_chart
from rocviz.plot.curves import curves_of
from rocviz.reporting.decisions import Assessment
from rocviz.reporting.rules import Outcome, Rule
from rocviz.text import exact, percent

SIZE = (470, 290)


def cost_by_threshold(model: Assessment, name: str, rule: Rule | None) -> Chart:
    scores, x, scale = model.scores, score_axis("Threshold", model.scores), 1000 / model.sample.size
    without_model = Outcome(model.sample, scores.actual).without_model  # which is the same for any flags
    cuts = np.append([x.low], curve_thresholds(scores, 1000)[::-1])
    costs = without_model["nothing"] - np.append(0, model.ranked.stakes.cumsum())[scores.at(cuts).flagged]
    (no_model, least), (_, most) = without_model.items()
    marks: list[Mark] = [
        Line(x.within(cuts), scale * costs, label=f"With {name}", steps=True),
        reference([x.low, x.high], [scale * least] * 2, f"Flag {no_model}"),
    ]
    top = min(1.6 * least, 1.1 * most) or most
    for one in filter(None, dict.fromkeys([rule, model.in_use])):
        dot = Dots(x.within(one.threshold), scale * one.outcome.cost.estimate, "ink", f"At {exact(one.threshold)}")
        marks.append(dot if one is rule else replace(dot, symbol="diamond", colour="negative"))
        top = max(top, 1.1 * one.outcome.cost.estimate)
    y = linear_axis("Cost for each 1,000 cases", 0, scale * top)
    return Chart([Plot(x, y, marks, SIZE)], "What the mistakes cost at each threshold. Lower is better.")


def gain_curves(models: dict[Assessment, str], rule: Rule | None) -> Chart:
    marks: list[Mark] = []
    for number, (model, name) in enumerate(models.items()):
        counts = thinned_counts(model.scores, 1000).at_prevalence(model.options.prevalence)
        marks.append(series(number, counts.flag_rate, counts.recall, name))
    marks.append(reference([0, 1], [0, 1], "Random"))
    if rule:
        marks.append(Dots(rule.outcome.real.flag_rate, rule.outcome.real.recall, "ink", "This rule"))
    ticks = np.linspace(0, 1, 5).tolist()
    x, y = (Axis(title, 0, 1, ticks, list(map(percent, ticks))) for title in ("Cases flagged", "Share found"))
    return Chart([Plot(x, y, marks, SIZE)], "The more cases you flag, the more you find. Higher is better.")


def intervals(rows: dict[str, Interval], title: str, no_model: float | None, worse: Sequence[str] = ()) -> Chart:
    """A dot and a line for each named result. `no_model` is what doing without one gets, and 0 makes them savings."""
    estimates, lows, highs = np.array(list(rows.values())).T
    low, high = (min(0, lows.min()), max(0, highs.max())) if no_model == 0 else (0, 1)
    x = linear_axis(title, low - (high - low) / 25, high + (high - low) / 25 or 1)
    x = replace(x, names=list(map(percent, x.ticks))) if no_model is None else x
    at, is_worse = -np.arange(len(rows), dtype=float), np.isin(list(rows), worse)
    y = Axis("", at[-1] - 0.6, 0.6, at.tolist(), list(rows), categories=True)
    bars = np.column_stack([lows, highs, np.full(len(at), np.nan)]).ravel()
    marks: list[Mark] = [Line(bars, at.repeat(3)), Dots(estimates[~is_worse], at[~is_worse])]
    if worse:
        marks.append(Dots(estimates[is_worse], at[is_worse], "negative", "Clearly worse than no model", 11, "diamond"))
    if no_model is not None:
        marks.append(reference([no_model, no_model], [y.low, y.high], "No model"))
    return Chart([Plot(x, y, marks, (540, 110 + 26 * len(at)))], "Each dot is an estimate, and its line is the range.")


def slider(model: Assessment) -> Chart:
    """It starts on the model's rule."""
    metrics, rule = metrics_named(metrics_that_hold(model.options.prevalence)), model.rule
    if rule and rule.tie:
        return moving_capacity(model.scores, round(rule.outcome.counts.flagged), metrics)
    return moving_threshold(model.scores, starting_threshold(model.scores, rule.threshold if rule else None), metrics)


def reliability_diagram(models: list[Assessment]) -> Chart:
    """Its error bars allow for IDs."""
    curves = curves_of([model.probabilities for model in models])
    return reliability_chart(curves, [model.calibration for model in models if model.calibration])
