"""A bounded number of points that stand for a curve, however many cases there are."""

import numpy as np

from rocviz.confusion import Confusion
from rocviz.scores import Scores


def evenly_spaced(length: int, most: int) -> np.ndarray:
    """At most `most` evenly spaced positions below `length`, with both ends."""
    return np.unique(np.linspace(0, length - 1, min(length, most)).round().astype(int))


def ranked_scores(scores: Scores, most: int) -> np.ndarray:
    """Every distinct score if there are few; else up to `most` that follow each class's ranks. Ascending."""
    if len(scores) <= 50 * most and len(scores.thresholds) <= most + 1:
        return scores.thresholds[:0:-1].astype(float)
    # With rare positives, precision is decided among the highest few negatives.
    from_top = np.geomspace(1, len(scores.negatives), most // 5).astype(int)
    picked = [side[evenly_spaced(len(side), 2 * most // 5)] for side in (scores.positives, scores.negatives)]
    return np.unique(np.concatenate([*picked, scores.negatives[-from_top]])).astype(float)


def curve_thresholds(scores: Scores, most: int = 5000) -> np.ndarray:
    """Highest first. On large data the ROC curve through them is off by under 2.5 / most."""
    picked = ranked_scores(scores.rising, most).astype(scores.score.dtype)
    # The point just above a picked score is where its step, or its tie's diagonal, begins.
    thresholds = scores.turned(np.append([np.inf], np.union1d(picked, np.nextafter(picked, np.inf))[::-1]))
    return thresholds[np.diff(scores.at(thresholds).flagged, prepend=-1) > 0]


def thinned_counts(scores: Scores, most: int = 5000) -> Confusion[np.ndarray]:
    return scores.at(curve_thresholds(scores, most))
