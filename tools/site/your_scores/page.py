"""The body of your-scores.html: the package's form, and a place for its report."""

from pathlib import Path

from rocviz.reporting.answers import form_html
from rocviz.web.embedding import FOLDER
from tools.site.python.reporter import MOST_BYTES

STYLESHEETS = (FOLDER / "css" / "form.css", Path(__file__).with_suffix(".css"))  # which no other page needs


def page_html() -> str:
    styles = "".join(file.read_text(encoding="utf-8") for file in STYLESHEETS)
    return (
        f'<div class="your-scores" data-most="{MOST_BYTES}"><style>{styles}</style>'
        f'<div class="rocviz form">{form_html(in_notebook=False)}</div>'
        '<div class="result"></div><noscript>This page needs scripts.</noscript></div>'
    )
