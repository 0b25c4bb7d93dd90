"""Moving a new build into the site's folder, over nothing but the unedited files of an earlier one."""

import hashlib
import json
import shutil
from pathlib import Path

from rocviz.text import listed

MANIFEST = ".built.json"


def publish(built: Path, site: Path) -> None:
    earlier = json.loads((site / MANIFEST).read_bytes()) if (site / MANIFEST).exists() else {}
    present = _fingerprints(site)
    new = _fingerprints(built)
    ours = {name for name, fingerprint in present.items() if fingerprint in (earlier.get(name), new.get(name))}
    if theirs := sorted(present.keys() & new.keys() - ours):
        raise ValueError(
            f"{site} holds files that were edited or are not from this build: {listed(theirs)}. "
            "Move them or the whole folder, and build again."
        )
    for name in ours:
        (site / name).unlink()
    shutil.copytree(built, site, dirs_exist_ok=True)
    (site / MANIFEST).write_text(json.dumps(new), encoding="utf-8")


def _fingerprints(folder: Path) -> dict[str, str]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest() for path in files}
