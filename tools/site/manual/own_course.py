"""The manual, on a site that has only some of the course's lessons, or none."""

import re

from tools.site.lessons.course import Lesson, relinked

LESSON_LINK = re.compile(r"\]\(([^)/]+\.ipynb)\)")
OFFERS_LESSONS = "teaching.md"


def adapted(name: str, markdown: str, lessons: list[Lesson]) -> str:
    """The teacher's guide loses each section, and each row of a table, that links only to lessons that are not here."""
    present = {lesson.path.name for lesson in lessons}

    def is_wanted(text: str) -> bool:
        linked = set(LESSON_LINK.findall(text))
        return not linked or bool(linked & present)

    if name == OFFERS_LESSONS:
        opening, *sections = re.split(r"(?m)^(?=## )", markdown)
        lines = "".join([opening, *filter(is_wanted, sections)]).splitlines(keepends=True)
        markdown = "".join(line for line in lines if not line.startswith("|") or is_wanted(line))
    return relinked(markdown, lessons)
