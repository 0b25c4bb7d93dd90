"""A column of classes, however each is spelled."""

from collections.abc import Iterable
from typing import Any, NoReturn

import numpy as np

from rocviz.extras.files.cells import UNSAVED_FORMULA, Column, encoding_hint, is_missing, is_number
from rocviz.inputs import KNOWN_PAIRS, Option, OptionError, positive_label, require_both_classes, spelling
from rocviz.text import listed

NO_CLASS = -1
ALL_OTHERS = "rest"
COUNTS_ADVICE = "Counts in a column for each class must be rewritten as a row for each score and class."


class Labels:
    """A column's `classes`, and each row's place among them. Labels that differ only in spelling are one class."""

    def __init__(self, column: Column) -> None:
        self.column = column
        self.classes: list[str] = []
        self._code_of_spelling: dict[str, int] = {}
        code_of_cell = {cell: self._code(cell) for cell in dict.fromkeys(column.cells)}
        if UNSAVED_FORMULA in code_of_cell:
            column.refuse(column.cells.index(UNSAVED_FORMULA), "is no label.")
        self.codes = np.fromiter(map(code_of_cell.get, column.cells), int, len(column.cells))

    def _code(self, cell: str) -> int:
        if is_missing(cell):
            return NO_CLASS
        code = self._code_of_spelling.setdefault(spelling(cell), len(self.classes))
        if code == len(self.classes):
            self.classes.append(cell.strip())
        return code

    def numbers(self) -> np.ndarray:
        """Each label as a number, or NaN if it is not a whole one."""
        numbers = [float(label) if label.removeprefix("-").isdecimal() else np.nan for label in self._code_of_spelling]
        return np.array([*numbers, np.nan])[self.codes]

    def ends_in_no_class(self, positive: Any, negative: Any) -> bool:
        """Whether the last label is missing, or is a third class that no other row has and nobody asked for."""
        last, asked = self.codes[-1], map(spelling, as_list(positive) + as_list(negative))
        is_stray = len(self.classes) > 2 and last not in self.codes[:-1]
        return last == NO_CLASS or (is_stray and spelling(self.classes[last]) not in asked)

    def _named(self, given: list[Any], option: str) -> list[str]:
        """The classes that an option names, as the file spells them."""
        for label in given:
            if spelling(label) not in self._code_of_spelling:
                raise OptionError(Option(option, label), f" is not among the labels, which are {listed(self.classes)}.")
        return list(dict.fromkeys(self.classes[self._code_of_spelling[spelling(label)]] for label in given))

    def rows_of(self, classes: list[str]) -> np.ndarray:
        return np.isin(self.codes, list(map(self.classes.index, classes)))

    def choose(self, positive: Any, negative: Any, among: np.ndarray) -> tuple[list[str], list[str]]:
        """The labels of the positive class, and those of the negative class."""
        sizes = np.bincount(self.codes[among], minlength=len(self.classes))
        found = [self.classes[code] for code in np.argsort(-sizes, kind="stable") if sizes[code]]
        try:
            return self._sides(found, as_list(positive), as_list(negative))
        except OptionError as error:
            raise OptionError(*error.args, *encoding_hint("".join(found))) from None

    def _sides(self, found: list[str], positive: list[Any], negative: list[Any]) -> tuple[list[str], list[str]]:
        require_both_classes(found)
        all_others = negative == [ALL_OTHERS] and ALL_OTHERS not in self._code_of_spelling
        positives, negatives = (
            self._named(positive, "positive"),
            self._named([] if all_others else negative, "negative"),
        )
        if all_others and not positives:
            raise _which_is_positive(found)
        if not negatives:
            if len(found) > 2 and not all_others and len(set(found) - set(positives)) > 1:
                self._refuse_many(found)
            positives = positives or [positive_label(sorted(found), None)]
            return positives, [label for label in self.classes if label not in positives]
        positives = positives or [self._only_candidate(found, negatives)]
        if both := [label for label in positives if label in negatives]:
            raise ValueError(f"{both[0]!r} cannot be both the positive class and a negative one.")
        return positives, negatives

    def _refuse_many(self, found: list[str]) -> NoReturn:
        row = self.column.rows[np.argmax(self.codes == self.classes.index(found[2]))]
        counts = [f" {COUNTS_ADVICE} Then use ", Option("count"), "."] if all(map(is_number, found[:50])) else []
        raise OptionError(
            f"Column {self.column.name!r} holds {len(found):,} classes, where two are needed: {listed(found)}. "
            f"Row {row} has {found[2]!r}. If this is the column of actual classes, name the negative ones with ",
            Option("negative"),
            ", and any others will be left out. To take every class but the positive one, use ",
            *(Option("negative", ALL_OTHERS), "."),
            *counts,
        )

    @staticmethod
    def _only_candidate(found: list[str], negatives: list[str]) -> str:
        rest = [label for label in found if label not in negatives]
        partners = {yes for no, yes in KNOWN_PAIRS if no in map(spelling, negatives)}
        candidates = rest if len(rest) == 1 else [label for label in rest if spelling(label) in partners]
        if len(candidates) != 1:
            raise _which_is_positive(found)
        return candidates[0]

    def predict(self, positives: list[str], actual: "Labels") -> np.ndarray:
        """Whether each of these predictions is of the positive class. Beside yes and no, they may say 1 and 0."""
        own = list(self._code_of_spelling)
        known = set(actual._code_of_spelling)
        meaning = {label: label for label in known}
        if not known.issuperset(own):
            ours, theirs = ([pair for pair in KNOWN_PAIRS if set(pair) >= set(some)] for some in (own, known))
            meaning = dict(zip(ours[0], theirs[0], strict=True)) if ours and theirs else meaning
        for code, label in enumerate(own):
            if label not in meaning:
                advice = f"Each prediction must be one of {listed(actual.classes)}, or empty if there is none."
                at, hint = int(np.argmax(self.codes == code)), encoding_hint(label + advice)
                self.column.refuse(at, f"is not one of the actual classes. {advice}", *hint)
        flagged = set(map(spelling, positives))
        return np.isin(self.codes, [code for code, label in enumerate(own) if meaning[label] in flagged])


def _which_is_positive(found: list[str]) -> OptionError:
    return OptionError(f"The labels are {listed(found)}. Say which you look for, with ", Option("positive"), ".")


def as_list(labels: Any) -> list[Any]:
    if isinstance(labels, Iterable) and not isinstance(labels, str):
        return list(labels)
    return [] if labels is None else [labels]
