"""What a chart calls the two classes and the score."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rocviz.text import counted

USUAL_LABELS = ("positive", "negative")
USUAL_SCORE = "Score"


@dataclass(frozen=True)
class Names:
    """A class is asked for by its usual name, "positive" or "negative". A name that was given is never inflected."""

    labels: tuple[str, str] = USUAL_LABELS
    score: str = USUAL_SCORE

    def __post_init__(self) -> None:
        is_pair = isinstance(self.labels, tuple | list) and all(isinstance(label, str) for label in self.labels)
        if not is_pair or len(self.labels) != 2 or self.labels[0] == self.labels[1]:
            raise ValueError(
                f"labels must name the two classes, positive first, as in ('Ill', 'Well'), but is {self.labels!r}."
            )
        if not isinstance(self.score, str):
            raise ValueError(f"score_name must be text, but is {self.score!r}.")

    def one(self, side: str) -> str:
        return self.labels[USUAL_LABELS.index(side)]

    def many(self, side: str) -> str:
        return f"{side}s" if self.one(side) == side else self.one(side)

    def heading(self, side: str) -> str:
        return f"{side.title()}s" if self.one(side) == side else self.one(side)

    def counted(self, count: float, side: str) -> str:
        return counted(count, side) if self.one(side) == side else f"{count:,} {self.one(side)}"

    @property
    def headings(self) -> tuple[str, str]:
        return self.heading("positive"), self.heading("negative")

    @property
    def threshold(self) -> str:
        return "Threshold" if self.score == USUAL_SCORE else f"{self.score} threshold"


USUAL = Names()


def class_labels(labels: Iterable[object]) -> tuple[str, str]:
    """The two classes' names as text, from any pair of values."""
    pair: Any = tuple(map(str, labels)) if isinstance(labels, Iterable) and not isinstance(labels, str) else labels
    return Names(pair).labels
