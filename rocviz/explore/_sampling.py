"""How far the ROC curve and its AUC move from one test set to the next."""

import numpy as np
import traitlets

from rocviz.charts.axes import Axis, linear_axis
from rocviz.charts.model import By, Chart, Dots, Line, Plot, slider
from rocviz.charts.names import USUAL_LABELS, Names
from rocviz.charts.roc import roc_plot
from rocviz.charts.style import SMALL_SQUARE, reference
from rocviz.charts.thinning import evenly_spaced
from rocviz.counting import pairs_won
from rocviz.explore.explorer import Count, Explorer
from rocviz.scores import Scores, require_scores
from rocviz.text import amount, share

SHOWN, DRAWS, MOST_STAIRS = 20, 400, 25
SIZES = "positives negatives"


class sampling(Explorer):
    """Draw test sets of so many `positives` and `negatives` from the scores, and step through them (`draw`).

    >>> len(rv.explore.sampling(ten, positives=10, negatives=100).sample)
    110
    """

    positives, negatives, draw = (Count().tag(sync=True) for _ in range(3))
    scores = traitlets.Instance(Scores)
    limits = {"positives": (2, 20_000), "negatives": (2, 20_000), "draw": (1, SHOWN)}

    def __init__(
        self,
        scores: Scores,
        positives: int = 25,
        negatives: int = 1000,
        draw: int = 1,
        *,
        labels: tuple[str, str] = USUAL_LABELS,
    ) -> None:
        require_scores(scores)
        super().__init__(scores=scores, positives=positives, negatives=negatives, draw=draw, labels=labels)

    @property
    def sample(self) -> Scores:
        """The test set that is picked out."""
        sizes = self.positives, self.negatives
        sides = [_resampled(self.scores, side, size)[self.draw - 1] for side, size in enumerate(sizes)]
        return Scores(
            np.repeat([1, 0], sizes),
            self.scores.turned(np.concatenate(sides)),
            low_is_positive=self.scores.low_is_positive,
        )

    def chart(self) -> Chart:
        return _chart(self.scores, self.positives, self.negatives, self.draw, self.names)


def _resampled(scores: Scores, side: int, size: int) -> np.ndarray:
    """One class's rising scores in every draw, with replacement. It is the same whatever the other class's size."""
    pool = (scores.rising.positives, scores.rising.negatives)[side]
    return np.sort(np.random.default_rng([side, size]).choice(pool, (DRAWS, size)))


def _chart(scores: Scores, positives: int, negatives: int, draw: int, names: Names) -> Chart:
    few = np.union1d([10, 25, 100, 400], positives)
    many = np.union1d([100, 1000, 10_000], negatives)
    negative_samples = [_resampled(scores, 1, size) for size in many]
    grid = [[_false_positive_rates(_resampled(scores, 0, size), side) for side in negative_samples] for size in few]
    aucs = np.array([[1 - fprs.mean(axis=1) for fprs in row] for row in grid])
    shown = aucs[..., :SHOWN]
    numbers = np.arange(1, SHOWN + 1)

    levels = By("positives", [np.append(0, evenly_spaced(size + 1, MOST_STAIRS + 1) / size) for size in few])
    stairs = [np.array([_stairs(fprs[:SHOWN]) for fprs in row]) for row in grid]
    curves = [
        Line(By(SIZES, [row[:, n] for row in stairs]), levels, width=1.2, opacity=0.35, steps=True)
        for n in range(SHOWN)
    ]
    picked = Line(By(f"{SIZES} draw", stairs), levels, "ink", f"this one of {SHOWN} test sets", steps=True)
    dots = [
        reference([0, SHOWN + 1], [scores.auc] * 2, f"all cases: {share(scores.auc, 3)}"),
        Dots(numbers, By(SIZES, shown), size=6),
        Dots(By("draw", numbers), By(f"{SIZES} draw", shown), "ink"),
    ]
    auc_axis = linear_axis("AUC", min(np.floor(shown.min() * 10) / 10, 0.9))
    panels = [
        roc_plot([*curves, picked], SMALL_SQUARE),
        Plot(Axis("Test set", 0, SHOWN + 1, [1, 10, SHOWN]), auc_axis, dots, (330, 270)),
    ]

    in_words = np.vectorize(lambda auc: share(auc, 3), otypes=[object])
    low, high = (By(SIZES, in_words(end)) for end in np.quantile(aucs, [0.025, 0.975], axis=-1))
    this = By(f"{SIZES} draw", in_words(shown))
    middle = f". The middle 95% of {DRAWS} such sets run from "
    controls = [
        slider("positives", names.headings[0], positives, few, amount),
        slider("negatives", names.headings[1], negatives, many, amount),
        slider("draw", "Test set", draw, numbers, play=True),
    ]
    return Chart(panels, ["This test set has AUC ", this, middle, low, " to ", high, "."], controls)


def _false_positive_rates(positives: np.ndarray, negatives: np.ndarray) -> np.ndarray:
    """In each draw, for each positive, highest first: where the curve steps up past it."""
    return 1 - np.array(list(map(pairs_won, positives, negatives)))[:, ::-1] / negatives.shape[1]


def _stairs(fprs: np.ndarray) -> np.ndarray:
    """The curves' x values with neighbouring steps averaged, which keeps each area the same."""
    edges = evenly_spaced(fprs.shape[1] + 1, MOST_STAIRS + 1)
    return np.pad(np.add.reduceat(fprs, edges[:-1], axis=1) / np.diff(edges), ((0, 0), (1, 1)), constant_values=(0, 1))
