"""The advised rule in each segment or period. Where no rule is advised, each group gets its AUC."""

from typing import NamedTuple

import numpy as np

from rocviz.confusion import Interval
from rocviz.reporting.decisions import Assessment
from rocviz.reporting.ranking import Ranking
from rocviz.reporting.rules import Outcome, Rule
from rocviz.reporting.sample import Sample


class Group(NamedTuple):
    name: str
    sample: Sample
    outcome: Outcome | None
    result: Interval
    """The saving for each 1,000 cases. With no costs it is the recall, and with no rule the AUC."""
    is_worse: bool
    """Whether it clearly does worse than no model."""


def judged(name: str, rows: np.ndarray, model: Assessment, rule: Rule | None) -> Group:
    sample = model.sample[rows]
    if rule is None:
        auc = Ranking(model.scores[rows], sample).interval if sample.rarer_size > 1 else None
        result = Interval(auc.estimate, auc.low, auc.high) if auc else Interval(np.nan, np.nan, np.nan)
        return Group(name, sample, None, result, result.high < 0.5)
    outcome = Outcome(sample, rule.outcome.flags[rows])
    if sample.price is None:
        return Group(name, sample, outcome, outcome.rate("recall"), outcome.runs_backwards)
    return Group(name, sample, outcome, outcome.saving_per_thousand, outcome.saving.high < 0)
