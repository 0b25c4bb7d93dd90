"""The course on the front page: a card for each lesson, in the parts that the start page gives."""

import re
from html import escape

from rocviz.web.embedding import figure
from tools.site.front.covers import cover
from tools.site.learner.progress import progress_html
from tools.site.lessons import prose
from tools.site.lessons.course import Lesson

ROW = re.compile(r"\| \[.+?\]\((.+?)\.ipynb\) \| (.+?) \|")


def start_link(first: Lesson) -> str:
    number = _numbered(first)[0]
    return (
        f'<a class="continue-link" href="{first.name}.html">Start {f"lesson {number}" if number else "the course"}</a>'
    )


def course_html(start_page: Lesson, taught: list[Lesson]) -> str:
    """A lesson that the start page's tables do not list comes last, with no question."""
    waiting = {lesson.name: lesson for lesson in taught}
    parts = []
    heading = ""
    for cell in start_page.notebook.cells:
        for block in prose.blocks_of(cell):
            heading = prose.title_of(block) if block.startswith("#") else heading
            if cards := [_card(waiting.pop(name), asks) for name, asks in ROW.findall(block) if name in waiting]:
                parts.append(f'<h3>{escape(heading)}</h3><ol class="cards">{"".join(cards)}</ol>')
    if waiting:
        cards = [_card(lesson, "") for lesson in waiting.values()]
        if parts:
            parts.append("<h3>More lessons</h3>")
        parts.append(f'<ol class="cards">{"".join(cards)}</ol>')
    return f'<div class="course">{"".join(parts)}</div>'


def _numbered(lesson: Lesson) -> tuple[str, str]:
    number, _, rest = lesson.title.partition(" ")
    return (number, rest) if re.fullmatch(r"\d\d", number) else ("", lesson.title)


def _card(lesson: Lesson, question: str) -> str:
    number, title = _numbered(lesson)
    above = f'<span class="lesson-number">{number}</span>' if number else ""
    return (
        f'<li><a href="{lesson.name}.html" data-title="{escape(f"lesson {number}" if number else title)}">'
        f'<div class="cover" aria-hidden="true">{figure(cover(lesson.name))}</div>'
        f"<div>{above}<b>{escape(title)}</b><i>{escape(question)}</i>{progress_html(lesson)}</div></a></li>"
    )
