"""What a cell's outputs show: their HTML, printed text and alt text."""

import re
from html import escape

from nbformat import NotebookNode

from rocviz.web.embedding import assets, placeholder, stylesheet


def alt_text(cell: NotebookNode, output: NotebookNode) -> str:
    """A rocviz picture brings its caption; a plain matplotlib one should have "alt" in its cell's metadata."""
    return output.metadata.get("image/png", {}).get("alt") or cell.metadata.get(
        "alt", "A figure drawn by the lesson's code"
    )


def printed_text(cell: NotebookNode) -> str:
    return "".join(output.get("text") or output.get("data", {}).get("text/plain", "") for output in cell.outputs)


def html_of(output: NotebookNode) -> str:
    """An output's HTML without what the pages share; or nothing, if it has none or must stay an image."""
    shown_as = output.get("metadata", {}).get("image/png", {})
    if "chart" in shown_as:
        return placeholder("chart", {"table": shown_as["chart"]}, f"<p>{escape(shown_as['alt'])}</p>")
    html = output.get("data", {}).get("text/html", "")
    html = html.replace(assets(), "").replace(f"<style>{stylesheet('exercises')}</style>", "")
    return re.sub(r"""(?<='>)<img alt="([^"]*)"[^>]*>""", r"<p>\1</p>", html)  # an explorer's still
