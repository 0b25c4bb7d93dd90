"""A page for each explorer, to link to or to put in a frame."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader

from rocviz.web.exporting import WIDGET_VIEW
from tools.site.lessons import prose
from tools.site.lessons.calls import calls_in, tags_of
from tools.site.lessons.course import Lesson, page_name
from tools.site.lessons.outputs import html_of


class FigurePage(NamedTuple):
    name: str
    title: str
    figure: str


def figure_pages(lesson: Lesson) -> Iterator[FigurePage]:
    """One is named for its tasks where it has some, so that its address outlasts edits to the lesson."""
    heading = lesson.title
    names: set[str] = set()
    for cell in (cell for cell in lesson.notebook.cells if "lab-only" not in tags_of(cell)):
        for block in prose.blocks_of(cell):
            heading = prose.title_of(block) if block.startswith("#") else heading
        for output in cell.get("outputs", []):
            if WIDGET_VIEW in output.get("data", {}) and (html := html_of(output)).startswith(
                '<div data-rocviz="chart"'
            ):
                key = next((call.key for call in calls_in(cell) if call.kind == "tasks"), "")
                name = page_name(Path(f"{lesson.name}-{key.removeprefix(lesson.name[:3])}.html"))
                name = name if key and name not in names else f"{lesson.name}-{len(names) + 1}"
                names.add(name)
                yield FigurePage(name, heading, html)


def write_figure_pages(folder: Path, lessons: list[Lesson]) -> None:
    folder.mkdir()
    template = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True).get_template("figure.html")
    for lesson in lessons:
        for page in figure_pages(lesson):
            (folder / f"{page.name}.html").write_text(
                template.render(lesson=lesson, **page._asdict()), encoding="utf-8"
            )
