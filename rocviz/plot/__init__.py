"""Still pictures and the animation. Each returns a `Picture` with a caption of its key numbers."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

from rocviz import charts
from rocviz.charts.model import Chart
from rocviz.charts.style import PALETTE
from rocviz.plot.animation import Animation, roc_animation
from rocviz.plot.picture import OptionalAxes, Picture, blank


def _drawn(describe: Callable[..., Chart]) -> Callable[..., Picture]:
    """The chart's own function, taking `ax=` as well."""

    @wraps(describe)
    def draw(*values: Any, ax: OptionalAxes = None, **options: Any) -> Picture:
        return Picture.of(describe(*values, **options), ax)

    ax = inspect.Parameter("ax", inspect.Parameter.KEYWORD_ONLY, default=None)
    signature = inspect.Signature([*inspect.signature(describe).parameters.values(), ax], return_annotation=Picture)
    vars(draw)["__signature__"], draw.__module__ = signature, __name__
    return draw


_PICTURES = {name: _drawn(describe) for name, describe in charts.pictures().items()}
__all__ = ["PALETTE", "Animation", "Picture", "blank", "roc_animation", *_PICTURES]


def __getattr__(name: str) -> Callable[..., Picture]:
    if name not in _PICTURES:
        raise AttributeError(f"module 'rocviz.plot' has no attribute {name!r}")
    return _PICTURES[name]


def __dir__() -> list[str]:
    return __all__
