"""The report on one or two models' scores."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from rocviz.charts.capacity import moving_capacity
from rocviz.charts.model import Chart
from rocviz.charts.threshold import metrics_that_hold, moving_threshold
from rocviz.charts.thresholds import starting_threshold
from rocviz.metrics import metrics_named
from rocviz.plot import calibration, pr, roc
from rocviz.plot.curves import Models, named_models
from rocviz.reporting.decisions import Assessment, Decision
from rocviz.reporting.goals import Costs
from rocviz.reporting.page import RATES, Report
from rocviz.reporting.questions import Question
from rocviz.reporting.sentences import paragraphs, say
from rocviz.web.embedding import figure
from rocviz.web.pages import render


class ScoresReport(Report):
    def __init__(self, models: tuple[Models, ...], question: Question, title: str, notes: Iterable[str] = ()) -> None:
        named = named_models(models)
        self.scores = [scores for _, scores in named]
        super().__init__(question, title, " and ".join(dict.fromkeys(one.source for one in self.scores if one.source)))
        self.decision = Decision(self.scores, *question)
        self._names = [prefix.removesuffix(": ") or "the model" for prefix, _ in named]
        self.headline = say("headline", self.decision, self.name_of)
        self.reasons = paragraphs("reasons", self.decision, self.name_of)
        self.balance = say("balance", self.scores[0].at(0), self.scores[0].positive, question.mix)
        self.comparison = say("comparison", self.decision, self.name_of)
        self.cautions = list(dict.fromkeys(note for scores in self.scores for note in scores.notes))
        self.cautions += [*paragraphs("cautions", self.decision, self.name_of), *notes]

    def name_of(self, model: Assessment) -> str:
        return self._names[self.decision.models.index(model)]

    def _figure_lines(self) -> list[str]:
        lines = [
            (f"{self.name_of(model)}: " if len(self.scores) > 1 or model.scores.name else "") + say("figures", model)
            for model in self.decision.models
        ]
        if self.comparison and self.comparison not in self.reasons:
            lines.append(self.comparison)
        return lines

    def _measured(self) -> dict[str, Any]:
        decision = self.decision
        scores = self.scores[0]
        rule, compared = decision.rule, decision.auc_comparison
        return {
            "verdict": decision.verdict.name.lower(),
            "about": decision.about and self.name_of(decision.about),
            "clear": decision.is_clear,
            "threshold": rule and rule.last_flagged,
            "tie": rule and rule.tie,
            "cases": len(scores),
            "positives": len(scores.positives),
            "positive": str(scores.positive),
            "models": list(map(self._model, decision.models)),
            "auc_difference": compared
            and {"estimate": compared.difference, "low": compared.low, "high": compared.high, "p": compared.p_value},
        }

    def _model(self, model: Assessment) -> dict[str, Any]:
        scores, interval, goal = model.scores, model.interval, model.goal
        found = {
            "name": self.name_of(model),
            "low_is_positive": scores.low_is_positive,
            "auc": {"estimate": scores.auc, "low": interval and interval.low, "high": interval and interval.high},
            "gini": scores.gini,
            "ks": scores.ks,
            "average_precision": model.average_precision,
            "miscalibrated": model.calibration and model.calibration.off,
            "gains": model.gains,
        }
        for name, rule in (("for_goal", model.advice), ("in_use", model.in_use)):
            found[name] = rule and {
                "threshold": rule.threshold,
                "tie": rule.tie,
                "worthwhile": bool(rule.worthwhile),
                **self._rule(rule.counts),
                "held_out": self._rule(rule.fair),
                "cost": goal.of(rule.fair) if isinstance(goal, Costs) else None,
            }
        return found

    @cached_property
    def _pictures(self) -> dict[str, Any]:
        models, mix = self.decision.models, self.question.mix
        calibrated = [model.probabilities for model in models if model.calibration]
        return {
            "roc": figure(roc(self.scores).chart),
            "pr": figure(pr(self.scores, prevalence=mix.prevalence).chart),
            "reliability": figure(calibration(calibrated).chart) if calibrated else "",
            "explorers": [figure(_explorer(model)) for model in models],
        }

    def body(self) -> str:
        return render("reporting/templates/scores.html", report=self, say=say, meanings=RATES, **self._pictures)


def _explorer(model: Assessment) -> Chart:
    """A slider that starts on the model's rule."""
    metrics = metrics_named(metrics_that_hold(model.mix.prevalence))
    rule = model.rule
    if rule and rule.tie:
        return moving_capacity(model.scores, round(rule.counts.flagged), metrics)
    return moving_threshold(model.scores, starting_threshold(model.scores, rule.threshold if rule else None), metrics)
