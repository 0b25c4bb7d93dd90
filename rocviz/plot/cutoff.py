"""Metrics and costs against the threshold."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from rocviz.confusion import Confusion, ratio_named
from rocviz.plot import style
from rocviz.plot.curves import mark
from rocviz.plot.picture import Picture
from rocviz.plot.score_axis import ScoreAxis, score_axis
from rocviz.plot.style import Models
from rocviz.scores import Scores
from rocviz.steps import curve
from rocviz.text import amount, rounded, share

# A rate within one class takes that class's colour.
CLASS_COLOURS = {frozenset({"tp", "fn"}): style.POSITIVE, frozenset({"fp", "tn"}): style.NEGATIVE}


def _start(
    models: tuple[Models, ...], y_label: str, ax: Axes | None
) -> tuple[Picture, list[tuple[str, Scores]], ScoreAxis]:
    picture, named = Picture(ax, 7.2, 4), style.named_models(models)
    axis = score_axis(*(model for _, model in named))
    style.dress(picture.ax, axis.title("Threshold"), y_label)
    style.add_grid(picture.ax)
    axis.apply(picture.ax)
    return picture, named, axis


def _staircase(ax: Axes, model: Scores, axis: ScoreAxis, height: Callable[[Confusion[Any]], Any], **look: Any) -> None:
    """A value holds from just above one score up to and including the next."""
    cuts = np.append(axis.low, curve(model)[0][::-1])
    ax.step(np.minimum(cuts, axis.high), height(model.at(cuts)), where="pre", zorder=3, **look)


def _rates(
    models: tuple[Models, ...], metrics: Sequence[str], y_label: str, ax: Axes | None
) -> tuple[Picture, list[tuple[str, Scores]], ScoreAxis]:
    picture, named, axis = _start(models, y_label, ax)
    for m, (name, model) in enumerate(named):
        spare = iter(style.MODEL_COLOURS * 3)
        for n, metric in enumerate(metrics):
            ratio = ratio_named(metric)
            look = style.model_look(n if len(named) == 1 else m) | style.keyed(name + ratio.title)
            look["color"] = CLASS_COLOURS.get(frozenset(ratio.bottom)) or next(spare)
            _staircase(picture.ax, model, axis, attrgetter(metric.lower()), **look)
    picture.ax.set_ylim(-0.03, 1.03)
    style.add_legend(picture.ax, columns=4 if len(named) == 1 else 2)
    return picture, named, axis


def sweep(
    *models: Models,
    metrics: Sequence[str] = ("sensitivity", "specificity"),
    threshold: float | None = None,
    ax: Axes | None = None,
) -> Picture:
    """Metrics against the threshold. The caption reads them at `threshold`, or else at both ends."""
    picture, named, axis = _rates(models, metrics, "Value of the metric", ax)
    places = {"Flagging everything": -np.inf, "Flagging nothing": np.inf}
    if threshold is not None:
        places = {f"{name}At {rounded(threshold)}": threshold for name, _ in named[:1]}
        picture.ax.axvline(np.clip(threshold, axis.low, axis.high), color=style.INK, linewidth=1.5)
    notes = []
    for place, cut in places.items():
        counts = named[0][1].at(cut)
        notes.append(f"{place}: " + ", ".join(f"{m} {share(getattr(counts, m.lower()))}" for m in metrics) + ".")
    return picture.captioned(" ".join(notes))


def ks(*models: Models, ax: Axes | None = None) -> Picture:
    """The share of each class at or above each threshold, and KS, the widest gap between the two."""
    picture, named, axis = _rates(models, ("tpr", "fpr"), "Share of the class at or above", ax)
    notes = []
    for name, model in named:
        cut, best = min(model.ks_threshold, axis.high), model.at(model.ks_threshold)
        bar: style.Look = style.keyed(f"{name}KS {share(model.ks, 3)}") | {"color": style.INK, "zorder": 4}
        picture.ax.plot([cut, cut], [best.fpr, best.tpr], "o-", ms=5, lw=2, **bar)
        rates = f"TPR {share(best.tpr, 3)}, FPR {share(best.fpr, 3)}"
        notes.append(f"{name}KS {share(model.ks, 3)} at threshold {rounded(model.ks_threshold)} ({rates})")
    style.add_legend(picture.ax)
    return picture.captioned("; ".join(notes) + ".")


def cost_ceiling(scores: Scores, fp_cost: float, fn_cost: float) -> float:
    """The top of a cost chart. The cost of flagging everything can dwarf the part that matters."""
    nothing, everything = scores.at([np.inf, -np.inf]).cost(fp_cost, fn_cost)
    return float(min(1.6 * nothing, 1.1 * max(nothing, everything)) or everything or 1)


def cost(*models: Models, fp_cost: float = 1, fn_cost: float = 1, ax: Axes | None = None) -> Picture:
    """The total cost of the errors against the threshold, with the cheapest threshold marked."""
    picture, named, axis = _start(models, "Total cost", ax)
    ax, notes = picture.ax, []
    ax.set_ylim(0, max(cost_ceiling(model, fp_cost, fn_cost) for _, model in named))
    for number, (name, model) in enumerate(named):
        best = model.cheapest_threshold(fp_cost, fn_cost)
        lowest = model.at(best).cost(fp_cost, fn_cost)
        look = style.model_look(number) | style.keyed(f"{name}{'lowest' if name else 'Lowest cost:'} {amount(lowest)}")
        _staircase(ax, model, axis, lambda counts: counts.cost(fp_cost, fn_cost), **look)
        mark(ax, min(best, axis.high), lowest)
        where = "by flagging nothing" if best == np.inf else f"at threshold {rounded(best)}"
        notes.append(f"{name}lowest cost {amount(lowest)} {where}")
    nothing = named[0][1].at(np.inf).cost(fp_cost, fn_cost)
    ax.axhline(nothing, **style.REFERENCE, **style.keyed(f"Flag nothing: {amount(nothing)}"))
    style.add_legend(ax)
    prices = f"A false alarm costs {amount(fp_cost)} and a miss {amount(fn_cost)}"
    return picture.captioned(f"{prices}: {'; '.join(notes)}.")
