"""The matrix of many classes, and how it folds into four cells."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rocviz.charts.axes import Axis
from rocviz.charts.model import By, Chart, Figures, Mark, Matrix, Panel, Plot, Shape, Text, slider
from rocviz.confusion import CELLS
from rocviz.multiclass import Multiclass
from rocviz.text import percent, share

MOST_NUMBERED, MOST_DRAWN = 12, 40
DIGITS_ACROSS = 20
KEPT, SPOILED = [0.05, 0.2, 0.5, 1], [0, 0.25, 0.5, 0.75, 1]
STATE = "chosen kept spoiled"


def require_few(matrix: Multiclass, most: int) -> None:
    if len(matrix.labels) > most:
        raise ValueError(
            f"This holds up to {most} classes, but there are {len(matrix.labels):,}. Look at one: m[label]."
        )


def class_grid(matrix: Multiclass, marks: Sequence[Mark]) -> Plot:
    size = len(matrix.labels)
    names = list(map(str, matrix.labels))
    across = Axis("Predicted", -0.5, size - 0.5, range(size), names, categories=True)
    down = Axis("Actual", size - 0.5, -0.5, range(size), names, categories=True)
    least = 90 + 18 * size
    return Plot(across, down, marks, (max(400, least), max(330, least)), grid=False)


def cell_count(count: int, classes: int) -> str:
    """Rounded, as in 12k, if its cell on a phone has no room for every digit."""
    if len(str(count)) <= max(3, DIGITS_ACROSS // classes):
        return str(count) if count else "·"
    rough = float(f"{count:.2g}")
    return f"{rough / 1e6:g}M" if rough >= 1e6 else f"{rough / 1e3:g}k"


def changed(matrix: Multiclass, chosen: int, kept: float, spoiled: float) -> Multiclass:
    """With only a share of one class's cases `kept`, and a share of its right answers `spoiled`."""
    counts = matrix.counts.copy()
    row = counts[chosen]
    others = np.where(np.arange(len(counts)) == chosen, -1, counts[chosen])
    lost = round(spoiled * row[chosen])
    row[[chosen, others.argmax()]] += [-lost, lost]  # they go to the class that it is most often taken for
    row[:] = np.diff(np.ceil(kept * row.cumsum() - 1e-9), prepend=0)
    return Multiclass(matrix.labels, counts)


def moving_classes(matrix: Multiclass, chosen: int, kept: float, spoiled: float) -> Chart:
    require_few(matrix, MOST_NUMBERED)
    every = range(len(matrix.labels))
    keeps = np.union1d(KEPT, kept)
    spoils = np.union1d(SPOILED, spoiled)
    states = [[[changed(matrix, n, keep, spoil) for spoil in spoils] for keep in keeps] for n in every]

    def each(read: Any) -> By:
        return By(STATE, [[[read(state, n) for state in row] for row in rows] for n, rows in enumerate(states)])

    band = By("chosen", [[n - 0.5, n + 0.5, n + 0.5, n - 0.5] for n in every])
    whole = [-0.5] * 2 + [every[-1] + 0.5] * 2
    tall = By("chosen", [[n - 0.5, n - 0.5, n + 0.5, n + 0.5] for n in every])
    marks: list[Mark] = [
        Shape(band, whole, "negative", fill=0.35),
        Shape(whole, band, "positive", fill=0.2),
        Shape(band, tall, "positive", fill=0.6, edge=1.5),
    ]
    for (row, column), count in np.ndenumerate(matrix.counts):
        text = cell_count(count, len(every))
        marks.append(Text(column, row, "muted", text=By("chosen", ["" if n == row else text for n in every])))
    for column in every:
        in_chosen_row = each(lambda m, n, at=column: cell_count(m.counts[n, at], len(every)))
        marks.append(Text(column, By("chosen", list(every)), text=in_chosen_row, bold=True))
    counts: Any = {cell: each(lambda m, n, cell=cell: int(getattr(m.each, cell)[n])) for cell in CELLS}
    figures = [("Its own F1", each(lambda m, n: share(m.each.f1[n])))]
    figures += [
        (f"{how.title()} F1", each(lambda m, _, how=how: share(m.average("f1", how), 3)))
        for how in ("macro", "weighted", "micro")
    ]
    names = [str(label) for label in matrix.labels]
    panels: list[Panel] = [
        class_grid(matrix, marks),
        Matrix(counts, (By("chosen", names), "other")),
        Figures(figures),
    ]
    size = each(lambda m, n: int(m.each.positives[n]))
    caption: list[Any] = ["Class ", By("chosen", names), " has ", size, " cases, and the model finds "]
    caption += [counts["tp"], ". Accuracy is ", each(lambda m, _: share(m.accuracy, 3)), "."]
    controls = [
        slider("chosen", "Class", chosen, every, lambda n: names[int(n)]),
        slider("kept", "Its cases kept", kept, keeps, percent),
        slider("spoiled", "Its answers spoiled", spoiled, spoils, percent),
    ]
    return Chart(panels, caption, controls, counts)
