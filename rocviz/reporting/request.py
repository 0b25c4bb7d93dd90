"""From a file and some options to a report. The command and both forms all come this way."""

from dataclasses import fields
from pathlib import Path
from typing import Any

from rocviz.extras.files.scores import read_models
from rocviz.inputs import Option, OptionError
from rocviz.reporting.options import Options
from rocviz.reporting.page import Report
from rocviz.reporting.report import USUAL_TITLE, LabelsReport, ScoresReport
from rocviz.scores import Scores

READING = ("actual", "positive", "negative", "count", "low_is_positive", "drop_missing", "decimal", "sheet", "encoding")


class Request:
    """Making one checks the options, so that a slip does not wait for a large file to be read."""

    def __init__(self, given: dict[str, Any]) -> None:
        """`given` has the command's names. `reading` holds the arguments of `read_models`."""
        self.options = Options(*(given.get(field.name) for field in fields(Options)))
        if predicted := given.get("predicted"):
            others = (Option(name) for name in ("score", "low_is_positive") if given.get(name))
            if other := next(others, self.options.needs_scores):
                raise OptionError(other, " is for scores, so it cannot go with ", Option("predicted"), ".")
        elif not given.get("score"):
            raise OptionError("Name a column, with ", Option("score"), " or ", Option("predicted"), ".")
        self.reading = {name: given[name] for name in READING}
        self.reading |= {"scores": [predicted] if predicted else given["score"], "hard": bool(predicted)}

    def read(self, path: Path) -> list[Scores]:
        return read_models(path, **self.reading)

    def report(self, models: list[Scores]) -> Report:
        if not self.reading["hard"]:
            return ScoresReport(tuple(models), self.options, USUAL_TITLE)
        [one] = models
        report = LabelsReport(one.at(1), self.options, USUAL_TITLE, one.source, one.positive)
        report.cautions[:0] = one.notes
        return report
