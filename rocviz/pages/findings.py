"""What a report says: each number, in a sentence on what it means for these scores."""

import math
from typing import NamedTuple

from rocviz.calibration import brier, log_loss, reliability
from rocviz.confusion import Confusion, wilson
from rocviz.holdout import held_out
from rocviz.scores import Scores
from rocviz.steps import readable
from rocviz.text import amount, counted, exact, percent, share
from rocviz.uncertainty import AucInterval, compare_auc

FEW, FEW_TO_COMPARE = 30, 10  # cases in the rarer class


class Finding(NamedTuple):
    name: str
    value: str
    meaning: str


class Advice(NamedTuple):
    threshold: float
    headline: str
    details: list[str]


def require_one_goal(fp_cost: float | None, fn_cost: float | None, capacity: int | None) -> None:
    if (fp_cost is None) != (fn_cost is None):
        raise ValueError("Give both fp_cost and fn_cost, or neither.")
    if fp_cost is not None and capacity is not None:
        raise ValueError("Give costs or a capacity, not both.")
    if fp_cost is not None and fn_cost is not None and not Confusion(tp=0, fn=1, fp=1, tn=0).cost(fp_cost, fn_cost):
        raise ValueError("fp_cost and fn_cost are both 0, so every threshold costs the same.")


def are_probabilities(scores: Scores) -> bool:
    return scores.in_unit_range and not scores.looks_like_predictions


def balance(scores: Scores) -> str:
    rate = scores.prevalence
    answer = "positive" if rate > 0.5 else "negative"
    return (
        f"Of {len(scores):,} cases, {len(scores.positives):,} ({percent(rate)}) are positive, that is, labelled "
        f"“{scores.positive}”. Always answering “{answer}” is right {percent(max(rate, 1 - rate))} of the time: "
        "that is the accuracy to beat."
    )


def size_caution(scores: Scores) -> list[str]:
    if scores.rarer_size >= FEW:
        return []
    side = "positive" if len(scores.positives) <= len(scores.negatives) else "negative"
    return [f"There are too few {side}s to tell much: only {scores.rarer_size}. Every figure here is rough."]


def cautions(name: str, scores: Scores, interval: AucInterval | None) -> list[str]:
    found = []
    unsure = interval is None or interval.low <= 0.5 <= interval.high
    if scores.auc < 0.5:
        found.append(
            f"{name} looks inverted: positives tend to score lower than negatives"
            f"{', though chance alone could explain it' * unsure}. "
            f"Check that “{scores.positive}” is the class that a high score stands for."
        )
    elif unsure:
        found.append(f"{name} cannot be told apart from guessing on these cases.")
    if scores.looks_like_predictions:
        found.append(
            f"{name} looks like hard predictions, with only two values. That leaves no threshold to choose, "
            "and usually understates the AUC. Use the model's probabilities if you can."
        )
    return found


def ranking(scores: Scores, interval: AucInterval | None) -> list[Finding]:
    best, rate = scores.at(scores.ks_threshold), scores.prevalence
    doubt = "One class has a single case, so there is no interval."
    if interval:
        limits = f"{share(interval.low, 3)} to {share(interval.high, 3)}"
        doubt = f"Its 95% interval, which allows for the luck of the sample, is {limits}."
    gap = (
        f"Where the gap is widest, it flags {percent(best.recall)} of the positives "
        f"and {percent(best.fpr)} of the negatives."
    )
    return [
        Finding(
            "AUC",
            share(scores.auc, 3),
            f"Pick one positive and one negative at random: the positive scores higher {percent(scores.auc)} of the "
            f"time, counting ties as half. Guessing gets 50%. {doubt}",
        ),
        Finding(
            "KS",
            share(scores.ks, 3),
            gap if scores.ks else "No threshold flags a larger share of positives than of negatives.",
        ),
        Finding(
            "Average precision",
            share(scores.average_precision, 3),
            f"Working down from the top score, on average {percent(scores.average_precision)} of the cases flagged by "
            f"the time each positive is reached are positive. Guessing gets about {percent(rate)}.",
        ),
    ]


