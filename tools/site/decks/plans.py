"""Reading class plans. A plan gives both a class's deck and its table in the teacher's guide."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from numbers import Real
from pathlib import Path
from typing import Any

from rocviz.exercises.banks import Entry, require_fields
from rocviz.text import listed
from tools.site.decks.slide import MINUTES, Deck, Slide, numbered_figures, words_in
from tools.site.lessons import prose
from tools.site.lessons.pictures import with_pictures

SHIPPED = sorted(Path(__file__).with_name("classes").glob("*.toml"))
OWN = "plans.toml"
TIMED = {"minutes": Real, "do": str}
FIELDS: dict[str, dict[str, Any]] = {
    "file": {"class": dict},
    "class": {"plan": str, "title": str, "homework?": str, "parts": [dict]},
    "lesson": TIMED | {"lesson": str, "sections?": [str], "without?": [str]},
    "activity": TIMED | {"activity": str, "shows": str},
    "topic": TIMED | {"topic": str, "slides": ["slide"]},
    "slide": {"title": str, "text?": str, "figure?": str, "quiz?": str, "notes?": str},
}
KINDS_OF_PART = ("lesson", "activity", "topic")


class NotInLessons(ValueError):
    """A plan names something that these lessons lack."""


@dataclass
class Part:
    minutes: float
    do: str
    topic: str
    slides: list[Slide]

    @property
    def minutes_of_slides(self) -> float:
        return sum(MINUTES.get(slide.kind, self.minutes) for slide in self.slides)


@dataclass
class Class:
    plan: str
    name: str
    title: str
    homework: str
    parts: list[Part]

    @property
    def slides(self) -> list[Slide]:
        return [slide for part in self.parts for slide in part.slides]

    def timed_parts(self) -> Iterator[tuple[str, Part]]:
        """Each part, with the minutes at which it begins and ends."""
        clock = 0.0
        for part in self.parts:
            yield f"{clock:g}–{clock + part.minutes:g}", part
            clock += part.minutes


def classes_from(decks: dict[str, Deck], folder: Path | None) -> list[Class]:
    """A teacher's own plans.toml; or else those of the course's classes that these lessons can fill."""
    own = folder / OWN if folder and (folder / OWN).exists() else None
    classes, unfilled = [], []
    for file in [own] if own else SHIPPED:
        for name, written in _read(file).items():
            try:
                classes.append(_class(name, written, decks, file.parent))
            except ValueError as error:
                if own or not folder or not isinstance(error, NotInLessons):
                    raise ValueError(f"{file}: [class.{name}] {error}") from None
                unfilled.append(written["title"])
    if unfilled:
        print(f"Your lessons cannot fill these class plans, so the guide leaves them out: {listed(unfilled, 9)}.")
    return classes


def _read(file: Path) -> dict[str, Entry]:
    try:
        tables = tomllib.loads(file.read_text(encoding="utf-8-sig"))
        require_fields(tables, "file", "it", FIELDS)
        for name, written in tables["class"].items():
            require_fields(written, "class", f"[class.{name}]", FIELDS)
            for number, part in enumerate(written["parts"], 1):
                place = f"[class.{name}], part {number}"
                if not (kinds := [kind for kind in KINDS_OF_PART if kind in part]):
                    raise ValueError(f"{place} needs one of {listed(KINDS_OF_PART)}.")
                require_fields(part, kinds[0], place, FIELDS)
    except RecursionError:
        raise ValueError(f"{file}: its brackets are nested too deeply to be read.") from None
    except ValueError as error:
        raise ValueError(f"{file}: {error}") from None
    return tables["class"]


def _class(name: str, written: Entry, decks: dict[str, Deck], folder: Path) -> Class:
    parts = []
    for number, part in enumerate(written["parts"], 1):
        if "lesson" in part:
            topic, slides = _from_a_lesson(part, decks)
        elif "activity" in part:
            topic, slides = part["activity"], [Slide("activity", part["activity"], _html(part["shows"], folder))]
        else:
            topic, slides = part["topic"], [_written(slide, decks, folder) for slide in part["slides"]]
        if not slides:
            raise NotInLessons(f"has no slides in part {number}.")
        if number == 1 and "topic" in part and slides[0].kind == "words":
            slides[0].kind = "opening"
        parts.append(Part(part["minutes"], part["do"], topic, slides))
    if not parts:
        raise ValueError("has no parts.")
    return Class(written["plan"], name, written["title"], written.get("homework", ""), parts)


def _html(markdown: str, folder: Path) -> str:
    return prose.to_html(with_pictures(markdown, folder))


def _written(written: Entry, decks: dict[str, Deck], folder: Path) -> Slide:
    text, notes = _html(written.get("text", ""), folder), prose.blocks(written.get("notes", ""))
    named = [(field, written[field]) for field in ("figure", "quiz") if field in written]
    if not named:
        return Slide("words", written["title"], text, notes=notes)
    if len(named) > 1:
        raise ValueError(f"has both a figure and a quiz on the slide {written['title']!r}. Give each its own slide.")
    [(field, key)] = named
    quizzes = (slide for deck in decks.values() for slide in deck.slides if slide.kind == "quiz")
    figures = (slide for _, _, slide in numbered_figures(decks))
    found = next((slide for slide in (quizzes if field == "quiz" else figures) if slide.key == key), None)
    if not found:
        raise NotInLessons(f"names the {field} {key!r}, but no lesson's slides have one with that key.")
    answers = found.answers if field == "quiz" else []  # a figure's tasks belong to its lesson
    return Slide(found.kind, written["title"], text, found.exhibit, key, found.shape, answers, notes)


def _from_a_lesson(part: Entry, decks: dict[str, Deck]) -> tuple[str, list[Slide]]:
    deck = next((deck for name, deck in decks.items() if name.startswith(part["lesson"])), None)
    if not deck:
        raise NotInLessons(f"names the lesson {part['lesson']!r}, which is not here.")
    wanted, unwanted = part.get("sections", []), part.get("without", [])
    unknown = [name for name in wanted if all(slide.title != name for slide in deck.slides)]
    unknown += [name for name in unwanted if all(_without(slide, [name]) == [slide] for slide in deck.slides)]
    if unknown:
        raise NotInLessons(f"names {listed(unknown)}, which {deck.title} does not have.")
    chosen = [slide for section in wanted for slide in deck.slides if slide.title == section] or deck.slides
    return deck.title, [kept for slide in chosen for kept in _without(slide, unwanted)]


def _without(slide: Slide, names: list[str]) -> list[Slide]:
    """To name the words above an explorer leaves out only those words."""
    starts = tuple(names)
    if {slide.title, slide.key, slide.kind} & set(names) or words_in(slide.exhibit).startswith(starts):
        return []
    if words_in(slide.text).startswith(starts):
        return [replace(slide, text="")] if slide.kind == "explorer" else []
    return [slide]
