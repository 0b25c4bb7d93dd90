"""Figures for the browser to draw, from one script and one stylesheet that all pages share."""

import re
import shutil
from html import escape
from pathlib import Path

from nbformat import NotebookNode

from rocviz.web.embedding import EVERY_STYLE, assets, placeholder, script, stylesheet


def write_assets(folder: Path) -> None:
    # A page opened from disk may not load a module, so the bundle gets a scope of its own here.
    (folder / "rocviz.js").write_text(f'(() => {{ "use strict"; {script("page")} }})();', encoding="utf-8")
    shutil.copy(Path(__file__).with_name("built") / "course.js", folder)
    (folder / "rocviz.css").write_text(stylesheet(*EVERY_STYLE), encoding="utf-8")


def html_of(output: NotebookNode) -> str:
    """An output's HTML without what the pages share; or nothing, if it has none or must stay an image."""
    shown_as = output.get("metadata", {}).get("image/png", {})
    if "chart" in shown_as:
        return placeholder("chart", {"table": shown_as["chart"]}, f"<p>{escape(shown_as['alt'])}</p>")
    html = output.get("data", {}).get("text/html", "")
    html = html.replace(assets(), "").replace(f"<style>{stylesheet('exercises')}</style>", "")
    return re.sub(r"""(?<='>)<img alt="([^"]*)"[^>]*>""", r"<p>\1</p>", html)  # an explorer's still
