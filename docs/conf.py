"""Sphinx settings. `make site` copies this folder beside the executed lessons and builds that."""

import inspect
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator
from traitlets import HasTraits

from tools.site.prose import mathml

project = html_title = "rocviz"
copyright = "2026 The rocviz authors"
extensions = ["myst_nb", "sphinx.ext.autodoc"]
default_role = "code"
autodoc_member_order = "bysource"
autodoc_typehints = "none"
autodoc_inherit_docstrings = False
toc_object_entries = False

myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 2
myst_update_mathjax = False
nb_execution_mode = "off"
nb_ipywidgets_js: dict[str, object] = {}

html_theme = "furo"
html_math_renderer = "mathml"
html_static_path = ["_static"]
html_css_files = ["rocviz.css", "site.css"]
html_js_files = ["rocviz.js", "site.js"]
html_favicon = "_static/icon.svg"
html_copy_source = False
html_show_search_summary = False  # summaries are fetched, which a page opened from disk may not do
html_theme_options = {
    "top_of_page_buttons": [],
    "light_css_variables": {
        "color-brand-primary": "#005f96",
        "color-brand-content": "#005f96",
        "color-brand-visited": "#005f96",
        "color-foreground-muted": "#565c66",
    },
    "dark_css_variables": {
        "color-brand-primary": "#6cbfee",
        "color-brand-content": "#6cbfee",
        "color-brand-visited": "#6cbfee",
        "color-foreground-muted": "#a4a9b0",
    },
}
pygments_style = "a11y-high-contrast-light"
pygments_dark_style = "a11y-high-contrast-dark"


def _write_mathml(writer: HTML5Translator, node: nodes.Element) -> None:
    """Browsers draw MathML themselves, so maths needs no script and no network."""
    if isinstance(node, nodes.math_block):
        writer.body.append(f'<div class="formula">{mathml(node.astext(), block=True)}</div>')
    else:
        writer.body.append(mathml(node.astext(), block=False))
    raise nodes.SkipNode


def _widget_signature(_app: Sphinx, kind: str, _name: str, thing: Any, *_: Any) -> tuple[str, None] | None:
    """traitlets gives every widget the signature (*args, **kwargs), which hides its own."""
    if kind != "class" or not issubclass(thing, HasTraits):
        return None
    parameters = list(inspect.signature(thing.__init__).parameters.values())[1:]
    return str(inspect.Signature([one.replace(annotation=one.empty) for one in parameters])), None


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-signature", _widget_signature)
    app.add_html_math_renderer("mathml", (_write_mathml, None), (_write_mathml, None))
