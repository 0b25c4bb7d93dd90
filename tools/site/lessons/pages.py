"""An executed lesson, made ready to be a page with no kernel behind it."""

import re
from copy import deepcopy
from html import escape
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_output

from rocviz.web.exporting import WIDGET_VIEW
from tools import glossary
from tools.site.cells.packing import code_cells
from tools.site.figures.pages import figure_pages
from tools.site.learner.progress import progress_html
from tools.site.lessons.calls import ending_call, tags_of
from tools.site.lessons.course import Lesson
from tools.site.lessons.exercises import exercise_html
from tools.site.lessons.outputs import alt_text, html_of, printed_text
from tools.site.python.runtime import Runnable

NEEDS_KERNEL = (
    '<p class="needs-kernel">This part calls Python, so it works only when you '
    '<a href="install.html">run the lesson in JupyterLab</a>.</p>'
)
OWN_FILE = (
    "<p>In JupyterLab, this shows a form that asks for your file and your costs. On this site, it has its own page.</p>"
    '<p class="start"><a href="your-scores.html">Judge your own file</a></p>'
    "<p>That page needs no install, and your file stays on your computer. This lesson goes on with the example.</p>"
)
WORKED_PROMPTS = {"code_prompt_show": "Show how to do it", "code_prompt_hide": "Hide this step"}
GOALS = re.compile(r"After this lesson (you will be able to):\n\n((?:- .+\n?)+)")


def lesson_page(lesson: Lesson, has_deck: bool, runnable: Runnable | None) -> NotebookNode:
    """A site that has no Python has no `runnable` lesson."""
    notebook = deepcopy(lesson.notebook)
    own_pages = list(figure_pages(lesson))
    cells = {key: cell for key, cell in code_cells(notebook).items() if "lab-only" not in tags_of(cell)}
    notebook.cells = [cell for cell in notebook.cells if "lab-only" not in tags_of(cell)]
    for key, cell in cells.items():
        cell.metadata["tags"] = [*tags_of(cell), *_display_tags(cell), f"cell-{key}"]
        if runnable and not {"remove-input", "remove-cell"} & set(tags_of(cell)):
            cell.metadata["tags"].append("editable" if key in runnable.cells else "needs-jupyter")
        if _prints_a_table(cell):
            cell.metadata["tags"].append("table")
        if call := ending_call(cell, "check"):
            cell.outputs = [_html_output(exercise_html(call, lesson.entry(call)))]
        for number, output in enumerate(cell.outputs):
            instead = OWN_FILE if "rv.report_form(" in cell.source else NEEDS_KERNEL
            html = html_of(output) or (instead if WIDGET_VIEW in output.get("data", {}) else "")
            if own_pages and html == own_pages[0].figure:
                html += f'<p class="share"><a href="figures/{own_pages.pop(0).name}.html">Share this figure</a></p>'
            if html:
                cell.outputs[number] = _html_output(html)
            elif "image/png" in output.get("data", {}):
                cell.metadata["mystnb"] = {"image": {"alt": alt_text(cell, output)}}
        if "worked" in tags_of(cell):
            cell.metadata["mystnb"] = cell.metadata.get("mystnb", {}) | WORKED_PROMPTS
    for cell in (cell for cell in notebook.cells if cell.cell_type == "markdown"):
        cell.source = glossary.LINK.sub(lambda link: f"[{link[1]}](glossary.md#{link[2].lower()})", cell.source)
    folded = r'<details class="goals"><summary>What \1 do</summary>\n\n\2\n\n</details>\n'
    notebook.cells[0].source = GOALS.sub(folded, notebook.cells[0].source)
    notebook.cells.append(new_markdown_cell(_ending(lesson, has_deck, runnable)))
    return notebook


def _html_output(html: str) -> NotebookNode:
    return new_output("display_data", {"text/html": html})


def _ending(lesson: Lesson, has_deck: bool, runnable: Runnable | None) -> str:
    links = [f'<a href="notebooks/{quote(lesson.path.name)}" download>Download the notebook</a>']
    links += [f'<a href="notebooks/{quote(file.name)}" download>{escape(file.name)}</a>' for file in lesson.banks]
    links.append('<a href="progress.html">Save or hand in your progress</a>')
    if has_deck:
        links.append(f'<a href="slides/{lesson.name}.html">Slides</a>')
    start_over = '<button type="button" class="start-over" hidden>Start over</button>'
    about = f'data-lesson="{lesson.name}" data-script="{runnable.script if runnable else ""}"'
    return f'<div class="lesson-end" {about}><p>{progress_html(lesson)} {start_over}</p><p>{" ".join(links)}</p></div>'


def _display_tags(cell: NotebookNode) -> list[str]:
    """Questions show no code. Code that only draws is folded away, unless it is tagged "show-code"."""
    if "worked" in tags_of(cell):
        return ["hide-cell"]
    if ending_call(cell, "check") or ((quiz := ending_call(cell, "quiz")) and not quiz.code_before):
        return ["remove-input"]
    if all(line.startswith(("import ", "from ")) for line in cell.source.splitlines() if line):
        return ["remove-cell"]
    kinds = {kind for output in cell.outputs for kind in output.get("data", ["printed"])}
    draws = ["figure"] if kinds & {"image/png", WIDGET_VIEW} or "data-rocviz" in str(cell.outputs) else []
    return [*draws, "hide-input"] if draws and "printed" not in kinds and "show-code" not in tags_of(cell) else draws


def _prints_a_table(cell: NotebookNode) -> bool:
    """Other text may wrap on a phone."""
    return len(re.findall(r"\S {3,}\S+ {3,}\S.*", printed_text(cell))) > 2
