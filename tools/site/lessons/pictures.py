"""Pictures in Markdown: those that were pasted into a notebook, and files beside it."""

import re
from base64 import b64encode
from collections.abc import Callable
from html import escape, unescape
from pathlib import Path
from urllib.parse import unquote

from nbformat import NotebookNode

TYPES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp", ".svg": "svg+xml"}
IMAGE_TAG = re.compile(r"<img\b[^>]*>")
# Code comes first, so that a picture in an example is passed over.
CODE_OR_PICTURE = re.compile(
    r"(?P<ticks>`+)[\s\S]+?(?P=ticks)"
    r"""|!\[(?P<alt>[^]]*)\]\(<?(?P<address>(?:[^()\n]|\([^()\n]*\))+?)>?(?: +"[^"]*")?\)"""
    r"""|(?P<before><img\b[^>]*?\bsrc=(?P<quote>["']))(?P<source>.+?)(?=(?P=quote))"""
)
Attachments = dict[str, dict[str, str]]


def with_pictures(markdown: str, folder: Path, attachments: Attachments | None = None) -> str:
    """Each picture becomes an <img> that holds its own data, so it shows on any page."""

    def as_data(address: str, alt: str | None) -> str | None:
        if address.startswith(("http:", "https:", "data:")):
            return None
        pasted = (attachments or {}).get(unquote(address.removeprefix("attachment:")))
        if not (held := pasted or _read(address, folder)):
            print(f"The picture {address} is left out. It must be a file in {folder}, of type {' '.join(TYPES)}.")
            return "data:," if alt is None else f"(A picture is missing: {escape(alt)})"
        kind, content = next(iter(held.items()))
        data = f"data:{escape(kind)};base64,{escape(''.join(content.split()))}"
        return data if alt is None else f'<img alt="{escape(alt)}" src="{data}">'

    return _replaced(markdown, as_data)


def attach_files(cell: NotebookNode, folder: Path) -> None:
    """A notebook that is downloaded alone must carry its pictures."""

    def as_attachment(address: str, alt: str | None) -> str | None:
        if not (held := _read(address, folder)):
            return None
        name = f"file-{len(cell.setdefault('attachments', {})) + 1}{Path(address).suffix}"
        cell.attachments[name] = held
        return f"attachment:{name}" if alt is None else f"![{alt}](attachment:{name})"

    cell.source = _replaced(cell.source, as_attachment)


def _replaced(markdown: str, replacement: Callable[[str, str | None], str | None]) -> str:
    """`replacement` gives a whole picture for Markdown's syntax, which has alt text, and only an address for HTML's."""

    def replace(found: re.Match[str]) -> str:
        if found["address"]:
            return replacement(found["address"], found["alt"]) or found[0]
        if found["source"]:
            return found["before"] + (replacement(unescape(found["source"]), None) or found["source"])
        return found[0]

    return CODE_OR_PICTURE.sub(replace, markdown)


def _read(address: str, folder: Path) -> dict[str, str] | None:
    """Only a picture within the folder is ever published."""
    if ":" in address:
        return None
    file = (folder / unquote(address)).resolve()
    if file.suffix.lower() not in TYPES or not file.is_relative_to(folder.resolve()) or not file.is_file():
        return None
    return {f"image/{TYPES[file.suffix.lower()]}": b64encode(file.read_bytes()).decode()}
