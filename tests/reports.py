"""Reports of many kinds on made-up card payments, for tests of how every report reads and looks."""

from functools import cache

import numpy as np
import pandas as pd

import rocviz as rv


@cache
def payments():
    """400 customers with a payment in each month. The model collapses in December."""
    rng, customer = np.random.default_rng(0), np.repeat(np.arange(400), 12)
    fraud = (rng.random(400) < 0.2)[customer] & (rng.random(4800) < 0.7)
    month = np.tile([f"2026-{number:02}" for number in range(1, 13)], 400)
    signal = 1.8 * fraud * (month != "2026-12") + rng.normal(size=400)[customer] / 2 + 0.8 * rng.normal(size=4800)
    other = signal + rng.normal(size=4800)
    columns = {"customer": customer, "month": month, "class": np.where(fraud, "fraud", "genuine")}
    columns |= {"risk": (1 / (1 + np.exp(3.5 - 1.6 * signal))).round(4), "points": (650 - 40 * other).round()}
    columns |= {name: np.where(one > 1, "fraud", "genuine") for name, one in (("new", signal), ("old", other))}
    return pd.DataFrame(columns | {"amount": rng.lognormal(4, 1, 4800).round(2)})


MONEY = {"fp_cost": 25, "fn_cost": "amount"}
KINDS = {
    "no goal": {"score": "risk"},
    "no goal, by month": {"score": "risk", "low_score": "points", "by": "month"},
    "everything": {"score": "risk", "low_score": "points", "ids": "customer", "by": "month", **MONEY},
    "keep": {"low_score": "points", "threshold": 590, **MONEY},
    "move": {"score": "risk", "threshold": 0.9, "ids": "customer", "by": "month", **MONEY},
    "undersampled": {"score": "risk", "threshold": 0.2, "prevalence": 0.002, **MONEY},
    "capacity": {"score": "risk", "capacity": 5, "prevalence": 0.002, "by": "month"},
    "recall": {"score": "risk", "recall": 0.9},
    "backwards": {"score": ["points", "risk"], **MONEY},
    "labels": {"predicted": "new", "by": "month", **MONEY},
    "two labels": {"predicted": ["old", "new"], "flag_rate": 0.08},
}


@cache
def report_of(kind):
    return rv.report(payments(), actual="class", positive="fraud", title="Card fraud", **KINDS[kind])
