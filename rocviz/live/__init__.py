"""Widgets that need no kernel: one set of scripts serves JupyterLab, the site, slides and reports."""

import json
import re
from html import escape
from pathlib import Path
from typing import Any
from uuid import uuid4

import anywidget

from rocviz.plot.style import PALETTE

FOLDER = Path(__file__).parent
IMPORT = re.compile(r'^import \{[^}]*\} from "(.+)";\n', re.MULTILINE)


def bundle(entry: Path, seen: set[Path] | None = None) -> str:
    """A module and all that it imports as one script, since pages opened from disk cannot import."""
    seen = set() if seen is None else seen
    if entry in seen:
        return ""
    seen.add(entry)
    source = entry.read_text(encoding="utf-8")
    imported = "".join(bundle((entry.parent / name).resolve(), seen) for name in IMPORT.findall(source))
    return imported + re.sub(r"^export (?!default)", "", IMPORT.sub("", source), flags=re.MULTILINE)


def stylesheet(own: Path | None = None) -> str:
    colours = "".join(f"--{name}:{colour};" for name, colour in PALETTE.items())
    files = [FOLDER / "live.css", *([own] if own else [])]
    return f".rocviz{{{colours}}}\n" + "".join(file.read_text(encoding="utf-8") for file in files)


class LiveWidget(anywidget.AnyWidget):
    """A widget whose script draws from its synced state alone. The script names its drawing function `render`."""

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
        state = json.dumps({name: getattr(self, name) for name in self.state_names}, separators=(",", ":"))
        state, key = state.replace("<", r"\u003c"), f"rocviz-{uuid4().hex}"
        return (
            f'<div id="{key}">{fallback}</div><style>{self._css}</style><script type="module">\n'
            f'{self._esm}{bundle(FOLDER / "standalone.js")}mountAlone(render, "{key}", {state});\n</script>'
        )

    def without_kernel(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The output's data and metadata for viewers that have no widgets."""
        text = repr(self)
        return {"text/plain": text, "text/html": self.html(f"<pre>{escape(text)}</pre>")}, {}

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        view, _ = super()._repr_mimebundle_(**options) or ({}, {})
        data, metadata = self.without_kernel()
        return view | data, metadata
