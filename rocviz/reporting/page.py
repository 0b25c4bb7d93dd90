"""A report: one recommendation, as text, as a page and as JSON."""

from dataclasses import asdict
from datetime import date
from functools import cached_property
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from rocviz import plot
from rocviz.plot.curves import curves_of
from rocviz.reporting import pictures
from rocviz.reporting.columns import rows_of_groups
from rocviz.reporting.decisions import Decision
from rocviz.reporting.findings import as_json_data, measured, of_group
from rocviz.reporting.groups import judged
from rocviz.reporting.sentences import paragraphs, say
from rocviz.web.embedding import assets, figure
from rocviz.web.pages import as_page, render, require_page_path
from rocviz.web.saving import require_replaceable, sealed_json, write_whole


class Report:
    """What `report` returns. It displays itself in a notebook.

    >>> isinstance(rv.report(ten), rv.Report)
    True
    """

    headline: str
    """The one recommendation."""

    def __init__(self, decision: Decision, by: np.ndarray | None = None) -> None:
        models = [model.scores for model in decision.models]
        self.decision, self.options = decision, decision.options
        self.title, self.date = str(self.options.title), date.today()
        self.source = " and ".join(dict.fromkeys(model.source for model in models if model.source))
        self.origin = {"sheet": "", "actual": "", "negatives": []} | (models[0]._origin or {})
        self.names = {decision.models[curve.number]: curve.name or "the model" for curve in curves_of(models)}
        self.shown = decision.about or decision.first  # the model that the first page describes
        self.rule = decision.rule or self.shown.in_use  # and its rule, which may not be advised
        rows = {} if by is None else rows_of_groups(by)
        self.groups = [judged(*group, self.shown, self.rule) for group in rows.items()]
        self.headline = say("headline", self)
        self.cautions = paragraphs("cautions", self)

    @cached_property
    def reasons(self) -> list[str]:
        figures = [text.replace(" | ", " ", 1) for text in paragraphs("key_figures", self)]
        return [*paragraphs("subject", self), *figures, *paragraphs("reasons", self), say("on_the_rows", self)]

    @property
    def comparison(self) -> str:
        """What the cases show about two models, in the analyst's terms."""
        return say("comparison", self)

    def __repr__(self) -> str:
        notes = (f"Note: {text}" for text in self.cautions)
        analysis = paragraphs("for_the_analyst", self)
        return "\n".join([self.headline, *notes, *self.reasons, "", "For the analyst:", *analysis])

    @property
    def findings(self) -> dict[str, Any]:
        """Everything that `save_json` writes, as plain data."""
        given = {name: value for name, value in asdict(self.options).items() if isinstance(value, Real)}
        found = {"format": "rocviz report", "version": 1, "title": self.title, "date": self.date.isoformat()}
        found |= {"source": self.source or None, "sheet": self.origin["sheet"] or None, "options": given}
        found |= {"columns": {"actual": self.origin["actual"] or None, **self.options.columns}}
        found |= {"headline": self.headline, "reasons": self.reasons, "cautions": self.cautions}
        found |= {"positive": str(self.shown.scores.positive), **measured(self.decision, self.names)}
        return as_json_data(found | {"groups": list(map(of_group, self.groups)) or None})

    def body(self, has_title: bool = True) -> str:
        """The page, without its scripts."""
        tools = {"figure": figure, "plot": plot, "pictures": pictures, "say": say, "paragraphs": paragraphs}
        return render("reporting/templates/report.html", report=self, has_title=has_title, **tools)

    def _repr_html_(self) -> str:
        return self.body() + assets()

    def as_page(self) -> bytes:
        return as_page(self.title, self.body(has_title=False) + assets())

    def save(self, path: str | PathLike[str]) -> None:
        """Write one HTML file that needs nothing else, not even a network. It replaces only an unedited report."""
        require_page_path(path := Path(path).expanduser())
        write_whole(path, self.as_page())

    def save_json(self, path: str | PathLike[str]) -> None:
        """Write the findings for another program. It replaces only an unedited file of its own."""
        require_replaceable(path := Path(path).expanduser())
        write_whole(path, sealed_json(self.findings))
