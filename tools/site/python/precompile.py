"""Runs in Pyodide as the site is built. The modules that a verdict needs are compiled now, and not on every visit."""

import json
import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile, ZipInfo


def precompile(archive: Path, found_in: str, path: Path) -> None:
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with ZipFile(archive) as source:
        files = {name: source.read(name) for name in source.namelist()}
    with ZipFile(path, "w") as compiled:
        for name, content in files.items():
            if name.endswith(".py") and f"{found_in}/{name}" in imported:
                code = compile(content, f"{found_in}/{name}", "exec", dont_inherit=True)
                compiled.writestr(ZipInfo(f"{name}c"), MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
            else:
                compiled.writestr(ZipInfo(name), content)


def main(work: Path) -> None:
    packages = "/packages"
    library = next(place for place in sys.path if place.endswith(".zip"))
    sys.path.append(packages)
    task = {"exercise": {"name": "x", "solution": "x = 1"}, "answer": "x"}
    import_module("runner").judge(json.dumps(task), "x = np.quantile([1, 2], 0.5)")
    precompile(Path(library), library, work / "python_stdlib.zip")
    precompile(work / "packages.zip", packages, work / "packages.zip")
