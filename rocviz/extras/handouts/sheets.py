"""One student's sheet. It follows from the secret, the name and the lessons, and from nothing else."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from rocviz.extras.handouts.problems import BY_LESSON, Draw, Problem, cases_for
from rocviz.extras.handouts.roster import identity

MOST_TRIES = 200


@dataclass(frozen=True)
class Sheet:
    name: str
    code: str
    """Printed on the sheet and on its key, to match them."""
    problems: dict[int, Problem]

    @property
    def answers(self) -> tuple[str, ...]:
        return tuple(blank.answer for problem in self.problems.values() for blank in problem.blanks)


def stretched_key(secret: str) -> str:
    """Key stretching is slow on purpose, so that trying every word in a dictionary is slow too."""
    return hashlib.pbkdf2_hmac("sha256", secret.encode(errors="surrogateescape"), b"rocviz sheets", 600_000).hex()


def sheet_for(name: str, lessons: Sequence[int], key: str, attempt: int = 0) -> Sheet:
    seed = hashlib.sha256(f"{key} {attempt} {list(lessons)} {identity(name)}".encode()).hexdigest()
    cases = cases_for(Draw(f"{seed} cases"))
    problems = {lesson: BY_LESSON[lesson](Draw(f"{seed} {lesson}"), cases) for lesson in lessons}
    return Sheet(name, seed[:4].upper(), problems)


def sheets_for(names: Sequence[str], lessons: Sequence[int], key: str) -> list[Sheet]:
    """In the rare case that a sheet has the same answers as an earlier one, the later student's is drawn again."""
    sheets: dict[tuple[str, ...], Sheet] = {}
    for name in names:
        drawn = (sheet_for(name, lessons, key, attempt) for attempt in range(MOST_TRIES))
        if not (sheet := next((sheet for sheet in drawn if sheet.answers not in sheets), None)):
            raise ValueError(f"These lessons give only about {len(sheets)} different sheets. Add another to --lessons.")
        sheets[sheet.answers] = sheet
    return list(sheets.values())
