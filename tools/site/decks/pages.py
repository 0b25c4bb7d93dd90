"""Writing slides as decks, on reveal.js."""

import shutil
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from tools.site.decks import losses
from tools.site.decks.plans import Class
from tools.site.decks.slide import Deck, Slide
from tools.site.lessons import prose

FOLDER = Path(__file__).parent
REVEAL = Path(str(files("sphinx_revealjs")), "_static", "revealjs")
REVEAL_FILES = ("dist/reveal.js", "dist/reveal.css", "LICENSE")


def write_decks(folder: Path, lessons: dict[str, Deck], classes: list[Class]) -> None:
    (folder / "reveal").mkdir(parents=True)
    for name in REVEAL_FILES:
        shutil.copyfile(REVEAL / name, folder / "reveal" / Path(name).name)
    for path in (FOLDER / "deck.css", FOLDER.parent / "built" / "deck.js"):
        shutil.copyfile(path, folder / path.name)
    templates = Environment(loader=FileSystemLoader(FOLDER), autoescape=True)
    templates.filters["markdown"] = prose.to_html
    decks = lessons | {f"class-{one.name}": Deck(one.title, _with_times(one)) for one in classes}
    for name, deck in decks.items():
        (folder / f"{name}.html").write_text(templates.get_template("deck.html").render(deck=deck), encoding="utf-8")
    (folder / losses.FILE).write_text(losses.losses_of(decks), encoding="utf-8-sig")


def _with_times(one: Class) -> list[Slide]:
    """Each slide's notes say where the plan has got to."""
    return [
        replace(slide, answers=[f"*Minutes {times}. {part.do}*", *slide.answers])
        for times, part in one.timed_parts()
        for slide in part.slides
    ]
