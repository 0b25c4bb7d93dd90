import traitlets

from rocviz.charts.diagnosis import moving_diagnosis
from rocviz.charts.model import Chart
from rocviz.charts.names import USUAL_LABELS
from rocviz.confusion import Confusion, require_single
from rocviz.explore.explorer import Explorer


class diagnosis(Explorer):
    """Set the `pretest` probability and the `risk` worth treating, for a test with the rates of these `counts`.

    >>> rv.explore.diagnosis(rv.Confusion(tp=9, fn=1, fp=1, tn=9), pretest=0.1, risk=0.2)
    A positive takes 10% to 50%. If 20% is worth treating, testing has a net benefit of 6.8 per 100.
    """

    pretest, risk = traitlets.CFloat().tag(sync=True), traitlets.CFloat().tag(sync=True)
    counts = traitlets.Any()
    limits = {"pretest": (1e-4, 0.999), "risk": (1e-4, 0.99)}

    def __init__(
        self,
        counts: Confusion[float],
        pretest: float = 0.3,
        risk: float = 0.2,
        *,
        labels: tuple[str, str] = USUAL_LABELS,
    ) -> None:
        super().__init__(counts=counts, pretest=pretest, risk=risk, labels=labels)

    @property
    def confusion(self) -> Confusion[float]:
        """The expected counts at the present pre-test probability."""
        return self.counts.at_prevalence(self.pretest)

    def chart(self) -> Chart:
        require_single(self.counts)
        return moving_diagnosis(self.counts, self.pretest, self.risk, self.names)
