"""The course on the front page: a card for each lesson, in the parts that the start page gives."""

import json
import re
from html import escape

from nbformat import NotebookNode

from rocviz.web.embedding import figure
from tools.site import prose
from tools.site.covers import cover
from tools.site.outline import things_to_do

ROW = re.compile(r"\| \[(\d\d) (.+?)\]\((.+?)\.ipynb\) \| (.+?) \|")


def progress_html(notebook: NotebookNode) -> str:
    return f'<span class="done-so-far" data-items="{escape(json.dumps(things_to_do(notebook)))}"></span>'


def course_html(lessons: dict[str, NotebookNode]) -> str:
    parts, heading = [], ""
    for cell in next(iter(lessons.values())).cells:
        for block in prose.blocks(cell.source) if cell.cell_type == "markdown" else []:
            if block.startswith("#"):
                heading = prose.title_of(block)
            elif rows := ROW.findall(block):
                cards = "".join(_card(lessons[row[2]], *row) for row in rows)
                parts.append(f'<h3>{escape(heading)}</h3><ol class="cards">{cards}</ol>')
    return f'<div class="course">{"".join(parts)}</div>'


def _card(notebook: NotebookNode, number: str, title: str, name: str, question: str) -> str:
    return (
        f'<li><a href="{name}.html" data-title="lesson {number}">'
        f'<div class="cover" aria-hidden="true">{figure(cover(name))}</div>'
        f'<div><span class="lesson-number">{number}</span><b>{escape(title)}</b><i>{escape(question)}</i>'
        f"{progress_html(notebook)}</div></a></li>"
    )
