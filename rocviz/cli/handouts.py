"""`rocviz handouts`: worksheets for practice, or each student's own homework."""

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from rocviz.extras.handouts.printing import write_handouts, write_homework
from rocviz.extras.handouts.problems import BY_LESSON
from rocviz.extras.handouts.roster import read_names
from rocviz.text import counted


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, default=Path("handouts"), help="default: handouts")
    whose = parser.add_mutually_exclusive_group()
    whose.add_argument("--seed", type=int, nargs="+", action="extend", metavar="N", help="one number for each group")
    whose.add_argument("--students", type=Path, metavar="FILE", help="a text file with one name on each line")
    parser.add_argument("--lessons", default="1-6", metavar="RANGE", help="such as 1-3,5; default: 1-6")
    parser.add_argument("--secret", default="", metavar="WORD", help="without it, nobody can make the keys")
    parser.add_argument("--encoding", metavar="NAME", help="the names' code page, such as cp1251")


def run(options: Namespace) -> None:
    lessons = lessons_in(options.lessons)
    if not options.students:
        written = write_handouts(options.folder, options.seed or [1], lessons, options.secret)
    elif options.secret.strip():
        names = read_names(options.students, options.encoding)
        written = write_homework(options.folder, names, lessons, options.secret)
        print(f"Made {counted(len(names), 'sheet')}. The first is for {names[0]!r}, and the last for {names[-1]!r}.")
    else:
        raise ValueError("--students needs --secret WORD, or any student could make the keys.")
    for page in written:
        print(f"Wrote {page}")


def lessons_in(text: str) -> list[int]:
    """Such as "1-6" or "1-3,5"."""
    lessons: set[int] = set()
    for part in text.split(","):
        ends = re.fullmatch(r"\s*(\d+)\s*(?:[-–]\s*(\d+)\s*)?", part)
        first, last = (int(ends[1]), int(ends[2] or ends[1])) if ends else (0, 0)
        if not min(BY_LESSON) <= first <= last <= max(BY_LESSON):
            raise ValueError(
                f"--lessons takes lessons from 1 to {max(BY_LESSON)}, as in 1-6 or 1-3,5, but is {text!r}."
            )
        lessons.update(range(first, last + 1))
    return sorted(lessons)
