"""The sampling explorer: how far the ROC curve and its AUC move from one test set to the next."""

import numpy as np
import traitlets

from rocviz import plot
from rocviz.explore import panels
from rocviz.explore.explorer import Count, Explorer
from rocviz.explore.panels import Table, by, mark, positions
from rocviz.plot import style
from rocviz.plot.curves import roc_frame
from rocviz.plot.score_axis import ScoreAxis
from rocviz.scores import Scores, doubled_wins, require_scores
from rocviz.steps import spread
from rocviz.text import amount, share

SHOWN, DRAWS, MOST_STAIRS = 20, 400, 25


class sampling(Explorer):
    """Draw test sets of so many `positives` and `negatives` from the scores, and step through them (`draw`)."""

    positives, negatives, draw = (Count().tag(sync=True) for _ in range(3))
    scores = traitlets.Instance(Scores)
    limits = {"positives": (2, 20_000), "negatives": (2, 20_000), "draw": (1, SHOWN)}

    def __init__(self, scores: Scores, positives: int = 25, negatives: int = 1000, draw: int = 1) -> None:
        require_scores(scores)
        super().__init__(scores=scores, positives=positives, negatives=negatives, draw=draw)

    def _drawn(self, side: int, size: int) -> np.ndarray:
        """One class in every draw, with replacement. It is the same whatever the other class's size."""
        pool = (self.scores.positives, self.scores.negatives)[side]
        return np.sort(np.random.default_rng([side, size]).choice(pool, (DRAWS, size)))

    @property
    def sample(self) -> Scores:
        """The test set that is picked out."""
        sides = self._drawn(0, self.positives)[self.draw - 1], self._drawn(1, self.negatives)[self.draw - 1]
        return Scores(np.repeat([1, 0], [self.positives, self.negatives]), np.concatenate(sides))

    def tabulate(self) -> Table:
        few, many = (np.union1d([10, 25, 100, 400], self.positives), np.union1d([100, 1000, 10_000], self.negatives))
        rivals = [self._drawn(1, size) for size in many]
        # For each positive, highest first: the FPR at which the curve steps up past it.
        grid = [
            [1 - np.array(list(map(doubled_wins, drawn, side)))[:, ::-1] / (2 * side.shape[1]) for side in rivals]
            for drawn in (self._drawn(0, size) for size in few)
        ]
        aucs = np.array([[1 - fprs.mean(axis=1) for fprs in row] for row in grid])
        floor = min(np.floor(aucs[..., :SHOWN].min() * 10) / 10, 0.9)
        scale = ScoreAxis(floor, 1, [floor, round((floor + 1) / 2, 2), 1])
        picked, both = by("draw"), "positives negatives"
        stairs = by(both, [[positions(_stairs(fprs[:SHOWN])) for fprs in row] for row in grid])
        levels = by("positives", [positions(np.append(0, spread(size + 1, MOST_STAIRS + 1) / size)) for size in few])
        ranges = [
            [" to ".join(share(end, 3) for end in np.quantile(one, [0.025, 0.975])) for one in row] for row in aucs
        ]
        this = by(f"{both} draw", [[[share(auc, 3) for auc in one[:SHOWN]] for one in row] for row in aucs])
        return {
            "controls": [
                panels.control("positives", "Positives", few, amount),
                panels.control("negatives", "Negatives", many, amount),
                panels.control("draw", "Test set", range(1, SHOWN + 1), play=True),
            ],
            "panels": [
                panels.roc_chart(mark("lines", stairs, levels, steps=True, pick=picked, label=f"{SHOWN} test sets")),
                panels.chart(
                    panels.axis("Test set", ScoreAxis(0, SHOWN + 1, [1, 10, SHOWN])),
                    panels.axis("AUC", scale),
                    mark(
                        "line",
                        [0, 1],
                        scale.position([self.scores.auc] * 2),
                        "ink dashed",
                        label=f"all cases: {share(self.scores.auc, 3)}",
                    ),
                    mark(
                        "dots",
                        np.arange(1, SHOWN + 1) / (SHOWN + 1),
                        by(both, positions(scale.position(aucs[..., :SHOWN]))),
                        pick=picked,
                    ),
                ),
            ],
            "caption": [
                "This test set has AUC ",
                this,
                f". The middle 95% of {DRAWS} such sets run from ",
                by(both, ranges),
                ".",
            ],
        }

    def still(self) -> plot.Picture:
        picture = plot.Picture(None, 5.4, 5.3)
        roc_frame(picture.ax)
        roc = self.table["panels"][0]["marks"][-1]
        for number, stairs in enumerate(self.now(roc["x"]), 1):
            look: style.Look = (
                {"color": style.INK, "zorder": 3} if number == self.draw else {"color": style.CURVE, "alpha": 0.3}
            )
            picture.ax.step(stairs, self.now(roc["y"]), where="pre", **look)
        return picture


def _stairs(fprs: np.ndarray) -> np.ndarray:
    """The curves' x values with neighbouring steps averaged, which keeps each area the same."""
    edges = spread(fprs.shape[1] + 1, MOST_STAIRS + 1)
    return np.pad(np.add.reduceat(fprs, edges[:-1], axis=1) / np.diff(edges), ((0, 0), (1, 1)), constant_values=(0, 1))
