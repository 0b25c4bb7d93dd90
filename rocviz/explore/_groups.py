import math
from collections.abc import Mapping

import traitlets

from rocviz.charts.groups import moving_groups
from rocviz.charts.model import Chart
from rocviz.charts.names import USUAL_LABELS
from rocviz.charts.thresholds import starting_threshold
from rocviz.confusion import Confusion
from rocviz.explore.explorer import Explorer
from rocviz.scores import Scores, require_scores


class groups(Explorer):
    """Give each of two to four named groups a threshold (`threshold_1` and so on), and compare their rates.

    >>> rv.explore.groups({"Young": ten[::2], "Old": ten[1::2]}, 0.5)
    Young: 2 of 5 flagged; Old: 3 of 5 flagged.
    """

    scores = traitlets.Any()

    def __init__(
        self, scores: Mapping[str, Scores], threshold: float | None = None, *, labels: tuple[str, str] = USUAL_LABELS
    ) -> None:
        if not isinstance(scores, Mapping) or not 2 <= len(scores) <= 4:
            raise ValueError("This needs from two to four groups, as in {'Young': s[age < 30], 'Old': s[age >= 30]}.")
        self.limits = {f"threshold_{n + 1}": (-math.inf, math.inf) for n in range(len(scores))}
        self.add_traits(**{name: traitlets.CFloat().tag(sync=True) for name in self.limits})
        threshold = starting_threshold(next(iter(scores.values())), threshold)
        super().__init__(scores=scores, labels=labels, **dict.fromkeys(self.limits, threshold))

    @property
    def confusions(self) -> dict[str, Confusion[float]]:
        """Each group's four counts, at its own threshold."""
        pairs = zip(self.scores.items(), self.limits, strict=True)
        return {str(name): group.at(getattr(self, cut)) for (name, group), cut in pairs}

    def chart(self) -> Chart:
        if not isinstance(self.scores, Mapping) or len(self.scores) != len(self.limits):
            raise ValueError(f"scores must name {len(self.limits)} groups. For another number, make a new explorer.")
        for group in self.scores.values():
            require_scores(group)
        return moving_groups(self.scores, [getattr(self, name) for name in self.limits], self.names)
