"""A table like a real one, with several rows for each customer, and the reports on it."""

import numpy as np
import pandas as pd
import pytest

import rocviz as rv

WORDS = ("headline", "reasons", "cautions")
ORIGIN = ("source", "sheet", "columns", "positive", "seal")


def payments(customers=150, seed=0):
    """`p` and `old` are probabilities, `points` are low for fraud, `grade` has ties, and `v1` and `v2` are labels."""
    rng = np.random.default_rng(seed)
    owner = rng.permutation(np.repeat(np.arange(customers), rng.integers(1, 9, customers)))

    def luck():
        return 0.8 * rng.normal(size=customers)[owner] + 0.6 * rng.normal(size=len(owner))

    fraud = luck() > 0.55
    new, old = luck() + 1.7 * fraud, luck() + 0.7 * fraud
    return pd.DataFrame(
        {
            "customer": [f"C{number}" for number in owner],
            "region": rng.choice(["North", "South", "East"], len(owner)),
            "fraud": fraud.astype(int),
            "p": 1 / (1 + np.exp(2 - 1.5 * new)),
            "old": 1 / (1 + np.exp(1 - old)),
            "points": (600 - 40 * old).round(),
            "grade": new.round(),
            "v1": (new > 1).astype(int),
            "v2": (old > 0.6).astype(int),
            "amount": np.exp(3.5 + 0.6 * luck()).round(2),
            "fee": rng.integers(5, 20, len(owner)),
        }
    )


def findings(table, **options):
    return rv.report(table, actual="fraud", **options).findings


def leaves(part, path=""):
    """Each value in nested data, by a path such as ".models.0.auc.low"."""
    if not isinstance(part, dict | list):
        return {path: part}
    items = part.items() if isinstance(part, dict) else enumerate(part)
    return {key: value for name, one in items for key, value in leaves(one, f"{path}.{name}").items()}


def figures(found):
    """What was measured and concluded, whatever the words, the source and the order of the groups."""
    found = found | {"groups": {group["name"]: group for group in found["groups"] or []}}
    return leaves({name: part for name, part in found.items() if name not in WORDS + ORIGIN})


def differences(found, expected, rel=1e-7):
    """The expected leaves that were not found, each as a pair."""

    def near(value):
        return pytest.approx(value, rel=rel, abs=1e-9) if isinstance(value, float) else value

    pairs = {path: (found.get(path, "absent"), value) for path, value in expected.items()}
    return {path: pair for path, pair in pairs.items() if pair[0] != near(pair[1])}


def assert_same(found, expected):
    found, expected = figures(found), figures(expected)
    changed = differences(found, expected) | differences(expected, found)
    assert not changed, changed
