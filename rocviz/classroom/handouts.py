"""Paper for a class: the ten cards, and worksheets whose numbers come from a seed."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from rocviz import datasets, plot
from rocviz.charts.model import Chart
from rocviz.charts.roc import roc_plot
from rocviz.exercises.questions import bank
from rocviz.scores import Scores
from rocviz.web.pages import render, require_page_path, write_page


def worksheet_values(seed: int) -> dict[str, Any]:
    """Ten cases from a fair but imperfect model, a threshold that one of them sits on, and three questions."""
    draw = Random(seed).random  # the one method whose stream Python promises never to change

    def shuffled(items: Iterable[Any]) -> list[Any]:
        return sorted(items, key=lambda _: draw())

    while True:
        values = [twentieth / 20 for twentieth in shuffled(range(1, 20))[:10]]
        scores, threshold = Scores([1] * 5 + [0] * 5, values), sorted(values)[3 + int(4 * draw())]
        counts = scores.at(threshold)
        # Precision and recall must differ, or mixing them up would go unnoticed.
        if 0.6 < scores.auc < 0.95 and counts.fp and counts.fn and counts.fp != counts.fn:
            break
    questions = shuffled(question for question in bank("quiz").values() if question.get("paper"))[:3]
    cases = shuffled(zip(values, scores.actual.tolist(), strict=True))
    return {
        "seed": seed,
        "scores": scores,
        "threshold": threshold,
        "counts": counts,
        "cases": cases,
        "questions": questions,
    }


def _squared_paper() -> str:
    picture = plot.Picture.of(Chart([roc_plot([], size=(370, 340))], "One square is one positive-negative pair."))
    picture.ax.grid(color="#9AA5B1")
    return picture.img()


def write_handouts(folder: Path, seeds: Iterable[int]) -> list[Path]:
    """Write every page, or none if one would replace a file that is not an unedited handout."""
    ten, paper = datasets.ten_cases(), _squared_paper()
    cases = sorted(zip(ten.score.tolist(), ten.actual.tolist(), strict=True), reverse=True)
    cards = render("classroom/templates/cards.html", cases=cases, scores=ten, paper=paper, answer=plot.pairs(ten).img())
    pages = {folder / "ten-cards.html": ("The ten-card activity", cards)}
    for seed in seeds:
        values = worksheet_values(seed)
        curve = plot.roc(values["scores"], thresholds=[values["threshold"]], ks=True).img()
        sheet = partial(render, "classroom/templates/worksheet.html", **values)
        pages[folder / f"worksheet-{seed}.html"] = (f"Worksheet {seed}", sheet(key=False, picture=paper))
        pages[folder / f"worksheet-{seed}-key.html"] = (f"Worksheet {seed}: answer key", sheet(key=True, picture=curve))
    folder.mkdir(parents=True, exist_ok=True)
    for path in pages:
        require_page_path(path)
    return [write_page(path, *page) for path, page in pages.items()]
