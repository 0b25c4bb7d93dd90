"""The site's pinned parts that others made: Pyodide, zip.js and a typeface from npm, and numpy from pip."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

PINS = Path(__file__).with_name("package.json")
NUMPY = ["numpy==2.6.0", "--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
CREDITS = """Code exercises and reports run in [Pyodide](https://pyodide.org) with numpy, Jinja,
Beautiful Soup and openpyxl, under <a href="_static/python/licences.txt">their licences</a>.
The typeface is Adobe's Source Serif, under <a href="_static/typeface-licence.txt">its own</a>.
The class page opens zip files with zip.js, under <a href="_static/zip-licence.txt">its licence</a>.
"""


def download(cache: Path) -> Path | None:
    """The folder that holds them, or None without npm."""
    if not (npm := shutil.which("npm")):
        return None
    folder = cache / hashlib.sha256(PINS.read_bytes() + repr(NUMPY).encode()).hexdigest()[:12]
    if not (folder / "complete").exists():
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(PINS, folder)
        quietly = ["--no-audit", "--no-fund", "--no-package-lock", "--ignore-scripts", "--loglevel=error"]
        subprocess.run([npm, "install", *quietly], cwd=folder, check=True, stdout=subprocess.DEVNULL)
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "--no-deps", "--only-binary=:all:", *NUMPY], cwd=folder, check=True)
        (folder / "complete").touch()
    return folder
