"""The steps of a build, in order."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from hatchling.builders.wheel import WheelBuilder
from sphinx.cmd.build import build_main

from tools.site import ROOT
from tools.site.decks.derived import deck_of
from tools.site.decks.pages import write_decks
from tools.site.decks.plans import classes_from
from tools.site.downloads import download
from tools.site.figures.pages import write_figure_pages
from tools.site.hand_in.pages import write_scripts
from tools.site.learner.course_id import course_id
from tools.site.lessons.course import Lesson, lessons_in
from tools.site.lessons.download_links import write_notebooks
from tools.site.lessons.pages import lesson_page
from tools.site.manual import includes
from tools.site.manual.glossary import glossary_page
from tools.site.manual.handouts import write_printouts
from tools.site.manual.own_course import adapted
from tools.site.publishing import publish
from tools.site.python.runtime import write_runtime
from tools.site.theme.assets import write_assets
from tools.site.theme.previews import write_previews

LEFT_OUT = (
    "npm was not found, so the site has no Python to run cells and code exercises, cannot open a class's zip, "
    "and uses the system's typeface."
)


def build(site: Path, lessons: list[Lesson] | None = None, own: Path | None = None) -> int:
    """`own` is a teacher's folder. Passing its `lessons` saves running them again."""
    lessons = lessons or lessons_in(own)
    taught = [lesson for lesson in lessons if not lesson.name.startswith("00")] or lessons
    decks = {lesson.name: deck_of(lesson) for lesson in taught}
    classes = classes_from(decks, own)
    downloads = download(ROOT / "build" / "downloads")
    course = course_id(own)
    if not downloads:
        print(LEFT_OUT)
    with TemporaryDirectory() as folder:
        source = Path(shutil.copytree(ROOT / "docs", Path(folder, "source")))
        for file in source.glob("*.md") if own else []:
            file.write_text(adapted(file.name, file.read_text(encoding="utf-8"), lessons), encoding="utf-8")
        (source / "glossary.md").write_text(glossary_page(lessons), encoding="utf-8")
        runnable = write_runtime(downloads, source / "_static", lessons)
        for lesson in lessons:
            page = lesson_page(lesson, lesson.name in decks, runnable.get(lesson.name))
            nbformat.write(page, source / f"{lesson.name}.ipynb")
        wheel = Path(next(WheelBuilder(str(ROOT)).build(directory=folder, versions=["standard"])))
        parts = includes.about_lessons(lessons, taught, decks, classes, bool(downloads))
        parts |= includes.about_package(wheel.name, bool(downloads))
        includes.write(source / "made", parts)
        write_assets(downloads, source / "_static")
        write_scripts(downloads, source / "_static")
        write_previews(source / "_static" / "previews", taught)

        built = Path(folder, "site")
        strictly = [] if own else ["-W", "--keep-going"]  # a teacher's slips are shown, and stop nothing
        options = [*strictly, "-q", "-d", f"{folder}/doctrees", "-A", f"course_id={course}"]
        if status := build_main([*options, str(source), str(built)]):
            return status

        shutil.copy(wheel, built)
        write_notebooks(built, lessons)
        write_printouts(built / "handouts")
        write_figure_pages(built / "figures", lessons)
        write_decks(built / "slides", decks, classes)
        (built / ".nojekyll").touch()  # without it, GitHub Pages leaves out _static when it publishes a branch
        publish(built, site)
    print(f"Open {site / 'index.html'}")
    return 0
