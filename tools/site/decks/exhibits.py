"""Code, printed text and images, as a slide shows them."""

import io
from base64 import b64decode, b64encode
from html import escape

from nbformat import NotebookNode
from PIL import Image
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from tools.site.lessons.outputs import alt_text, printed_text


def code(source: str) -> str:
    return highlight(source, PythonLexer(), HtmlFormatter(noclasses=True, nobackground=True, style="xcode"))


def printed(cell: NotebookNode) -> str:
    text = printed_text(cell)
    return f'<pre class="printed">{escape(text)}</pre>' if text else ""


def image(cell: NotebookNode, output: NotebookNode) -> str:
    """A matplotlib image as large as it will go, with its caption in type that the back row can read."""
    whole = Image.open(io.BytesIO(b64decode(output.data["image/png"])))
    buffer = io.BytesIO()
    caption_pixels = output.metadata.get("image/png", {}).get("caption_pixels", 0)
    whole.crop((0, 0, whole.width, whole.height - caption_pixels)).save(buffer, "PNG")
    words = escape(alt_text(cell, output))
    source = f"data:image/png;base64,{b64encode(buffer.getvalue()).decode()}"
    caption = f'<p aria-hidden="true">{words}</p>' if caption_pixels else ""
    return f'<img alt="{words}" src="{source}">{caption}'
