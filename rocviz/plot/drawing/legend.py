"""One legend for all that is on an axes: the user's own lines, and the marks of each plot."""

from typing import Any

from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from rocviz.charts.model import Mark, Plot
from rocviz.plot.drawing.sizes import legend_columns, legend_text
from rocviz.plot.drawing.theme import FAINT, Theme


def add_legend(ax: Axes, plot: Plot, shown: dict[Artist, tuple[Mark, Plot]]) -> None:
    theme = Theme(ax)
    ours = [artist for artist, (mark, _) in shown.items() if mark.label]
    is_shared = any(owner is not plot for _, owner in shown.values())
    if is_shared:
        ours.sort(key=lambda artist: shown[artist][0].colour == "muted")  # reference lines last
    users = _users_entries(ax, ours)
    labels = [shown[artist][0].label for artist in ours]
    labels = _numbered(labels) if is_shared else labels
    for artist, label in zip(ours, labels, strict=True):
        artist.set_label(label.replace("$", r"\$"))  # for a legend that the user makes later
    look: dict[str, Any] = {"loc": plot.legend_at or rcParams["legend.loc"], "facecolor": theme.paper}
    if theme.is_course:
        look |= {"fontsize": 9.5, "edgecolor": FAINT, "framealpha": 0.95}
    # The user's title may be above the axes, so there the legend goes above only a diagram, which has no room for it.
    if (columns := legend_columns(plot, [*users, *labels])) and (theme.is_course or not plot.grid):
        look |= {"loc": "lower left", "bbox_to_anchor": (0, 1), "frameon": False, "ncols": columns}
        theme = Theme(ax, outside=True)
    if old := ax.get_legend():
        look["title"] = old.get_title().get_text()
    legend = ax.legend(
        [*users.values(), *ours], [*users, *"?" * len(ours)], labelcolor=theme.ink, markerscale=0.75, **look
    )
    # Set afterwards: matplotlib hides a label that starts with "_", and reads "$" as maths.
    for text, label in zip(legend.get_texts()[len(users) :], labels, strict=True):
        text.set(text=legend_text(label), parse_math=False)


def _users_entries(ax: Axes, ours: list[Artist]) -> dict[str, Any]:
    """Those in the legend that the axes has, and the labelled artists that are not in it yet."""
    old = ax.get_legend()
    listed = zip(old.get_texts(), old.legend_handles, strict=True) if old else ()
    our_labels = {artist.get_label() for artist in ours}
    entries = {text.get_text(): handle for text, handle in listed if text.get_parse_math()}
    entries = {label: handle for label, handle in entries.items() if label not in our_labels}
    labelled = zip(*ax.get_legend_handles_labels(), strict=True)
    return entries | {label: handle for handle, label in labelled if handle not in ours}


def _numbered(labels: list[str]) -> list[str]:
    """A label that comes again has "(2)" after it."""
    times = [labels[: n + 1].count(label) for n, label in enumerate(labels)]
    return [f"{label} ({time})" if time > 1 else label for label, time in zip(labels, times, strict=True)]
