"""Estimates set beside what they should be or must beat: calibration, intervals and bars."""

from collections.abc import Iterable, Mapping
from functools import partial

import numpy as np
from matplotlib.axes import Axes

from rocviz.calibration import Reliability, brier, reliability
from rocviz.plot import style
from rocviz.plot.picture import Picture
from rocviz.plot.score_axis import UNIT_AXIS, ScoreAxis, log_odds_axis
from rocviz.plot.style import Models
from rocviz.text import amount, share
from rocviz.uncertainty import AucComparison, AucInterval

CALIBRATION_AXES = ("Predicted probability", "Observed share positive")


def reliability_axis(tables: Iterable[Reliability]) -> ScoreAxis:
    predicted = np.concatenate([table.predicted for table in tables])
    to_end = np.minimum(predicted, 1 - predicted)
    return log_odds_axis(0.0002) if np.quantile(to_end, 0.3) < 0.025 else UNIT_AXIS


def calibration(*models: Models, bins: int = 10, ax: Axes | None = None) -> Picture:
    """The reliability diagram: what each bin predicted against what happened, with 95% error bars."""
    picture, named = Picture(ax, 5.1, 5.1), style.named_models(models)
    ax, notes = picture.ax, []
    tables = [reliability(model, bins) for _, model in named]
    for number, ((name, model), table) in enumerate(zip(named, tables, strict=True)):
        notes.append(f"{name}Brier score {share(brier(model), 4)}")
        look: style.Look = (
            style.model_look(number) | style.keyed(name.removesuffix(": ") or "Model") | {"linewidth": 1.5}
        )
        ax.vlines(table.predicted, *table.observed_limits, color=look["color"], alpha=0.4, linewidth=1.5)
        ax.plot(table.predicted, table.observed, marker="osD^v"[number % 5], clip_on=False, zorder=3, **look)
    ax.plot([0, 1], [0, 1], **style.REFERENCE, **style.keyed("Perfectly calibrated"))
    axis = reliability_axis(tables)
    style.dress(ax, *map(axis.title, CALIBRATION_AXES))
    axis.apply(ax, "x")
    axis.apply(ax, "y")
    ax.set_box_aspect(1)
    style.add_grid(ax)
    style.add_legend(ax, columns=2)
    return picture.captioned(f"Reliability diagram, with 95% error bars. {'; '.join(notes)}.")


def intervals(results: Mapping[str, AucInterval | AucComparison], *, ax: Axes | None = None) -> Picture:
    """Named results of `auc_interval`, or of `compare_auc`, one above another."""
    picture, notes = Picture(ax, 7.2, 1.5 + 0.55 * len(results)), []
    ax, differences = picture.ax, all(isinstance(result, AucComparison) for result in results.values())
    for row, (name, result) in enumerate(results.items()):
        middle = result.difference if isinstance(result, AucComparison) else result.estimate
        numbers = f"{share(middle, 3)} ({share(result.low, 3)} to {share(result.high, 3)})"
        ax.plot([result.low, result.high], [row, row], "|-", color=style.CURVE, lw=2.5, ms=10, mew=2)
        ax.plot(middle, row, "o", color=style.CURVE, markersize=8)
        style.write(ax, numbers, (1, row), (8, 0), xycoords=("axes fraction", "data"), ha="left")
        notes.append(f"{name}: {numbers}")
    if differences:
        ax.axvline(0, **style.REFERENCE)
    _name_rows(ax, results, "Difference in AUC" if differences else "AUC")
    return picture.captioned("; ".join(notes) + ".")


def bars(
    values: Mapping[str, float], label: str, *, baseline: tuple[str, float] | None = None, ax: Axes | None = None
) -> Picture:
    """Named values as bars along an axis called `label`, and a dashed line at a named `baseline`."""
    picture = Picture(ax, 7.2, 1.5 + 0.42 * len(values))
    ax, numbers = picture.ax, np.array(list(values.values()), dtype=float)
    show = amount if (np.abs(numbers) > 1).any() else partial(share, decimals=3)
    ax.barh(range(len(numbers)), np.nan_to_num(numbers), 0.62, color=style.CURVE)
    for row, number in enumerate(numbers):
        end = max(np.nan_to_num(number), 0)
        style.write(ax, show(number), (end, row), (6, 0), ha="left", bbox=style.LABEL_BOX)
    notes = [f"{name}: {show(number)}" for name, number in values.items()]
    if baseline:
        notes.append(f"{baseline[0]}: {show(baseline[1])}")
        ax.axvline(baseline[1], **style.REFERENCE, **style.keyed(notes[-1])).set_color(style.INK)
        style.add_legend(ax)
    ax.margins(x=0.12)
    _name_rows(ax, values, label)
    return picture.captioned(f"{label}. {'; '.join(notes)}.")


def _name_rows(ax: Axes, names: Mapping[str, object], label: str) -> None:
    style.dress(ax, label)
    style.add_grid(ax)
    ax.set_yticks(range(len(names)), list(names), parse_math=False)
    ax.set_ylim(len(names) - 0.4, -0.6)
    ax.yaxis.grid(False)
