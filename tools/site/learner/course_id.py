"""The name under which browsers keep a course's progress. It must outlast edits to the lessons, and a new address."""

import hashlib
import os
import re
from pathlib import Path

SHIPPED = "rocviz"
FILE = "course-id.txt"
VARIABLE = "COURSE_ID"  # for a fork of this repository, which may hold other lessons under the same file names


def course_id(folder: Path | None) -> str:
    """A teacher's folder gets its name at the first build, and keeps it in a file, so that the folder can be moved."""
    if folder is None:
        return _checked(os.environ.get(VARIABLE) or SHIPPED, VARIABLE)
    file = folder / FILE
    if file.exists():
        return _checked(file.read_text(encoding="utf-8-sig", errors="replace").strip(), file)
    # It is not random, so that a build from a fresh checkout, which lacks the file, gives the same name each time.
    name = f"course-{hashlib.sha256(os.fsencode(folder.resolve())).hexdigest()[:12]}"
    try:
        file.write_text(f"{name}\n", encoding="utf-8")
    except OSError as error:
        print(f"{file} could not be written ({error.strerror}). If you move the folder, write {name} in that file.")
    else:
        print(f"Learners' progress is kept under the name in {file}. Keep that file with this course, and no other.")
    return name


def _checked(name: str, place: Path | str) -> str:
    if not re.fullmatch(r"[\w-]{1,60}", name, re.ASCII):
        raise ValueError(f"{place} holds {name[:70]!r}. Write one name of up to 60 letters, digits and hyphens.")
    return name
