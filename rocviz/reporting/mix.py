"""A file that was thinned or balanced, turned back into the real mix of classes."""

from dataclasses import dataclass
from numbers import Real
from typing import Any

from rocviz.calibration import as_probabilities
from rocviz.confusion import Confusion
from rocviz.inputs import Option, OptionError
from rocviz.scores import Scores


@dataclass(frozen=True)
class Mix:
    """The real share of positives. With none, the cases are taken as they are."""

    prevalence: float | None = None

    def __post_init__(self) -> None:
        if self.prevalence is not None and not (isinstance(self.prevalence, Real) and 0 < self.prevalence < 1):
            rule = f" is a share between 0 and 1 (0.17% is 0.0017), but is {self.prevalence!r}."
            raise OptionError(Option("prevalence"), rule)

    def real(self, counts: Confusion[Any]) -> Confusion[Any]:
        """What to expect among as many cases in the real mix."""
        return counts.at_prevalence(self.prevalence)

    def weights(self, own_prevalence: float) -> tuple[float, float]:
        """How many real cases each positive stands for, and each negative."""
        real = self.prevalence or own_prevalence
        return real / own_prevalence, (1 - real) / (1 - own_prevalence)

    def for_the_file(self, scores: Scores) -> Scores:
        """Probabilities for the real mix, moved by Bayes' rule to the mix that the file has."""
        if not self.prevalence:
            return scores
        chance = as_probabilities(scores).score.astype(float)
        positive, negative = self.weights(scores.prevalence)
        moved = chance / positive / (chance / positive + (1 - chance) / negative)
        return Scores(scores.actual, moved, name=scores.name)


AS_GIVEN = Mix()
