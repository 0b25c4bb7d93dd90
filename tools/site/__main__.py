"""Build the site, its slides and its handouts: python -m tools.site [SITE] [--lessons FOLDER]"""

import argparse
import shutil
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from hatchling.builders.wheel import WheelBuilder
from sphinx.cmd.build import build_main

import rocviz as rv
from rocviz.explore._counts import EXAMPLE
from rocviz.extras.handouts.printing import write_handouts
from rocviz.web.embedding import figure
from tools.site import downloads, glossary, notices
from tools.site.decks import guide, plans
from tools.site.decks.pages import write_decks
from tools.site.decks.slides import slides_of
from tools.site.figures.pages import write_figure_pages
from tools.site.front import cards
from tools.site.learner import review, tour
from tools.site.learner.course_id import course_id
from tools.site.lessons import outputs
from tools.site.lessons.course import Lesson, lessons_in, relinked
from tools.site.lessons.pages import for_site
from tools.site.publishing import publish
from tools.site.python import runtime
from tools.site.theme import previews
from tools.site.your_scores.form import form_html

ROOT = Path(__file__).parents[2]
LEFT_OUT = "npm was not found, so the site has no Python to run code exercises, and uses the system's typeface."


def build(site: Path, lessons: list[Lesson] | None = None, own: Path | None = None) -> int:
    """`own` is a teacher's folder. Passing its `lessons` saves running them again."""
    lessons = lessons or lessons_in(own)
    taught = [lesson for lesson in lessons if not lesson.name.startswith("00")] or lessons
    slides = {lesson.name: slides_of(lesson) for lesson in taught}
    classes, fetched = plans.classes_from(slides, own), downloads.download(ROOT / "build" / "downloads")
    identity = course_id(own)
    if not fetched:
        print(LEFT_OUT)
    with TemporaryDirectory() as folder:
        source, built = Path(shutil.copytree(ROOT / "docs", Path(folder, "source"))), Path(folder, "site")
        for page in source.glob("*.md") if own else []:
            page.write_text(relinked(page.read_text(encoding="utf-8"), lessons), encoding="utf-8")
        for lesson in lessons:
            nbformat.write(for_site(lesson, has_deck=lesson.name in slides), source / f"{lesson.name}.ipynb")
        wheel = Path(next(WheelBuilder(str(ROOT)).build(directory=folder, versions=["standard"])))
        made = {"download.txt": guide.download_steps(wheel.name), "plans.txt": plans.plans_markdown(classes)}
        _write_included(source / "made", made | _about_lessons(lessons, taught) | _about_the_package(bool(fetched)))
        _write_static(source / "_static", taught, fetched)
        strictly = [] if own else ["-W", "--keep-going"]  # a teacher's slips are shown, and stop nothing
        options = [*strictly, "-q", "-d", f"{folder}/doctrees", "-A", f"course_id={identity}"]
        if status := build_main([*options, str(source), str(built)]):
            return status
        _write_downloads(built, lessons, wheel)
        write_figure_pages(built / "figures", lessons)
        write_decks(built / "slides", slides, classes)
        (built / ".nojekyll").touch()  # without it, GitHub Pages leaves out _static when it publishes a branch
        publish(built, site)
    print(f"Open {site / 'index.html'}")
    return 0


def _about_lessons(lessons: list[Lesson], taught: list[Lesson]) -> dict[str, str]:
    start, pages = cards.start_link(taught[0]), "\n".join(lesson.name for lesson in lessons)
    return {
        "start.html": f'<p class="start"><a href="tour.html">Take the ten-minute tour</a> {start}</p>',
        "contents.txt": f"```{{toctree}}\n:caption: The course\n:hidden:\n\ntour\n{pages}\nreview\nyour-scores\n```\n",
        "course.html": cards.course_html(lessons[0], taught),
        "tour.html": tour.tour_html(start),
        "review.html": review.review_html(taught),
        "lesson-notes.txt": guide.lesson_notes(taught),
    }


def _about_the_package(has_downloads: bool) -> dict[str, str]:
    of_data = (path.read_text(encoding="utf-8") for path in sorted(rv.datasets.FOLDER.glob("*.NOTICE.md")))
    sheet = rv.plot.sheet(EXAMPLE)
    return {
        "explorer.html": figure(tour.picture_of(["line", "words"], 0.7)),
        "sheet.html": figure(sheet.chart) + sheet.img(),  # for the screen, and for print
        "metrics.txt": glossary.metrics_of_counts(EXAMPLE),
        "curves.txt": glossary.curves(rv.datasets.ten_cases()),
        "credits.txt": "\n".join([*of_data, notices.CREDITS, downloads.CREDITS if has_downloads else ""]),
        "your-scores.html": form_html(),
        "handouts.txt": guide.handout_links(),
    }


def _write_included(folder: Path, parts: dict[str, str]) -> None:
    """The parts of the docs pages that are made from the package and the lessons."""
    folder.mkdir()
    for name, text in parts.items():
        (folder / name).write_text(text, encoding="utf-8")


def _write_static(static: Path, taught: list[Lesson], fetched: Path | None) -> None:
    outputs.write_assets(static)
    downloads.write_typeface(fetched, static)
    runtime.write_runtime(fetched, static)
    (static / "licences.txt").write_text(notices.of_the_pages(), encoding="utf-8")
    titles = {lesson.name: lesson.title for lesson in taught}
    previews.write_previews(static / "previews", titles | {"tour": "The ten-minute tour"})


def _write_downloads(site: Path, lessons: list[Lesson], wheel: Path) -> None:
    shutil.copy(wheel, site)
    (site / "notebooks").mkdir()
    (site / "_static" / "copies").mkdir()
    for path in (path for lesson in lessons for path in (lesson.path, *lesson.banks)):
        shutil.copyfile(path, site / "notebooks" / path.name)
        script = f'document.currentScript.content = "{b64encode(path.read_bytes()).decode()}";'  # see download-links.js
        (site / "_static" / "copies" / f"{path.name}.js").write_text(script, encoding="utf-8")
    for seeds, numbers in guide.WORKSHEETS.items():
        write_handouts(site / "handouts", seeds, numbers)
    rv.plot.sheet(EXAMPLE).save(site / "handouts" / "picture-sheet.pdf")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.site")
    parser.add_argument("site", nargs="?", type=Path, default=ROOT / "build" / "site")
    parser.add_argument("--lessons", type=lambda folder: Path(folder).expanduser(), help="your own notebooks")
    options = parser.parse_args()
    try:
        return build(options.site, own=options.lessons)
    except ValueError as error:
        raise SystemExit(str(error)) from None


if __name__ == "__main__":
    raise SystemExit(main())
