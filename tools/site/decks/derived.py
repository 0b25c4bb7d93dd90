"""A lesson as slides. What a class must see goes on them, and the rest of the prose goes in the notes."""

import re
from collections.abc import Iterator
from itertools import takewhile
from math import ceil
from typing import Any

from nbformat import NotebookNode

from rocviz.exercises.check import verdict_on
from tools.site.decks import answers, exhibits
from tools.site.decks.slide import Deck, Slide, words_in
from tools.site.lessons import prose
from tools.site.lessons.calls import Call, calls_in, ending_call, tags_of
from tools.site.lessons.course import Lesson
from tools.site.lessons.outputs import html_of
from tools.site.lessons.pictures import IMAGE_TAG

FEWEST_WORDS = 10
MOST_WORDS = 70
MOST_WORDS_OVER_A_FIGURE = 42
MOST_ROWS = 8
YOUR_TURN = "**Your turn.**"
LIST = re.compile(r"([-*+]|\d+[.)]) ")


def deck_of(lesson: Lesson) -> Deck:
    first, *others = lesson.notebook.cells
    cells = [cell for cell in others if "lab-only" not in tags_of(cell)]
    outputs = cells[0].get("outputs", []) if cells else []
    deck = _DeckBuilder(lesson)
    deck.open(prose.blocks_of(first)[1:], leads_in=any("data-rocviz" in html_of(output) for output in outputs))
    for cell in cells:
        if cell.cell_type == "code":
            deck.show(cell)
        for block in prose.blocks_of(cell):
            (deck.note if "no-slide" in tags_of(cell) else deck.read)(block)
    deck.close_section()
    return Deck(lesson.title, deck.before_title + deck.slides, deck.left_out)


def _html(blocks: list[str]) -> str:
    return prose.to_html("\n\n".join(blocks))


def _length(*blocks: str) -> int:
    return sum(len(block.split()) for block in blocks)


def _start(text: str) -> str:
    return repr(text[:50].rstrip() + "…" * (len(text) > 50))


def _stands_alone(block: str) -> bool:
    """A paragraph that names code means nothing without that code."""
    return "`" not in block and not block.startswith((YOUR_TURN, "<details>"))


