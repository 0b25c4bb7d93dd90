"""The form, and what it shows for a file and some choices. The notebook and the site's page both ask `answer`."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rocviz.datasets import example_file
from rocviz.extras.files.cells import caseless
from rocviz.extras.files.header import find_table, sheet_names
from rocviz.extras.files.labels import ALL_OTHERS, Labels
from rocviz.extras.files.scores import Cases
from rocviz.inputs import Option, OptionError
from rocviz.reporting.options import OPTIONS
from rocviz.reporting.page import Report
from rocviz.reporting.request import Request
from rocviz.web.pages import render

Choices = dict[str, Any]
Cache = dict[str, Any]

FORM = tomllib.loads(Path(__file__).with_name("form.toml").read_text(encoding="utf-8"))
MOST_LABELS = 50
EXAMPLE_NOTE = "These are the example file's results, not your own."


def form_html(in_notebook: bool) -> str:
    return render("reporting/templates/form.html", form=FORM, options=OPTIONS, in_notebook=in_notebook)


@dataclass
class Answer:
    choices: Choices
    menus: dict[str, list[str]] = field(default_factory=dict)
    problem: str = ""
    named: list[str] = field(default_factory=list)  # the controls that the problem points to
    data: Cases | None = None
    report: Report | None = None

    def shown(self) -> dict[str, Any]:
        """What web/js/form.js needs, as JSON data."""
        shown = {name: getattr(self, name) for name in ("choices", "menus", "problem", "named")}
        return shown | {"cases": self.report and self.data and len(self.data.models[0])}


def answer(path: Path, choices: Choices, cache: Cache, progress: Callable[[str], None] = lambda step: None) -> Answer:
    """Nothing is guessed. The caller keeps `cache`, so that a new goal does not mean reading a large file again."""
    found = Answer(FORM["defaults"] | choices)
    try:
        progress("Reading the file")
        _offer_menus(found, path, cache)
        if all(found.choices.get(name) for name in ("actual", "positive", "score")):
            request = _request(found.choices)
            for name, column in request.options.columns.items():
                if caseless(column) not in map(caseless, found.menus["actual"]):
                    raise OptionError(Option(name), f" must be a number or the name of a column, but is {column!r}.")
            found.data = data = _cached(cache, "data", path, request.reading, lambda: request.read(path))
            progress(f"Measuring {len(data.models[0]):,} cases")
            found.report = request.report(data)
            if path == example_file():
                found.report.cautions.append(EXAMPLE_NOTE)
    except OptionError as error:
        found.problem = error.worded(_label)
        found.named = [part.name for part in error.args if isinstance(part, Option)]
    except (ValueError, OSError) as error:
        found.problem = str(error)
    return found


def _request(choices: Choices) -> Request:
    """The form has a box for every goal, but only those of the chosen goal count."""
    elsewhere = {"score", *(box for goal in FORM["goals"].values() for box in goal["boxes"])}
    given = {name: choices[name] for name in OPTIONS if name in choices and name not in elsewhere}
    for box in FORM["goals"][choices["goal"]]["boxes"]:
        if not str(choices[box]).strip():
            raise OptionError("Fill in ", Option(box), ", or choose another ", Option("goal"), ".")
        given[box] = choices[box]
    rival_kind = choices["kind"] if choices["rival_kind"] == "same" else choices["rival_kind"]
    for column, kind in ((choices["score"], choices["kind"]), (choices["rival"], rival_kind)):
        if column:
            given[FORM["kinds"][kind]] = [*given.get(FORM["kinds"][kind], ()), column]
    return Request(given)


def _label(option: Option) -> str:
    has_value = isinstance(option.value, str) and option.name != "encoding"  # an encoding is only an example
    return f"“{(FORM['fields'] | OPTIONS)[option.name]['label']}”" + (f" set to “{option.value}”" if has_value else "")


def _offer_menus(found: Answer, path: Path, cache: Cache) -> None:
    """One menu after another, so that those before an error still arrive. A choice that is not on offer is dropped."""
    choices, menus = found.choices, found.menus

    def offer(name: str, options: list[str]) -> None:
        menus[name] = options
        if choices.get(name) not in options:
            choices[name] = None

    offer("sheet", _cached(cache, "sheets", path, None, lambda: sheet_names(path)))
    where = choices["sheet"], choices.get("encoding") or None
    table = _cached(cache, "table", path, where, lambda: find_table(path, None, *where))
    choices["sheet"] = table.grid.name or None
    for name in ("actual", "score", "rival", "ids", "by", "count"):
        offer(name, list(dict.fromkeys(filter(None, table.names))))
    if choices["actual"]:
        # Only its score tells a last row with a new label from a footer.
        columns = [table.position(choices[name]) for name in ("actual", "score") if choices[name]]
        classes = _cached(cache, "classes", path, (where, columns), lambda: Labels(table.read(columns)[0][0]).classes)
        labels = sorted(classes[:MOST_LABELS])
        offer("positive", labels)
        menus["negative"] = [*labels, ALL_OTHERS] if len(labels) > 2 and ALL_OTHERS not in labels else labels
        choices["negative"] = [label for label in choices.get("negative") or () if label in menus["negative"]]


def _cached(cache: Cache, step: str, path: Path, settings: Any, work: Callable[[], Any]) -> Any:
    """The last result of this step, if the file and the settings are as they were."""
    key = path, path.exists() and (path.stat().st_mtime_ns, path.stat().st_size), settings
    if step not in cache or cache[step][0] != key:
        cache[step] = key, work()
    return cache[step][1]
