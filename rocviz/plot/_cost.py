"""The cost of the mistakes: against the threshold, and as a line on the ROC square."""

from typing import Any

import numpy as np

from rocviz.charts.axes import score_axis
from rocviz.charts.cost import cost_axis, fpr_worth_showing, iso_cost_ends, iso_cost_slope
from rocviz.charts.model import Chart, Dots, Line, Mark, Plot
from rocviz.charts.roc import roc_line, roc_plot
from rocviz.charts.style import reference, series
from rocviz.confusion import Confusion
from rocviz.plot._sweep import staircase
from rocviz.plot.curves import Models, named_models, threshold_tips
from rocviz.plot.picture import OptionalAxes, Picture
from rocviz.plot.threshold_names import named_thresholds
from rocviz.scores import Scores, require_scores
from rocviz.text import amount, percent, rounded, share


def cost(
    *models: Models, fp_cost: float = 1, fn_cost: float = 1, prevalence: float | None = None, ax: OptionalAxes = None
) -> Picture:
    """The total cost of the errors against the threshold, with the cheapest threshold marked.

    With a `prevalence`, it is the cost to expect among as many cases with that share of positives.

    >>> rv.plot.cost(ten, fn_cost=25)
    A false alarm costs 1 and a miss 25: lowest cost 2 at threshold 0.38.
    """
    named, notes = named_models(models), []
    scores = [model for _, model in named]
    x = score_axis("Threshold", *scores)
    y = cost_axis(scores, fp_cost, fn_cost, prevalence)

    def total(at: Confusion[Any]) -> Any:
        return at.at_prevalence(prevalence).cost(fp_cost, fn_cost)

    def tip(threshold: float, at: Confusion[float]) -> tuple[float, float, str]:
        real = at.at_prevalence(prevalence)
        paid = real.cost(fp_cost, fn_cost)
        return x.within(threshold), y.within(paid), f"FP {amount(real.fp)}, FN {amount(real.fn)}, cost {amount(paid)}"

    marks: list[Mark] = []
    for number, (name, model) in enumerate(named):
        cuts, counts = staircase(model, x)
        best = model.cheapest_threshold(fp_cost, fn_cost, prevalence)
        lowest = total(model.at(best))
        label = f"{name}{'lowest' if name else 'Lowest cost:'} {amount(lowest)}"
        marks.append(series(number, cuts, total(counts), label, steps=True))
        marks += [Dots(x.within(best), lowest, "ink"), threshold_tips(name, model, tip)]
        where = "by flagging nothing" if np.isinf(best) else f"at threshold {rounded(best)}"
        notes.append(f"{name}lowest cost {amount(lowest)} {where}")
    nothing = total(scores[0].rising.at(np.inf))
    marks.append(reference([x.low, x.high], [nothing, nothing], f"Flag nothing: {amount(nothing)}"))
    prices = f"A false alarm costs {amount(fp_cost)} and a miss {amount(fn_cost)}"
    if prevalence is not None:
        prices += f", at a prevalence of {percent(prevalence)}"
    return Picture.of(Chart([Plot(x, y, marks)], f"{prices}: {'; '.join(notes)}."), ax)


def iso_cost(scores: Scores, *, fp_cost: float = 1, fn_cost: float = 1, ax: OptionalAxes = None) -> Picture:
    """The ROC curve, touched at its cheapest point by a line of equal cost.

    >>> rv.plot.iso_cost(ten, fn_cost=2)
    The iso-cost line has slope 0.5, and touches the ROC curve at threshold 0.38, where the cost is 2.
    """
    require_scores(scores)
    threshold = scores.cheapest_threshold(fp_cost, fn_cost)
    slope = iso_cost_slope(scores, fp_cost, fn_cost)
    best = scores.at(threshold)
    widest = fpr_worth_showing(scores, threshold)
    total = amount(best.cost(fp_cost, fn_cost))

    def tip(_: float, at: Confusion[float]) -> tuple[float, float, str]:
        across = at.fpr if at.fpr <= widest else np.nan
        return across, at.tpr, f"FPR {share(at.fpr)}, TPR {share(at.tpr)}, cost {amount(at.cost(fp_cost, fn_cost))}"

    marks = [
        roc_line(scores, scores.name or "ROC curve"),
        threshold_tips("", scores, tip),
        Line(*iso_cost_ends(best, slope, widest), "second", f"Every point here costs {total}", series=1),
        *named_thresholds([(threshold, best.fpr, best.recall)], widest),
    ]
    return Picture.of(
        Chart(
            [roc_plot(marks, widest=widest)],
            f"The iso-cost line has slope {amount(slope)}, and touches the ROC curve at threshold "
            f"{rounded(threshold)}, where the cost is {total}.",
        ),
        ax,
    )
