"""The one palette, and the look that every picture shares. Nothing here touches rcParams."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.text import Text

from rocviz.scores import Scores, require_scores

Look = dict[str, Any]  # matplotlib's options for one artist

# Okabe and Ito's colours, which colour-blind readers can tell apart.
POSITIVE, NEGATIVE, CURVE, SECOND = "#009E73", "#D55E00", "#0072B2", "#CC79A7"
INK, MUTED, FAINT = "#1F2933", "#5B6672", "#E4E7EB"
PALETTE = {"positive": POSITIVE, "negative": NEGATIVE, "curve": CURVE, "second": SECOND, "muted": MUTED}

MODEL_COLOURS = (CURVE, SECOND, "#E69F00", "#56B4E9", INK)
DASHES: tuple[Any, ...] = ("-", (0, (4, 1.5)), (0, (1, 1.2)), "-.", (0, (8, 2)))
CELL_COLOURS = {"tp": POSITIVE, "fn": POSITIVE, "fp": NEGATIVE, "tn": NEGATIVE}
CELL_NAMES = {"tp": "true positive", "fn": "false negative", "fp": "false positive", "tn": "true negative"}
FLAGGED = ("tp", "fp")
CLASS_NAMES = ("positive", "negative")

HATCHED: Look = {"facecolor": "none", "edgecolor": (0.36, 0.40, 0.45, 0.3), "hatch": "///", "linewidth": 0}
REFERENCE: Look = {"color": MUTED, "linestyle": (0, (4, 3)), "linewidth": 1.1}
LABEL_BOX = {"boxstyle": "round,pad=0.25", "facecolor": "white", "edgecolor": "none", "alpha": 0.9}

Models = Scores | Sequence[Scores]


def tint(colour: str, strength: float) -> tuple[float, float, float]:
    red, green, blue = (1 - strength * (1 - part) for part in to_rgb(colour))
    return red, green, blue


def dark(colour: str) -> tuple[float, float, float]:
    """A shade with enough contrast for text."""
    red, green, blue = (0.7 * part for part in to_rgb(colour))
    return red, green, blue


def cell_fill(cell: str) -> tuple[float, float, float]:
    return tint(CELL_COLOURS[cell], 0.42 if cell in FLAGGED else 0.13)


def write(ax: Axes, text: str, at: tuple[float, float], offset: tuple[float, float] = (0, 0), **look: Any) -> Text:
    """Centred text, `offset` points away from `at`. Dollar signs stay dollar signs."""
    look = {"ha": "center", "va": "center", "color": INK, "fontsize": 10, "parse_math": False, **look}
    return ax.annotate(text, at, xytext=offset, textcoords="offset points", annotation_clip=False, **look)


def dress(ax: Axes, x_label: str = "", y_label: str = "") -> None:
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(MUTED)
    ax.tick_params(color=MUTED, labelcolor=INK, labelsize=9.5)
    ax.set_xlabel(x_label, color=INK, fontsize=10.5, parse_math=False)
    ax.set_ylabel(y_label, color=INK, fontsize=10.5, parse_math=False)


def add_grid(ax: Axes) -> None:
    ax.grid(color=FAINT, linewidth=0.7)
    ax.set_axisbelow(True)


def add_legend(ax: Axes, location: str | None = None, columns: int = 3) -> None:
    """A legend of the labelled lines: inside at `location`, or else above the axes."""
    lines = [line for line in ax.lines if line.get_gid() == "key"]
    place: Look = {"loc": location, "edgecolor": FAINT, "framealpha": 0.95}
    if location is None:
        place = {"loc": "lower left", "bbox_to_anchor": (0, 1), "frameon": False, "ncols": columns}
    legend = ax.legend(lines, ["?"] * len(lines), fontsize=9.5, labelcolor=INK, **place)
    # Set afterwards: matplotlib hides a label that starts with "_", and reads "$" as maths.
    for text, line in zip(legend.get_texts(), lines, strict=True):
        text.set(text=line.get_label(), parse_math=False)


def keyed(label: str) -> Look:
    """The options that put a line in the legend."""
    return {"label": label, "gid": "key"}


def model_look(number: int) -> Look:
    return {"color": MODEL_COLOURS[number % 5], "linestyle": DASHES[number % 5], "linewidth": 2.2}


def named_models(given: tuple[Models, ...]) -> list[tuple[str, Scores]]:
    """Each model with the prefix for its numbers: "name: ", or nothing for a lone unnamed model."""
    models: list[Any] = [model for item in given for model in (item if isinstance(item, list | tuple) else [item])]
    for model in models or [None]:
        require_scores(model)
    names = [model.name or (f"Model {n}" if len(models) > 1 else "") for n, model in enumerate(models, 1)]
    return [(f"{name}: " if name else "", model) for name, model in zip(names, models, strict=True)]
