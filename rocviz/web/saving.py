"""Writing files: whole, all of them or none, and over nothing but our own unedited files."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any
from uuid import uuid4


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def sealed_page(page: bytes) -> bytes:
    return page + f"\n<!-- rocviz {checksum(page)} -->\n".encode()


def sealed_json(data: dict[str, Any]) -> bytes:
    data = {name: part for name, part in data.items() if name != "seal"}
    return f"{json.dumps(data | {'seal': checksum(json.dumps(data).encode())}, indent=2)}\n".encode()


def _is_unedited(content: bytes, record: bytes) -> bool:
    if checksum(content).encode() in record or content == sealed_page(content.rpartition(b"\n<!-- rocviz ")[0]):
        return True
    try:
        return content == sealed_json(dict(json.loads(content)))
    except (ValueError, TypeError, RecursionError):
        return False


def require_replaceable(path: Path, record: bytes = b"") -> None:
    """A file is ours while its checksum is right. One that has no room for it, such as a table, has it in `record`."""
    with suppress(FileNotFoundError):
        path.stat()  # unlike exists(), this reports a loop of links
    folder = path.resolve().parent
    if path.exists() and not path.is_file():
        raise ValueError(f"{path} is not an ordinary file, but a folder, a pipe or a device. Choose another name.")
    if not folder.is_dir():
        raise ValueError(f"There is no folder {str(folder)!r} to write {path.name} in.")
    if not os.access(folder, os.W_OK):
        raise ValueError(f"You may not write in the folder {str(folder)!r}. Choose another place for {path.name}.")
    if path.exists() and not _is_unedited(path.read_bytes(), record):
        raise ValueError(
            f"{path} already exists, and was edited or is not rocviz's own, so it stays. "
            "Move it, or choose another name."
        )


def numbered(path: Path) -> Iterator[Path]:
    """report.html, report-2.html, and so on."""
    yield path
    for number in count(2):
        yield path.with_stem(f"{path.stem}-{number}")


def write_whole(path: Path, content: bytes) -> None:
    write_together({path: content})


def write_together(files: Mapping[Path, bytes]) -> None:
    """After an error or Ctrl-C, every file is as it was. A link stays a link, and a replaced file keeps its mode."""
    with ExitStack() as drafts, ExitStack() as undo:
        moves = []
        try:
            for path, content in files.items():
                target = path.resolve()
                old = drafts.enter_context(_draft(target, target.read_bytes())) if target.exists() else None
                moves.append((path, target, old, drafts.enter_context(_draft(target, content))))
            for path, target, old, new in moves:  # noqa: B007 (the error below names the path)
                undo.callback(_put_back, target, old, new)
                new.replace(target)
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path)) from error  # the user never heard of the drafts
        undo.pop_all()


@contextmanager
def _draft(target: Path, content: bytes) -> Iterator[Path]:
    """A hidden file beside `target`, which can take its place in one step that needs no room on the disk."""
    draft = target.with_name(f".{uuid4().hex}.tmp")
    try:
        draft.touch(0o600 if target.exists() else 0o666)
        draft.write_bytes(content)
        if target.exists():
            shutil.copymode(target, draft)
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _put_back(target: Path, old: Path | None, new: Path) -> None:
    if new.exists():  # it never took the target's place
        return
    if old:
        old.replace(target)
    else:
        target.unlink()
