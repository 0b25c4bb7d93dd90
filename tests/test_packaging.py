import re
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def test_the_conda_environment_lists_the_same_dependencies():
    listed = re.findall(r"^  - (\S+>=\S+)", (ROOT / "environment.yml").read_text(encoding="utf-8"), re.MULTILINE)
    expected = [f"python{PROJECT['requires-python']}", *PROJECT["dependencies"]]
    assert [name.replace("matplotlib-base", "matplotlib") for name in listed] == expected


def test_every_dependency_is_pinned_within_its_range():
    pins = dict(re.findall(r"^(\S+)==(\S+)", (ROOT / "constraints.txt").read_text(encoding="utf-8"), re.MULTILINE))
    extras = [line for extra in PROJECT["optional-dependencies"].values() for line in extra]
    for needed in map(Requirement, [*PROJECT["dependencies"], *extras]):
        assert needed.name == "rocviz" or pins[needed.name] in needed.specifier
