"""Thresholds marked on a square plot, with names that keep clear of each other."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from rocviz.charts.model import Dots, Line, Mark, Text
from rocviz.text import rounded

# As shares of the smallest square, which is a phone's.
LETTER, LINE, GAP = 0.027, 0.07, 0.035


class Span(NamedTuple):
    """What a dot or a name takes up. A name starts at the end by its dot."""

    start: float
    end: float
    height: float

    def meets(self, other: "Span") -> bool:
        beside = max(self.start, self.end) < min(other[:2]) or max(other[:2]) < min(self.start, self.end)
        return not beside and abs(self.height - other.height) < 0.99 * LINE

    @property
    def is_inside(self) -> bool:
        return 0 <= self.end <= 1 and 0 < self.height < 1


def named_thresholds(points: Iterable[tuple[float, float, float]], widest: float = 1) -> list[Mark]:
    """For each (threshold, x, y), a dot and its name. x runs up to `widest`, and y up to 1."""
    names_at = defaultdict(list)
    for threshold, x, y in points:
        names_at[x / widest, y].append(rounded(threshold))
    taken = [Span(x - 1.5 * GAP, x + 1.5 * GAP, y) for x, y in names_at]
    dots: list[Mark] = []
    texts: list[Mark] = []
    for (x, y), names in names_at.items():
        text = f"{'thresholds' if len(names) > 1 else 'threshold'} {', '.join(names)}"
        places = list(_places_around(x, y, LETTER * len(text)))
        free = (place for place in places if place.is_inside and not any(map(place.meets, taken)))
        start, end, height = place = next(free, places[0])
        taken.append(place)
        if len(names_at) > 1:
            dots.append(Line([widest * x, widest * start], [y, height], "ink", width=0.9))
        dots.append(Dots(widest * x, y, "ink"))
        texts.append(Text(widest * start, height, text=text, align="left" if start < end else "right", backed=True))
    return dots + texts


def _places_around(x: float, y: float, width: float) -> Iterator[Span]:
    """The nearest first, and of those, the one under the dot on the side that has more room."""
    sides = (-1, 1) if x > 0.55 else (1, -1)
    for lines, side, up in product(range(1, 14), sides, (-1, 1)):
        yield Span(x + side * GAP, x + side * (GAP + width), y + up * lines * LINE)
