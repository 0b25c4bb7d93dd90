"""The course's models, ready-scored. Each is the logistic regression that lesson 03 fits in the open."""

from typing import Any, NamedTuple

from rocviz.datasets.tables import bank, fraud
from rocviz.scores import Scores


class Pile(NamedTuple):
    """Some of the cases: a table of `inputs`, and the `actual` class of each row."""

    inputs: Any
    actual: Any


def _scored(train: Pile, judged: Pile, name: str) -> Scores:
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(*train)
    return Scores(judged.actual, model.predict_proba(judged.inputs)[:, 1], name=name)


def _in_order(inputs: Any, actual: Any) -> list[Pile]:
    """The first half, the third quarter and the last quarter."""
    half, three_quarters = len(actual) // 2, 3 * len(actual) // 4
    parts = (slice(half), slice(half, three_quarters), slice(three_quarters, None))
    return [Pile(inputs.iloc[part], actual.iloc[part]) for part in parts]


def fraud_scores(inputs: int = 14, pile: str = "test", name: str = "") -> Scores:
    """A model of so many `inputs`, fitted on the first half of the payments.

    It scores the third quarter, which is the "validation" `pile`, or the last, which is the "test".

    >>> rv.datasets.fraud_scores(inputs=2)
    Scores(93 positives, 11,732 negatives, AUC 0.792)
    """
    if inputs not in range(1, 15) or pile not in ("validation", "test"):
        raise ValueError(f"inputs is from 1 to 14 and pile is 'validation' or 'test', but got {inputs=}, {pile=}.")
    payments = fraud()
    train, validation, test = _in_order(payments.loc[:, "V1" : f"V{inputs}"], payments["Class"])
    return _scored(train, test if pile == "test" else validation, name)


def _calls() -> Pile:
    import pandas as pd

    calls = bank()
    inputs = pd.get_dummies(calls[["age", "balance", "housing", "loan", "poutcome"]], drop_first=True)
    return Pile(inputs, (calls["y"] == "yes").astype(int))


def _split(pile: Pile, held_out: float) -> tuple[Pile, Pile]:
    from sklearn.model_selection import train_test_split

    parts = train_test_split(*pile, test_size=held_out, stratify=pile.actual, random_state=0)
    return Pile(*parts[::2]), Pile(*parts[1::2])


def bank_piles(shuffled: bool = True) -> list[Pile]:
    """The sales calls, with five inputs known before each call: a half to train on, a spare quarter and a test quarter.

    >>> [len(pile.actual) for pile in rv.datasets.bank_piles()]
    [22605, 11303, 11303]
    """
    if not shuffled:
        return _in_order(*_calls())
    train, rest = _split(_calls(), 0.5)
    return [train, *_split(rest, 0.5)]


def bank_scores(shuffled: bool = True, name: str = "") -> Scores:
    """A model fitted on the first of `bank_piles`, scoring the last.

    >>> round(rv.datasets.bank_scores().auc, 3), round(rv.datasets.bank_scores(shuffled=False).auc, 3)
    (0.698, 0.583)
    """
    train, _, test = bank_piles(shuffled)
    return _scored(train, test, name)


def bank_dev(with_age: bool = True) -> Scores:
    """Lesson 06's model on its held-out calls, with or without age as an input. Its `index` is their rows in `bank`.

    >>> round(rv.datasets.bank_dev().auc, 3)
    0.709
    """
    inputs, actual = _calls()
    return _scored(*_split(Pile(inputs if with_age else inputs.drop(columns="age"), actual), 0.3), name="")


def bank_history() -> Scores:
    """Every call in time order, scored by a model that was fitted on the first half of them.

    >>> len(rv.datasets.bank_history())
    45211
    """
    calls = _calls()
    return _scored(_in_order(*calls)[0], calls, name="")


def score_later_half(inputs: Any, actual: Any, name: str = "") -> Scores:
    """Fit a model on the earlier half of a table's rows, and score the later half. Rows with a gap are left out.

    >>> closes = rv.datasets.prices()
    >>> len(rv.datasets.score_later_half(closes.pct_change().shift(1).to_frame(), rv.up_down(closes)))
    523
    """
    whole = inputs.dropna().index.intersection(actual.dropna().index)
    earlier, later = whole[: len(whole) // 2], whole[len(whole) // 2 :]
    train, test = (Pile(inputs.loc[rows], actual.loc[rows].astype(bool)) for rows in (earlier, later))
    return _scored(train, test, name)
