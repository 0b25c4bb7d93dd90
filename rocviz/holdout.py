"""What a rule for choosing a threshold achieves on cases that did not choose it."""

import warnings
from collections.abc import Callable

import numpy as np

from rocviz.confusion import Confusion
from rocviz.scores import Scores


def held_out(scores: Scores, choose: Callable[[Scores], float], folds: int = 5) -> Confusion[float]:
    """Flag each fold of the cases at the threshold that the other folds choose, and count all outcomes.

    The folds are dealt from the sorted classes, so the order of the rows makes no difference.
    """
    folds = min(folds, scores.rarer_size)
    if folds < 2:
        raise ValueError("Holding cases out needs at least two of each class.")
    rng = np.random.default_rng(0)
    values = np.concatenate([scores.positives, scores.negatives])
    actual = np.arange(len(values)) < len(scores.positives)
    fold = np.concatenate(
        [rng.permutation(np.arange(len(side)) % folds) for side in (scores.positives, scores.negatives)]
    )
    flagged = np.empty(len(values), dtype=bool)
    for number in range(folds):
        held = fold == number
        with warnings.catch_warnings(action="ignore"):  # any warning was given for the whole set
            others = Scores(actual[~held], values[~held])
        flagged[held] = values[held] >= choose(others)
    return Confusion.from_labels(actual, flagged)
