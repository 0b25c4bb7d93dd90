"""The review's questions. Each common mistake is asked about with a dozen different sets of numbers."""

import json
from collections.abc import Iterator
from html import escape
from random import Random
from typing import Any

from tools.site.decks.answers import right_option
from tools.site.learner.progress import progress_items
from tools.site.lessons.course import Lesson
from tools.site.lessons.sections import sections

VARIANTS = 12


def variants(key: str, mistake: dict[str, Any]) -> list[dict[str, Any]]:
    """`numbers` draws the values, and the other texts are f-strings that see them."""
    random = Random(key)
    found: dict[str, dict[str, Any]] = {}
    for _ in range(10 * VARIANTS):
        names: dict[str, Any] = {"between": random.randint, "pick": random.choice, "sample": random.sample}
        exec(mistake["numbers"], names)
        ask = eval(f"f{mistake['ask']!r}", names)
        options = [
            option | {part: eval(f"f{option[part]!r}", names) for part in ("text", "says") if part in option}
            for option in mistake["options"]
        ]
        if len({option["text"] for option in options}) == len(options):
            found[ask] = {"ask": ask, "options": options}
    return list(found.values())[:VARIANTS]


def topics(lessons: list[Lesson]) -> Iterator[dict[str, Any]]:
    """Every common mistake that has a question; and every other quiz that makes sense alone."""
    asked = {f"{call.kind}/{call.key}" for one in lessons for part in sections(one) for call in part.asked}
    for number, lesson in enumerate(lessons):
        mistakes = {mistake["belief"]: (key, mistake) for key, mistake in lesson.mistakes().items()}
        covered = {key for _, mistake in mistakes.values() for key in mistake["asked_by"]}
        for section in sections(lesson):
            where = {
                "lesson": number,
                "section": {"address": f"{lesson.name}.html#{section.anchor}", "heading": section.heading},
            }
            for belief in (belief for belief in section.beliefs if belief in mistakes):
                key, mistake = mistakes[belief]
                places = (f"{kind}/{one}" for one in mistake["asked_by"] for kind in ("quiz", "check"))
                about = {
                    "key": f"mistake/{key}",
                    "belief": belief,
                    "truth": section.beliefs[belief],
                    "askedBy": [place for place in places if place in asked],
                }
                yield where | about | {"variants": variants(key, mistake)}
            for call in (call for call in section.asked if call.kind == "quiz" and call.key not in covered):
                if not (quiz := lesson.entry(call)).get("in_context"):
                    right = right_option(quiz)
                    key = f"quiz/{call.key}"
                    truth = f"{right['text']}. {right.get('says', '')}"
                    yield where | {"key": key, "truth": truth, "askedBy": [key], "variants": [quiz]}


def review_html(lessons: list[Lesson]) -> str:
    about = [{"title": lesson.title, "keys": [item[0] for item in progress_items(lesson)]} for lesson in lessons]
    data = json.dumps({"topics": list(topics(lessons)), "lessons": about}, ensure_ascii=False, separators=(",", ":"))
    return f'<div class="review" data-review="{escape(data)}"><p>The review needs scripts.</p></div>'
