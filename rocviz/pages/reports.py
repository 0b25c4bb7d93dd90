"""One page on one or two models, for someone who has to decide."""

from functools import cached_property
from os import PathLike
from typing import Any, NamedTuple

from rocviz import explore, plot
from rocviz.pages import findings
from rocviz.pages.findings import Advice, Finding
from rocviz.pages.output import render, write_page
from rocviz.plot.style import Models, named_models
from rocviz.scores import Scores
from rocviz.text import dropped_rows, share
from rocviz.uncertainty import AucInterval, auc_interval, require_same_cases


class Assessed(NamedTuple):
    name: str
    scores: Scores
    interval: AucInterval | None
    ranking: list[Finding]
    advice: Advice | None


class Report:
    """A report on one model, or on two that scored the same cases. It displays itself, and `save` writes it.

    With `fp_cost` and `fn_cost`, or with a `capacity` (how many of these cases may be flagged), it recommends
    a threshold. `dropped` is a number of rows left out earlier, for the page to mention.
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
        findings.require_one_goal(fp_cost, fn_cost, capacity)
        named = named_models(models)
        if len(named) > 2:
            raise ValueError(f"A report covers one model or compares two, but {len(named)} were given.")
        require_same_cases(named[0][1], named[-1][1])
        self.title, self.models = title, []
        for prefix, scores in named:
            advice = None if capacity is None else findings.by_capacity(scores, capacity)
            if fp_cost is not None and fn_cost is not None:
                advice = findings.by_cost(scores, fp_cost, fn_cost)
            interval = auc_interval(scores) if scores.rarer_size >= 2 else None
            name = prefix.removesuffix(": ") or "The model"
            self.models.append(Assessed(name, scores, interval, findings.ranking(scores, interval), advice))
        self.scores = [model.scores for model in self.models]
        self.balance = findings.balance(self.scores[0])
        self.cautions = findings.size_caution(self.scores[0])
        self.cautions += [text for m in self.models for text in findings.cautions(m.name, m.scores, m.interval)]
        self.cautions += self.scores[0].notes
        if dropped:
            self.cautions.append(dropped_rows(dropped))
        self.comparison = findings.comparison([m.name for m in self.models], *self.scores) if len(named) == 2 else ""

    def __repr__(self) -> str:
        lines = [self.balance]
        for name, scores, interval, _, advice in self.models:
            auc = interval or f"AUC {share(scores.auc, 3)}"
            lines.append(
                f"{name}: {auc}; KS {share(scores.ks, 3)}; average precision {share(scores.average_precision, 3)}."
            )
            if advice:
                lines += [f"  {sentence}" for sentence in (advice.headline, *advice.details)]
        return "\n".join(filter(None, [*lines, self.comparison, *(f"Note: {text}" for text in self.cautions)]))

    @cached_property
    def _pictures(self) -> dict[str, Any]:
        calibrated = [model for model in self.models if findings.are_probabilities(model.scores)]
        explorers = [explore.threshold(m.scores, m.advice.threshold if m.advice else None) for m in self.models]
        return {
            "roc": plot.roc(self.scores).img(),
            "halfway": findings.halfway(self.models[0].name, self.scores[0]),
            "pr": plot.pr(self.scores).img(),
            "reliability": plot.calibration([model.scores for model in calibrated]).img() if calibrated else "",
            "calibration": [findings.calibration(model.name, model.scores) for model in calibrated],
            "explorers": [(explorer, explorer.still().captioned(explorer.caption).img()) for explorer in explorers],
        }

    def _repr_html_(self) -> str:
        return render("report.html", report=self, **self._pictures)

    def save(self, path: str | PathLike[str]) -> None:
        """Write one HTML file that needs nothing else, not even a network."""
        write_page(path, self.title, self._repr_html_())
