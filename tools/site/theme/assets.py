"""The scripts, stylesheets and typeface that all pages share."""

import shutil
from pathlib import Path

from rocviz.web.embedding import EVERY_STYLE, stylesheet
from tools.site import notices

CODE = Path(__file__).parents[1]
STYLESHEETS = (
    "lessons/lesson.css",
    "lessons/exercise.css",
    "cells/cells.css",
    "front/front.css",
    "learner/tour.css",
    "learner/review.css",
    "hand_in/hand-in.css",
)
TYPEFACE = "source-serif-4-latin-wght-{style}.woff2"


def write_assets(downloads: Path | None, static: Path) -> None:
    for name in ("built/course.js", "built/figure-page.js", "built/storage.js", "learner/storage.html"):
        shutil.copy(CODE / name, static)
    styles = "".join((CODE / name).read_text(encoding="utf-8") for name in STYLESHEETS)
    (static / "course.css").write_text(styles, encoding="utf-8")
    (static / "rocviz.css").write_text(stylesheet(*EVERY_STYLE), encoding="utf-8")
    (static / "licences.txt").write_text(notices.of_the_pages(), encoding="utf-8")
    _write_typeface(downloads, static)


def _write_typeface(downloads: Path | None, static: Path) -> None:
    rules = []
    if downloads:
        package = downloads / "node_modules" / "@fontsource-variable" / "source-serif-4"
        shutil.copy(package / "LICENSE", static / "typeface-licence.txt")
        for style in ("normal", "italic"):
            file = Path(shutil.copy(package / "files" / TYPEFACE.format(style=style), static))
            rules.append(
                f'@font-face {{ font-family: "Source Serif"; font-style: {style}; font-weight: 200 900; '
                f'font-display: swap; src: url("{file.name}"); }}'
            )
    (static / "typeface.css").write_text("\n".join(rules), encoding="utf-8")