def halfway(name: str, scores: Scores) -> tuple[str, str]:
    """A point on the ROC curve and on the precision-recall curve, read out."""
    counts = scores.at(scores.positives[len(scores.positives) // 2])
    found = percent(counts.recall)
    return (
        f"{name} finds {found} of the positives while flagging {percent(counts.fpr)} of the negatives.",
        f"When {found} are found, {percent(counts.precision)} of the flags are right.",
    )


def calibration(name: str, scores: Scores) -> str:
    table, rate = reliability(scores), scores.prevalence
    low, high = table.observed_limits
    off = int(((table.predicted < low) | (table.predicted > high)).sum())
    # One bin in twenty misses by luck, so it takes several misses, one wide miss, or a wrong total.
    far_low, far_high = wilson(table.observed, table.count, z=3.3)
    clear = off > 2 or ((table.predicted < far_low) | (table.predicted > far_high)).any()
    surplus = len(scores.positives) - float(scores.score.sum(dtype=float))
    clear |= surplus**2 > 9 * float((scores.score * (1 - scores.score)).sum(dtype=float))
    verdict = "Do not read its scores as exact probabilities" if clear else "That is no clear sign of miscalibration"
    loss = (
        "infinite, because a score of exactly 0 or 1 was wrong"
        if math.isinf(log_loss(scores))
        else f"{log_loss(scores):.4f}"
    )
    return (
        f"{name} predicts {percent(float(scores.score.mean()))} positives on average, and {percent(rate)} were. "
        f"In {off} of {counted(len(low), 'group')} of similar scores, the prediction is outside the error bar. "
        f"{verdict}. Its Brier score is {share(brier(scores), 4)}, against {share(rate * (1 - rate), 4)} "
        f"for always predicting {percent(rate)} (lower is better), and its log loss is {loss}."
    )


def comparison(names: list[str], first: Scores, second: Scores) -> str:
    result = compare_auc(first, second) if first.rarer_size >= FEW_TO_COMPARE else None
    if result is None:
        return f"There are too few cases to compare the models: the rarer class needs at least {FEW_TO_COMPARE}."
    if result.p_value >= 0.05:
        verdict = "These cases cannot tell which model ranks better, which does not show that they are equal."
    else:
        verdict = f"{names[result.difference < 0]} ranks the cases better, by more than luck would explain."
    return f"{verdict} {names[0]} minus {names[1]}, on the same cases: {result}."


def by_cost(scores: Scores, fp_cost: float, fn_cost: float) -> Advice:
    best = scores.cheapest_threshold(fp_cost, fn_cost)
    nothing, everything = scores.at([math.inf, -math.inf]).cost(fp_cost, fn_cost)
    details = [
        f"With a false alarm costing {amount(fp_cost)} and a miss {amount(fn_cost)}, that costs "
        f"{amount(scores.at(best).cost(fp_cost, fn_cost))} on the {len(scores):,} cases that chose it. "
        f"Flagging nothing costs {amount(nothing)}, and flagging everything {amount(everything)}."
    ]
    if scores.rarer_size >= 2:
        fair = held_out(scores, lambda others: others.cheapest_threshold(fp_cost, fn_cost))
        total, doubt = fair.cost(fp_cost, fn_cost), _luck(fair, fp=fp_cost, fn=fn_cost)
        details.append(
            f"Judged on cases that did not choose the threshold, the cost is {amount(total)}: "
            f"{counted(fair.fn, 'missed positive')} and {counted(fair.fp, 'false alarm')}. That is the fairer "
            + (f"estimate, and luck could move it by about {amount(float(f'{doubt:.2g}'))}." if doubt else "estimate.")
        )
        if nothing <= everything:
            simple, margin = "nothing", _luck(fair, tp=fn_cost, fp=-fp_cost)
        else:
            simple, margin = "everything", _luck(fair, tn=fp_cost, fn=-fn_cost)
        if min(nothing, everything) - total <= margin and 0 < scores.at(best).flagged < len(scores):
            details.append(f"It is not clearly better than flagging {simple}, so the model has not shown its worth.")
    return _advice(scores, best, details)


def _luck(counts: Confusion[float], **value_per_case: float) -> float:
    """Two standard errors of a total to which each case adds the value of its cell."""
    total, squares = (
        sum(value**power * getattr(counts, cell) for cell, value in value_per_case.items()) for power in (1, 2)
    )
    return 2 * math.sqrt(max(squares - total**2 / counts.total, 0))


def by_capacity(scores: Scores, capacity: int) -> Advice:
    best = scores.capacity_threshold(capacity)
    counts = scores.at(best)
    details = [
        f"With room for {capacity:,} of these {len(scores):,} cases, that flags {counts.flagged:,} "
        f"(tied scores stay together) and finds {counts.tp:,} of the {counts.positives:,} positives."
    ]
    if scores.rarer_size >= 2:
        fair = held_out(scores, lambda others: _nearest_share(others, counts.flagged / len(scores)))
        low, high = wilson(fair.recall, fair.positives)
        details.append(
            f"Judged on cases that did not choose the threshold, it flags {fair.flagged:,}, with "
            f"{counted(fair.fp, 'false alarm')}, and finds {percent(fair.recall)} of the positives "
            f"(95% interval {percent(low)} to {percent(high)})."
        )
    return _advice(scores, best, details)


def _nearest_share(scores: Scores, flagged: float) -> float:
    """Nearest, not at most: a tie that just fits the whole set must not drop out of a fold."""
    return float(scores.thresholds[abs(scores.sweep.flagged - flagged * len(scores)).argmin()])


def _advice(scores: Scores, best: float, details: list[str]) -> Advice:
    threshold, flagged = readable(scores, best), scores.at(best).flagged
    headline = f"Flag cases that score at or above {exact(threshold)}."
    if flagged in (0, len(scores)):
        headline = "Flag everything." if flagged else "Flag nothing."
    if scores.rarer_size < 2:
        details.append("One class has a single case, so nothing could be held out to check this.")
    return Advice(threshold, headline, details)
