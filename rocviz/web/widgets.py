"""Widgets that need no kernel: the same scripts serve JupyterLab, the site, slides and reports."""

from html import escape
from typing import Any

import anywidget

from rocviz.web.embedding import assets, placeholder


class LiveWidget(anywidget.AnyWidget):
    """A widget that its script, named `kind`, draws from the traits in `state_names` alone."""

    kind = ""
    state_names: tuple[str, ...] = ()
    _is_wanted = False

    def open(self) -> None:
        """ipywidgets keeps every open widget for good, so this opens only once it is shown or linked."""
        if self._is_wanted:
            super().open()

    @property
    def model_id(self) -> str:
        self._is_wanted = True
        self.open()
        return super().model_id

    def html(self, fallback: str) -> str:
        """A self-contained live copy. `fallback` is the HTML that shows where scripts are stripped."""
        return placeholder(self.kind, {name: getattr(self, name) for name in self.state_names}, fallback) + assets()

    def without_kernel(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The output's data and metadata for viewers that have no widgets."""
        text = repr(self)
        return {"text/plain": text, "text/html": self.html(f"<pre>{escape(text)}</pre>")}, {}

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        view, for_colab = super()._repr_mimebundle_(**options) or ({}, {})
        data, metadata = self.without_kernel()
        return view | data, for_colab | metadata
