"""A slide, and a deck of them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from bs4 import BeautifulSoup

# A rough guide to how long each kind of slide takes. A vote is taken twice, with an argument between.
MINUTES = {"opening": 0.5, "words": 0.5, "code": 1, "still": 1, "picture": 1, "quiz": 2, "exercise": 2, "explorer": 2.5}
FIGURES = ("explorer", "still", "picture")


def words_in(html: str) -> str:
    return " ".join(BeautifulSoup(html, "html.parser").get_text().split())


@dataclass
class Slide:
    kind: str
    title: str
    text: str = ""
    """Its own words, as HTML."""
    exhibit: str = ""
    """What it shows under them: a figure, a quiz or code."""
    key: str = ""
    """Of its figure, quiz or exercise, or of the explorer that it introduces."""
    shape: str = ""
    answers: list[str] = field(default_factory=list)
    """Of its quiz, exercise or tasks. These and the notes are Markdown."""
    notes: list[str] = field(default_factory=list)
    unshown_code: list[str] = field(default_factory=list)
    """The lesson's code that has no slide, with the paragraphs about it. The notes keep it folded."""

    @property
    def body(self) -> str:
        leads = self.text and self.kind in (*FIGURES, "quiz")
        return (f'<div class="lead">{self.text}</div>' if leads else self.text) + self.exhibit

    @property
    def words(self) -> str:
        """With a figure's caption."""
        return words_in(self.body)


@dataclass
class Deck:
    title: str
    slides: list[Slide]
    left_out: list[str] = field(default_factory=list)
    """What its lesson has that no slide shows."""


def numbered_figures(decks: dict[str, Deck]) -> Iterator[tuple[str, int, Slide]]:
    """Each figure or printed result that has a key, with its deck's name and its slide's number."""
    for name, deck in decks.items():
        for number, slide in enumerate(deck.slides, 1):
            if slide.key and slide.kind in (*FIGURES, "code"):
                yield name, number, slide
