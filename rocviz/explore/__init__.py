"""Live figures. Each is an ipywidget whose sliders are attributes that Python can read and set."""

from rocviz.explore.applied import calibration, cost, prevalence
from rocviz.explore.core import counts, roc_builder, separation, threshold
from rocviz.explore.explorer import Explorer
from rocviz.explore.resampling import sampling

__all__ = [
    "Explorer",
    "calibration",
    "cost",
    "counts",
    "prevalence",
    "roc_builder",
    "sampling",
    "separation",
    "threshold",
]
