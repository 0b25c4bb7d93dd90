"""The options of a report, and which of them cannot be given together."""

import math
import tomllib
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import Any, NoReturn

from rocviz.confusion import Confusion
from rocviz.inputs import Option, OptionError
from rocviz.reporting.goals import Capacity, Costs, Goal, Recall
from rocviz.scores import require_capacity

OPTIONS: dict[str, dict[str, Any]] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@dataclass
class Options:
    """As `report` takes them. `goal` is the one that sets the threshold, if any does."""

    fp_cost: float | None = None
    fn_cost: float | None = None
    capacity: int | None = None
    recall: float | None = None
    threshold: float | None = None
    prevalence: float | None = None

    def __post_init__(self) -> None:
        if self.prevalence is not None and not (isinstance(self.prevalence, Real) and 0 < self.prevalence < 1):
            self._refuse("prevalence", "is a share between 0 and 1 (0.17% is 0.0017)")
        goals = self._goals()
        setting_it = [goal.option for goal in goals]
        if self.threshold is not None:
            if not isinstance(self.threshold, Real) or not math.isfinite(self.threshold):
                self._refuse("threshold", "must be a number")
            self.threshold = float(self.threshold)
            setting_it += [] if setting_it == ["fp_cost"] else ["threshold"]  # costs can judge one that is in use
        if len(setting_it) > 1:
            first, second = map(Option, setting_it[:2])
            raise OptionError("Give ", first, " or ", second, ", not both: each would set the threshold.")
        self.goal = goals[0] if goals else None

    def _goals(self) -> list[Goal]:
        goals: list[Goal] = []
        costs = Option("fp_cost"), " and ", Option("fn_cost")
        if self.fp_cost is not None and self.fn_cost is not None:
            if not Confusion(tp=0, fn=1, fp=1, tn=0).cost(self.fp_cost, self.fn_cost):
                raise OptionError(*costs, " are both 0, so nothing costs anything.")
            goals.append(Costs(self.fp_cost, self.fn_cost, self.prevalence))
        elif self.fp_cost is not None or self.fn_cost is not None:
            raise OptionError("Give both ", *costs, ", or neither.")
        if self.capacity is not None:
            require_capacity(self.capacity)
            goals.append(Capacity(self.capacity, self.prevalence))
        if self.recall is not None:
            if not isinstance(self.recall, Real) or not 0 < self.recall <= 1:
                self._refuse("recall", "is a share above 0 and up to 1 (90% is 0.9)")
            goals.append(Recall(self.recall))
        return goals

    def _refuse(self, name: str, rule: str) -> NoReturn:
        raise OptionError(Option(name), f" {rule}, but is {getattr(self, name)!r}.")

    @property
    def needs_scores(self) -> Option | None:
        """The option, if any, that hard labels cannot answer."""
        given = (name for name in ("threshold", "capacity", "recall") if getattr(self, name) is not None)
        return next(map(Option, given), None)
