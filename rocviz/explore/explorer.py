"""What all explorers share: a table that Python fills in, and a slider for each piece of state."""

import math
from numbers import Real
from pathlib import Path
from typing import Any

import traitlets

from rocviz.explore.panels import Table
from rocviz.live import LiveWidget, bundle, stylesheet
from rocviz.plot import Picture
from rocviz.text import amount

SCRIPTS = Path(__file__).parent / "js"


class Count(traitlets.Int):
    """A whole number, of any type that holds one."""

    def validate(self, explorer: Any, value: Any) -> int:
        if not isinstance(value, Real) or value % 1:
            raise ValueError(f"{self.name} must be a whole number, but is {value!r}.")
        return int(float(value))


class Explorer(LiveWidget):
    """A subclass names its sliders and their limits, and gives `tabulate` and `still`."""

    _esm = bundle(SCRIPTS / "explorer.js")
    _css = stylesheet(SCRIPTS / "explorer.css")
    table = traitlets.Dict().tag(sync=True)
    limits: dict[str, tuple[float, float]]

    def __init__(self, **state: Any) -> None:
        """`state` holds each slider's value, and each option that the table is made from."""
        super().__init__()
        self.state_names = ("table", *self.limits)
        traitlets.validate(*self.limits)(Explorer._checked).instance_init(self)
        for name, value in state.items():
            setattr(self, name, value)
        self.table = self.tabulate()
        self.observe(self._include, list(self.limits))
        self.observe(self._retabulate, [name for name in state if name not in self.limits])

    def _retabulate(self, change: Any) -> None:
        try:
            self.table = self.tabulate()
        except (ValueError, TypeError):
            setattr(self, change.name, change.old)
            raise

    def tabulate(self) -> Table:
        """The controls, panels and caption for every step, the present state among them."""
        raise NotImplementedError

    def still(self) -> Picture:
        """The present state as a plain picture."""
        raise NotImplementedError

    def finite(self, name: str, value: float) -> float:
        """A stand-in for an infinite value, which the browser cannot be sent."""
        return value

    def _control(self, name: str) -> dict[str, Any]:
        return next((control for control in self.table.get("controls", ()) if control["name"] == name), {})

    def _checked(self, proposal: Any) -> float:
        name = proposal.trait.name
        value, (low, high) = self.finite(name, proposal.value), self.limits[name]
        if not (low <= value <= high and math.isfinite(value)):
            raise ValueError(f"{name} must be a number from {low:g} to {high:g}, but is {proposal.value!r}.")
        # A linked slider's 0.7000000000000001 means the step 0.7.
        nearest = min(self._control(name).get("values", [value]), key=lambda step: abs(step - value))
        return nearest if math.isclose(nearest, value, rel_tol=1e-14) else value

    def _include(self, change: Any) -> None:
        """A value set from Python gets a step of its own, so that what is shown is exact."""
        control = self._control(change.name)
        if change.new not in (control.get("values") or range(control["max"] + 1)):
            self.table = self.tabulate()

    def now(self, entry: Any) -> Any:
        """An entry of the table at the sliders' present positions."""
        if not isinstance(entry, dict):
            return entry
        found = entry.get("values")
        for name in entry["by"]:
            values, value = self._control(name).get("values"), getattr(self, name)
            step = values.index(value) if values else value
            found = step if found is None else found[step]
        return found

    @property
    def caption(self) -> str:
        """The sentence under the explorer, with its present numbers."""
        parts = map(self.now, self.table["caption"])
        return "".join(part if isinstance(part, str) else amount(part) for part in parts)

    def __repr__(self) -> str:
        return self.caption

    def without_kernel(self) -> tuple[dict[str, Any], dict[str, Any]]:
        still = self.still().captioned(self.caption)
        data, metadata = still._repr_mimebundle_()
        return data | {"text/html": self.html(still.img(data["image/png"]))}, metadata
