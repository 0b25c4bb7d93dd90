"""Classification metrics you can see: the small library behind the rocviz course.

The maths is in the files beside this one. Read `confusion.py`, `metrics.py` and `scores.py` first. The lessons also use
`datasets`, `plot`, `explore` and `exercises`. `charts` and `web` do the drawing for them.

None of that imports the extras: `reporting` has the report, `extras` has the file readers and the handouts, and `cli`
has the commands. docs/contributing.md has the whole map.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from rocviz.calibration import brier, log_loss, reliability
from rocviz.confusion import Confusion
from rocviz.gains import gains_table
from rocviz.multiclass import Multiclass
from rocviz.scores import Scores
from rocviz.uncertainty import auc_interval, compare_auc

if TYPE_CHECKING:
    from rocviz import datasets, explore, plot
    from rocviz.datasets._up_down import up_down
    from rocviz.exercises.check import check
    from rocviz.exercises.quiz import quiz
    from rocviz.exercises.tasks import tasks
    from rocviz.extras.files.as_text import read_table
    from rocviz.extras.files.prices import read_prices
    from rocviz.extras.files.scores import read_scores
    from rocviz.reporting.form import report_form
    from rocviz.reporting.page import Report
    from rocviz.reporting.report import report

__all__ = [
    "Confusion",
    "Multiclass",
    "Report",
    "Scores",
    "auc_interval",
    "brier",
    "check",
    "compare_auc",
    "datasets",
    "explore",
    "gains_table",
    "log_loss",
    "plot",
    "quiz",
    "read_prices",
    "read_scores",
    "read_table",
    "reliability",
    "report",
    "report_form",
    "tasks",
    "up_down",
]

# These load on first use, so that the maths alone imports quickly.
_LAZY_PACKAGES = ("datasets", "explore", "plot")
_LAZY_NAMES = {
    "check": "exercises.check",
    "quiz": "exercises.quiz",
    "tasks": "exercises.tasks",
    "read_prices": "extras.files.prices",
    "read_scores": "extras.files.scores",
    "read_table": "extras.files.as_text",
    "up_down": "datasets._up_down",
    "Report": "reporting.page",
    "report": "reporting.report",
    "report_form": "reporting.form",
}


def __getattr__(name: str) -> Any:
    if name in _LAZY_PACKAGES:
        return import_module(f"rocviz.{name}")
    if name in _LAZY_NAMES:
        return getattr(import_module(f"rocviz.{_LAZY_NAMES[name]}"), name)
    raise AttributeError(f"module 'rocviz' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
