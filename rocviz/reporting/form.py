"""From a file to a saved report, in a notebook."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from rocviz import datasets, explore
from rocviz.charts.threshold import metrics_that_hold
from rocviz.extras.files.scores import Cases
from rocviz.inputs import OptionError
from rocviz.reporting.choices import EXAMPLE_CHOICES, EXAMPLE_NOTE, Choices, menus, request_for
from rocviz.reporting.controls import OF_THE_GOAL, Controls
from rocviz.reporting.page import Report
from rocviz.reporting.upload import Upload
from rocviz.scores import Scores, altered
from rocviz.web.saving import numbered, write_whole

MEMORY = ".report-form.json"


class report_form(widgets.VBox):
    """Upload or name a file, choose its columns and positive class, explore it and save a report.

    It starts on the file and choices that were last used in this folder, or else on the example file.
    `scores` is what has been chosen, and `source` says where it came from.

    >>> rv.report_form().source
    'the example file'
    """

    def __init__(self) -> None:
        self._folder = Path.cwd()
        self._controls = Controls()
        self._listening = False
        self._file = ""  # which stands for the example
        self._models: list[Scores] = []
        self._message = widgets.HTML()
        self._saved = widgets.HTML()
        self._figure = widgets.VBox()
        self._save = _button("Save the report", self._save_report, button_style="primary")
        upload = Upload(self._folder / "uploads", self._uploaded, self._failed)
        example = _button("Use the example", lambda: self._change_to("", EXAMPLE_CHOICES))
        rows: list[list[Any]] = [
            [upload, "path", example],
            ["sheet", "encoding", "decimal"],
            ["actual", "positive", "negative", "score", "kind", "rival", "count", "prevalence", "drop_missing"],
            [self._message],
            list(OF_THE_GOAL),
            [self._save, self._saved],
        ]
        boxes = [
            widgets.HBox([self._controls.get(part, part) for part in row], layout={"flex_flow": "row wrap"})
            for row in rows
        ]
        super().__init__([*boxes[:4], self._figure, *boxes[4:]])
        with self._updating():
            self._open(*self._remembered())
        self._controls["path"].on_msg(self._named)
        for name, control in self._controls.items():
            control.observe(lambda _, name=name: self._chosen(name), "value")

    @property
    def scores(self) -> Scores:
        """The chosen column of the chosen file."""
        return self._chosen_models()[0]

    @property
    def costs(self) -> tuple[float, float]:
        """What a false alarm costs, and what a miss costs."""
        return self._controls["fp_cost"].value, self._controls["fn_cost"].value

    @property
    def prevalence(self) -> float | None:
        """The real share of positives, or None if the file has the real share."""
        return request_for(self._controls.choices | {"goal": ""}).options.prevalence

    @property
    def metrics(self) -> tuple[str, ...]:
        """The usual metrics, without those that the real prevalence would change."""
        return metrics_that_hold(self.prevalence)

    def report(self) -> Report:
        """The report for all that has been chosen, as "Save the report" writes it."""
        models = self._chosen_models()
        return request_for(self._controls.choices).report(Cases(models, {}))

    def _chosen_models(self) -> list[Scores]:
        if not self._models:
            raise ValueError(f"The form has no scores from {self.source} yet. See what it asks for.")
        return self._models

    @property
    def source(self) -> str:
        """The file's name, or "the example file"."""
        return self._file or "the example file"

    def __repr__(self) -> str:
        return f"A form for your own file, showing {self.source}."

    def _uploaded(self, path: Path) -> None:
        self._change_to(path.relative_to(self._folder).as_posix(), {})

    def _named(self, box: widgets.Text, message: dict[str, str], _: object) -> None:
        file = box.value.strip(' "')  # Windows copies a path with its quotes
        if file and message.get("event") == "submit":
            self._change_to(file, self._controls.choices if file == self._file else {})

    def _chosen(self, name: str) -> None:
        if not self._listening or name == "path":
            return
        if name in OF_THE_GOAL:
            self._controls.show_goal()
            self._remember()
        else:
            self._change_to(self._file, self._controls.choices)

    def _change_to(self, file: str, choices: Choices) -> None:
        with self._updating():
            self._open(file, choices)
        self._remember()

    def _remember(self) -> None:
        memory = {"version": 1, "file": self._file, "choices": self._controls.choices}
        with self._errors_shown_in(self._saved):
            write_whole(self._folder / MEMORY, json.dumps(memory).encode())

    def _remembered(self) -> tuple[str, Choices]:
        try:
            memory = json.loads((self._folder / MEMORY).read_bytes())
            return memory["file"], memory["choices"]
        except FileNotFoundError:
            return "", EXAMPLE_CHOICES
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise ValueError(f"Your earlier choices in {MEMORY} cannot be read. Choose a file again.") from error

    @contextmanager
    def _updating(self) -> Iterator[None]:
        """Whatever was on show goes first, so that it can never pass for the new file's results."""
        self._listening = False
        for explorer in self._figure.children:
            explorer.close()
        self._models = []
        self._figure.children = []
        self._saved.value = ""
        self._save.disabled = True
        self._message.value = "<p>Reading...</p>"
        try:
            with self._errors_shown_in(self._message):
                yield
        finally:
            self._listening = True

    def _failed(self, error: Exception) -> None:
        with self._updating():
            raise error

    @contextmanager
    def _errors_shown_in(self, place: widgets.HTML) -> Iterator[None]:
        try:
            yield
        except (ValueError, OSError) as error:
            advice = error.worded(self._controls.naming) if isinstance(error, OptionError) else str(error)
            place.value = f'<p role="alert" style="line-height: 1.5"><b>✗</b> {escape(advice)}</p>'

    def _open(self, file: str, choices: Choices) -> None:
        """Offer what the file holds, and choose only `choices`: nothing is guessed, or kept from another file."""
        self._file = self._controls["path"].value = file
        self._controls.start_from(choices)
        path = self._folder / Path(file).expanduser() if file else datasets.example_file()
        for menu in menus(path, choices):
            self._controls.offer(*menu)
        self._show(path)

    def _show(self, path: Path) -> None:
        choices = self._controls.choices
        if None in (choices["actual"], choices["score"], choices["positive"]):
            self._message.value = (
                f"<p>Choose the actual class, the positive class and the score in {escape(self.source)}.</p>"
            )
            return
        request = request_for(choices | {"goal": ""})
        models = request.read(path).models
        if not self._file:
            models = [altered(model, name=f"{model.name} (example)", notes=(EXAMPLE_NOTE,)) for model in models]
        scores = models[0]
        findings = request.report(Cases(models, {}))
        said = [f"Showing {len(scores):,} cases from {self.source}.", findings.headline, *findings.cautions]
        self._message.value = f'<p style="line-height: 1.5">{escape(" ".join(said))}</p>'
        if choices["kind"] == "predicted":
            self._figure.children = [explore.counts(scores.at(1), self.metrics)]
        else:
            self._figure.children = [explore.threshold(scores, metrics=self.metrics)]
        self._models = models
        self._save.disabled = False

    def _save_report(self) -> None:
        with self._errors_shown_in(self._saved):
            page = next(path for path in numbered(self._folder / "report.html") if not path.exists())
            self.report().save(page)
            self._saved.value = f"<p>Saved <b>{page.name}</b> beside this notebook. Open it in a web browser.</p>"


def _button(label: str, action: Callable[[], None], **look: str) -> widgets.Button:
    button = widgets.Button(description=label, **look)
    button.on_click(lambda _: action())
    return button
