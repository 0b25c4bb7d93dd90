"""Writing a file whole or not at all."""

import shutil
from collections.abc import Callable
from pathlib import Path
from uuid import uuid4


def require_replaceable(path: Path, is_as_written: Callable[[bytes], bool]) -> None:
    if not path.parent.is_dir():
        raise ValueError(f"There is no folder {str(path.parent)!r} to write {path.name} in.")
    if path.exists() and not is_as_written(path.read_bytes()):
        raise ValueError(
            f"{path} already exists, and was edited or is not rocviz's own, so it stays. "
            "Move it, or choose another name."
        )


def write_whole(path: Path, content: bytes) -> None:
    """A link stays a link, and a file that is replaced keeps its mode."""
    target = path.resolve()
    draft = target.with_name(f".{uuid4().hex}.tmp")
    try:
        draft.touch(0o600 if target.exists() else 0o666)
        draft.write_bytes(content)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error  # the user never heard of the draft
    finally:
        draft.unlink(missing_ok=True)
