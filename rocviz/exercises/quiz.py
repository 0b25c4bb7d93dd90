"""A question with options to click."""

from html import escape

import traitlets

from rocviz.exercises.banks import BankFile, find
from rocviz.web.embedding import script, stylesheet
from rocviz.web.lazy_widget import Bundle, LazyWidget


class quiz(LazyWidget):
    """Ask the question `key`, from the course's bank or from your own file `bank`.

    `choice` is the number of the option last clicked, from 0.

    >>> len(rv.quiz("00-first").question["options"])
    2
    """

    kind = "quiz"
    _esm = script("quiz")
    _css = stylesheet("exercises")
    question = traitlets.Dict().tag(sync=True)
    choice = traitlets.Int(None, allow_none=True).tag(sync=True)
    key = traitlets.Unicode()
    state_names = ("key", "question", "choice")

    def __init__(self, key: str, bank: BankFile = None) -> None:
        super().__init__(key=key, question=find("quiz", key, bank))

    def __repr__(self) -> str:
        options = (f"  {chr(65 + n)}. {option['text']}" for n, option in enumerate(self.question["options"]))
        return "\n".join([self.question["ask"], *options])

    def without_kernel(self) -> Bundle:
        return {"text/plain": repr(self), "text/html": self.html(f"<pre>{escape(repr(self))}</pre>")}, {}
