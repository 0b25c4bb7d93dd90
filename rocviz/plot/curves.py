"""What the pictures with a curve for each model share: its name, colour, label and tips."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike

from rocviz.charts.model import HexColour, Line, Tips
from rocviz.charts.style import series
from rocviz.charts.thresholds import thinned_thresholds
from rocviz.confusion import Confusion
from rocviz.scores import Scores, require_scores
from rocviz.text import counted, exact

Models = Scores | Sequence[Scores]
Color = str | tuple[float, ...]
Colors = Color | Sequence[Color | None] | None
Labels = str | Sequence[str | None] | None


@dataclass(frozen=True)
class Curve:
    """One model in a picture. A lone model may have no `name`. `colour` and `label` are None unless the user chose."""

    scores: Scores
    number: int = 0
    name: str = ""
    colour: HexColour | None = None
    label: str | None = None

    @property
    def prefix(self) -> str:
        """What comes before its numbers."""
        return f"{self.name}: " if self.name else ""

    def line(self, x: ArrayLike, y: ArrayLike, usual_label: str, **options: Any) -> Line:
        line = series(self.number, x, y, usual_label if self.label is None else self.label, **options)
        return replace(line, colour=self.colour or line.colour)

    def tips(self, describe: Callable[[float, Confusion[float]], tuple[float, float, str]]) -> Tips:
        """For some forty thresholds. `describe` gives the place and the words for each."""
        cuts = thinned_thresholds(self.scores, 40)
        x, y, words = zip(*(describe(cut, self.scores.at(cut)) for cut in cuts), strict=True)
        return Tips(
            x, y, texts=[f"{self.prefix}At {exact(cut)}: {said}" for cut, said in zip(cuts, words, strict=True)]
        )


def curves_of(given: Sequence[Models], color: Colors = None, label: Labels = None) -> list[Curve]:
    models: list[Any] = [model for item in given for model in (item if isinstance(item, list | tuple) else [item])]
    for model in models or [None]:
        require_scores(model)
    colours = [None if one is None else _hex_colour(one) for one in _one_each("color", color, len(models))]
    labels = [None if one is None else str(one) for one in _one_each("label", label, len(models))]
    names = [model.name or (f"Model {n}" if len(models) > 1 else "") for n, model in enumerate(models, 1)]
    return [Curve(model, n, labels[n] or names[n], colours[n], labels[n]) for n, model in enumerate(models)]


def _one_each(option: str, given: Any, models: int) -> list[Any]:
    if given is None:
        return [None] * models
    values = [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)
    if option == "color" and len(values) > 1 and all(isinstance(part, Real) for part in values):  # red, green, blue
        values = [tuple(values)]
    if len(values) != models:
        raise ValueError(
            f"{option} has {counted(len(values), 'value')} for {counted(models, 'model')}. "
            f"Give a list with one {option} for each model, in the same order."
        )
    return values


def _hex_colour(color: Any) -> HexColour:
    """A hex code or a CSS name needs no matplotlib. Its own ways to write a colour, such as "C1", do."""
    if isinstance(color, str):
        names = json.loads(Path(__file__).with_name("css-colours.json").read_text(encoding="utf-8"))
        if re.fullmatch("#[0-9a-f]{6}", code := names.get(color.lower(), color.lower())):
            return HexColour(code)
    from rocviz.plot.drawing import hex_colour

    return hex_colour(color)
