"""The reliability diagram."""

from rocviz.calibration import brier, reliability
from rocviz.charts.calibration import reliability_plot, with_error_bars
from rocviz.charts.model import Chart, Mark, Tips
from rocviz.charts.style import SQUARE, series
from rocviz.plot.curves import Models, named_models
from rocviz.plot.picture import OptionalAxes, Picture
from rocviz.text import counted, share


def calibration(*models: Models, bins: int = 10, ax: OptionalAxes = None) -> Picture:
    """The reliability diagram: what each bin predicted against what happened, with 95% error bars.

    >>> rv.plot.calibration(ten, bins=2)
    Reliability diagram, with 95% error bars. Brier score 0.1349.
    """
    named = named_models(models)
    tables = [reliability(model, bins) for _, model in named]
    marks: list[Mark] = []
    for number, ((name, _), table) in enumerate(zip(named, tables, strict=True)):
        rows = zip(table.count, table.predicted, table.observed, strict=True)
        texts = [
            f"{name}{counted(n, 'case')}: predicted {share(said, 3)}, observed {share(seen, 3)}"
            for n, said, seen in rows
        ]
        marks += with_error_bars(
            series(number, table.predicted, table.observed, name.removesuffix(": ") or "Model"), table
        )
        marks.append(Tips(table.predicted, table.observed, texts=texts))
    notes = "; ".join(f"{name}Brier score {share(brier(model), 4)}" for name, model in named)
    caption = f"Reliability diagram, with 95% error bars. {notes}."
    return Picture.of(Chart([reliability_plot(tables, marks, SQUARE)], caption), ax)
