"""The options of a report, and which of them cannot be given together."""

import math
import tomllib
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import Any, NoReturn

from rocviz.inputs import Option, OptionError
from rocviz.reporting.goals import Capacity, Costs, Goal, Recall
from rocviz.scores import require_capacity

OPTIONS: dict[str, dict[str, Any]] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
USUAL_TITLE = "Classifier report"


@dataclass
class Options:
    """As `report` takes them, but a column is its name. `goal` is the one that sets the threshold, if any does."""

    fp_cost: float | str | None = None
    fn_cost: float | str | None = None
    capacity: int | None = None
    recall: float | None = None
    threshold: float | None = None
    prevalence: float | None = None
    flag_rate: float | None = None
    ids: str | None = None
    by: str | None = None
    title: str = USUAL_TITLE

    def __post_init__(self) -> None:
        for name in ("prevalence", "flag_rate"):
            if (share := getattr(self, name)) is not None and not (isinstance(share, Real) and 0 < float(share) < 1):
                self._refuse(name, "is a share between 0 and 1 (0.17% is 0.0017)")
        if self.prevalence and self.flag_rate:
            _refuse_both("prevalence", "flag_rate", "the rows were sampled by the actual class or by the prediction")
        goals = self._goals()
        setting_it = [goal.option for goal in goals]
        if self.threshold is not None:
            if not isinstance(self.threshold, Real) or not math.isfinite(self.threshold):
                self._refuse("threshold", "must be a number")
            self.threshold = float(self.threshold)
            setting_it += [] if setting_it == ["fp_cost"] else ["threshold"]  # costs can judge one that is in use
        if len(setting_it) > 1:
            _refuse_both(setting_it[0], setting_it[1], "each would set the threshold")
        self.goal = goals[0] if goals else None

    def _goals(self) -> list[Goal]:
        goals: list[Goal] = []
        costs = {name: cost for name in ("fp_cost", "fn_cost") if (cost := getattr(self, name)) is not None}
        if len(costs) == 1:
            raise OptionError("Give both ", Option("fp_cost"), " and ", Option("fn_cost"), ", or neither.")
        for name, cost in costs.items():
            if not isinstance(cost, str) and not (isinstance(cost, Real) and 0 <= float(cost) < math.inf):
                self._refuse(name, "must be a finite number of zero or more")
        if costs:
            goals.append(Costs())
        if self.capacity is not None:
            require_capacity(self.capacity)
            self.capacity = int(self.capacity)
            goals.append(Capacity(self.capacity))
        if self.recall is not None:
            if not isinstance(self.recall, Real) or not 0 < self.recall <= 1:
                self._refuse("recall", "is a share above 0 and up to 1 (90% is 0.9)")
            goals.append(Recall(self.recall))
        return goals

    def _refuse(self, name: str, rule: str) -> NoReturn:
        raise OptionError(Option(name), f" {rule}, but is {getattr(self, name)!r}.")

    @property
    def columns(self) -> dict[str, str]:
        """The options that are columns, with their names."""
        return {name: value for name, value in vars(self).items() if isinstance(value, str) and name != "title"}

    def require_fit(self, models: int, are_labels: bool) -> None:
        """Refuse what cannot be answered about so many models, of this kind."""
        if models > 2:
            raise ValueError(f"A report covers one model or compares two, but {models} were given.")
        for name in ("threshold", "capacity", "recall") if are_labels else ():
            if getattr(self, name) is not None:
                raise OptionError(Option(name), " is for scores, so it cannot go with predicted labels.")
        if self.flag_rate and not are_labels:
            raise OptionError(Option("flag_rate"), " is for predicted labels, so it cannot go with scores.")
        if models > 1 and self.threshold is not None:
            raise OptionError(Option("threshold"), " belongs to one model, but two were given.")


def _refuse_both(first: str, second: str, reason: str) -> NoReturn:
    raise OptionError("Give ", Option(first), " or ", Option(second), f", not both: {reason}.")
