"""The cost of the mistakes: against the threshold, and as a line on the ROC square."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from rocviz.charts.axes import Axis, linear_axis, score_axis
from rocviz.charts.model import By, Chart, Dots, Figures, Line, Live, Mark, Plot, Text, picture
from rocviz.charts.names import USUAL, Names
from rocviz.charts.points import named_thresholds
from rocviz.charts.roc import roc_line, roc_plot
from rocviz.charts.steps import roundest, short_threshold, slider_thresholds
from rocviz.charts.style import SMALL_SQUARE, Models, named_models, reference, series, slider, threshold_tips
from rocviz.charts.sweep import staircase
from rocviz.confusion import Confusion
from rocviz.scores import Scores, require_scores
from rocviz.terms import divide
from rocviz.text import amount, exact, percent, rounded, share

MISS_COSTS = np.array([0.2, 0.5, 1, 2, 3, 5, 10, 15, 25, 50, 100, 200, 500])
RING, BILL_FRAME = 15, (310, 220)  # pixels, at the plot's usual size


def _cost_axis(models: Iterable[Scores], fp_cost: float, fn_cost: float, prevalence: float | None = None) -> Axis:
    """The cost of flagging everything can dwarf the part that matters, so the axis may stop short of it."""
    ends = [model.rising.at([np.inf, -np.inf]).at_prevalence(prevalence) for model in models]
    nothing, everything = np.max([counts.cost(fp_cost, fn_cost) for counts in ends], axis=0)
    return linear_axis("Total cost", 0, float(min(1.6 * nothing, 1.1 * max(nothing, everything)) or everything or 1))


@picture
def cost(*models: Models, fp_cost: float = 1, fn_cost: float = 1, prevalence: float | None = None) -> Chart:
    """The total cost of the errors against the threshold, with the cheapest threshold marked.

    With a `prevalence`, it is the cost to expect among as many cases with that share of positives.

    >>> rv.plot.cost(ten, fn_cost=25)
    A false alarm costs 1 and a miss 25: lowest cost 2 at threshold 0.38.
    """
    named, notes = named_models(models), []
    scores = [model for _, model in named]
    x = score_axis("Threshold", *scores)
    y = _cost_axis(scores, fp_cost, fn_cost, prevalence)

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
    return Chart([Plot(x, y, marks)], f"{prices}: {'; '.join(notes)}.")


def _slope(scores: Scores, fp_cost: float, fn_cost: float) -> float:
    """On the ROC square, of a line whose points all cost the same."""
    return float(np.fmin(divide(fp_cost * len(scores.negatives), fn_cost * len(scores.positives)), 1e9))


def _same_cost(at: Confusion[Any], slope: float, widest: float) -> tuple[np.ndarray, np.ndarray]:
    """The ends of that line through each point, well outside the square."""
    run = np.array([-2, 2]) / math.hypot(1, slope * widest)
    return np.add.outer(at.fpr, widest * run), np.add.outer(at.recall, slope * widest * run)


def _fpr_worth_showing(scores: Scores, cheapest: float) -> float:
    """With rare positives, every sensible threshold sits at the far left of the ROC square."""
    needed = max(4 * scores.prevalence, 1.2 * scores.at(cheapest).fpr)
    return 1.0 if scores.prevalence > 0.05 else min(roundest(needed, 1.75 * needed), 1.0)


@picture
def iso_cost(scores: Scores, *, fp_cost: float = 1, fn_cost: float = 1) -> Chart:
    """The ROC curve, touched at its cheapest point by a line of equal cost.

    >>> rv.plot.iso_cost(ten, fn_cost=2)
    The iso-cost line has slope 0.5, and touches the ROC curve at threshold 0.38, where the cost is 2.
    """
    require_scores(scores)
    threshold = scores.cheapest_threshold(fp_cost, fn_cost)
    slope = _slope(scores, fp_cost, fn_cost)
    best = scores.at(threshold)
    widest = _fpr_worth_showing(scores, threshold)
    total = amount(best.cost(fp_cost, fn_cost))

    def tip(_: float, at: Confusion[float]) -> tuple[float, float, str]:
        across = at.fpr if at.fpr <= widest else np.nan
        return across, at.tpr, f"FPR {share(at.fpr)}, TPR {share(at.tpr)}, cost {amount(at.cost(fp_cost, fn_cost))}"

    marks = [
        roc_line(scores, scores.name or "ROC curve"),
        threshold_tips("", scores, tip),
        Line(*_same_cost(best, slope, widest), "second", f"Every point here costs {total}"),
        *named_thresholds([(threshold, best.fpr, best.recall)], widest),
    ]
    return Chart(
        [roc_plot(marks, widest=widest)],
        f"The iso-cost line has slope {amount(slope)}, and touches the ROC curve at threshold "
        f"{rounded(threshold)}, where the cost is {total}.",
    )


def moving_costs(scores: Scores, fp_cost: float, fn_cost: float, threshold: float, names: Names = USUAL) -> Chart:
    x = score_axis(names.threshold, scores)
    prices = np.union1d((MISS_COSTS * (fp_cost or 1)).round(9), fn_cost)
    cheapest = [short_threshold(scores, scores.cheapest_threshold(fp_cost, price)) for price in prices]
    steps = slider_thresholds(scores, also=[threshold, *cheapest], most=100)
    at = scores.at(steps)
    whole_curve = roc_line(scores)

    def each(values: Any) -> By:
        return By("threshold", values)

    def bill(price: float, best: float) -> Plot:
        y = _cost_axis([scores], fp_cost, price)
        totals = at.cost(fp_cost, price)
        marks = [
            Line(x.within(steps), totals, steps=True),
            Dots(x.within(best), totals.min(), "second", "cheapest", size=RING, symbol="ring"),
            Dots(each(x.within(steps)), each(y.within(totals)), "ink", "your threshold"),
        ]
        return Plot(x, y, marks, (370, 270), drags="threshold")

    def in_ring(bill: Any) -> np.ndarray:
        """1 at each threshold whose dot has its centre inside the ring."""
        _, ring, dot = bill.marks
        across = BILL_FRAME[0] * (x.position(dot.x.values) - x.position(ring.x))
        up = BILL_FRAME[1] * (bill.y.position(dot.y.values) - bill.y.position(ring.y))
        return (np.hypot(across, up) <= RING / 2).astype(int)

    def square(price: float, best: float) -> Plot:
        widest = _fpr_worth_showing(scores, best)
        beyond = [f"yours is further right,\nat {share(fpr)}" if fpr > widest else "" for fpr in at.fpr]
        across, up = _same_cost(at, _slope(scores, fp_cost, price), widest)
        marks = [
            whole_curve,
            Line(each(across), each(up), "second", "same cost as yours"),
            Dots(each(np.minimum(at.fpr, widest)), each(at.recall), "ink"),
            Text(widest, 0.5, text=each(beyond), align="right", backed=True),
        ]
        return roc_plot(marks, SMALL_SQUARE, widest)

    def ending(price: float, best: float) -> str:
        where = f"at {exact(best)}" if scores.at(best).flagged else "by flagging nothing"
        return f". The lowest cost is {amount(scores.at(best).cost(fp_cost, price))}, {where}."

    bills, squares, endings = (By("fn_cost", list(map(make, prices, cheapest))) for make in (bill, square, ending))
    totals = np.array([at.cost(fp_cost, price) for price in prices])
    readings = {
        "total": [list(map(amount, row)) for row in totals],
        "overspend": totals - totals.min(axis=1, keepdims=True),
        "in_ring": list(map(in_ring, bills.values)),
    }
    misses, alarms = (each(list(map(amount, count))) for count in (at.fn, at.fp))
    price = slider("fn_cost", "A miss costs", fn_cost, prices, amount)
    cut = slider("threshold", names.threshold, threshold, steps, places=x.position(x.within(steps)))
    missed, alarmed = "Misses", "False alarms"
    if names.labels != USUAL.labels:
        missed, alarmed = f"{names.labels[0]}, missed", f"{names.labels[1]}, flagged"
    opening = f"With a false alarm at {amount(fp_cost)} and a miss at "
    return Chart(
        [bills, squares, Figures([(missed, misses), (alarmed, alarms), ("Total cost", Live("total"))])],
        [opening, By("fn_cost", price.labels), ", threshold ", each(cut.labels), " costs ", Live("total"), endings],
        [price, cut],
        {name: By("fn_cost threshold", values) for name, values in readings.items()},
    )
