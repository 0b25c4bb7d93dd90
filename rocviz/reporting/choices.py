"""What the notebook's form and the site's form both offer, and the request that a user's choices make."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rocviz.extras.files.header import find_table, sheet_names
from rocviz.extras.files.labels import ALL_OTHERS, Labels
from rocviz.inputs import Option, OptionError
from rocviz.reporting.request import Request

Choices = dict[str, Any]

MOST_LABELS = 50
READING = ("actual", "positive", "negative", "count", "drop_missing", "decimal", "sheet", "encoding")
EXAMPLE_CHOICES = {"actual": "subscribed", "score": "new_model", "positive": "yes"}
EXAMPLE_NOTE = "These are the example file's results, not your own."
GOALS = {  # each one's words, and its boxes
    "": ("Just measure it", ()),
    "costs": ("The lowest cost", ("fp_cost", "fn_cost")),
    "capacity": ("Flag a set number of cases", ("capacity",)),
    "recall": ("Reach a recall", ("recall",)),
    "threshold": ("Judge my threshold", ("threshold",)),
    "review": ("Judge my threshold by its cost", ("fp_cost", "fn_cost", "threshold")),
}
GOAL_MENU = {words: goal for goal, (words, _) in GOALS.items()}
BOXES_OF_GOAL = {goal: boxes for goal, (_, boxes) in GOALS.items()}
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


def request_for(choices: Choices) -> Request:
    """A form has a box for every goal, but only those of the chosen goal count."""
    given = {name: choices.get(name) or None for name in READING} | {"low_is_positive": choices.get("kind") == "low"}
    if choices.get("kind") == "predicted":
        given["predicted"] = choices["score"]
    else:
        given["score"] = list(filter(None, (choices["score"], choices.get("rival"))))
    boxes = BOXES_OF_GOAL[choices["goal"]] + (("prevalence",) if str(choices.get("prevalence", "")).strip() else ())
    return Request(given | {name: _number(name, choices[name]) for name in boxes})


def _number(name: str, typed: Any) -> float:
    try:
        number = float(typed)
    except ValueError:
        raise OptionError("Type a plain number in ", Option(name), ", with a point for any decimals.") from None
    return int(number) if name == "capacity" and number.is_integer() else number


def menus(path: Path, choices: Choices) -> Iterator[tuple[str, list[str], Any]]:
    """Each menu that the file fills, with its options and its choice. Those before an error still arrive."""
    sheets, sheet = sheet_names(path), choices.get("sheet")
    yield "sheet", sheets, sheet
    table = find_table(path, None, sheet if sheet in sheets else None, choices.get("encoding") or None)
    yield "sheet", sheets, table.grid.name
    names = list(dict.fromkeys(filter(None, table.names)))
    yield from ((name, names, choices.get(name)) for name in ("actual", "score", "rival", "count"))
    if choices.get("actual") in names:
        # Only its score tells a last row with a new label from a footer.
        chosen = [choices[name] for name in ("actual", "score") if choices.get(name) in names]
        columns, _ = table.read(list(map(table.position, chosen)))
        labels = sorted(Labels(columns[0]).classes[:MOST_LABELS])
        yield "positive", labels, choices.get("positive")
        negatives = [*labels, ALL_OTHERS] if len(labels) > 2 and ALL_OTHERS not in labels else labels
        yield "negative", negatives, choices.get("negative")
