"""From a file to a saved report, in stock ipywidgets."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from itertools import count
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from rocviz import datasets, explore
from rocviz.files.frames import read_table
from rocviz.files.scores import read_models
from rocviz.files.source import Source
from rocviz.inputs import spelling
from rocviz.pages.reports import Report
from rocviz.scores import Scores

MOST_LABELS = 20


class ReportForm(widgets.VBox):
    """Upload or name a file, choose its columns and positive class, explore it and save a report.

    It starts on the example file. `scores` is what has been chosen.
    """

    def __init__(self) -> None:
        look: dict[str, Any] = {
            "style": {"description_width": "9.5em"},
            "layout": {"width": "24em", "max_width": "98%"},
        }
        self.upload = widgets.FileUpload(accept=".csv,.tsv,.txt,.xlsx", description="Upload")
        self.path = widgets.Text(
            description="or name a file", placeholder="scores.csv, then Enter", continuous_update=False, **look
        )
        self.actual, self.score, self.positive = (
            widgets.Dropdown(description=label, **look) for label in ("Actual class", "Score", "Positive class")
        )
        self.drop_missing = widgets.Checkbox(description="Drop rows with a missing value", indent=False)
        self.fp_cost = widgets.FloatText(1, description="False alarm costs", **look)
        self.fn_cost = widgets.FloatText(5, description="Miss costs", **look)
        self.save = widgets.Button(description="Save the report", button_style="primary")
        self.message, self.saved, self.figure = widgets.HTML(), widgets.HTML(), widgets.VBox()
        rows = (
            [self.upload, self.path],
            [self.actual, self.positive, self.score, self.drop_missing],
            [self.message],
            [self.fp_cost, self.fn_cost],
            [self.save, self.saved],
        )
        boxes = [widgets.HBox(row, layout={"flex_flow": "row wrap"}) for row in rows]
        super().__init__([*boxes[:3], self.figure, *boxes[3:]])

        self._scores: Scores | None = None
        self._open(datasets.example_file(), "the example file")
        self.actual.value, self.score.value = "subscribed", "new_model"
        self._offer_labels()
        self.positive.value = "yes"
        self._read()
        self.upload.observe(self._uploaded, "value")
        self.path.observe(self._named, "value")
        self.actual.observe(self._offer_labels, "value")
        for choice in (self.score, self.positive, self.drop_missing):
            choice.observe(self._read, "value")
        self.save.on_click(self._save)

    @property
    def scores(self) -> Scores:
        """The chosen column of the chosen file."""
        if self._scores is None:
            raise ValueError("Choose a file, its two columns and the positive class in the form first.")
        return self._scores

    def __repr__(self) -> str:
        return f"A form for your own file, showing {self._name}."

    @contextmanager
    def _errors_shown_in(self, place: widgets.HTML) -> Iterator[None]:
        try:
            with warnings.catch_warnings(action="ignore"):  # the report's cautions are shown in their place
                yield
        except (ValueError, OSError) as error:
            advice = str(error).replace("with drop_missing=True", "by ticking the box")
            place.value = f'<p role="alert"><b>✗</b> {escape(advice)}</p>'

    def _uploaded(self, change: Any) -> None:
        if change.new:
            self.path.value = ""
            self._open(io.BytesIO(change.new[0].content), change.new[0].name)

    def _named(self, change: Any) -> None:
        if change.new:
            self._open(change.new.strip(' "'), change.new)  # Windows copies a path with its quotes

    def _open(self, source: Source, name: str) -> None:
        self._source, self._name, self._table = source, name, None
        self._offer([self.actual, self.score, self.positive], [])
        self._read()
        with self._errors_shown_in(self.message):
            self._table = read_table(source)
            self._offer([self.actual, self.score], list(self._table.columns))

    def _offer(self, menus: list[widgets.Dropdown], options: list[str]) -> None:
        for menu in menus:
            menu.value = None  # nothing is guessed, or carried over from another file
            menu.options = options

    def _offer_labels(self, _: object = None) -> None:
        labels = []
        if self._table is not None and self.actual.value is not None:
            labels = self._table[[self.actual.value]].iloc[:, 0].dropna().unique()[:1000].tolist()
        self._offer(
            [self.positive], sorted({spelling(label): label for label in labels if label}.values())[:MOST_LABELS]
        )
        self._read()

    def _read(self, _: object = None) -> None:
        for explorer in self.figure.children:
            explorer.close()
        self._scores, self.figure.children, self.saved.value, self.save.disabled = None, [], "", True
        if None in (self.actual.value, self.score.value, self.positive.value):
            self.message.value = (
                f"<p>Choose the actual class, the positive class and the score in {escape(self._name)}.</p>"
            )
            return
        with self._errors_shown_in(self.message):
            [scores] = read_models(
                self._source,
                self.actual.value,
                [self.score.value],
                self.positive.value,
                drop_missing=self.drop_missing.value,
            )
            cautions = " ".join(Report(scores).cautions)
            self.message.value = f"<p>Showing {len(scores):,} cases from {escape(self._name)}. {escape(cautions)}</p>"
            self._scores, self.figure.children, self.save.disabled = (scores, [explore.threshold(scores)], False)

    def _save(self, _: object) -> None:
        with self._errors_shown_in(self.saved):
            names = (Path("report.html" if n == 1 else f"report-{n}.html") for n in count(1))
            page = next(name for name in names if not name.exists())
            Report(self.scores, fp_cost=self.fp_cost.value, fn_cost=self.fn_cost.value).save(page)
            self.saved.value = f"<p>Saved <b>{page}</b> beside this notebook. Open it in a web browser.</p>"
