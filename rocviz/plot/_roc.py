"""ROC curves."""

from collections.abc import Collection, Iterable

import numpy as np

from rocviz.charts.model import Chart, Dots, Line, Mark
from rocviz.charts.roc import roc_plot
from rocviz.charts.style import series
from rocviz.charts.thinning import curve
from rocviz.counting import area_under_slopes
from rocviz.plot.curves import Models, named_models, threshold_tips
from rocviz.plot.picture import OptionalAxes, Picture
from rocviz.plot.threshold_names import named_thresholds
from rocviz.text import counted, rounded, share


def roc(
    *models: Models,
    thresholds: Iterable[float] = (),
    ks: bool = False,
    area: bool = True,
    only_at: Collection[float] = (),
    ax: OptionalAxes = None,
) -> Picture:
    """ROC curves. `thresholds` marks points on the first, and `ks` its largest gap above the diagonal.

    `only_at` adds the curve that a few thresholds alone would give.

    >>> rv.plot.roc(ten, ks=True)
    ROC curve. AUC 0.880; KS 0.600.
    """
    named, notes = named_models(models), []
    marks: list[Mark] = []
    for number, (name, model) in enumerate(named):
        counts = curve(model)[1]
        shaded = area and len(named) == 1
        notes.append(f"{name}AUC {share(model.auc, 3)}")
        label = notes[-1] if area or name else "ROC curve"
        marks.append(series(number, counts.fpr, counts.recall, label, fill=0.14 if shaded else 0))
        marks.append(
            threshold_tips(name, model, lambda _, at: (at.fpr, at.tpr, f"FPR {share(at.fpr)}, TPR {share(at.tpr)}"))
        )
    name, first = named[0]
    if not area and len(named) == 1:
        notes = [f"{name}{len(first.positives):,} positives and {len(first.negatives):,} negatives"]
    marked = [(threshold, first.at(threshold)) for threshold in thresholds]
    points = [(threshold, at.fpr, at.tpr) for threshold, at in marked]
    notes += [f"threshold {rounded(threshold)} is the point ({share(x)}, {share(y)})" for threshold, x, y in points]
    if len(only_at):
        few = first.rising.at([np.inf, *sorted(map(first.turned, only_at), reverse=True), -np.inf])
        under = area_under_slopes(few.fpr, few.tpr)
        notes.append(f"from {counted(len(only_at), 'threshold')}: AUC {share(under, 3)}")
        marks += [Line(few.fpr, few.tpr, "ink", notes[-1]), Dots(few.fpr, few.tpr, "ink", size=7)]
    if ks:
        at = first.at(first.ks_threshold)
        notes.append(f"KS {share(first.ks, 3)}")
        marks.append(Line([at.fpr, at.fpr], [at.fpr, at.recall], "ink", notes[-1]))
    plot = roc_plot(marks + named_thresholds(points), legend_at="lower right" if first.auc >= 0.4 else "upper left")
    return Picture.of(Chart([plot], f"{'ROC curves' if len(named) > 1 else 'ROC curve'}. {'; '.join(notes)}."), ax)
