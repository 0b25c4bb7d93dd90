"""The review's questions. Each common mistake is asked about with a dozen different sets of numbers."""

import json
from collections.abc import Iterator
from html import escape
from random import Random
from typing import Any

from nbformat import NotebookNode

from rocviz.exercises.questions import bank
from tools.site import prose
from tools.site.outline import sections

VARIANTS = 12


def variants(key: str, mistake: dict[str, Any]) -> list[dict[str, Any]]:
    """`numbers` draws the values, and the other texts are f-strings that see them."""
    random, found = Random(key), dict[str, dict[str, Any]]()
    for _ in range(10 * VARIANTS):
        names: dict[str, Any] = {"between": random.randint, "pick": random.choice, "sample": random.sample}
        exec(mistake["numbers"], names)
        ask = eval(f"f{mistake['ask']!r}", names)
        options = [
            option | {part: eval(f"f{option[part]!r}", names) for part in ("text", "says")}
            for option in mistake["options"]
        ]
        if len({option["text"] for option in options}) == len(options):
            found[ask] = {"ask": ask, "options": options}
    return list(found.values())[:VARIANTS]


def topics(lessons: dict[str, NotebookNode]) -> Iterator[dict[str, Any]]:
    """Every common mistake; and every other quiz that makes sense alone, to bring back if it was missed."""
    by_belief = {mistake["belief"]: (key, mistake) for key, mistake in bank("mistake").items()}
    covered = {key for mistake in bank("mistake").values() for key in mistake["asked_by"]}
    for name, notebook in lessons.items():
        for section in sections(notebook):
            where = {
                "lesson": name[:2],
                "cure": {"address": f"{name}.html#{section.anchor}", "heading": section.heading},
            }
            for belief, truth in section.beliefs.items():
                key, mistake = by_belief[belief]
                asked_by = [f"{'quiz' if one in bank('quiz') else 'check'}/{one}" for one in mistake["asked_by"]]
                about = {"key": f"mistake/{key}", "belief": belief, "truth": truth, "askedBy": asked_by}
                yield where | about | {"variants": variants(key, mistake)}
            for key in (key for kind, key in section.asked if kind == "quiz" and key not in covered):
                if not (quiz := bank("quiz")[key]).get("in_context"):
                    right = next(option for option in quiz["options"] if option.get("right"))
                    truth = f"{right['text']}. {right['says']}"
                    yield where | {"key": f"quiz/{key}", "truth": truth, "askedBy": [f"quiz/{key}"], "variants": [quiz]}


def review_html(lessons: dict[str, NotebookNode]) -> str:
    titles = {name[:2]: prose.title_of(notebook.cells[0].source) for name, notebook in lessons.items()}
    data = json.dumps({"topics": list(topics(lessons)), "lessons": titles}, ensure_ascii=False, separators=(",", ":"))
    return f'<div class="review" data-review="{escape(data)}"><p>The review needs scripts.</p></div>'
