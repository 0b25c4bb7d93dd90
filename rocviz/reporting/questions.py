"""What someone asks of a report, and which questions cannot be asked together."""

import math
from numbers import Real
from typing import NamedTuple

from rocviz.inputs import Option, OptionError
from rocviz.reporting.goals import Capacity, Costs, Goal, Recall
from rocviz.reporting.mix import AS_GIVEN, Mix

OPTIONS = ("fp_cost", "fn_cost", "capacity", "recall", "threshold", "prevalence")


class Question(NamedTuple):
    goal: Goal | None = None
    threshold: float | None = None
    """One that is already in use."""
    mix: Mix = AS_GIVEN

    @property
    def needs_scores(self) -> Option | None:
        """The option, if any, that hard labels cannot answer."""
        if self.threshold is not None:
            return Option("threshold")
        return Option(self.goal.option) if isinstance(self.goal, Capacity | Recall) else None


def question_of(
    fp_cost: float | None = None,
    fn_cost: float | None = None,
    capacity: int | None = None,
    recall: float | None = None,
    threshold: float | None = None,
    prevalence: float | None = None,
) -> Question:
    mix = Mix(prevalence)
    goals: list[Goal] = []
    if fp_cost is not None and fn_cost is not None:
        goals.append(Costs(fp_cost, fn_cost, mix))
    elif fp_cost is not None or fn_cost is not None:
        raise OptionError("Give both ", Option("fp_cost"), " and ", Option("fn_cost"), ", or neither.")
    if capacity is not None:
        goals.append(Capacity(capacity, mix))
    if recall is not None:
        goals.append(Recall(recall))
    setting_it = [goal.option for goal in goals]
    if threshold is not None:
        if not isinstance(threshold, Real) or not math.isfinite(threshold):
            raise OptionError(Option("threshold"), f" must be a number, but is {threshold!r}.")
        setting_it += [] if setting_it == ["fp_cost"] else ["threshold"]  # costs can judge one that is in use
    if len(setting_it) > 1:
        first, second = map(Option, setting_it[:2])
        raise OptionError("Give ", first, " or ", second, ", not both: each would set the threshold.")
    return Question(goals[0] if goals else None, None if threshold is None else float(threshold), mix)
