"""What scores predicted, against what happened."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from rocviz.calibration import Reliability
from rocviz.charts.axes import linear_axis, log_odds_axis
from rocviz.charts.model import Dots, Line, Mark, Plot, at_each_step
from rocviz.charts.names import USUAL, Names
from rocviz.charts.style import reference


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
