"""Curves of one rate against another: ROC, precision-recall, gain and lift."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, NullLocator

from rocviz.confusion import Confusion, divide
from rocviz.plot import style
from rocviz.plot.picture import Picture
from rocviz.plot.style import Models
from rocviz.scores import Scores, area_under_steps
from rocviz.steps import curve, roundest
from rocviz.text import amount, percent, rounded, share

ROC_AXES = ("False positive rate (1 − specificity)", "True positive rate (sensitivity)")
PR_AXES = ("Recall", "Precision")
SQUARE = (5, 4.8)


def unit_square(ax: Axes, titles: tuple[str, str]) -> None:
    style.dress(ax, *titles)
    style.add_grid(ax)
    ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), box_aspect=1)


def roc_frame(ax: Axes) -> None:
    unit_square(ax, ROC_AXES)
    ax.plot([0, 1], [0, 1], **style.REFERENCE, **style.keyed("Random"))


def mark(ax: Axes, x: float, y: float, text: str = "", across: float | None = None) -> None:
    """A dot with a label below it, on the side with more room. `across` is the dot's place, 0 to 1."""
    ax.plot(x, y, "o", color=style.INK, markersize=8, markeredgecolor="white", zorder=5, clip_on=False, gid="mark")
    left = (x if across is None else across) > 0.65
    low = y < np.dot(ax.get_ylim(), [0.85, 0.15])
    if text:
        look = {"ha": "right" if left else "left", "va": "bottom" if low else "top", "bbox": style.LABEL_BOX}
        style.write(ax, text, (x, y), (-9 if left else 9, 8 if low else -8), fontsize=9.5, **look)


def roc(
    *models: Models, thresholds: Iterable[float] = (), ks: bool = False, area: bool = True, ax: Axes | None = None
) -> Picture:
    """ROC curves. `thresholds` marks points on the first, and `ks` its largest gap above the diagonal."""
    picture, named = Picture(ax, *SQUARE), style.named_models(models)
    ax, first = picture.ax, named[0][1]
    notes = []
    for number, (name, model) in enumerate(named):
        counts = curve(model)[1]
        notes.append(f"{name}AUC {share(model.auc, 3)}")
        label = notes[-1] if area or name else "ROC curve"
        ax.plot(counts.fpr, counts.recall, zorder=3, **style.model_look(number), **style.keyed(label))
        if area and len(named) == 1:
            ax.fill_between(counts.fpr, counts.recall, color=style.CURVE, alpha=0.14, linewidth=0)
    roc_frame(ax)
    if not area and len(named) == 1:
        notes = [f"{named[0][0]}{len(first.positives):,} positives and {len(first.negatives):,} negatives"]
    for threshold in thresholds:
        at = first.at(threshold)
        mark(ax, at.fpr, at.recall, f"threshold {rounded(threshold)}")
        notes.append(f"threshold {rounded(threshold)} is the point ({share(at.fpr)}, {share(at.recall)})")
    if ks:
        at = first.at(first.ks_threshold)
        notes.append(f"KS {share(first.ks, 3)}")
        ax.plot([at.fpr] * 2, [at.fpr, at.recall], "_-", color=style.INK, lw=2.2, zorder=4, **style.keyed(notes[-1]))
    style.add_legend(ax, "lower right" if first.auc >= 0.4 else "upper left")
    return picture.captioned(f"ROC curve{'s' * (len(named) > 1)}. {'; '.join(notes)}.")


def iso_cost_slope(scores: Scores, fp_cost: float, fn_cost: float) -> float:
    """On the ROC square, the slope of a line whose points all cost the same."""
    return min(divide(fp_cost * len(scores.negatives), fn_cost * len(scores.positives)), 1e9)


def fpr_worth_showing(scores: Scores) -> float:
    """With rare positives, every sensible threshold sits at the far left of the ROC square."""
    return 1.0 if scores.prevalence > 0.05 else roundest(4 * scores.prevalence, 7 * scores.prevalence)


def iso_cost(scores: Scores, *, fp_cost: float = 1, fn_cost: float = 1, ax: Axes | None = None) -> Picture:
    """The ROC curve, touched at its cheapest point by a line of equal cost."""
    picture = roc(scores, area=False, ax=ax)
    threshold, slope = scores.cheapest_threshold(fp_cost, fn_cost), iso_cost_slope(scores, fp_cost, fn_cost)
    best = scores.at(threshold)
    total, x = amount(best.cost(fp_cost, fn_cost)), np.array([-0.02, 1.02])
    line: style.Look = {"color": style.SECOND, "linewidth": 2} | style.keyed(f"Every point here costs {total}")
    picture.ax.plot(x, best.recall + slope * (x - best.fpr), **line)
    widest = max(fpr_worth_showing(scores), min(1.2 * best.fpr, 1))
    picture.ax.set(xlim=(-0.02 * widest, 1.02 * widest), xlabel=ROC_AXES[0] + ", left end" * (widest < 1))
    mark(picture.ax, best.fpr, best.recall, f"threshold {rounded(threshold)}", across=best.fpr / widest)
    style.add_legend(picture.ax, "center right" if widest < 1 and best.recall > 0.7 else "lower right")
    return picture.captioned(
        f"The iso-cost line has slope {amount(slope)}, and touches the ROC curve at threshold "
        f"{rounded(threshold)}, where the cost is {total}."
    )


