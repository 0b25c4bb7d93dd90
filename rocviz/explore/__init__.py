"""Live figures. Each is an ipywidget whose sliders and options are attributes that Python can read and set."""

from rocviz.explore.bells import separation
from rocviz.explore.builder import roc_builder
from rocviz.explore.clinic import diagnosis
from rocviz.explore.costs import cost
from rocviz.explore.dragged_cases import cases
from rocviz.explore.dragged_circle import circle
from rocviz.explore.explorer import Explorer
from rocviz.explore.fairness import groups
from rocviz.explore.folding import classes
from rocviz.explore.four_counts import counts
from rocviz.explore.probabilities import calibration
from rocviz.explore.rarity import prevalence
from rocviz.explore.samples import sampling
from rocviz.explore.sliding import window
from rocviz.explore.thresholds import threshold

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
