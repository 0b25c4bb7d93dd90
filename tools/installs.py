"""Install rocviz as a user would, and take the course there: python -m tools.installs wheel|git|conda|oldest"""

import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from rocviz.cli import lessons as course
from tools.browser import Notebook, chromium, jupyterlab

ROOT = Path(__file__).parents[1]


def run(*command: str | Path, cwd: Path) -> None:
    subprocess.run(command, cwd=cwd, check=True)


def with_pip(place: Path, *wanted: str | Path) -> Path:
    run(sys.executable, "-m", "venv", "env", cwd=place)
    python = place / "env" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    run(python, "-m", "pip", "install", "--quiet", *wanted, cwd=place)
    return python


def built_wheel(place: Path) -> Path:
    run(sys.executable, "-m", "build", "--quiet", "--outdir", place, ROOT, cwd=place)
    return next(place.glob("*.whl"))


def wheel(place: Path) -> Path:
    return with_pip(place, "--constraint", ROOT / "constraints.txt", built_wheel(place))


def git(place: Path) -> Path:
    """The last commit, with the newest dependencies."""
    return with_pip(place, f"git+{ROOT.as_uri()}")


def oldest(place: Path) -> Path:
    allowed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    return with_pip(place, built_wheel(place), *(line.replace(">=", "==") for line in allowed))


def conda(place: Path) -> Path:
    run("micromamba", "create", "--quiet", "--yes", "-p", place / "env", "-f", "environment.yml", cwd=ROOT)
    return place / "env" / ("" if sys.platform == "win32" else "bin") / "python"


def take_the_course(python: Path, place: Path) -> None:
    """`rocviz lab` opens the start page, its explorer moves, and the copied lessons pass strict nbval.

    Unlike `make test`, this has only the installed files and the required packages: no pyarrow, for one.
    """
    folder = place / "my lessons"
    with jupyterlab(folder, python) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium())
        page = browser.new_page(viewport={"width": 1400, "height": 3000})  # older JupyterLabs hide cells off screen
        Notebook(page, address, course.START_PAGE).run_all()
        explorer = page.locator(".explorer")
        explorer.locator("input").press("Home")
        expect(explorer.locator(".says")).to_contain_text("5 rightly, and 5 wrongly")
    run(python, "-m", "pip", "install", "--quiet", "nbval", "pytest-xdist", cwd=place)
    (folder / "conftest.py").write_bytes((ROOT / "conftest.py").read_bytes())
    lessons = (lesson.name for lesson in course.shipped())
    strictly = ("--nbval", "--nbval-current-env", "--nbval-cell-timeout=120")
    run(python, "-m", "pytest", "-q", "-n", "2", "--dist=loadfile", *strictly, *lessons, cwd=folder)


if __name__ == "__main__":
    ways = {way.__name__: way for way in (wheel, git, conda, oldest)}
    for name in sys.argv[1:] or ways:
        with TemporaryDirectory() as scratch:
            take_the_course(ways[name](Path(scratch)), Path(scratch))
        print(f"The {name} install works.")
