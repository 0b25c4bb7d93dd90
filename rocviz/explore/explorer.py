"""What all explorers share: a chart, and a trait for each of its controls and options."""

import math
import os
from html import escape
from numbers import Real
from typing import Any

import traitlets

from rocviz.charts.model import Chart, Control, Readings
from rocviz.charts.names import USUAL_LABELS, USUAL_SCORE, Names
from rocviz.charts.thresholds import short_threshold, starting_threshold
from rocviz.confusion import Confusion
from rocviz.plot import Picture
from rocviz.scores import Scores
from rocviz.text import listed
from rocviz.web.embedding import script, stylesheet
from rocviz.web.encoding import encoded
from rocviz.web.lazy_widget import WIDGET_NAMES, Bundle, LazyWidget


class Count(traitlets.Int):
    """A whole number, of any type that holds one."""

    def validate(self, explorer: traitlets.HasTraits, value: Any) -> int:
        if not isinstance(value, Real) or value % 1:
            raise ValueError(f"{self.name} must be a whole number, but is {value!r}.")
        return int(float(value))


class Explorer(LazyWidget):
    """A subclass gives its sliders' `limits` and its `chart`, and passes each slider and option in `state`."""

    kind = "chart"
    _esm = script("chart")
    _css = stylesheet("chart", "tasks")
    table = traitlets.Dict().tag(sync=True)
    tasks = traitlets.Dict().tag(sync=True)
    done = traitlets.List(traitlets.Unicode()).tag(sync=True)
    labels, score_name = traitlets.Any(USUAL_LABELS), traitlets.Any(USUAL_SCORE)
    limits: dict[str, tuple[float, float]]

    def __init__(self, **state: Any) -> None:
        """`labels` names the classes, positive first. Where a score is shown, `score_name` names it."""
        super().__init__()
        self._shown = Chart([], "")
        self._options = list(state)
        traitlets.validate(*self.limits)(Explorer._checked).instance_init(self)
        for name, value in state.items():
            setattr(self, name, value)
        self._tabulate()
        self.state_names = ("table", "tasks", "done", *self.position())
        self.observe(self._changed, self._options)

    def __setattr__(self, name: str, value: Any) -> None:
        """Once it is made, refuse a name that would change nothing."""
        is_internal = name.startswith("_") or name in (*vars(self), "notify_change")  # traitlets swaps that method
        is_of_any_widget = name in WIDGET_NAMES or (self.has_trait(name) and name != "score_name")
        if self.state_names and not (is_internal or is_of_any_widget or name in self._options):
            options = listed(self._options, len(self._options))
            raise AttributeError(f"explore.{type(self).__name__} has no option {name!r}. You can set {options}.")
        super().__setattr__(name, value)

    def chart(self) -> Chart:
        """The controls, panels and caption for every step, the present state among them."""
        raise NotImplementedError

    @property
    def names(self) -> Names:
        return Names(tuple(self.labels) if isinstance(self.labels, list) else self.labels, self.score_name)

    def _tabulate(self) -> None:
        self._shown = self.chart()
        self.table = encoded(self._shown)

    def _changed(self, change: traitlets.Bunch) -> None:
        """An option needs a new chart. So does a value between the steps, so that what is shown is exact."""
        if self._is_tabulated(change.name, change.new):
            return
        try:
            self._tabulate()
        except (ValueError, TypeError):
            setattr(self, change.name, change.old)
            raise

    def _is_tabulated(self, name: str, value: Any) -> bool:
        control = self._control(name)
        return bool(control.most or value in control.values) if control else name in self._shown.dragged

    def _control(self, name: str) -> Control | None:
        return next((control for control in self._shown.controls if control.name == name), None)

    def _finite(self, name: str, value: float) -> float:
        """A stand-in for an infinite value, which the browser cannot be sent."""
        return value

    def _checked(self, proposal: Any) -> float:
        name = proposal.trait.name
        control = self._control(name)
        value = self._finite(name, proposal.value)
        low, high = self.limits[name]
        if not (low <= value <= high and math.isfinite(value)):
            raise ValueError(f"{name} must be a number from {low:g} to {high:g}, but is {proposal.value!r}.")
        # A linked slider's 0.7000000000000001 means the step 0.7.
        nearest = min(control.values if control else (), key=lambda step: abs(step - value), default=value)
        return nearest if math.isclose(nearest, value, rel_tol=1e-14) else value

    def now(self) -> Chart:
        """The chart at the sliders' present positions."""
        return self._shown.now(**self.position())

    def readings(self, **moved: Any) -> Readings:
        """What a task's goal can ask about: as it stands, or with some controls `moved` to others of their steps."""
        return self._shown.readings_at(**self.position() | moved)

    def position(self) -> Readings:
        """Each control's value."""
        names = (*(control.name for control in self._shown.controls), *self._shown.dragged)
        return {name: getattr(self, name) for name in names}

    def still(self) -> Picture:
        """The present state as a plain picture."""
        return Picture.of(self.now())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the explorer as it stands to one HTML file, which works with no network and no Python."""
        from rocviz.web.pages import write_page  # only this needs jinja2

        snug = "<style>body { max-width: 62em; margin: 0 auto; padding: 0 2px; }</style>"  # it may be in a frame
        write_page(path, self.caption, snug + self.html(f"<p>{escape(self.caption)}</p>"), has_heading=False)

    @property
    def caption(self) -> str:
        """The sentence under the explorer, with its present numbers."""
        return str(self.now().caption)

    def __repr__(self) -> str:
        return self.caption

    def without_kernel(self) -> Bundle:
        still = self.still()
        png = still.png()
        data = {"image/png": png, "text/plain": still.caption, "text/html": self.html(still.img(png))}
        return data, {"image/png": {"width": still.screen_width, "alt": still.caption}}


class AtThreshold(Explorer):
    """An explorer with `scores` and a `threshold`."""

    threshold = traitlets.CFloat().tag(sync=True)
    scores = traitlets.Instance(Scores)

    def __init__(self, scores: Scores, threshold: float | None, **state: Any) -> None:
        super().__init__(scores=scores, threshold=starting_threshold(scores, threshold), **state)

    def _finite(self, name: str, value: float) -> float:
        if name != "threshold" or not math.isinf(value):
            return value
        scores = self.scores
        return scores.turned(short_threshold(scores.rising, max(scores.turned(value), scores.rising.bounds[0])))

    @property
    def confusion(self) -> Confusion[float]:
        """The four counts at the present threshold."""
        return self.scores.at(self.threshold)
