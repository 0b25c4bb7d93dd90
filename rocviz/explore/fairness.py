import math
from collections.abc import Mapping

import traitlets

from rocviz.charts.groups import moving_groups
from rocviz.charts.model import Chart
from rocviz.confusion import Confusion
from rocviz.explore.explorer import Explorer
from rocviz.scores import Scores
from rocviz.steps import starting_threshold


class groups(Explorer):
    """Give each of two to four named groups a threshold (`threshold_1` and so on), and compare their rates.

    >>> rv.explore.groups({"Young": ten[::2], "Old": ten[1::2]}, 0.5)
    Young: 2 of 5 flagged; Old: 3 of 5 flagged.
    """

    threshold_1, threshold_2, threshold_3, threshold_4 = (traitlets.CFloat().tag(sync=True) for _ in range(4))

    def __init__(self, scores: Mapping[str, Scores], threshold: float | None = None) -> None:
        if not isinstance(scores, Mapping) or not 2 <= len(scores) <= 4:
            raise ValueError("This needs from two to four groups, as in {'Young': s[age < 30], 'Old': s[age >= 30]}.")
        self._groups = {str(name): group for name, group in scores.items()}
        self.limits = {f"threshold_{n + 1}": (-math.inf, math.inf) for n in range(len(scores))}
        super().__init__(
            **dict.fromkeys(self.limits, [starting_threshold(one, threshold) for one in scores.values()][0])
        )

    @property
    def confusions(self) -> dict[str, Confusion[float]]:
        """Each group's four counts, at its own threshold."""
        return {
            name: one.at(getattr(self, cut)) for (name, one), cut in zip(self._groups.items(), self.limits, strict=True)
        }

    def chart(self) -> Chart:
        return moving_groups(self._groups, [getattr(self, name) for name in self.limits])
