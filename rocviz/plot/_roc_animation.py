"""The ROC curve, built one threshold at a time."""

from base64 import b64encode
from functools import cached_property
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

from rocviz.charts.roc_builder import construction
from rocviz.charts.thresholds import thinned_thresholds
from rocviz.plot.picture import Picture
from rocviz.scores import Scores, require_scores
from rocviz.text import share
from rocviz.web.encoding import encoded


class Animation:
    """The animated construction. It displays itself, and `save` writes a GIF."""

    def __init__(self, scores: Scores) -> None:
        require_scores(scores)
        thresholds = thinned_thresholds(scores, 30)
        self._last = len(thresholds) - 1
        self._chart = construction(scores, thresholds, self._last)
        self.caption = (
            f"The ROC curve built in {self._last} steps as the threshold falls: "
            f"up at a positive, right at a negative. The area under it is {share(scores.auc, 3)}."
        )

    def _last_frame(self) -> Picture:
        picture = Picture.of(self._chart).captioned(self.caption)
        picture.place((0.03, 0.25, 0.55, 0.6), (0.66, 0.24, 0.33, 0.73))  # with room for any step's caption
        return picture

    @cached_property
    def _gif(self) -> bytes:
        from rocviz.plot.drawing.gif import gif

        frames = [self._chart.now(step=step) for step in range(self._last + 1)]
        pause = min(max(11_000 // len(frames), 400), 1200)
        return gif(self._last_frame().axes, frames, [pause] * self._last + [3000])

    def save(self, path: str | PathLike[str]) -> None:
        """Write the animation as a GIF."""
        if Path(path).suffix.lower() != ".gif":
            raise ValueError(f"The animation is a GIF, so its name must end in .gif, but it is {str(path)!r}.")
        Path(path).write_bytes(self._gif)

    def __repr__(self) -> str:
        return self.caption

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = self._last_frame()._repr_mimebundle_()
        metadata["image/png"]["chart"] = encoded(self._chart) | {"plays": True}
        data["text/html"] = (
            '<details open class="rocviz-animation"><summary>Show or hide the animation</summary>'
            f'<img alt="{escape(self.caption)}" src="data:image/gif;base64,{b64encode(self._gif).decode()}">'
            "</details>"
        )
        return data, metadata


def roc_animation(scores: Scores) -> Animation:
    """The threshold sweeps down through the cases while the ROC curve and its area grow beside them.

    >>> rv.plot.roc_animation(ten).caption[:31]
    'The ROC curve built in 10 steps'
    """
    return Animation(scores)
