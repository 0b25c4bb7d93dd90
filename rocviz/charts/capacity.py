"""A slider for how many cases are flagged. Unlike a threshold, it can stop within a tie."""

from collections.abc import Sequence

import numpy as np

from rocviz.charts.cells import outcome_parts
from rocviz.charts.model import By, Chart, Formulas, Matrix, counts_of, slider
from rocviz.charts.thinning import evenly_spaced
from rocviz.confusion import CELLS, Confusion
from rocviz.metrics import Metric
from rocviz.scores import Scores
from rocviz.text import amount


def moving_capacity(scores: Scores, flagged: int, metrics: Sequence[Metric]) -> Chart:
    steps = np.union1d(evenly_spaced(len(scores) + 1, 150), flagged)
    sweep = scores.sweep
    expected = {cell: np.interp(steps, sweep.flagged, getattr(sweep, cell)).round(2) for cell in CELLS}
    counts = counts_of(Confusion(**expected), "flagged")
    control = slider("flagged", "Cases flagged", flagged, steps, amount)
    opening = f"{scores.name}: from the top " if scores.name else "From the top "
    caption = [opening, By("flagged", control.labels), " cases, expect ", *outcome_parts(counts), "."]
    return Chart([Matrix(counts), Formulas(counts, metrics)], caption, [control], counts)
