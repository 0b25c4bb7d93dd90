"""Telling whoever builds the decks what no slide shows, and what is too long for its slide."""

import json
from math import ceil

from bs4 import BeautifulSoup

from tools.site.decks.slide import FIGURES, Deck, Slide

FILE = "left-out.txt"
# The build has no browser, so it estimates from the sizes in deck.css. For each part of a slide:
# the characters that fit on a line, the pixels of a line, and those around the part.
SIZES = {"p": (68, 49, 16), "li": (72, 43, 11), "tr": (80, 41, 16), "pre": (80, 33, 0)}
QUIZ_SIZES = {"ask": (72, 41, 10), "option": (72, 41, 24), "feedback": (76, 41, 15)}
HEIGHT = 660


def is_too_long(slide: Slide) -> bool:
    """The page then draws it smaller."""
    page = BeautifulSoup(slide.body, "html.parser")
    if slide.kind == "quiz":
        question = json.loads(str(page.select("[data-state]")[0]["data-state"]))["question"]
        longest = max((option.get("says", "") for option in question["options"]), key=len)
        parts = [(question["ask"], QUIZ_SIZES["ask"]), (longest, QUIZ_SIZES["feedback"])]
        parts += [(option["text"], QUIZ_SIZES["option"]) for option in question["options"]]
    else:
        found = page.select(".lead p" if slide.kind in FIGURES else "p:not(li p), li, tr, pre")
        parts = [(" ".join(one.get_text().split()), SIZES[one.name]) for one in found if one.name != "pre"]
        parts += [(line, SIZES["pre"]) for one in found if one.name == "pre" for line in one.get_text().splitlines()]
    height = sum(max(ceil(len(text) / across), 1) * line + around for text, (across, line, around) in parts)
    return height > (HEIGHT / 3 if slide.kind in FIGURES and slide.shape != "upright" else HEIGHT)


def losses_of(decks: dict[str, Deck]) -> str:
    """Prints a line for each deck that loses anything, and returns the whole list."""
    whole = []
    for name, deck in decks.items():
        crowded = [
            f"Slide {number}, {slide.title!r}, is too long, so it is drawn smaller. Shorten it, or split it."
            for number, slide in enumerate(deck.slides, 1)
            if is_too_long(slide)
        ]
        for line in crowded:
            print(f"slides/{name}.html: {line}")
        if deck.left_out:
            more = f", and {len(deck.left_out) - 1} more" if deck.left_out[1:] else ""
            print(f"slides/{name}.html: No slide shows {deck.left_out[0]}{more}.")
        if lines := crowded + [f"No slide shows {one}." for one in deck.left_out]:
            whole.append("\n  ".join([f"{name}.html", *lines]))
    if whole:
        print(f"slides/{FILE} names all of these. The speaker's notes have the text and code that no slide shows.")
    return "\n\n".join(whole) + "\n"
