"""Where scores sit along an axis. Scores that pile up in one spot get a stretched axis."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, NullLocator

from rocviz.scores import Scores
from rocviz.steps import fills_unit_range, roundest

Transform = Callable[[Any], Any]


class ScoreAxis(NamedTuple):
    low: float
    high: float
    ticks: list[float]
    stretch: tuple[Transform, Transform] | None = None  # forward and inverse

    def position(self, values: Any) -> Any:
        """From 0 at the left end to 1 at the right."""
        forward = self.stretch[0] if self.stretch else np.asarray
        start, end = forward(self.low), forward(self.high)
        return (forward(np.clip(values, self.low, self.high)) - start) / (end - start)

    def value(self, positions: Any) -> Any:
        forward, inverse = self.stretch or (np.asarray, np.asarray)
        start, end = forward(self.low), forward(self.high)
        return inverse(start + np.asarray(positions) * (end - start))

    def title(self, name: str) -> str:
        return f"{name} (stretched scale)" if self.stretch else name

    @property
    def tick_labels(self) -> list[str]:
        return [f"{tick:,.12g}" for tick in self.ticks]

    def apply(self, ax: Axes, side: str = "x") -> None:
        if self.stretch:
            getattr(ax, f"set_{side}scale")("function", functions=self.stretch)
        axis = ax.xaxis if side == "x" else ax.yaxis
        axis.set_ticks(self.ticks, self.tick_labels)
        axis.set_minor_locator(NullLocator())
        ax.set(**{f"{side}lim": (self.low, self.high)})


UNIT_AXIS = ScoreAxis(0, 1, [0, 0.2, 0.4, 0.6, 0.8, 1])


def log_odds_axis(smallest: float) -> ScoreAxis:
    """From 0 to 1 in log-odds, turning linear within `smallest` of each end so that 0 and 1 have a place."""

    def forward(p: Any) -> Any:
        p = np.clip(np.asarray(p, dtype=float), 0, 1)
        return np.log((p + smallest) / (1 - p + smallest))

    def inverse(x: Any) -> Any:
        return (1 + 2 * smallest) / (1 + np.exp(-x)) - smallest

    axis = ScoreAxis(0, 1, [], (forward, inverse))
    return _with_ticks(axis, [0, 1, 0.5, 0.1, 0.9, 0.01, 0.99, 0.001, 0.999, 0.0001, 0.9999])


def score_axis(*models: Scores) -> ScoreAxis:
    sample = np.concatenate([side[:: len(s) // 2000 + 1] for s in models for side in (s.positives, s.negatives)])
    sample = sample.astype(float)
    if all(s.in_unit_range for s in models) and any(map(fills_unit_range, models)):
        to_end = np.minimum(sample, 1 - sample)
        if len(sample) <= 50 or np.quantile(to_end, 0.6) > 0.03:
            return UNIT_AXIS
        return log_odds_axis(10 ** np.floor(np.log10(np.clip(np.quantile(to_end, 0.25), 1e-6, 1e-3))))
    low, high = min(s.bounds[0] for s in models), max(s.bounds[1] for s in models)
    first, middle, last = np.quantile(sample, [0.25, 0.5, 0.75])
    if len(sample) > 50 and 0 < last - first < (high - low) / 50:
        scale = (last - first) / 2
        stretch = (lambda x: np.arcsinh((x - middle) / scale), lambda y: np.sinh(y) * scale + middle)
        axis = ScoreAxis(low, high, [], stretch)
        return _with_ticks(axis, [roundest(*axis.value([at, at + 0.1])) for at in np.linspace(0, 0.9, 7)])
    margin = (high - low) / 20 or abs(high) or 1
    low, high = low - margin, high + margin
    return ScoreAxis(low, high, [float(t) for t in MaxNLocator(6).tick_values(low, high) if low <= t <= high])


def _with_ticks(axis: ScoreAxis, by_priority: list[float]) -> ScoreAxis:
    ticks: list[float] = []
    for tick in by_priority:
        if all(abs(axis.position(tick) - axis.position(other)) > 0.1 for other in ticks):
            ticks.append(tick)
    return axis._replace(ticks=sorted(ticks))
