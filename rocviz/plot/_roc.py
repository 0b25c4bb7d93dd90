"""ROC curves."""

from collections.abc import Collection, Iterable

import numpy as np

from rocviz.charts.model import Chart, Dots, Line, Mark
from rocviz.charts.roc import roc_plot
from rocviz.charts.thinning import thinned_counts
from rocviz.counting import area_under_slopes
from rocviz.plot.curves import Colors, Labels, Models, curves_of
from rocviz.plot.picture import OptionalAxes, Picture
from rocviz.plot.threshold_names import named_thresholds
from rocviz.text import counted, rounded, share


def roc(
    *models: Models,
    thresholds: Iterable[float] = (),
    ks: bool = False,
    area: bool = True,
    only_at: Collection[float] = (),
    color: Colors = None,
    label: Labels = None,
    ax: OptionalAxes = None,
) -> Picture:
    """ROC curves. `thresholds` marks points on the first, and `ks` its largest gap above the diagonal.

    `only_at` adds the curve that a few thresholds alone would give. `color` and `label` set a curve's colour
    and its entry in the legend. For several models, give a list with one for each.

    >>> rv.plot.roc(ten, ks=True)
    ROC curve. AUC 0.880; KS 0.600.
    """
    curves, notes = curves_of(models, color, label), []
    marks: list[Mark] = []
    for curve in curves:
        counts = thinned_counts(curve.scores)
        notes.append(f"{curve.prefix}AUC {share(curve.scores.auc, 3)}")
        fill = 0.14 if area and len(curves) == 1 else 0
        marks.append(curve.line(counts.fpr, counts.tpr, notes[-1] if area or curve.name else "ROC curve", fill=fill))
        marks.append(curve.tips(lambda _, at: (at.fpr, at.tpr, f"FPR {share(at.fpr)}, TPR {share(at.tpr)}")))
    first = curves[0].scores
    if not area and len(curves) == 1:
        notes = [f"{curves[0].prefix}{len(first.positives):,} positives and {len(first.negatives):,} negatives"]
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
    return Picture.of(Chart([plot], f"{'ROC curves' if len(curves) > 1 else 'ROC curve'}. {'; '.join(notes)}."), ax)
