"""What scores predicted, against what happened."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from rocviz.calibration import Reliability, reliability
from rocviz.charts.axes import linear_axis, log_odds_axis
from rocviz.charts.model import By, Chart, Dots, Figures, Line, Mark, Panel, Plot, at_each_step, slider
from rocviz.charts.names import USUAL, Names
from rocviz.charts.roc import roc_line, roc_plot
from rocviz.charts.style import SMALL_SQUARE, reference, series
from rocviz.scores import Scores, altered
from rocviz.text import share

STRETCHES = [0.25, 0.35, 0.5, 0.7, 1, 1.4, 2, 3]
SHIFTS = np.arange(-6, 7) / 2


def reliability_plot(
    tables: Sequence[Reliability], marks: Sequence[Mark], size: tuple[int, int], names: Names = USUAL
) -> Plot:
    predicted = np.concatenate([table.predicted for table in tables])
    near_the_ends = np.quantile(np.minimum(predicted, 1 - predicted), 0.3) < 0.025
    x, y = (
        log_odds_axis(title, 0.0002) if near_the_ends else linear_axis(title)
        for title in (
            "Predicted probability" if names.score == USUAL.score else names.score,
            f"Observed share {names.labels[0]}",
        )
    )
    return Plot(x, y, [*marks, reference([0, 1], [0, 1], "Perfectly calibrated")], size, aspect=1)


def with_error_bars(line: Line, table: Reliability) -> list[Mark]:
    """A line through the table's bins, with a dot and an error bar at each."""
    bars_x = at_each_step(line.x, lambda values: np.repeat(values, 3))
    bars_y = np.column_stack([*table.observed_limits, np.full(len(table.count), np.nan)]).ravel()
    bars = Line(bars_x, bars_y, line.colour, width=1.5, opacity=0.45, series=line.series)
    dots = Dots(line.x, line.y, line.colour, size=8, series=line.series)
    return [replace(line, width=1.5), bars, replace(dots, symbol="diamond") if (line.series or 0) % 2 else dots]


def distorted(scores: Scores, stretch: float, shift: float) -> Scores:
    return altered(scores, score=_probabilities(_log_odds(scores.score), stretch, shift))


def _log_odds(score: np.ndarray) -> np.ndarray:
    score = score.astype(float)
    with np.errstate(divide="ignore"):
        return np.log(score / (1 - score))


def _probabilities(log_odds: np.ndarray, stretch: float, shift: float) -> np.ndarray:
    with np.errstate(over="ignore"):
        moved = 1 / (1 + np.exp(-stretch * log_odds - shift))
    # Rounding must not turn a doubt into a certainty, whose log loss would be infinite.
    return moved.clip(1e-300, 1 - 1e-16, out=moved, where=np.isfinite(log_odds))


def moving_calibration(scores: Scores, stretch: float, shift: float, bins: int, names: Names = USUAL) -> Chart:
    stretches = np.union1d(STRETCHES, stretch)
    shifts = np.union1d(SHIFTS, shift)
    table = reliability(scores, bins)
    # The order of the cases never changes, so they are sorted once, and each bin keeps its cases.
    order = scores.score.argsort()
    log_odds, negative = _log_odds(scores.score[order]), 1.0 - scores.actual[order]
    starts = table.count.cumsum() - table.count

    def measure(times: float, plus: float) -> tuple[np.ndarray, str, str]:
        """Each bin's mean probability, the Brier score and the log loss. A `Scores` for each would sort again."""
        moved = _probabilities(log_odds, times, plus)
        of_outcome = np.abs(moved - negative)  # the probability that was given to what happened
        with np.errstate(divide="ignore"):
            loss = abs(np.log(of_outcome).mean())
        return np.add.reduceat(moved, starts) / table.count, share(np.mean((1 - of_outcome) ** 2), 4), f"{loss:.4f}"

    grid = [[measure(times, plus) for plus in shifts] for times in stretches]
    predicted, squared, logged = (By("stretch shift", [[cell[n] for cell in row] for row in grid]) for n in range(3))
    auc = share(scores.auc, 3)
    panels: list[Panel] = [
        reliability_plot([table], with_error_bars(series(0, predicted, table.observed), table), SMALL_SQUARE, names),
        roc_plot([roc_line(scores, "ROC")], SMALL_SQUARE),
        Figures([("AUC", auc), ("Brier score", squared), ("Log loss", logged)]),
    ]
    caption: list[str | By] = [f"AUC stays {auc}. The Brier score is ", squared, " and the log loss ", logged, "."]
    return Chart(
        panels, caption, [slider("stretch", "Stretch", stretch, stretches), slider("shift", "Shift", shift, shifts)]
    )
