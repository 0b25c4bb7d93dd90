"""What a link to a page shows when it is shared. Most services need SITE_URL, the site's address, to find the image."""

import os
import re
import textwrap
from html import unescape
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from rocviz.charts.style import PALETTE
from rocviz.plot import Picture
from rocviz.plot.drawing.theme import CourseFigure
from tools.site.front.covers import cover
from tools.site.lessons.course import Lesson

PAPER = "#FBF8F1"
SERIF = "STIXGeneral"
COURSE = "Classification metrics you can move"


def write_previews(folder: Path, lessons: list[Lesson]) -> None:
    titles = {lesson.name: lesson.title for lesson in lessons}
    folder.mkdir()
    for name, title in {"course": COURSE, **titles, "tour": "The ten-minute tour"}.items():
        figure = CourseFigure((6, 3.15), dpi=200, facecolor=PAPER)
        ax = figure.add_axes((0.5, 0.17, 0.45, 0.66), facecolor=PAPER)
        Picture.of(cover(name, box_size=19), ax)
        above = f"rocviz · Lesson {name[:2]}" if name[0].isdigit() else "rocviz"
        words = textwrap.fill(re.sub(r"^\d+ ", "", title), 15)
        figure.text(0.06, 0.8, above, family=SERIF, size=14, color=PALETTE["curve"])
        figure.text(0.06, 0.47, words, family=SERIF, size=27, color=PALETTE["ink"], va="center", parse_math=False)
        figure.savefig(folder / f"{name}.png")


def describe_page(app: Sphinx, name: str, _template: str, context: dict[str, Any], _tree: object) -> None:
    """A page is described by its first paragraph."""
    body = context.get("body", "")
    address = os.environ.get("SITE_URL", "").rstrip("/")
    opening = re.search(r"<p>(.+?)</p>", body, re.DOTALL)
    image = name if Path(app.srcdir, "_static", "previews", f"{name}.png").exists() else "course"
    context["description"] = " ".join(unescape(re.sub("<.+?>", "", opening[1])).split()) if opening else COURSE
    context["preview"] = f"{address}{'/' if address else ''}_static/previews/{image}.png"
