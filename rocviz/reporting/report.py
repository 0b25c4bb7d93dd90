"""One page on one or two models, for someone who has to decide."""

from functools import cached_property
from os import PathLike
from typing import Any

from rocviz.charts.cases import USUAL_METRICS, moving_threshold
from rocviz.charts.precision_recall import pr
from rocviz.charts.reliability import calibration
from rocviz.charts.roc import roc
from rocviz.charts.style import Models, named_models
from rocviz.decisions import Assessment, Decision
from rocviz.goals import goal_of
from rocviz.metrics import metrics_named
from rocviz.reporting.sentences import paragraphs, say
from rocviz.steps import starting_threshold
from rocviz.text import dropped_rows
from rocviz.web.embedding import assets, figure
from rocviz.web.pages import render, write_page


class report:
    """A report on one model, or on two that scored the same cases. It displays itself, and `save` writes it.

    With `fp_cost` and `fn_cost`, or with a `capacity` (how many of these cases may be flagged), it recommends
    a model and a threshold. `dropped` is a number of rows left out earlier, for the page to mention.

    >>> rv.report(rv.datasets.simulate(), capacity=1000).headline
    'Flag everything: there is room for every case.'
    """

    def __init__(
        self,
        *models: Models,
        fp_cost: float | None = None,
        fn_cost: float | None = None,
        capacity: int | None = None,
        title: str = "Classifier report",
        dropped: int = 0,
    ) -> None:
        goal, named = goal_of(fp_cost, fn_cost, capacity), named_models(models)
        self.title, self.scores = title, [scores for _, scores in named]
        self.decision = Decision(self.scores, goal)
        self._names = [prefix.removesuffix(": ") or "the model" for prefix, _ in named]
        self.headline = say("headline", self.decision, self.name_of)
        self.reasons = paragraphs("reasons", self.decision, self.name_of)
        self.balance = say("balance", self.scores[0])
        self.comparison = say("comparison", self.decision, self.name_of)
        self.cautions = list(dict.fromkeys(note for scores in self.scores for note in scores.notes))
        self.cautions += paragraphs("cautions", self.decision, self.name_of)
        if dropped:
            self.cautions.append(dropped_rows(dropped))

    def name_of(self, model: Assessment) -> str:
        return self._names[self.decision.models.index(model)]

    def __repr__(self) -> str:
        lines = [self.headline, *self.reasons, *(f"Note: {text}" for text in self.cautions), self.balance]
        for model in self.decision.models:
            several = len(self.scores) > 1
            lines.append((f"{self.name_of(model)}: " if several or model.scores.name else "") + say("figures", model))
        if self.comparison and self.comparison not in lines:
            lines.append(self.comparison)
        return "\n".join(lines)

    @cached_property
    def _pictures(self) -> dict[str, Any]:
        models = self.decision.models
        calibrated = [model.scores for model in models if model.calibration]
        thresholds = [starting_threshold(m.scores, m.advice.threshold if m.advice else None) for m in models]
        metrics = metrics_named(USUAL_METRICS)
        return {
            "roc": figure(roc(self.scores)),
            "pr": figure(pr(self.scores)),
            "reliability": figure(calibration(calibrated)) if calibrated else "",
            "explorers": [figure(moving_threshold(*one, metrics)) for one in zip(self.scores, thresholds, strict=True)],
        }

    def _repr_html_(self) -> str:
        return render("reporting/templates/report.html", report=self, say=say, **self._pictures) + assets()

    def save(self, path: str | PathLike[str]) -> None:
        """Write one HTML file that needs nothing else, not even a network. It replaces only an unedited report."""
        write_page(path, self.title, self._repr_html_())