def pr_steps(counts: Confusion[np.ndarray]) -> np.ndarray:
    """Precision along a curve. It is undefined until something is flagged, so the first step runs back to 0."""
    return np.append(counts.precision[1], counts.precision[1:])


def pr(
    *models: Models, thresholds: Iterable[float] = (), prevalence: float | None = None, ax: Axes | None = None
) -> Picture:
    """Precision against recall, as steps over the prevalence: the data's own, or the one given.

    `thresholds` marks points on the first curve.
    """

    def faced(counts: Confusion[Any]) -> Confusion[Any]:
        return counts if prevalence is None else counts.at_prevalence(prevalence)

    picture, named = Picture(ax, 5, 5), style.named_models(models)
    ax, notes = picture.ax, []
    for number, (name, model) in enumerate(named):
        counts = faced(curve(model)[1])
        precision = pr_steps(counts)
        average = model.average_precision if prevalence is None else area_under_steps(faced(model.sweep))
        notes.append(f"{name}AP {share(average, 3)}")
        ax.step(counts.recall, precision, where="pre", zorder=3, **style.model_look(number), **style.keyed(notes[-1]))
        if len(named) == 1:
            ax.fill_between(counts.recall, precision, step="pre", color=style.CURVE, alpha=0.14, linewidth=0)
    for floor in dict.fromkeys(prevalence or model.prevalence for _, model in named):
        ax.plot([0, 1], [floor] * 2, **style.REFERENCE, **style.keyed(f"Random: {percent(floor)}"))
        notes.append(f"prevalence {percent(floor)}")
    unit_square(ax, PR_AXES)
    for threshold in thresholds:
        at = faced(named[0][1].at(threshold))
        mark(ax, at.recall, at.precision, f"threshold {rounded(threshold)}")
    style.add_legend(ax, columns=2)
    return picture.captioned(f"Precision-recall. {'; '.join(notes)}.")


def gain(*models: Models, k: int | None = None, ax: Axes | None = None) -> Picture:
    """The share of positives found against the share of cases flagged. `k` marks the top k (default: a tenth)."""
    return _top_k(models, "recall", "Gain: share of positives found", k, ax)


def lift(*models: Models, k: int | None = None, ax: Axes | None = None) -> Picture:
    """How many times better than random the flagged cases are. `k` marks the top k (default: a tenth)."""
    return _top_k(models, "lift", "Lift: precision ÷ prevalence", k, ax)


def _top_k(models: tuple[Models, ...], metric: str, title: str, k: int | None, ax: Axes | None) -> Picture:
    picture, named = Picture(ax, 6.8, 4.1), style.named_models(models)
    ax, first, notes = picture.ax, named[0][1], []
    for number, (name, model) in enumerate(named):
        counts = curve(model)[1]
        look = style.model_look(number) | style.keyed(name.removesuffix(": ") or "Model")
        ax.plot(counts.flagged / len(model), getattr(counts, metric), zorder=3, **look)
        top = model.at(model.capacity_threshold(max(len(model) // 10, 1) if k is None else k))
        mark(ax, top.flagged / len(model), getattr(top, metric))
        rates = f"gain {percent(top.recall)}, lift {share(top.lift, 1)}"
        found = f"hold {top.tp:,} of {top.positives:,} positives ({rates})"
        notes.append(f"{name}{'the' if name else 'The'} top {top.flagged:,} of {len(model):,} cases {found}")
    flagged = np.geomspace(1 / len(first), 1, 100)
    ax.plot(flagged, flagged if metric == "recall" else np.ones(100), **style.REFERENCE, **style.keyed("Random"))
    rare = first.prevalence < 0.05
    style.dress(ax, "Share of cases flagged" + " (log scale)" * rare, title)
    ax.set(xscale="log" if rare else "linear", xlim=(flagged[0] if rare else 0, 1), ylim=(0, None))
    ax.xaxis.set(major_formatter=FuncFormatter(lambda x, _: percent(x)), minor_locator=NullLocator())
    style.add_grid(ax)
    style.add_legend(ax)
    return picture.captioned("; ".join(notes) + ".")
