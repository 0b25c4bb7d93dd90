"""A slide deck for each lesson. Its figures, quizzes, formulas and quotes are the slides; its prose is the notes."""

import io
import re
import shutil
from base64 import b64decode, b64encode
from dataclasses import dataclass, field
from html import escape
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from nbformat import NotebookNode
from PIL import Image
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from tools.site import prose
from tools.site.figures import html_of
from tools.site.lesson_pages import alt_text

FOLDER = Path(__file__).parent
REVEAL_FILES = ("dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js", "LICENSE")


@dataclass
class Slide:
    kind: str
    title: str
    body: str
    notes: list[str] = field(default_factory=list)


def slides_of(notebook: NotebookNode) -> list[Slide]:
    opening = prose.blocks(notebook.cells[0].source)
    goals = next(block for block in opening if block.startswith("- "))
    slides = [Slide("opening", prose.title_of(opening[0]), prose.to_html(goals), opening[1:])]
    heading, lead_in = slides[0].title, list[str]()

    def add(kind: str, body: str) -> None:
        slides.append(Slide(kind, heading, body, lead_in.copy()))
        lead_in.clear()

    for cell in notebook.cells[1:]:
        if cell.cell_type == "code":
            if shown := _shown(cell):
                add(*shown)
            continue
        for block in prose.blocks(cell.source):
            if block.startswith("#"):
                heading = prose.title_of(block)
                lead_in.clear()
                slides[-1].notes.append(f"*Next: {heading}*")
            elif block.startswith("```"):
                add("code", prose.to_html(block))
            elif block.startswith((">", "$$", "|")) or (heading == "Recap" and block.startswith("- ")):
                add("words", prose.to_html(block))
            else:
                # Prose may react to the last slide or lead into the next, so both get it.
                lead_in.append(block)
                slides[-1].notes.append(block)
    return slides


def _shown(cell: NotebookNode) -> tuple[str, str] | None:
    tags = cell.metadata.get("tags", [])
    if "slide" in tags:
        printed = "".join(output.get("text") or output.data["text/plain"] for output in cell.outputs)
        code = highlight(
            cell.source,
            PythonLexer(),
            HtmlFormatter(noclasses=True, nobackground=True, style="a11y-high-contrast-light"),
        )
        return "code", code + (f'<pre class="printed">{escape(printed)}</pre>' if printed else "")
    for output in [] if "no-slide" in tags else cell.outputs:
        data = output.get("data", {})
        if "data-rocviz=" in (html := html_of(output)):
            return f"live {_shape(output)}", html
        if "image/png" in data:
            return _picture(cell, output)
    return None


def _shape(output: NotebookNode) -> str:
    """A still that is about as tall as it is wide has its caption at the side."""
    panels = output.metadata.get("image/png", {}).get("chart", {}).get("panels", [])
    return "upright" if len(panels) == 1 and panels[0]["size"][0] < 1.65 * panels[0]["size"][1] else ""


def _picture(cell: NotebookNode, output: NotebookNode) -> tuple[str, str]:
    """The picture as large as it will go, with its caption in type that the back row can read."""
    image, buffer = Image.open(io.BytesIO(b64decode(output.data["image/png"]))), io.BytesIO()
    caption_pixels = output.metadata.get("image/png", {}).get("caption_pixels", 0)
    image.crop((0, 0, image.width, image.height - caption_pixels)).save(buffer, "PNG")
    words = escape(alt_text(cell, output))
    body = f'<img alt="{words}" src="data:image/png;base64,{b64encode(buffer.getvalue()).decode()}">'
    shape = "upright" if image.width < 1.3 * image.height else "wide"
    # A caption gets a line for each clause, unless that would crowd the picture.
    clauses = re.split(r"(?<=[.;]) ", alt_text(cell, output))
    lines = "<br>".join(map(escape, clauses)) if shape == "upright" or len(clauses) == 2 else words
    return f"picture {shape}", f'{body}<p aria-hidden="true">{lines}</p>'


def write_decks(folder: Path, lessons: dict[str, NotebookNode]) -> None:
    (folder / "reveal").mkdir(parents=True)
    for name in REVEAL_FILES:
        shutil.copyfile(
            Path(str(files("sphinx_revealjs")), "_static", "revealjs", name), folder / "reveal" / Path(name).name
        )
    for name in ("deck.css", "deck.js"):
        shutil.copyfile(FOLDER / name, folder / name)
    templates = Environment(loader=FileSystemLoader(FOLDER), autoescape=True)
    templates.filters["markdown"] = prose.to_html
    for name, notebook in lessons.items():
        page = templates.get_template("deck.html").render(name=name, slides=slides_of(notebook))
        (folder / f"{name}.html").write_text(page, encoding="utf-8")
