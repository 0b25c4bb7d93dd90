"""Gain and lift: what working down from the highest score finds."""

import numpy as np

from rocviz.charts.axes import Axis, linear_axis
from rocviz.charts.model import Chart, Dots, Mark, Plot
from rocviz.charts.style import reference
from rocviz.charts.thinning import thinned_counts
from rocviz.confusion import Confusion
from rocviz.plot.curves import Colors, Curve, Labels, Models, curves_of
from rocviz.plot.picture import OptionalAxes, Picture
from rocviz.text import percent, share


def gain(
    *models: Models, k: int | None = None, color: Colors = None, label: Labels = None, ax: OptionalAxes = None
) -> Picture:
    """The share of positives found against the share of cases flagged. `k` marks the top k (default: a tenth).

    `color` and `label` are as in `roc`.

    >>> rv.plot.gain(ten, k=3)
    The top 3 of 10 cases hold 3 of 5 positives (gain 60%, lift 2.0).
    """
    return Picture.of(_top_k(curves_of(models, color, label), "recall", "Gain: share of positives found", k), ax)


def lift(
    *models: Models, k: int | None = None, color: Colors = None, label: Labels = None, ax: OptionalAxes = None
) -> Picture:
    """How many times better than random the flagged cases are. `k` marks the top k (default: a tenth).

    `color` and `label` are as in `roc`.

    >>> rv.plot.lift(ten, k=5)
    The top 5 of 10 cases hold 4 of 5 positives (gain 80%, lift 1.6).
    """
    return Picture.of(_top_k(curves_of(models, color, label), "lift", "Lift: precision ÷ prevalence", k), ax)


def _top_k(curves: list[Curve], metric: str, title: str, k: int | None) -> Chart:
    notes = []
    highest = 1.0
    x = _share_flagged(len(curves[0].scores), on_log_scale=curves[0].scores.prevalence < 0.05)

    def tip(_: float, at: Confusion[float]) -> tuple[float, float, str]:
        return x.within(at.flag_rate), getattr(at, metric), f"the top {at.flagged:,} {_found(at)}"

    marks: list[Mark] = []
    for curve in curves:
        name, model = curve.prefix, curve.scores
        counts = thinned_counts(model)
        heights = getattr(counts, metric)
        top = model.at(model.capacity_threshold(max(len(model) // 10, 1) if k is None else k))
        marks.append(curve.line(x.within(counts.flag_rate), heights, curve.name or "Model"))
        marks += [Dots(*tip(0, top)[:2], "ink"), curve.tips(tip)]
        notes.append(f"{name}{'the' if name else 'The'} top {top.flagged:,} of {len(model):,} cases {_found(top)}")
        highest = max(highest, np.nanmax(heights))
    flagged = x.value(np.linspace(0, 1, 100))
    marks.append(reference(flagged, flagged if metric == "recall" else np.ones(100), "Random"))
    return Chart([Plot(x, linear_axis(title, 0, 1.04 * highest), marks)], "; ".join(notes) + ".")


def _found(at: Confusion[float]) -> str:
    return f"hold {at.tp:,} of {at.positives:,} positives (gain {percent(at.recall)}, lift {share(at.lift, 1)})"


def _share_flagged(cases: int, on_log_scale: bool) -> Axis:
    ticks = 10.0 ** np.arange(-int(np.log10(cases)), 1) if on_log_scale else np.arange(6) / 5
    names = list(map(percent, ticks))
    if on_log_scale:
        return Axis("Share of cases flagged (log scale)", 1 / cases, 1, ticks.tolist(), names, (_safe_log, np.exp))
    return Axis("Share of cases flagged", 0, 1, ticks.tolist(), names)


def _safe_log(shares: np.ndarray) -> np.ndarray:
    return np.log(np.maximum(shares, 1e-300))
