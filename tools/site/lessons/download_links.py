"""The notebooks and banks that a reader can download."""

import shutil
from base64 import b64encode
from pathlib import Path

from tools.site.lessons.course import Lesson


def write_notebooks(site: Path, lessons: list[Lesson]) -> None:
    """Each file is written inside a script too. download-links.js says why."""
    (site / "notebooks").mkdir()
    (site / "_static" / "copies").mkdir()
    for path in (path for lesson in lessons for path in (lesson.path, *lesson.banks)):
        shutil.copyfile(path, site / "notebooks" / path.name)
        script = f'document.currentScript.content = "{b64encode(path.read_bytes()).decode()}";'
        (site / "_static" / "copies" / f"{path.name}.js").write_text(script, encoding="utf-8")
