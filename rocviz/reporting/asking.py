"""From a file and some options to a report. The command and both forms all come this way."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from rocviz.extras.files.header import find_table, sheet_names
from rocviz.extras.files.labels import ALL_OTHERS, Labels
from rocviz.extras.files.scores import read_models
from rocviz.inputs import Option, OptionError
from rocviz.reporting.on_labels import LabelsReport
from rocviz.reporting.on_scores import ScoresReport
from rocviz.reporting.page import Report
from rocviz.reporting.questions import OPTIONS, Question, question_of
from rocviz.reporting.report import USUAL_TITLE
from rocviz.scores import Scores

Choices = dict[str, Any]

READING = ("negative", "count", "low_is_positive", "drop_missing", "decimal", "sheet", "encoding")
MOST_LABELS = 50
EXAMPLE_CHOICES = {"actual": "subscribed", "score": "new_model", "positive": "yes"}
EXAMPLE_NOTE = "These are the example file's results, not your own."
BOXES_OF_GOAL = {
    "": (),
    "costs": ("fp_cost", "fn_cost"),
    "capacity": ("capacity",),
    "recall": ("recall",),
    "threshold": ("threshold",),
    "review": ("fp_cost", "fn_cost", "threshold"),
}
GOALS = {
    "Just measure it": "",
    "The lowest cost": "costs",
    "Flag a set number of cases": "capacity",
    "Reach a recall": "recall",
    "Judge my threshold": "threshold",
    "Judge my threshold by its cost": "review",
}
KINDS = {"Higher means positive": "", "Lower means positive": "low", "Predicted labels": "predicted"}
DECIMALS = {"Automatic": "", "Point": ".", "Comma": ","}
ENCODINGS = {
    "Automatic": "",
    "Central European": "cp1250",
    "Cyrillic": "cp1251",
    "Greek": "cp1253",
    "Turkish": "cp1254",
    "Hebrew": "cp1255",
    "Arabic": "cp1256",
    "Chinese": "gb18030",
    "Japanese": "cp932",
    "Korean": "cp949",
    "Old Mac": "mac_roman",
}


class Request(NamedTuple):
    """Making one checks the options, so that a slip does not wait for a large file to be read."""

    options: Choices
    question: Question

    @classmethod
    def of(cls, options: Choices) -> "Request":
        """`options` has the command's names."""
        question = question_of(**{name: options.get(name) for name in OPTIONS})
        if options.get("predicted"):
            given = (Option(name) for name in ("score", "low_is_positive") if options.get(name))
            if other := next(given, question.needs_scores):
                raise OptionError(other, " is for scores, so it cannot go with ", Option("predicted"), ".")
        elif not options.get("score"):
            raise OptionError("Name a column, with ", Option("score"), " or ", Option("predicted"), ".")
        return cls(options, question)

    @classmethod
    def of_form(cls, choices: Choices, with_goal: bool = True) -> "Request":
        """A form has a box for every goal, but only those of the chosen goal count."""
        options = {name: choices.get(name) or None for name in ("actual", "positive", *READING)}
        options["low_is_positive"] = choices.get("kind") == "low"
        if choices.get("kind") == "predicted":
            options["predicted"] = choices["score"]
        else:
            options["score"] = list(filter(None, (choices["score"], choices.get("rival"))))
        boxes = BOXES_OF_GOAL[choices["goal"] if with_goal else ""]
        if str(choices.get("prevalence", "")).strip():
            boxes += ("prevalence",)
        return cls.of(options | {name: _number(name, choices[name]) for name in boxes})

    def read(self, path: Path) -> list[Scores]:
        options = self.options
        predicted = self.options.get("predicted")
        reading = {name: options[name] for name in READING if options.get(name) is not None}
        columns = [predicted] if predicted else options["score"]
        return read_models(path, options["actual"], columns, options["positive"], hard=bool(predicted), **reading)

    def report(self, models: list[Scores], notes: tuple[str, ...] = ()) -> Report:
        if not self.options.get("predicted"):
            return ScoresReport(tuple(models), self.question, USUAL_TITLE, notes)
        [one] = models
        return LabelsReport(one.at(1), self.question, USUAL_TITLE, one.source, one.positive, (*one.notes, *notes))


def _number(name: str, typed: Any) -> float:
    try:
        number = float(typed)
    except ValueError:
        raise OptionError("Type a plain number in ", Option(name), ", with a point for any decimals.") from None
    return int(number) if name == "capacity" and number.is_integer() else number


def menus(path: Path, choices: Choices) -> Iterator[tuple[str, list[str], Any]]:
    """Each menu that the file fills, with its options and its choice. Those before an error still arrive."""

    def menu(name: str, options: list[str]) -> tuple[str, list[str], Any]:
        return name, options, choices.get(name)

    sheets = sheet_names(path)
    yield menu("sheet", sheets)
    sheet = choices.get("sheet") if choices.get("sheet") in sheets else None
    table = find_table(path, None, sheet, choices.get("encoding") or None)
    yield "sheet", sheets, table.grid.name
    names = list(dict.fromkeys(filter(None, table.names)))
    yield from (menu(name, names) for name in ("actual", "score", "rival", "count"))
    if choices.get("actual") in names:
        # Only its score tells a last row with a new label from a footer.
        columns, _ = table.read(
            [table.position(choices[name]) for name in ("actual", "score") if choices.get(name) in names]
        )
        labels = sorted(Labels(columns[0]).classes[:MOST_LABELS])
        yield menu("positive", labels)
        yield menu("negative", [*labels, ALL_OTHERS] if len(labels) > 2 and ALL_OTHERS not in labels else labels)
