"""What the pictures with a curve for each model share."""

from collections.abc import Callable, Sequence
from typing import Any

from rocviz.charts.model import Tips
from rocviz.charts.thresholds import thinned_thresholds
from rocviz.confusion import Confusion
from rocviz.scores import Scores, require_scores
from rocviz.text import exact

Models = Scores | Sequence[Scores]


def named_models(given: tuple[Models, ...]) -> list[tuple[str, Scores]]:
    """Each model with the prefix for its numbers: "name: ", or nothing for a lone unnamed model."""
    models: list[Any] = [model for item in given for model in (item if isinstance(item, list | tuple) else [item])]
    for model in models or [None]:
        require_scores(model)
    names = [model.name or (f"Model {n}" if len(models) > 1 else "") for n, model in enumerate(models, 1)]
    return [(f"{name}: " if name else "", model) for name, model in zip(names, models, strict=True)]


def threshold_tips(
    name: str, scores: Scores, describe: Callable[[float, Confusion[float]], tuple[Any, Any, str]]
) -> Tips:
    """Tips for some forty thresholds. `describe` gives the place and the words for each."""
    thresholds = thinned_thresholds(scores, 40)
    x, y, words = zip(*(describe(threshold, scores.at(threshold)) for threshold in thresholds), strict=True)
    return Tips(x, y, texts=[f"{name}At {exact(at)}: {said}" for at, said in zip(thresholds, words, strict=True)])
