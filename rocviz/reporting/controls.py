"""The form's menus and boxes, and remembering what they were set to."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from rocviz.errors import Option
from rocviz.saving import write_whole

Choices = dict[str, Any]

MEMORY, MEMORY_VERSION = ".report-form.json", 1
FEWEST_WORTH_SHOWING = {"sheet": 2, "negative": 3}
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


def _made() -> dict[str, Any]:
    """Under the names of the options that they set."""
    look: dict[str, Any] = {"style": {"description_width": "9.5em"}, "layout": {"width": "24em", "max_width": "98%"}}
    return {
        "path": widgets.Text(description="or name a file", placeholder="scores.csv, then Enter", **look),
        "sheet": widgets.Dropdown(description="Sheet", **look),
        "encoding": widgets.Dropdown(description="Encoding", options=list(ENCODINGS.items()), **look),
        "decimal": widgets.Dropdown(
            description="Decimal mark", options=[("Automatic", ""), ("Point", "."), ("Comma", ",")], **look
        ),
        "actual": widgets.Dropdown(description="Actual class", **look),
        "positive": widgets.Dropdown(description="Positive class", **look),
        "negative": widgets.SelectMultiple(description="Negative classes", **look),
        "score": widgets.Dropdown(description="Score", **look),
        "drop_missing": widgets.Checkbox(description="Drop rows with a missing value", indent=False),
        "fp_cost": widgets.FloatText(1, description="False alarm costs", **look),
        "fn_cost": widgets.FloatText(5, description="Miss costs", **look),
    }


class Controls(dict[str, Any]):
    def __init__(self) -> None:
        super().__init__(_made())

    @property
    def choices(self) -> Choices:
        return {name: control.value for name, control in self.items() if name != "path"}

    def start_from(self, choices: Choices) -> None:
        """Empty the menus that a file fills. Nothing but the costs is kept from another file."""
        for name in ("sheet", "actual", "score", "positive", "negative"):
            self.offer(name, [], {})
        costs = {name: self[name].value for name in ("fp_cost", "fn_cost")}
        for name, default in {"encoding": "", "decimal": "", "drop_missing": False, **costs}.items():
            self[name].value = choices.get(name, default)

    def offer(self, name: str, options: Sequence[str], choices: Choices) -> None:
        menu, chosen, is_needed = self[name], choices.get(name), len(options) >= FEWEST_WORTH_SHOWING.get(name, 0)
        menu.options, menu.layout.display = (options, None) if is_needed else ([], "none")
        if name == "negative":
            menu.value = [label for label in chosen or () if label in menu.options]
        else:
            menu.value = chosen if chosen in menu.options else None

    def naming(self, option: Option) -> str:
        """How an error points to a control."""
        value = "" if option.value in (None, True) or option.name == "encoding" else f" set to {option.value!r}"
        return f"“{self[option.name].description}”{value}"


def remember(folder: Path, file: str, choices: Choices) -> None:
    write_whole(folder / MEMORY, json.dumps({"version": MEMORY_VERSION, "file": file, "choices": choices}).encode())


def remembered(folder: Path) -> tuple[str, Choices] | None:
    if not (folder / MEMORY).exists():
        return None
    try:
        memory = json.loads((folder / MEMORY).read_bytes())
        return memory["file"], memory["choices"]
    except (ValueError, LookupError, TypeError) as error:
        raise ValueError(f"Your earlier choices in {MEMORY} cannot be read. Choose a file again.") from error
