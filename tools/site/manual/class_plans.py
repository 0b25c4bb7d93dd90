"""The class plans, as tables for the teacher's guide."""

from html import escape

from tools.site.decks.plans import Class


def plans_markdown(classes: list[Class]) -> str:
    text = []
    for number, one in enumerate(classes):
        if not number or classes[number - 1].plan != one.plan:
            text.append(f"### {one.plan}")
        deck = f"slides/class-{escape(one.name)}.html"
        text.append(f'**{one.title}** · <a href="{deck}">Open the deck</a>')
        text.append(_table(one, deck))
        if one.homework:
            text.append(f"Homework: {one.homework}")
    return "\n\n".join(text)


def _table(one: Class, deck: str) -> str:
    rows = ["| Minutes | Slides | Topic | Do |", "|---|---|---|---|"]
    first = 1
    for times, part in one.timed_parts():
        last = first + len(part.slides) - 1
        numbers = f"{first}–{last}" if last > first else first
        link = f'<a href="{deck}#/{first}">{numbers}</a>'
        rows.append(f"| {times} | {link} | {part.topic} | {part.do} |")
        first = last + 1
    return "\n".join(rows)
