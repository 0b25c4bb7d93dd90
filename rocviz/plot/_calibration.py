"""The reliability diagram."""

from rocviz.calibration import Reliability, brier, reliability
from rocviz.charts.calibration import reliability_plot, with_error_bars
from rocviz.charts.model import Chart, Mark, Tips
from rocviz.charts.style import SQUARE
from rocviz.plot.curves import Colors, Curve, Labels, Models, curves_of
from rocviz.plot.picture import OptionalAxes, Picture
from rocviz.text import counted, share


def calibration(
    *models: Models, bins: int = 10, color: Colors = None, label: Labels = None, ax: OptionalAxes = None
) -> Picture:
    """The reliability diagram: what each bin predicted against what happened, with 95% error bars.

    `color` and `label` are as in `roc`.

    >>> rv.plot.calibration(ten, bins=2)
    Reliability diagram, with 95% error bars. Brier score 0.1349.
    """
    curves = curves_of(models, color, label)
    return Picture.of(reliability_chart(curves, [reliability(curve.scores, bins) for curve in curves]), ax)


def reliability_chart(curves: list[Curve], tables: list[Reliability]) -> Chart:
    marks: list[Mark] = []
    for curve, table in zip(curves, tables, strict=True):
        texts = [
            f"{curve.prefix}{counted(n, 'case')}: predicted {share(said, 3)}, observed {share(seen, 3)}"
            for n, said, seen in zip(table.count, table.predicted, table.observed, strict=True)
        ]
        marks += with_error_bars(curve.line(table.predicted, table.observed, curve.name or "Model"), table)
        marks.append(Tips(table.predicted, table.observed, texts=texts))
    notes = "; ".join(f"{curve.prefix}Brier score {share(brier(curve.scores), 4)}" for curve in curves)
    return Chart([reliability_plot(tables, marks, SQUARE)], f"Reliability diagram, with 95% error bars. {notes}.")
