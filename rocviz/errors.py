"""An error that names options, so that Python, the command and the form can each spell them their own way."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Option(NamedTuple):
    """A keyword argument, with the value to give it if there is one."""

    name: str
    value: Any = None

    def __str__(self) -> str:
        return f"{self.name}=" if self.value is None else f"{self.name}={self.value!r}"


class OptionError(ValueError):
    """A message made of text and the `Option`s that it points to."""

    def __str__(self) -> str:
        return self.worded(str)

    @property
    def options(self) -> set[str]:
        return {part.name for part in self.args if isinstance(part, Option)}

    def worded(self, spell: Callable[[Option], str]) -> str:
        return "".join(spell(part) if isinstance(part, Option) else part for part in self.args)
