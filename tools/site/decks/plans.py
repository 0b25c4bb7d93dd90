"""Reading plans.toml, which gives both a class's deck and its table in the teacher's guide."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rocviz.text import listed
from tools.site.decks.slides import MINUTES, Slide
from tools.site.lessons import prose

PLANS = Path(__file__).with_suffix(".toml")


class NotInLessons(ValueError):
    """A plan names something that these lessons lack."""


@dataclass
class Part:
    minutes: int
    do: str
    source: str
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


def classes_from(decks: dict[str, list[Slide]], folder: Path | None) -> list[Class]:
    """A teacher's own plans.toml; or else those of the course's classes that these lessons can fill."""
    own = folder / PLANS.name if folder and (folder / PLANS.name).exists() else None
    classes = []
    try:
        for name, written in tomllib.loads((own or PLANS).read_text(encoding="utf-8-sig"))["class"].items():
            try:
                parts = [_part(part, decks) for part in written["parts"]]
                classes.append(Class(written["plan"], name, written["title"], written.get("homework", ""), parts))
            except NotInLessons as error:
                if own or not folder:
                    raise ValueError(f"[class.{name}] {error}") from None
    except RecursionError:
        raise ValueError(f"{own or PLANS}: its brackets are nested too deeply to be read.") from None
    except KeyError as error:
        raise ValueError(f"{own or PLANS}: it needs {error}") from None
    except ValueError as error:
        raise ValueError(f"{own or PLANS}: {error}") from None
    return classes


def _part(written: dict[str, Any], decks: dict[str, list[Slide]]) -> Part:
    minutes = written["minutes"]
    do = written["do"]
    if "lesson" not in written:
        slide = Slide("activity", written["activity"], prose.to_html(written["shows"]), [do])
        return Part(minutes, do, written["activity"], [slide])
    deck = next((deck for name, deck in decks.items() if name.startswith(written["lesson"])), None)
    if not deck:
        raise NotInLessons(f"names the lesson {written['lesson']!r}, which is not here.")
    wanted = written.get("sections")
    left_out = written.get("without", [])
    unknown = [name for name in wanted or [] if all(slide.title != name for slide in deck)]
    unknown += [name for name in left_out if not any(slide.is_called(name) for slide in deck)]
    if unknown:
        raise NotInLessons(f"names {listed(unknown)}, which {deck[0].title} does not have.")
    chosen = [slide for section in wanted for slide in deck if slide.title == section] if wanted else deck
    slides = [slide for slide in chosen if not any(map(slide.is_called, left_out))]
    return Part(minutes, do, deck[0].title, slides)
