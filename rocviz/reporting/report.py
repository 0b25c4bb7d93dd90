"""One page on one or two models, for someone who has to decide."""

from functools import partial

from rocviz.confusion import Confusion
from rocviz.plot.curves import Models
from rocviz.reporting.on_labels import LabelsReport
from rocviz.reporting.on_scores import ScoresReport
from rocviz.reporting.page import Report
from rocviz.reporting.questions import question_of

USUAL_TITLE = "Classifier report"


def report(
    *models: Models | Confusion[float],
    fp_cost: float | None = None,
    fn_cost: float | None = None,
    capacity: int | None = None,
    recall: float | None = None,
    threshold: float | None = None,
    prevalence: float | None = None,
    title: str = USUAL_TITLE,
) -> Report:
    """A report on one model, on two that scored the same cases, or on the `Confusion` of hard predictions.

    It recommends a model and a threshold for one goal: `fp_cost` and `fn_cost`, a `capacity` (how many of these
    cases may be flagged), or a `recall` to reach. It judges a `threshold` that is in use, alone or against costs.
    `prevalence` is the real share of positives, if these cases were thinned or balanced.

    >>> rv.report(rv.datasets.simulate(), capacity=1000).headline
    'Flag everything: there is room for every case.'
    >>> rv.report(rv.Confusion(tp=30, fn=10, fp=20, tn=40)).headline
    'The predictions find 75% of the positives, and 60% of the flags are right.'
    """
    question_at = partial(question_of, fp_cost, fn_cost, capacity, recall, threshold)
    scored = tuple(model for model in models if not isinstance(model, Confusion))
    if len(scored) == len(models):
        return ScoresReport(scored, question_at(prevalence), title)
    counts = models[0]
    if len(models) > 1 or not isinstance(counts, Confusion):
        raise ValueError("A report on a Confusion covers that one alone. To compare two models, pass their Scores.")
    if prevalence is None and counts.observed is not counts:
        prevalence = counts.prevalence
    return LabelsReport(counts.observed, question_at(prevalence), title)
