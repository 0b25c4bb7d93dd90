"""An upload button that sends a file of any size in pieces, and keeps it in a folder beside the notebook."""

import io
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import Any

from rocviz.extras.files.source import refuse_if_large
from rocviz.web.embedding import script, stylesheet
from rocviz.web.saving import numbered, write_whole
from rocviz.web.widgets import LiveWidget


class Upload(LiveWidget):
    _esm = script("upload")
    _css = stylesheet()

    def __init__(self, folder: Path, arrived: Callable[[Path], None], failed: Callable[[Exception], None]) -> None:
        super().__init__()
        self._folder = folder
        self._arrived = arrived
        self._failed = failed
        self._content = io.BytesIO()
        self.on_msg(self._receive)

    def _receive(self, _: Any, piece: dict[str, Any], buffers: list[bytes]) -> None:
        try:
            refuse_if_large(piece["size"])
            self._content.seek(piece["start"])
            self._content.write(buffers[0])
            if self._content.truncate() < piece["size"]:
                return self.send({"next": self._content.tell()})
            self._arrived(self._kept(PureWindowsPath(piece["name"]).name, self._content.getvalue()))
        except (ValueError, OSError) as error:
            self._failed(error)
        self._content = io.BytesIO()
        self.send({})

    def _kept(self, name: str, content: bytes) -> Path:
        self._folder.mkdir(exist_ok=True)
        path = next(path for path in numbered(self._folder / name) if not path.exists() or path.read_bytes() == content)
        if not path.exists():
            write_whole(path, content)
        return path
