"""The form in a notebook: it keeps uploads and choices in the notebook's folder, and saves reports there."""

import json
from pathlib import Path, PureWindowsPath
from typing import Any

import traitlets

from rocviz import datasets, explore
from rocviz.charts.threshold import metrics_that_hold
from rocviz.extras.files.scores import Cases
from rocviz.extras.files.source import refuse_if_large
from rocviz.reporting.answers import EXAMPLE_NOTE, FORM, Answer, Cache, answer, form_html
from rocviz.reporting.page import Report
from rocviz.scores import Scores, altered
from rocviz.web.embedding import script, stylesheet
from rocviz.web.saving import numbered, write_whole
from rocviz.web.widgets import LiveWidget

MEMORY = ".report-form.json"


class report_form(LiveWidget):
    """Upload or name a file, choose its columns and positive class, explore it and save a report.

    It starts on the file and choices that were last used in this folder, or else on the example file.
    `scores` is what has been chosen, and `source` says where it came from.

    >>> rv.report_form().source
    'the example file'
    """

    _esm = script("form-widget")
    _css = stylesheet("chart", "form")
    _html = traitlets.Unicode(form_html(in_notebook=True)).tag(sync=True)
    _shown = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self._folder = Path.cwd()
        self._cache: Cache = {}
        self._arriving = bytearray()
        self._file = ""  # which stands for the example
        try:
            memory = json.loads((self._folder / MEMORY).read_bytes())
            self._file = memory["file"]
            self._answer = answer(self._path, memory["choices"], self._cache)
        except FileNotFoundError:
            self._answer = answer(self._path, FORM["example"], self._cache)
        except (ValueError, OSError, LookupError, TypeError, RecursionError):
            problem = f"Your earlier choices in {MEMORY} cannot be read. Choose a file again."
            self._answer = Answer(FORM["defaults"], problem=problem)
        self._show()
        self.on_msg(self._receive)

    @property
    def scores(self) -> Scores:
        """The chosen column of the chosen file."""
        scores = self._results(self._answer)[0].models[0]
        return scores if self._file else altered(scores, name=f"{scores.name} (example)", notes=(EXAMPLE_NOTE,))

    @property
    def costs(self) -> tuple[float, ...]:
        """What a false alarm costs, and what a miss costs. A column gives its mean over the class it applies to."""
        data, report = self._results(answer(self._path, self._answer.choices | {"goal": "costs"}, self._cache))
        is_positive = data.models[0].actual
        return tuple(
            float(data.columns[name][cases].mean() if name in data.columns else getattr(report.options, name))
            for name, cases in (("fp_cost", ~is_positive), ("fn_cost", is_positive))
        )

    @property
    def prevalence(self) -> float | None:
        """The real share of positives, or None if the file has the real share."""
        return self.report().options.prevalence

    @property
    def metrics(self) -> tuple[str, ...]:
        """The usual metrics, without those that the real prevalence or flag rate would change."""
        return ("precision", "npv") if self._answer.choices.get("flag_rate") else metrics_that_hold(self.prevalence)

    def report(self) -> Report:
        """The report for all that has been chosen, as "Save the report" writes it."""
        return self._results(self._answer)[1]

    @property
    def source(self) -> str:
        """The file's name, or "the example file"."""
        return self._file or "the example file"

    def __repr__(self) -> str:
        return f"A form for your own file, showing {self.source}."

    @property
    def _path(self) -> Path:
        return self._folder / Path(self._file).expanduser() if self._file else datasets.example_file()

    def _results(self, found: Answer) -> tuple[Cases, Report]:
        if not (found.data and found.report):
            advice = found.problem or "See what it asks for."
            raise ValueError(f"The form has no scores from {self.source} yet. {advice}")
        return found.data, found.report

    def _receive(self, _: object, message: dict[str, Any], buffers: list[bytes]) -> None:
        """web/js/form-widget.js sends these. The reply has the message's `id`, so that a late one can be ignored."""
        reply = {"id": message["id"]}
        try:
            if "save" in message:
                reply["saved"] = self._answer.report and self._save(self._answer.report, message["save"])
            elif "piece" in message and not self._add_piece(buffers[0], **message["piece"]):
                return self.send(reply)  # which asks for the next
            else:
                self._file = message.get("file", self._file)
                self._answer = answer(self._path, message["choices"], self._cache)
                memory = {"version": 1, "file": self._file, "choices": self._answer.choices}
                write_whole(self._folder / MEMORY, json.dumps(memory).encode())
        except (ValueError, OSError) as error:
            reply["problem"] = str(error)
        self._show(**reply)

    def _add_piece(self, piece: bytes, name: str, size: int, start: int) -> bool:
        """Whether the upload is now whole, and is the form's file. It never replaces another file."""
        self._answer = Answer(FORM["defaults"])  # the last file's results must not pass for this one's
        refuse_if_large(size)
        self._arriving[start:] = piece
        if len(self._arriving) < size:
            return False
        content, self._arriving = bytes(self._arriving), bytearray()
        paths = numbered(self._folder / "uploads" / PureWindowsPath(name).name)
        path = next(path for path in paths if not path.exists() or path.read_bytes() == content)
        path.parent.mkdir(exist_ok=True)
        write_whole(path, content)
        self._file = f"uploads/{path.name}"
        return True

    def _save(self, report: Report, suffix: str) -> str:
        path = next(path for path in numbered(self._folder / f"report.{suffix}") if not path.exists())
        (report.save_json if suffix == "json" else report.save)(path)
        return path.name

    def _show(self, **reply: Any) -> None:
        shown = self._answer.shown() | {"file": self._file}
        if report := self._answer.report:
            shown["summary"] = " ".join(["The report says:", report.headline, *report.cautions])
            if self._answer.choices["kind"] == "predicted":
                shown["table"] = explore.counts(self.scores.at(1), self.metrics).table
            else:
                shown["table"] = explore.threshold(self.scores, metrics=self.metrics).table
        self._shown = shown | reply
