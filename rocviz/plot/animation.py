"""The ROC curve, built one threshold at a time."""

import io
from base64 import b64encode
from functools import cached_property
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from rocviz.plot import style
from rocviz.plot.cases import threshold_line
from rocviz.plot.curves import mark, roc_frame
from rocviz.plot.picture import Picture
from rocviz.scores import Scores, require_scores
from rocviz.steps import curve, thinned_thresholds
from rocviz.text import counted, exact, share


class Construction:
    """At most about `most` thresholds, from flagging nothing to flagging everything, and what each does."""

    def __init__(self, scores: Scores, most: int) -> None:
        require_scores(scores)
        self.scores = scores
        self.thresholds = thinned_thresholds(scores, most)
        self.counts = scores.at(self.thresholds)

    def narrate(self, step: int) -> str:
        if step == 0:
            return "Nothing is flagged yet, so the curve starts at (0, 0)."
        up, right = (count[step] - count[step - 1] for count in (self.counts.tp, self.counts.fp))
        passed = " and ".join(counted(n, noun) for n, noun in ((up, "positive"), (right, "negative")) if n)
        move = "diagonally" if up and right else "up" if up else "right"
        point = f"({share(self.counts.fpr[step])}, {share(self.counts.recall[step])})"
        end = f" The area is {share(self.scores.auc, 3)}." if step == len(self.thresholds) - 1 else ""
        return f"Threshold {exact(self.thresholds[step])} adds {passed}: step {move} to {point}.{end}"

    def frame(self, step: int) -> Picture:
        picture = Picture(None, 9, 3.9, panels=2)
        picture.place((0.13, 0.25, 0.44, 0.62), (0.65, 0.22, 0.34, 0.75))  # so that nothing shifts between frames
        line, square = picture.axes
        threshold_line(self.scores, self.thresholds[step], ax=line)
        cuts, whole = curve(self.scores)
        drawn = cuts > self.thresholds[step]
        x, y = (
            np.append(whole.fpr[drawn], self.counts.fpr[step]),
            np.append(whole.recall[drawn], self.counts.recall[step]),
        )
        roc_frame(square)
        square.fill_between(x, y, color=style.CURVE, alpha=0.14, linewidth=0)
        square.plot(x, y, zorder=3, gid="roc", **style.model_look(0))
        mark(square, x[-1], y[-1])
        return picture.captioned(self.narrate(step))


class Animation:
    """The animated construction. It displays itself, and `save` writes a GIF."""

    def __init__(self, scores: Scores) -> None:
        self.construction = Construction(scores, most=30)
        self.caption = (
            f"The ROC curve built in {len(self.construction.thresholds) - 1} steps as the threshold falls: "
            f"up at a positive, right at a negative. The area under it is {share(scores.auc, 3)}."
        )

    @cached_property
    def _gif(self) -> bytes:
        images = []
        for step in range(len(self.construction.thresholds)):
            figure = self.construction.frame(step).figure
            figure.set_dpi(100)
            figure.canvas.draw()
            images.append(Image.fromarray(np.array(figure.canvas.buffer_rgba())).convert("RGB"))
        pause = max(11_000 // len(images), 400)
        durations, buffer = [min(pause, 1200)] * (len(images) - 1) + [3000], io.BytesIO()
        images[0].save(buffer, "GIF", save_all=True, append_images=images[1:], duration=durations, loop=0)
        return buffer.getvalue()

    def save(self, path: str | PathLike[str]) -> None:
        """Write the animation as a GIF."""
        if Path(path).suffix.lower() != ".gif":
            raise ValueError(f"The animation is a GIF, so its name must end in .gif, but it is {str(path)!r}.")
        Path(path).write_bytes(self._gif)

    def __repr__(self) -> str:
        return self.caption

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        last = self.construction.frame(len(self.construction.thresholds) - 1)
        data, metadata = last.captioned(self.caption)._repr_mimebundle_()
        data["text/html"] = (
            '<details open class="rocviz-animation"><summary>Show or hide the animation</summary>'
            f'<img alt="{escape(self.caption)}" src="data:image/gif;base64,{b64encode(self._gif).decode()}">'
            "</details>"
        )
        return data, metadata


def roc_animation(scores: Scores) -> Animation:
    """The threshold sweeps down through the cases while the ROC curve and its area grow beside them."""
    return Animation(scores)
