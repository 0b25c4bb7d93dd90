"""Where values sit along an axis. Scores that pile up in one spot get a stretched one."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rocviz.charts.thresholds import fills_unit_range, roundest
from rocviz.scores import Scores

Transform = Callable[[Any], Any]


@dataclass(frozen=True)
class Axis:
    title: str = ""
    low: float = 0
    high: float = 1
    ticks: Sequence[float] = ()
    names: Sequence[str] = ()
    """The ticks' labels, if they are not just their values."""
    stretch: tuple[Transform, Transform] | None = None
    """Forward and inverse."""
    categories: bool = False
    """Each tick names a row or a column, so room is made for them all."""

    def position(self, values: Any) -> Any:
        """From 0 at the low end to 1 at the high end."""
        forward = self.stretch[0] if self.stretch else np.asarray
        start, end = forward(self.low), forward(self.high)
        return (forward(np.asarray(values, dtype=float)) - start) / (end - start)

    def value(self, positions: Any) -> Any:
        forward, inverse = self.stretch or (np.asarray, np.asarray)
        start, end = forward(self.low), forward(self.high)
        return inverse(start + np.asarray(positions) * (end - start))

    def within(self, values: Any) -> Any:
        return np.clip(np.asarray(values, dtype=float), min(self.low, self.high), max(self.low, self.high))

    def reversed(self) -> "Axis":
        return replace(self, low=self.high, high=self.low, ticks=self.ticks[::-1])

    @property
    def labels(self) -> Sequence[str]:
        return self.names or list(map(_label, self.ticks))


def _label(tick: float) -> str:
    return f"{tick:,.15g}"


def linear_axis(title: str, low: float = 0, high: float = 1) -> Axis:
    """With up to seven ticks, at round numbers."""
    power = math.floor(math.log10((high - low) / 6))
    times = next(times for times in (1, 2, 5, 10) if (high - low) / (times * 10.0**power) < 6.5)
    step = times * 10.0**power
    multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return _with_ticks(Axis(title, low, high), (float(f"{n * times}e{power}") for n in multiples))


def log_odds_axis(title: str, smallest: float) -> Axis:
    """From 0 to 1 in log-odds, turning linear within `smallest` of each end so that 0 and 1 have a place."""

    def forward(p: Any) -> Any:
        p = np.clip(np.asarray(p, dtype=float), 0, 1)
        return np.log((p + smallest) / (1 - p + smallest))

    def inverse(x: Any) -> Any:
        return (1 + 2 * smallest) / (1 + np.exp(-x)) - smallest

    near_the_ends = (tick for power in range(1, 13) for tick in (10.0**-power, 1 - 10.0**-power))
    axis = Axis(f"{title} (stretched scale)", stretch=(forward, inverse))
    return _with_ticks(axis, [0, 1, 0.5, *near_the_ends])


def score_axis(title: str, *models: Scores) -> Axis:
    """What is flagged always lies to the right, so where low is positive the axis runs from high to low."""
    if len({model.low_is_positive for model in models}) > 1:
        raise ValueError(
            "Low is positive for only some of these scores, so they cannot share an axis. Draw them apart."
        )
    if models[0].low_is_positive:
        return _ascending_axis(f"{title}, high to low", models).reversed()
    return _ascending_axis(title, models)


def _ascending_axis(title: str, models: Sequence[Scores]) -> Axis:
    sample = np.concatenate([side[:: len(s) // 2000 + 1] for s in models for side in (s.positives, s.negatives)])
    sample = sample.astype(float)
    is_small = len(sample) <= 50
    low, high = min(s.bounds[0] for s in models), max(s.bounds[1] for s in models)
    if all(s.in_unit_range for s in models) and any(map(fills_unit_range, models)) and not 0 < high - low < 0.02:
        to_end = np.minimum(sample, 1 - sample)
        if is_small or np.quantile(to_end, 0.6) > 0.03 or not to_end.any():
            return linear_axis(title)
        near = np.clip(np.quantile(to_end[to_end > 0], 0.25), 1e-13, 1e-3)
        return log_odds_axis(title, 10 ** np.floor(np.log10(near)))
    first, middle, last = np.quantile(sample, [0.25, 0.5, 0.75])
    if not is_small and 0 < last - first < (high - low) / 50:
        scale = (last - first) / 2
        stretch = (lambda x: np.arcsinh((x - middle) / scale), lambda y: np.sinh(y) * scale + middle)
        axis = Axis(f"{title} (stretched scale)", low, high, stretch=stretch)
        return _with_ticks(axis, [roundest(*axis.value([at, at + 0.1])) for at in np.linspace(0, 0.9, 7)])
    margin = (high - low) / 20 or abs(high) or 1
    return linear_axis(title, low - margin, high + margin)


def covering(first: Axis, second: Axis) -> Axis:
    """One axis for both, if they measure the same thing; or else the second."""
    title = second.title.partition(" (")[0]  # without "(stretched scale)"
    if not title or second.categories or first.title.partition(" (")[0] != title:
        return second
    low, *_, high = sorted([first.low, first.high, second.low, second.high])
    for axis in (first, second):
        if {axis.low, axis.high} == {low, high}:
            return axis
    both = linear_axis(title, low, high)
    return both if second.low < second.high else both.reversed()


def _with_ticks(axis: Axis, by_priority: Iterable[float]) -> Axis:
    """As many ticks as have room for their labels."""

    def has_room(tick: float, other: float) -> bool:
        needed = max(0.1, 0.008 * len(_label(tick) + _label(other)))
        return abs(axis.position(tick) - axis.position(other)) > needed

    ticks: list[float] = []
    for tick in by_priority:
        if all(has_room(tick, other) for other in ticks):
            ticks.append(tick)
    return replace(axis, ticks=sorted(ticks))
