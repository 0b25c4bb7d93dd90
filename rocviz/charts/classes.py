"""The confusion matrix of many classes."""

from collections.abc import Sequence

from rocviz.charts.axes import Axis
from rocviz.charts.model import Mark, Plot
from rocviz.multiclass import Multiclass

MOST_NUMBERED, MOST_DRAWN = 12, 40
DIGITS_ACROSS = 20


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
