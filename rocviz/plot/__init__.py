"""Still pictures and the animation. Each returns a `Picture` with a caption of its key numbers."""

from rocviz.plot.animation import Animation, roc_animation
from rocviz.plot.cases import threshold_line
from rocviz.plot.comparisons import bars, calibration, intervals
from rocviz.plot.curves import gain, iso_cost, lift, pr, roc
from rocviz.plot.cutoff import cost, ks, sweep
from rocviz.plot.formulas import formula, sheet
from rocviz.plot.grids import matrix, pairs
from rocviz.plot.picture import Picture, blank
from rocviz.plot.regions import rectangle
from rocviz.plot.style import PALETTE

__all__ = [
    "PALETTE",
    "Animation",
    "Picture",
    "bars",
    "blank",
    "calibration",
    "cost",
    "formula",
    "gain",
    "intervals",
    "iso_cost",
    "ks",
    "lift",
    "matrix",
    "pairs",
    "pr",
    "rectangle",
    "roc",
    "roc_animation",
    "sheet",
    "sweep",
    "threshold_line",
]
