"""An executed lesson, made ready to be a page with no kernel behind it."""

import re

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_output

from tools.notebooks import WIDGET_VIEW
from tools.site.exercises import CHECK, exercise_html
from tools.site.figures import html_of
from tools.site.front import progress_html

NEEDS_KERNEL = (
    '<p class="needs-kernel">To bring a file of your own, <a href="install.html">run this lesson in JupyterLab</a>. '
    "On this page, it goes on with the example.</p>"
)
GOALS = re.compile(r"After this lesson (you will be able to):\n\n(.+)", re.DOTALL)


def alt_text(cell: NotebookNode, output: NotebookNode) -> str:
    """A rocviz picture brings its caption; a plain matplotlib one needs "alt" in its cell's metadata."""
    return output.metadata.get("image/png", {}).get("alt") or cell.metadata["alt"]


def tags_of(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def for_site(name: str, notebook: NotebookNode, has_deck: bool) -> NotebookNode:
    notebook.cells = [cell for cell in notebook.cells if "lab-only" not in tags_of(cell)]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.metadata["tags"] = [*tags_of(cell), *_how_shown(cell), *["table"] * _prints_a_table(cell)]
            cell.outputs = [_for_page(cell, output) for output in cell.outputs]
    folded = r'<details class="goals"><summary>What \1 do</summary>\n\n\2\n\n</details>'
    notebook.cells[0].source = GOALS.sub(folded, notebook.cells[0].source)
    links = f'<a href="notebooks/{name}.ipynb" download>Download the notebook</a>'
    links += f' <a href="slides/{name}.html">Slides</a>' * has_deck
    start_over = '<button type="button" class="start-over" hidden>Start over</button>'
    ending = f'<div class="lesson-end"><p>{progress_html(notebook)} {start_over}</p><p>{links}</p></div>'
    notebook.cells.append(new_markdown_cell(ending))
    return notebook


def _how_shown(cell: NotebookNode) -> list[str]:
    """Questions show no code. Code that only draws or imports is folded away, unless it is tagged "show-code"."""
    if cell.source.startswith("rv.quiz(") or CHECK.search(cell.source):
        return ["remove-input"]
    kinds = {kind for output in cell.outputs for kind in output.get("data", ["printed"])}
    draws = ["figure"] if kinds & {"image/png", WIDGET_VIEW} or "data-rocviz" in str(cell.outputs) else []
    only_imports = all(line.startswith(("import ", "from ")) for line in cell.source.splitlines() if line)
    if only_imports:
        return ["remove-cell"]
    return [*draws, "hide-input"] if draws and "printed" not in kinds and "show-code" not in tags_of(cell) else draws


def _prints_a_table(cell: NotebookNode) -> bool:
    """Other text may wrap on a phone."""
    printed = "".join(output.get("text") or output.data["text/plain"] for output in cell.outputs)
    return len(re.findall(r"\S {3,}\S+ {3,}\S.*", printed)) > 2


def _for_page(cell: NotebookNode, output: NotebookNode) -> NotebookNode:
    data = output.get("data", {})
    if CHECK.search(cell.source):
        return new_output("display_data", {"text/html": exercise_html(cell.source)})
    if html := html_of(output) or (NEEDS_KERNEL if WIDGET_VIEW in data else ""):
        return new_output("display_data", {"text/html": html})
    if "image/png" in data:
        cell.metadata["mystnb"] = {"image": {"alt": alt_text(cell, output)}}
    return output
