"""Python for the page. A page opened from disk may load only classic scripts, so the files travel inside some."""

import gzip
import hashlib
import json
import subprocess
from base64 import b64encode
from importlib.metadata import files as files_of
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from zipfile import ZipFile

import rocviz
from tools.site import ROOT, notices
from tools.site.cells import packing
from tools.site.lessons.course import Lesson

FOLDER = Path(__file__).parent
PACKAGE = Path(rocviz.__file__).parent
PART_LENGTH = 1_000_000  # each part that arrives moves the progress bar
FOR_THE_REPORT = ("jinja2", "markupsafe", "beautifulsoup4", "soupsieve", "typing_extensions", "openpyxl", "et_xmlfile")
LIBRARIES = ("traitlets", *FOR_THE_REPORT)
SMALL_FILES = (
    "**/*.py",
    "reporting/*.toml",
    "reporting/templates/*",
    "exercises/bank/*",
    "plot/*.json",
    "web/templates/*",
    "web/css/*",
    "web/built/*",
    "datasets/*.json",
    "datasets/bank_scores.csv",
)
FETCHED_WHEN_OPENED = ("datasets/*.gz", "datasets/*.npz", "datasets/loans.csv")


class Runnable(NamedTuple):
    """A lesson in the page."""

    script: str
    """The file that describes it, within `_static`."""
    cells: set[str]
    """The IDs of those that run."""


def write_runtime(downloads: Path | None, static: Path, lessons: list[Lesson]) -> dict[str, Runnable]:
    """`python.js` tells the pages what there is to load, which is nothing without the downloads."""
    (static / "python.js").touch()
    if not downloads:
        return {}
    (static / "python").mkdir()
    data = {f"/packages/{_inside(file)}": file.read_bytes() for file in _of_rocviz(FETCHED_WHEN_OPENED)}
    values: dict[str, bytes] = {}
    untried = [packing.to_try(lesson, values) for lesson in lessons]
    files, tried = _prepared(downloads, untried, data | values)
    _write_parts(static, files)
    (static / "python" / "licences.txt").write_text(notices.of_python(downloads, LIBRARIES), encoding="utf-8")
    runnable = {}
    for lesson, parts in zip(lessons, tried, strict=True):
        cells = parts["cells"]
        for advice in packing.advice_on(lesson, cells):
            print(advice)
        stored = (value["file"] for cell in cells for value in cell.get("values", {}).values() if "file" in value)
        wanted = data | {path: values[path] for path in stored}
        scripts = {path: _write_script(static, b64encode(content).decode()) for path, content in wanted.items()}
        script = _write_script(static, json.dumps(parts | {"files": scripts}))
        runnable[lesson.name] = Runnable(script, {cell["id"] for cell in cells if "runs" in cell})
    return runnable


def _write_script(static: Path, content: str) -> str:
    name = f"python/{hashlib.sha256(content.encode()).hexdigest()[:12]}.js"
    (static / name).write_text(f"document.currentScript.content = {json.dumps(content)};", encoding="utf-8")
    return name


def _write_parts(static: Path, files: dict[str, bytes]) -> None:
    packed = b64encode(gzip.compress(b"".join(files.values()), 6, mtime=0)).decode()
    edition = hashlib.sha256(packed.encode()).hexdigest()[:8]
    parts = []
    for number, start in enumerate(range(0, len(packed), PART_LENGTH)):
        parts.append(f"python/{edition}-{number}.js")
        script = f'rocvizPython.arrived[{number}] = "{packed[start : start + PART_LENGTH]}";'
        (static / parts[-1]).write_text(script, encoding="utf-8")
    index = {
        "parts": parts,
        "arrived": [],
        "sizes": {name: len(content) for name, content in files.items()},
        "worker": (FOLDER.parent / "built" / "worker.js").read_text(encoding="utf-8"),
    }
    (static / "python.js").write_text(f"window.rocvizPython = {json.dumps(index)};", encoding="utf-8")


def _prepared(downloads: Path, lessons: list[Any], fetched: dict[str, bytes]) -> tuple[dict[str, bytes], list[Any]]:
    """Python's files, and each lesson once its cells have been tried. prepare.py does the work, in Pyodide."""
    pyodide = downloads / "node_modules" / "pyodide"
    names = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
    with TemporaryDirectory() as scratch:
        work = Path(scratch)
        _write_packages(next(downloads.glob("numpy-*.whl")), work / "packages.zip")
        with ZipFile(work / "fetched.zip", "w") as archive:
            for path, content in fetched.items():
                archive.writestr(path.lstrip("/"), content)
        (work / "lessons.json").write_text(json.dumps(lessons), encoding="utf-8")
        subprocess.run(["node", FOLDER / "prepare.js", pyodide, work], check=True)
        paths = [*(pyodide / name for name in names), work / "python_stdlib.zip", work / "packages.zip"]
        return {path.name: path.read_bytes() for path in paths}, json.loads((work / "tried.json").read_bytes())


def _write_packages(numpy: Path, path: Path) -> None:
    """numpy without its tests and headers, rocviz and its libraries, and the site's own Python for the page."""
    with ZipFile(path, "w") as packages, ZipFile(numpy) as wheel:
        for name in wheel.namelist():
            if name.endswith((".py", ".so")) and not {"tests", "f2py"} & set(name.split("/")):
                packages.writestr(name, wheel.read(name))
        for file in _of_rocviz(SMALL_FILES):
            packages.writestr(_inside(file), file.read_bytes())
        for part in (part for name in LIBRARIES for part in files_of(name) or () if part.suffix == ".py"):
            packages.writestr(part.as_posix(), part.read_binary())
        for file in (*sorted(FOLDER.parent.glob("cells/*.py")), FOLDER / "reporter.py"):
            packages.writestr(file.relative_to(ROOT).as_posix(), file.read_bytes())


def _of_rocviz(patterns: tuple[str, ...]) -> list[Path]:
    return sorted(file for pattern in patterns for file in PACKAGE.glob(pattern))


def _inside(file: Path) -> str:
    return file.relative_to(PACKAGE.parent).as_posix()
