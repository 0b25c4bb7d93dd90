"""Filling a template, and writing the page whole or not at all."""

from os import PathLike
from pathlib import Path
from typing import Any
from uuid import uuid4

from jinja2 import Environment, PackageLoader, StrictUndefined

from rocviz import text
from rocviz.plot import PALETTE

_TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)
_TEMPLATES.filters.update(amount=text.amount, share=text.share, exact=text.exact)
_TEMPLATES.globals.update(palette=PALETTE)


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(values)


def require_page_path(path: Path) -> None:
    # The ending keeps a slip of the hand from replacing a data file.
    if path.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"The page is HTML, so its name must end in .html, but it is {path.name!r}.")
    if not path.parent.is_dir():
        raise ValueError(f"There is no folder {str(path.parent)!r} to write the page in.")


def write_page(path: str | PathLike[str], title: str, body: str) -> Path:
    path = Path(path).expanduser()
    require_page_path(path)
    draft = path.with_name(f".{uuid4().hex}.tmp")
    try:
        draft.write_text(render("page.html", title=title, body=body), encoding="utf-8")
        return draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
