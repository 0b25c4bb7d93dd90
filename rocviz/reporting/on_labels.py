"""The report on hard labels, such as a rule's. There is no threshold to choose, and no curve."""

from collections.abc import Iterable
from typing import Any

from rocviz.confusion import Confusion, require_single
from rocviz.inputs import OptionError
from rocviz.plot import sheet
from rocviz.reporting.decisions import Verdict, verdict_on_labels
from rocviz.reporting.goals import Costs
from rocviz.reporting.page import RATES, Report
from rocviz.reporting.questions import Question
from rocviz.reporting.sentences import paragraphs, say
from rocviz.web.embedding import figure
from rocviz.web.pages import render


class LabelsReport(Report):
    def __init__(
        self,
        counts: Confusion[float],
        question: Question,
        title: str,
        source: str = "",
        positive: str = "positive",
        notes: Iterable[str] = (),
    ) -> None:
        require_single(counts)
        if option := question.needs_scores:
            raise OptionError(option, " needs scores, but these are hard predictions.")
        if not (counts.positives and counts.negatives):
            raise ValueError("A report needs some actual positives and some actual negatives.")
        super().__init__(question, title, source)
        self.counts = counts
        self.positive = positive
        self.verdict = verdict_on_labels(counts, question)
        self.headline = say("labels_headline", counts, question, self.verdict.name)
        self.reasons = paragraphs("labels_reasons", counts, question, self.verdict.name, positive)
        self.balance = say("balance", counts, positive, question.mix)
        self.cautions = [*notes, *paragraphs("labels_cautions", counts)]

    def _figure_lines(self) -> list[str]:
        return [f"{name}: {found}" for name, found in self.rates(self.counts).items()]

    def _measured(self) -> dict[str, Any]:
        sizes = {"cases": self.counts.total, "positives": self.counts.positives, "positive": str(self.positive)}
        goal = self.question.goal
        is_clear = self.verdict is Verdict.KEEP and (not isinstance(goal, Costs) or goal.clearly_saves(self.counts))
        return {
            "verdict": self.verdict.name.lower(),
            "clear": is_clear,
            **sizes,
            "predictions": self._rule(self.counts),
        }

    def body(self) -> str:
        return render(
            "reporting/templates/labels.html", report=self, meanings=RATES, sheet=figure(sheet(self.counts).chart)
        )