def _in_pieces(table: str) -> Iterator[str]:
    """Pieces of about equal length, each under the table's heading."""
    heading, rule, *rows = table.splitlines()
    pieces = ceil(len(rows) / MOST_ROWS) or 1
    for number in range(pieces):
        yield "\n".join([heading, rule, *rows[number * len(rows) // pieces : (number + 1) * len(rows) // pieces]])


class _DeckBuilder:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.heading = lesson.title
        self.slides: list[Slide] = []
        self.before_title: list[Slide] = []
        self.left_out: list[str] = []
        self.unshown: list[str] = []  # the paragraphs since the last slide
        self.unshown_code: list[str] = []
        self.on_last_slide: list[str] = []  # if that slide is of paragraphs alone

    def open(self, blocks: list[str], leads_in: bool) -> None:
        """If a figure comes next, the first paragraph is about it, and waits for its slide."""
        opening = list(takewhile(lambda block: not block.startswith("#") and not IMAGE_TAG.search(block), blocks))
        rest = blocks[len(opening) :]
        if leads_in and len(opening) > 1 and not rest:
            rest.append(opening.pop(0))
        shown = opening if _length(*opening) <= 1.3 * MOST_WORDS else opening[:1]
        self.slides.append(Slide("opening", self.heading, _html(shown)))
        for block in opening[len(shown) :]:
            self.note(block)
        for block in rest:
            self.read(block)

    def add(self, kind: str, text: list[str], exhibit: str = "", **details: Any) -> None:
        self.open_section()
        if self.slides[-1].title == self.heading:  # a paragraph may react to the last slide, so both get it
            self.slides[-1].notes += filter(_stands_alone, self.unshown)
        self.slides.append(Slide(kind, self.heading, _html(text), exhibit, **details))
        self.hand_over_notes()

    def note(self, block: str) -> None:
        self.left_out.append(f"the text {_start(words_in(_html([block])))}")
        slide = self.slides[-1]
        (slide.unshown_code if "`" in block and slide.kind != "code" else slide.notes).append(block)

    def hand_over_notes(self) -> None:
        """What has waited for a slide goes in the notes of the latest one."""
        for block in self.unshown:
            self.note(block)
        self.slides[-1].unshown_code += self.unshown_code
        self.unshown, self.unshown_code, self.on_last_slide = [], [], []

    def open_section(self) -> None:
        """A section's first paragraphs say what its slides are about, so the class sees them."""
        introduction = list(filter(_stands_alone, self.unshown))
        if self.slides[-1].title != self.heading and _length(*introduction) >= FEWEST_WORDS:
            self.show_paragraphs(introduction)

    def close_section(self) -> None:
        """A section that has nothing else to show has its paragraphs."""
        if self.slides[-1].title != self.heading and not self.unshown_code:
            self.show_paragraphs(self.unshown)
        self.hand_over_notes()

    def show_paragraphs(self, blocks: list[str]) -> None:
        others, self.unshown = [block for block in self.unshown if block not in blocks], []
        for block in blocks:
            self.add_words(block)
        self.unshown = others

    def add_words(self, *blocks: str, key: str = "") -> None:
        """They join the last slide if there is room."""
        self.open_section()
        joined = [*self.on_last_slide, *blocks]
        if self.on_last_slide and not self.unshown and _length(*joined) <= MOST_WORDS:
            self.slides[-1].text = _html(joined)
        else:
            joined = list(blocks)
            self.add("words", joined, key=key)
        self.on_last_slide = joined

    def lead_in(self, most_words: int) -> list[str]:
        """The paragraph just before, which then needs no place in the notes."""
        if not self.unshown or not _stands_alone(self.unshown[-1]) or _length(self.unshown[-1]) > most_words:
            return []
        return [self.unshown.pop()]

    def figure_text(self, key: str = "") -> list[str]:
        """The paragraph just before a figure shares its slide. If it is too long, it gets the slide before."""
        blocks = self.on_last_slide
        if not self.unshown and len(blocks) == 1 and _length(*blocks) <= MOST_WORDS_OVER_A_FIGURE:
            taken = self.slides.pop()
            self.on_last_slide, self.unshown_code = [], taken.unshown_code + self.unshown_code
            self.slides[-1].notes += [note for note in taken.notes if note not in self.slides[-1].notes]
            return blocks
        if short := self.lead_in(MOST_WORDS_OVER_A_FIGURE):
            return short
        if long := self.lead_in(MOST_WORDS):
            self.add_words(*long, key=key)
        return []

    def read(self, block: str) -> None:
        if block.startswith("#"):
            self.close_section()
            self.heading = prose.title_of(block)
        elif block.startswith("$$"):
            self.add_words(*self.lead_in(MOST_WORDS), block)
        elif block.startswith(("|", "```")):
            for piece in _in_pieces(block) if block.startswith("|") and "\n" in block else [block]:
                self.add("words", [*self.lead_in(MOST_WORDS_OVER_A_FIGURE), piece])
        elif block.startswith(">") or (self.heading.lower() == "recap" and LIST.match(block)):
            self.add("words", [block])
        elif images := IMAGE_TAG.findall(block):
            caption = IMAGE_TAG.sub("", block).strip()
            text = [caption] if caption else self.figure_text()
            for image in images:
                self.add("picture", text, image)
        elif "**" in block and _stands_alone(block) and not block.startswith("**Try this"):  # it defines a term
            self.add_words(block)
        else:
            self.unshown.append(block)

    def show(self, cell: NotebookNode) -> None:
        tags, key = tags_of(cell), cell.metadata.get("key", "")
        if "no-slide" in tags:
            self.leave_out(cell)
        elif "worked" in tags:
            self.show_worked(cell)
        elif "slide" in tags:
            self.add("code", [], exhibits.code(cell.source) + exhibits.printed(cell), key=key)
        elif "slide-output" in tags:
            self.add("code", self.lead_in(MOST_WORDS), exhibits.printed(cell), key=key)
        elif call := ending_call(cell, "check"):
            self.show_exercise(call)
        else:
            got_a_slide = [self.show_output(cell, output) for output in cell.outputs]
            if not got_a_slide or not all(got_a_slide):
                self.leave_out(cell)
        if "slide-first" in tags and len(self.slides) > 1:
            self.before_title.append(self.slides.pop())

    def leave_out(self, cell: NotebookNode) -> None:
        if lines := [line for line in cell.source.splitlines() if line and not line.startswith(("import ", "from "))]:
            self.left_out.append(f"the code {_start(lines[0])}{', and its output' if cell.outputs else ''}")
            self.unshown_code.append(f"````\n{cell.source}\n````")

    def show_exercise(self, call: Call) -> None:
        """The paragraph just before sets the task. The class also sees the given data, or the function to fill in."""
        exercise = self.lesson.entry(call)
        asked, self.unshown = self.unshown[-1:], self.unshown[:-1]
        if given := verdict_on(exercise, ...).data:
            asked.append(f"`{given}`")
        starter = exhibits.code(call.code_before or "") if "calls" in exercise or not asked else ""
        self.add("exercise", asked, starter, key=call.key, answers=answers.exercise_notes(exercise))

    def show_worked(self, cell: NotebookNode) -> None:
        """The task, and then its solution with the result. The imports go in the notes, to leave room."""
        if self.unshown and self.unshown[-1].startswith(YOUR_TURN):
            self.add("exercise", [self.unshown.pop()])
        code = exhibits.code(re.sub(r"(?m)^(from|import) .*\n+", "", cell.source))
        pictures = [output for output in cell.outputs if "image/png" in output.get("data", {})]
        self.add("code", [], code + ("" if pictures else exhibits.printed(cell)), answers=[f"```\n{cell.source}\n```"])
        for output in pictures:
            self.add("picture", [], exhibits.image(cell, output))

    def show_output(self, cell: NotebookNode, output: NotebookNode) -> bool:
        """Whether it got a slide."""
        html, key = html_of(output), cell.metadata.get("key", "")
        calls = {call.kind: call for call in calls_in(cell)}
        chart = output.get("metadata", {}).get("image/png", {}).get("chart", {})
        panels = chart.get("panels")
        if 'data-rocviz="quiz"' in html:
            call = calls.get("quiz")
            notes = answers.quiz_notes(self.lesson.entry(call)) if call else []
            self.add("quiz", [], html, key=call.key if call else key, answers=notes)
        elif panels and not chart["controls"]:
            is_upright = len(panels) == 1 and panels[0]["size"][0] < 1.65 * panels[0]["size"][1]
            self.add("still", self.figure_text(), html, key=key, shape="upright" if is_upright else "")
        elif "data-rocviz=" in html:
            call = calls.get("tasks")
            notes = ["**Ask, then move**", "\n".join(answers.task_notes(self.lesson.entry(call)))] if call else []
            key = call.key if call else key
            self.add("explorer", self.figure_text(key), html, key=key, answers=notes)
        elif "image/png" in output.get("data", {}):
            self.add("picture", self.figure_text(), exhibits.image(cell, output), key=key)
        else:
            return False
        return True
