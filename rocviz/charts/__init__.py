"""Each picture as data, built with numpy alone. `rocviz.plot` and `rocviz.web` draw it."""

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules

from rocviz.charts.model import PICTURES, Chart


def pictures() -> dict[str, Callable[..., Chart]]:
    """Every function in this folder that is marked `@picture`, by name."""
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return dict(sorted(PICTURES.items()))
