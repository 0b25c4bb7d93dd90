"""Live figures. Each is an ipywidget whose sliders and options are attributes that Python can read and set."""

from rocviz.explore._calibration import calibration
from rocviz.explore._cases import cases
from rocviz.explore._circle import circle
from rocviz.explore._classes import classes
from rocviz.explore._cost import cost
from rocviz.explore._counts import counts
from rocviz.explore._diagnosis import diagnosis
from rocviz.explore._groups import groups
from rocviz.explore._prevalence import prevalence
from rocviz.explore._roc_builder import roc_builder
from rocviz.explore._sampling import sampling
from rocviz.explore._separation import separation
from rocviz.explore._threshold import threshold
from rocviz.explore._window import window
from rocviz.explore.explorer import Explorer

__all__ = [
    "Explorer",
    "calibration",
    "cases",
    "circle",
    "classes",
    "cost",
    "counts",
    "diagnosis",
    "groups",
    "prevalence",
    "roc_builder",
    "sampling",
    "separation",
    "threshold",
    "window",
]
