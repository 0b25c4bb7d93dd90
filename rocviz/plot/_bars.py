"""Named numbers, one above another: bars and intervals."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from rocviz.charts.axes import Axis, linear_axis
from rocviz.charts.model import Chart, Dots, Line, Mark, Plot, Text
from rocviz.charts.style import box, reference
from rocviz.confusion import Confusion, Interval
from rocviz.metrics import metrics_named
from rocviz.plot.picture import OptionalAxes, Picture
from rocviz.text import amount, share
from rocviz.uncertainty import AucComparison, AucInterval

Result = AucInterval | AucComparison | Interval
AS_SHARE = partial(share, decimals=3)


def _names(rows: Mapping[str, object]) -> Axis:
    if not rows:
        raise ValueError("There is nothing to draw. Name at least one value.")
    return Axis("", len(rows) - 0.4, -0.7, range(len(rows)), list(map(str, rows)), categories=True)


def intervals(results: Mapping[str, Result], *, ax: OptionalAxes = None) -> Picture:
    """Named results of `auc_interval`, `compare_auc` or `Confusion.interval`, one above another.

    >>> rv.plot.intervals({"DeLong": rv.auc_interval(ten, method="delong")})
    DeLong: 0.880 (0.658 to 1.000).
    """
    y, notes = _names(results), []
    differences = all(isinstance(result, AucComparison) for result in results.values())
    x = _interval_axis(list(results.values()), differences)
    marks: list[Mark] = [reference([0, 0], [y.low, y.high])] if differences else []
    for row, (name, result) in enumerate(results.items()):
        middle = result.difference if isinstance(result, AucComparison) else result.estimate
        if np.isnan(middle):
            numbers = "undefined"
            marks.append(Text(x.value(0.5), row, text=numbers, backed=True))
        else:
            numbers = f"{share(middle, 3)} ({share(result.low, 3)} to {share(result.high, 3)})"
            marks += [
                Line([result.low, result.high], [row, row], width=3, series=0),
                Dots(middle, row, size=11, series=0),
            ]
            marks.append(_over(result, row, numbers, x))
        notes.append(f"{name}: {numbers}")
    return Picture.of(Chart([Plot(x, y, marks, (690, 80 + 55 * len(results)))], "; ".join(notes) + "."), ax)


def _interval_axis(results: list[Result], differences: bool) -> Axis:
    title = "Share" if any(isinstance(result, Interval) for result in results) else "AUC"
    ends = [end for result in results for end in (result.low, result.high) if not np.isnan(end)] or [0, 1]
    if differences:
        title = "Difference in AUC"
        ends.append(0)
    margin = (max(ends) - min(ends)) / 12 or 0.01
    return linear_axis(title, min(ends) - margin, max(ends) + margin)


def _over(result: Result, row: int, numbers: str, x: Axis) -> Text:
    """Towards the left, the numbers start where the interval does, so that they stay off the rows' names."""
    centred = Text((result.low + result.high) / 2, row, text=numbers, offset=(0, 17), backed=True)
    return replace(centred, x=result.low, align="left") if x.position(centred.x) < 0.35 else centred


def bars(
    values: Mapping[str, float], label: str, *, baseline: tuple[str, float] | None = None, ax: OptionalAxes = None
) -> Picture:
    """Named values as bars along an axis called `label`, and a dashed line at a named `baseline`.

    >>> rv.plot.bars({"Old": 410, "New": 380}, "Cost")
    Cost. Old: 410; New: 380.
    """
    are_shares = not any(abs(number) > 1 for number in values.values())
    return Picture.of(_bars(values, label, AS_SHARE if are_shares else amount, baseline), ax)


def _bars(values: Mapping[str, float], label: str, show: Callable[[float], str], baseline: Any = None) -> Chart:
    y = _names(values)
    numbers = np.array(list(values.values()), dtype=float)
    lengths = np.nan_to_num(numbers, posinf=0, neginf=0).tolist()
    notes = [f"{name}: {show(number)}" for name, number in values.items()]
    marks: list[Mark] = [
        box(0, row - 0.31, length, row + 0.31, "curve", fill=1, series=0) for row, length in enumerate(lengths)
    ]
    if baseline:
        notes.append(f"{baseline[0]}: {show(baseline[1])}")
        marks.append(Line([baseline[1]] * 2, [y.low, y.high], "ink", notes[-1], width=1.4, dashes=1))
    for row, (number, length) in enumerate(zip(numbers, lengths, strict=True)):
        marks.append(Text(max(length, 0), row, text=show(number), align="left", offset=(6, 0), backed=True))
    ends = [0, *lengths, baseline[1] if baseline else 0]
    low, high = min(ends), max(ends)
    length = high - low or 1
    x = replace(linear_axis(label, low, low + 1.07 * length), high=low + 1.22 * length)  # with room for a number
    return Chart([Plot(x, y, marks, (690, 70 + 36 * len(values)))], f"{label}. {'; '.join(notes)}.")


def side_by_side(rivals: Mapping[str, Confusion[float]], metrics: Sequence[str], *, ax: OptionalAxes = None) -> Picture:
    """The same `metrics` as bars, with a panel for each named set of counts.

    >>> rv.plot.side_by_side({"Strict": ten.at(0.7), "Lenient": ten.at(0.3)}, ["recall"])
    Strict. Recall: 0.600. Lenient. Recall: 1.000.
    """
    charts: list[Any] = [
        _bars({metric.title: metric.formula.value(counts) for metric in metrics_named(metrics)}, name, AS_SHARE)
        for name, counts in rivals.items()
    ]
    plots = [chart.panels[0] for chart in charts]
    low, high = min(plot.x.low for plot in plots), max(plot.x.high for plot in plots)
    widest = max(plots, key=lambda plot: plot.x.high).x
    panels = [
        replace(plot, x=replace(widest, title=plot.x.title, low=low, high=high + 0.1), size=(380, plot.size[1] - 30))
        for plot in plots
    ]
    return Picture.of(Chart(panels, " ".join(chart.caption for chart in charts)), ax)
