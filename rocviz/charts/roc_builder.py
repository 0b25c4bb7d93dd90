"""The ROC curve, built one threshold at a time."""

import numpy as np

from rocviz.charts.model import By, Chart, Control, Dots, Line
from rocviz.charts.names import USUAL, Names
from rocviz.charts.roc import roc_plot
from rocviz.charts.style import SMALL_SQUARE
from rocviz.charts.threshold import cases_plot
from rocviz.scores import Scores
from rocviz.text import exact, share


def construction(scores: Scores, thresholds: np.ndarray, step: int, names: Names = USUAL) -> Chart:
    """`thresholds` fall from flagging nothing to flagging everything."""
    at = scores.at(thresholds)
    steps = range(len(thresholds))

    def narrate(step: int) -> str:
        if step == 0:
            return "Nothing is flagged yet, so the curve starts at (0, 0)."
        up, right = (count[step] - count[step - 1] for count in (at.tp, at.fp))
        passed = " and ".join(names.counted(n, noun) for n, noun in ((up, "positive"), (right, "negative")) if n)
        move = {(True, True): "diagonally", (True, False): "up", (False, True): "right"}[up > 0, right > 0]
        point = f"({share(at.fpr[step])}, {share(at.recall[step])})"
        end = f" The area is {share(scores.auc, 3)}." if step == steps[-1] else ""
        return f"Threshold {exact(thresholds[step])} adds {passed}: step {move} to {point}.{end}"

    cases = cases_plot(scores, thresholds, "step", (540, 220), names=names)
    traced = Line(at.fpr, at.recall, fill=0.14, points_drawn=By("step", [step + 1 for step in steps]))
    square = roc_plot([traced, Dots(By("step", at.fpr), By("step", at.recall), "ink")], SMALL_SQUARE)
    places = cases.x.position(cases.x.within(thresholds))
    control = Control(
        "step", names.threshold, step, list(steps), list(map(exact, thresholds)), places=places, play=True
    )
    return Chart([cases, square], [By("step", list(map(narrate, steps)))], [control])
