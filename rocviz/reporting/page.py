"""What every report has: one recommendation, a page, and the same findings as JSON."""

import math
from abc import ABC, abstractmethod
from dataclasses import asdict
from datetime import date
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from rocviz.confusion import CELLS, Confusion, Interval
from rocviz.reporting.options import Options
from rocviz.web.embedding import assets
from rocviz.web.pages import write_page
from rocviz.web.saving import require_replaceable, sealed_json, write_whole

FORMAT = {"format": "rocviz report", "version": 1}  # docs/report.md describes it
RATES = ("recall", "precision", "fpr", "specificity", "npv", "accuracy")


class Report(ABC):
    """What `report` returns. It displays itself in a notebook.

    >>> isinstance(rv.report(ten), rv.Report)
    True
    """

    headline: str
    """The one recommendation."""
    reasons: list[str]
    cautions: list[str]
    balance: str

    def __init__(self, options: Options, title: str, source: str) -> None:
        self.options = options
        self.title = title
        self.source = source
        self.date = date.today()

    def __repr__(self) -> str:
        notes = (f"Note: {text}" for text in self.cautions)
        return "\n".join([self.headline, *self.reasons, *notes, self.balance, *self._figure_lines()])

    @abstractmethod
    def _figure_lines(self) -> list[str]: ...

    @abstractmethod
    def _measured(self) -> dict[str, Any]: ...

    @abstractmethod
    def body(self) -> str:
        """The page, without its title or its scripts."""

    def rates(self, counts: Confusion[float]) -> dict[str, Interval]:
        return {name: counts.at_prevalence(self.options.prevalence).interval(name) for name in RATES}

    def _rule(self, counts: Confusion[float]) -> dict[str, Any]:
        return {"counts": {cell: getattr(counts, cell) for cell in CELLS}, "rates": self.rates(counts)}

    @property
    def findings(self) -> dict[str, Any]:
        """Everything that `save_json` writes, as plain data."""
        about = {"title": self.title, "source": self.source or None, "date": self.date.isoformat()}
        words = {"headline": self.headline, "reasons": self.reasons, "cautions": self.cautions}
        options = {name: value for name, value in asdict(self.options).items() if value is not None}
        return _as_json_data({**FORMAT, **about, "options": options, **words, **self._measured()})

    def _repr_html_(self) -> str:
        return self.body() + assets()

    def save(self, path: str | PathLike[str]) -> None:
        """Write one HTML file that needs nothing else, not even a network. It replaces only an unedited report."""
        write_page(path, self.title, self._repr_html_())

    def save_json(self, path: str | PathLike[str]) -> None:
        """Write the findings for another program. It replaces only an unedited file of its own."""
        path = Path(path).expanduser()
        require_replaceable(path)
        write_whole(path, sealed_json(self.findings))


def _as_json_data(part: Any) -> Any:
    if isinstance(part, dict):
        return {name: _as_json_data(value) for name, value in part.items()}
    if hasattr(part, "_asdict"):
        return _as_json_data(part._asdict())
    if isinstance(part, list):
        return list(map(_as_json_data, part))
    part = part.item() if isinstance(part, np.generic) else part
    return None if isinstance(part, float) and not math.isfinite(part) else part  # JSON has no NaN
