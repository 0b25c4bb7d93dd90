"""Python for the page. A page opened from disk may load only classic scripts, so the files travel inside some."""

import gzip
import hashlib
import json
import subprocess
from base64 import b64encode
from importlib.metadata import files as files_of
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import rocviz
from tools.site import notices

FOLDER = Path(__file__).parent
PART_LENGTH = 1_000_000  # each part that arrives moves the progress bar
FOR_THE_REPORT = ("jinja2", "markupsafe", "beautifulsoup4", "soupsieve", "typing_extensions", "openpyxl", "et_xmlfile")
DATA_FOR_THE_REPORT = (
    "reporting/templates/*",
    "web/templates/*",
    "web/css/*",
    "web/built/page.js",
    "*/bank_scores.csv",
)


def write_runtime(downloads: Path | None, static: Path) -> None:
    """`python.js` tells the pages what there is to load, which is nothing without the downloads."""
    (static / "python.js").touch()
    if not downloads:
        return
    files = _files(downloads)
    packed = b64encode(gzip.compress(b"".join(files.values()), 6, mtime=0)).decode()
    edition = hashlib.sha256(packed.encode()).hexdigest()[:8]
    parts = []
    (static / "python").mkdir()
    for number, start in enumerate(range(0, len(packed), PART_LENGTH)):
        parts.append(f"python/{edition}-{number}.js")
        script = f'rocvizPython.arrived[{number}] = "{packed[start : start + PART_LENGTH]}";'
        (static / parts[-1]).write_text(script, encoding="utf-8")
    index = {
        "parts": parts,
        "arrived": [],
        "sizes": {name: len(content) for name, content in files.items()},
        "worker": (FOLDER / "worker.js").read_text(encoding="utf-8"),
    }
    (static / "python.js").write_text(f"window.rocvizPython = {json.dumps(index)};", encoding="utf-8")
    (static / "python" / "licences.txt").write_text(notices.of_python(downloads, FOR_THE_REPORT), encoding="utf-8")


def _files(downloads: Path) -> dict[str, bytes]:
    pyodide = downloads / "node_modules" / "pyodide"
    names = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
    with TemporaryDirectory() as scratch:
        work = Path(scratch)
        _write_packages(next(downloads.glob("numpy-*.whl")), work / "packages.zip")
        subprocess.run(["node", FOLDER / "precompile.js", pyodide, work], check=True)
        paths = [*(pyodide / name for name in names), work / "python_stdlib.zip", work / "packages.zip"]
        return {path.name: path.read_bytes() for path in paths}


def _write_packages(numpy: Path, path: Path) -> None:
    """numpy without its tests and headers, the Python of rocviz, what a report needs, and the two runners."""
    package = Path(rocviz.__file__).parent
    with ZipFile(path, "w") as packages, ZipFile(numpy) as wheel:
        for name in wheel.namelist():
            if name.endswith((".py", ".so")) and not {"tests", "f2py"} & set(name.split("/")):
                packages.writestr(name, wheel.read(name))
        for file in sorted(file for kind in ("**/*.py", *DATA_FOR_THE_REPORT) for file in package.glob(kind)):
            packages.writestr(file.relative_to(package.parent).as_posix(), file.read_bytes())
        for part in (part for name in FOR_THE_REPORT for part in files_of(name) or () if part.suffix == ".py"):
            packages.writestr(part.as_posix(), part.read_binary())
        for name in ("runner.py", "reporter.py"):
            packages.writestr(name, (FOLDER / name).read_bytes())
