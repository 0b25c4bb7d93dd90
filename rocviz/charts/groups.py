"""Several groups, each with a threshold of its own, and the rates that one might want them to share."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from rocviz.charts.axes import Axis, linear_axis
from rocviz.charts.model import By, Chart, Dots, Line, Mark, Plot, Text
from rocviz.charts.style import SERIES_COLOURS, slider
from rocviz.confusion import wilson
from rocviz.scores import Scores
from rocviz.steps import slider_thresholds
from rocviz.text import amount, rounded, share

RATES = {"flag_rate": "Flag rate", "recall": "Recall", "fpr": "FPR", "precision": "Precision"}
SYMBOLS: Any = ("circle", "diamond", "square", "ring")


def moving_groups(groups: Mapping[str, Scores], thresholds: Sequence[float]) -> Chart:
    marks: list[Mark] = [Line([0, 1], [row + 0.5] * 2, "muted", width=1, opacity=0.4) for row in range(len(RATES) - 1)]
    controls = []
    readings = {}
    caption = list[Any]()
    for n, ((name, scores), threshold) in enumerate(zip(groups.items(), thresholds, strict=True)):
        steps = slider_thresholds(scores, [threshold], most=120)
        control = f"threshold_{n + 1}"
        colour = SERIES_COLOURS[n]
        at = scores.at(steps)
        controls.append(slider(control, name, threshold, steps, rounded, colour=colour))
        fractions = ((at.flagged, at.total), (at.tp, at.positives), (at.fp, at.negatives), (at.tp, at.flagged))
        for row, (rate, (top, bottom)) in enumerate(zip(RATES, fractions, strict=True)):
            trials = np.where(bottom > 0, bottom, np.nan)
            shares, y = top / trials, row + 0.8 * ((n + 0.5) / len(groups) - 0.5)
            dot = Dots(By(control, shares), y, colour, size=10, symbol=SYMBOLS[n])
            marks += [
                Line(By(control, np.column_stack(wilson(shares, trials))), [y, y], colour, width=3, opacity=0.5),
                replace(dot, label=name) if row == 0 else dot,
                Text(
                    1.16,
                    y,
                    colour,
                    text=By(control, [share(one).replace("undefined", "none") for one in shares]),
                    align="right",
                    bold=True,
                ),
            ]
            readings[f"{rate}_{n + 1}"] = By(control, [None if np.isnan(one) else round(one, 6) for one in shares])
        readings[f"flagged_{n + 1}"] = By(control, at.flagged)
        caption += ["; " if n else "", f"{name}: ", By(control, at.flagged), f" of {amount(len(scores))} flagged"]
    across = replace(linear_axis("Share, with its 95% interval"), high=1.16)
    down = Axis("", 3.5, -0.5, range(4), list(RATES.values()))
    return Chart(
        [Plot(across, down, marks, (760, 70 + 4 * (14 + 20 * len(groups))))], [*caption, "."], controls, readings
    )
