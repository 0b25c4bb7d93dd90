"""An executed lesson, made ready to be a page with no kernel behind it."""

import re

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_output

from tools.notebooks import WIDGET_VIEW
from tools.site.figures import html_of

NEEDS_KERNEL = (
    '<p class="needs-kernel">These widgets call Python, so they appear when you '
    '<a href="install.html">run the notebook</a>.</p>'
)
YOUR_TURN = '<p class="verdict">Work it out on paper or in the notebook, then compare.</p>'


def alt_text(cell: NotebookNode, output: NotebookNode) -> str:
    """A rocviz picture brings its caption; a plain matplotlib one needs "alt" in its cell's metadata."""
    return output.metadata.get("image/png", {}).get("alt") or cell.metadata["alt"]


def for_site(name: str, notebook: NotebookNode, has_deck: bool) -> NotebookNode:
    for cell in notebook.cells:
        if cell.source.startswith("rv.quiz("):
            cell.metadata["tags"] = ["remove-input"]
        for number, output in enumerate(cell.get("outputs", [])):
            data = output.get("data", {})
            if html := html_of(output):
                html = re.sub(r'<p class="verdict">.*?</p>', YOUR_TURN, html)
                cell.outputs[number] = new_output("display_data", {"text/html": html})
            elif WIDGET_VIEW in data:
                cell.outputs[number] = new_output("display_data", {"text/html": NEEDS_KERNEL})
            elif "image/png" in data:
                cell.metadata["mystnb"] = {"image": {"alt": alt_text(cell, output)}}
    links = f'<a href="notebooks/{name}.ipynb" download>Download the notebook</a>'
    links += f' <a href="slides/{name}.html">Slides</a>' * has_deck
    title, _, rest = notebook.cells[0].source.partition("\n")
    notebook.cells[0] = new_markdown_cell(f'{title}\n\n<p class="lesson-links">{links}</p>\n{rest}')
    return notebook
