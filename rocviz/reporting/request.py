"""From a file and some options to a report. The command, the form and `report` all come this way."""

import math
from dataclasses import fields
from typing import Any

from rocviz.extras.files.cells import typed_number
from rocviz.extras.files.labels import as_list
from rocviz.extras.files.scores import Cases, read_models
from rocviz.extras.files.source import Source
from rocviz.inputs import Option, OptionError
from rocviz.reporting.decisions import Decision
from rocviz.reporting.options import OPTIONS, Options
from rocviz.reporting.page import Report

KINDS_OF_MODEL = ("score", "low_score", "predicted")


class Request:
    """Making one checks the options, so that a slip does not wait for a large file to be read."""

    def __init__(self, given: dict[str, Any]) -> None:
        """`given` has the names of `OPTIONS`, and numbers may be text. `reading` holds what `read_models` takes."""
        given = {
            name: _value(name, given) for name in given if name in OPTIONS and as_list(given[name]) not in ([], [""])
        }
        models = [(kind, name) for kind in given if kind in KINDS_OF_MODEL for name in as_list(given[kind])]
        if "actual" not in given:
            raise OptionError("Name the column of actual classes, with ", Option("actual"), ".")
        if not models:
            raise OptionError("Name a column, with ", Option("score"), " or ", Option("predicted"), ".")
        for other in ("score", "low_score", "low_is_positive") if "predicted" in given else ():
            if given.get(other):
                raise OptionError(Option(other), " is for scores, so it cannot go with ", Option("predicted"), ".")
        self.options = Options(
            **{field.name: given.pop(field.name) for field in fields(Options) if field.name in given}
        )
        self.options.require_fit(len(models), "predicted" in given)
        all_are_low = bool(given.pop("low_is_positive", False))
        self.reading = {name: value for name, value in given.items() if name not in KINDS_OF_MODEL}
        self.reading |= {"scores": [name for _, name in models], "hard": "predicted" in given}
        self.reading |= {"low": [all_are_low or kind == "low_score" for kind, _ in models], **self.options.columns}

    def read(self, source: Source) -> Cases:
        return read_models(source, **self.reading)

    def report(self, cases: Cases) -> Report:
        decision = Decision(cases.models, self.options, cases.columns, self.reading["hard"])
        return Report(decision, cases.columns.get("by"))


def _value(name: str, given: dict[str, Any]) -> Any:
    """Text becomes a number where the option takes one. A cost that is no number is the name of a column."""
    value, takes = given[name], OPTIONS[name]["takes"]
    if takes in ("column", "cost") and len(as_list(value)) > (2 if OPTIONS[name].get("repeats") else 1) + 1:
        raise OptionError(Option(name), " takes a column's name here, as the cases come from a file or a DataFrame.")
    if takes not in ("number", "cost") or not isinstance(value, str):
        return value
    number = typed_number(value, given.get("decimal"))
    if math.isnan(number) and takes == "number":
        raise OptionError(Option(name), f" must be a number, but is {value!r}.")
    return value if math.isnan(number) and value.lower() != "nan" else number
