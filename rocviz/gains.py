"""The gains table: the cases in bands of about equal size, the most suspicious first."""

from numbers import Integral
from typing import TYPE_CHECKING

import numpy as np

from rocviz.scores import Scores, require_scores

if TYPE_CHECKING:
    import pandas as pd


def gains_table(scores: Scores, bands: int = 10) -> "pd.DataFrame":
    """A row for each band of about equal size, the most suspicious first. Ties stay together, so there may be fewer.

    `from` and `to` are a band's scores, and `rate` its share of positives. `gain`, `fpr`, `ks` and `lift` are those
    of flagging it and every band above.

    >>> rv.gains_table(ten, bands=2)["positives"].tolist()
    [4, 1]
    """
    import pandas as pd  # the rest of the maths needs only numpy

    columns = gains(scores, bands)
    return pd.DataFrame(columns, index=pd.RangeIndex(1, len(columns["cases"]) + 1, name="band"))


def gains(scores: Scores, bands: int = 10, prevalence: float | None = None) -> dict[str, np.ndarray]:
    """The columns of the gains table. A tie goes whole into the band where it begins, so there may be fewer bands."""
    require_scores(scores)
    if not isinstance(bands, Integral) or bands < 1:
        raise ValueError(f"bands is a whole number of 1 or more, but is {bands!r}.")
    ranked = np.sort(scores.turned(scores.score))[::-1]
    bands = min(bands, len(scores))
    sizes = -(-np.arange(1, bands + 1, dtype=np.int64) * len(scores) // bands)  # rounded up
    ends = scores.turned(np.unique(ranked[sizes - 1])[::-1])
    in_file = scores.at(ends)
    so_far = in_file.at_prevalence(prevalence)
    cases, positives = np.diff(so_far.flagged, prepend=0), np.diff(so_far.tp, prepend=0)
    return {
        "from": scores.turned(ranked[np.append(0, in_file.flagged[:-1])]),
        "to": ends,
        "cases": cases,
        "positives": positives,
        "negatives": np.diff(so_far.fp, prepend=0),
        "rate": positives / cases,
        "gain": so_far.recall,
        "fpr": so_far.fpr,
        "ks": so_far.recall - so_far.fpr,
        "lift": so_far.lift,
    }
