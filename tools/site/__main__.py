"""Build the site, its slides and its handouts: python -m tools.site [FOLDER]"""

import shutil
import sys
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from hatchling.builders.wheel import WheelBuilder
from sphinx.cmd.build import build_main

import rocviz as rv
from rocviz.charts.formula import sheet
from rocviz.classroom import lessons as course
from rocviz.classroom.handouts import write_handouts
from rocviz.explore.four_counts import EXAMPLE
from rocviz.web.embedding import figure
from tools.notebooks import execute_all
from tools.site import (
    decks,
    downloads,
    figures,
    front,
    glossary,
    guide,
    lesson_pages,
    previews,
    prose,
    review,
    runtime,
    tour,
)
from tools.site.publishing import publish

Lessons = dict[str, nbformat.NotebookNode]

ROOT = Path(__file__).parents[2]
WORKSHEETS = range(1, 7)
LEFT_OUT = "npm was not found, so the site has no Python to run code exercises, and uses the system's typeface."


def executed(paths: list[Path]) -> Lessons:
    return dict(zip((path.stem for path in paths), execute_all(paths), strict=True))


def build(site: Path, lessons: Lessons | None = None) -> int:
    """Passing the `executed` lessons saves running them again."""
    paths = course.shipped()
    lessons = lessons or executed(paths)
    taught = {name: notebook for name, notebook in lessons.items() if not name.startswith("00")}
    with TemporaryDirectory() as folder:
        source = Path(shutil.copytree(ROOT / "docs", Path(folder, "source")))
        for name, notebook in lessons.items():
            nbformat.write(
                lesson_pages.for_site(name, deepcopy(notebook), has_deck=name in taught), source / f"{name}.ipynb"
            )
        wheel = Path(next(WheelBuilder(str(ROOT)).build(directory=folder, versions=["standard"])))
        fetched = downloads.download(ROOT / "build" / "downloads")
        if not fetched:
            print(LEFT_OUT)
        _write_included(source, lessons, taught, wheel.name, bool(fetched))
        _write_static(source / "_static", taught, fetched)
        status = build_main(["-W", "--keep-going", "-q", "-d", f"{folder}/doctrees", str(source), f"{folder}/site"])
        if status:
            return status
        built = Path(folder, "site")
        shutil.copy(wheel, built)
        (built / "notebooks").mkdir()
        for path in paths:
            shutil.copyfile(path, built / "notebooks" / path.name)
        decks.write_decks(built / "slides", taught)
        write_handouts(built / "handouts", WORKSHEETS)
        rv.plot.sheet(EXAMPLE).save(built / "handouts" / "picture-sheet.pdf")
        publish(built, site)
    print(f"Open {site / 'index.html'}")
    return 0


def _write_static(static: Path, taught: Lessons, fetched: Path | None) -> None:
    figures.write_assets(static)
    downloads.write_typeface(fetched, static)
    runtime.write_runtime(fetched, static)
    titles = {name: prose.title_of(notebook.cells[0].source) for name, notebook in taught.items()}
    previews.write_previews(static / "previews", titles | {"tour": "The ten-minute tour"})


def _write_included(source: Path, lessons: Lessons, taught: Lessons, wheel: str, has_downloads: bool) -> None:
    """The parts of the docs pages that are made from the package and the lessons."""
    notices = (path.read_text(encoding="utf-8") for path in sorted(rv.datasets.FOLDER.glob("*.NOTICE.md")))
    parts = {
        "explorer.html": figure(tour.picture_of(["line", "words"], 0.7)),
        "course.html": front.course_html(lessons),
        "tour.html": tour.tour_html(),
        "review.html": review.review_html(taught),
        "sheet.html": figure(sheet(EXAMPLE)) + rv.plot.sheet(EXAMPLE).img(),  # for the screen, and for print
        "metrics.txt": glossary.metrics_of_counts(EXAMPLE),
        "curves.txt": glossary.curves(rv.datasets.ten_cases()),
        "download.txt": guide.download_steps(wheel),
        "credits.txt": "\n".join([*notices, downloads.CREDITS if has_downloads else ""]),
        "lesson-notes.txt": guide.lesson_notes(taught),
        "handouts.txt": guide.handout_links(WORKSHEETS),
    }
    (source / "made").mkdir()
    for name, text in parts.items():
        (source / "made" / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    raise SystemExit(build(Path(sys.argv[1] if len(sys.argv) > 1 else ROOT / "build" / "site")))
