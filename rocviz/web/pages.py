"""Filling a template, and writing a page over nothing but an untouched page of our own."""

import os
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from rocviz import text
from rocviz.charts.style import PALETTE
from rocviz.web.saving import require_replaceable, sealed_page, write_whole

TEMPLATES = Environment(
    loader=PackageLoader("rocviz", "."), autoescape=select_autoescape(), undefined=StrictUndefined, trim_blocks=True
)
TEMPLATES.filters.update(
    amount=text.amount, share=text.share, exact=text.exact, percent=text.percent, counted=text.counted
)
TEMPLATES.globals.update(palette=PALETTE)


def render(template: str, **values: Any) -> str:
    """`template` is a path within the package."""
    return TEMPLATES.get_template(template).render(values)


def require_page_path(path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"The page is HTML, so its name must end in .html, but it is {path.name!r}.")
    require_replaceable(path)


def write_page(path: str | os.PathLike[str], title: str, body: str, has_heading: bool = True) -> Path:
    path = Path(path).expanduser()
    require_page_path(path)
    write_whole(path, as_page(title, body, has_heading))
    return path


def as_page(title: str, body: str, has_heading: bool = True) -> bytes:
    return sealed_page(render("web/templates/page.html", title=title, body=body, has_heading=has_heading).encode())
