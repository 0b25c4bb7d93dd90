"""A question with options to click."""

from pathlib import Path

import traitlets

from rocviz.exercises.questions import find
from rocviz.live import LiveWidget, bundle, stylesheet

FOLDER = Path(__file__).parent
STYLE = stylesheet(FOLDER / "exercises.css")


class quiz(LiveWidget):
    """Ask the bank's question `key`. `choice` is the number of the option last clicked, from 0."""

    _esm = bundle(FOLDER / "quiz.js")
    _css = STYLE
    question = traitlets.Dict().tag(sync=True)
    choice = traitlets.Int(None, allow_none=True).tag(sync=True)
    state_names = ("question", "choice")

    def __init__(self, key: str) -> None:
        super().__init__(question=find("quiz", key))

    def __repr__(self) -> str:
        options = (f"  {chr(65 + n)}. {option['text']}" for n, option in enumerate(self.question["options"]))
        return "\n".join([self.question["ask"], *options])
