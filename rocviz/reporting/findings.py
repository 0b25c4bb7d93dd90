"""A decision as plain data. docs/report.md describes each field, and within a version none may change."""

import math
from typing import Any

import numpy as np

from rocviz.confusion import CELLS
from rocviz.reporting.decisions import Assessment, Decision
from rocviz.reporting.groups import Group
from rocviz.reporting.rules import RATES, Outcome, Rule


def measured(decision: Decision, names: dict[Assessment, str]) -> dict[str, Any]:
    rule, compared = decision.rule, decision.auc_comparison
    found = {
        "verdict": decision.conclusion.name.lower(),
        "about": decision.about and names[decision.about],
        "clear": decision.is_clear,
        "cases": decision.sample.size,
        "positives": decision.sample.add(decision.sample.actual),
        "customers": None if decision.sample.ids is None else len(decision.sample.class_sizes[0]),
        "saving": rule and _money(rule.held_out)["saving"],
    }
    if decision.are_labels:
        first, *rival = ({"name": name, **of_outcome(one.in_use.outcome)} for one, name in names.items() if one.in_use)
        spared = dict(zip(("misses", "false_alarms"), decision.mistakes_spared, strict=True)) if rival else None
        return found | {"predictions": first, "other_predictions": rival[0] if rival else None, "spared": spared}
    return found | {
        "threshold": rule and (rule.tie.score if rule.tie else rule.threshold),
        "tie": rule and rule.tie,
        "models": [{"name": name, **_of_model(model)} for model, name in names.items()],
        "auc_difference": compared
        and {"estimate": compared.difference, "low": compared.low, "high": compared.high, "p": compared.p_value},
    }


def _of_model(model: Assessment) -> dict[str, Any]:
    scores, interval = model.scores, model.interval
    return {
        "low_is_positive": scores.low_is_positive,
        "auc": {"estimate": scores.auc, "low": interval and interval.low, "high": interval and interval.high},
        "gini": scores.gini,
        "ks": scores.ks,
        "average_precision": model.average_precision,
        "miscalibrated": model.calibration and model.calibration.off,
        "gains": model.gains,
        "for_goal": model.advice and _of_rule(model.advice),
        "in_use": model.in_use and _of_rule(model.in_use),
    }


def _of_rule(rule: Rule) -> dict[str, Any]:
    held_out = of_outcome(rule.held_out)
    cost = held_out["total_cost"] and held_out["total_cost"].estimate
    about = {"threshold": rule.threshold, "tie": rule.tie, "worthwhile": rule.worthwhile}
    return about | of_outcome(rule.outcome) | {"held_out": held_out, "cost": cost}


def of_outcome(outcome: Outcome) -> dict[str, Any]:
    counts = {cell: getattr(outcome.counts, cell) for cell in CELLS}
    return {"counts": counts, "rates": {name: outcome.rate(name) for name in RATES}, **_money(outcome)}


def _money(outcome: Outcome) -> dict[str, Any]:
    if outcome.sample.price is None:
        return dict.fromkeys(("total_cost", "saving", "money_found"))
    saving = outcome.saving._asdict() | {"against": next(iter(outcome.without_model))}
    return {"total_cost": outcome.cost, "saving": saving, "money_found": outcome.money_found}


def of_group(group: Group) -> dict[str, Any]:
    sizes = {"cases": group.sample.size, "positives": group.sample.add(group.sample.actual)}
    results = of_outcome(group.outcome) if group.outcome else {"auc": group.result}
    return {"name": group.name, **sizes, "worse": group.is_worse, **results}


def as_json_data(part: Any) -> Any:
    if isinstance(part, dict):
        return {name: as_json_data(value) for name, value in part.items()}
    if hasattr(part, "_asdict"):
        return as_json_data(part._asdict())
    if isinstance(part, list):
        return list(map(as_json_data, part))
    part = part.item() if isinstance(part, np.generic) else part
    return None if isinstance(part, float) and not math.isfinite(part) else part  # JSON has no NaN
