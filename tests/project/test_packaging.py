import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PINS = list(map(Requirement, (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()))


def pinned(system, machine):
    """The version of each package that pip takes on that kind of computer."""
    there = {"sys_platform": system, "platform_machine": machine}
    return {pin.name: str(pin.specifier)[2:] for pin in PINS if not pin.marker or pin.marker.evaluate(there)}


def test_the_conda_environment_lists_the_same_dependencies():
    listed = re.findall(r"^  - (\S+>=\S+)", (ROOT / "environment.yml").read_text(encoding="utf-8"), re.MULTILINE)
    expected = [line for line in PROJECT["dependencies"] if not Requirement(line).marker]
    assert [name.replace("matplotlib-base", "matplotlib") for name in listed] == expected


def test_binder_can_read_which_python_to_take():
    """Given a range, it takes its own default, which may be too old."""
    listed = yaml.safe_load((ROOT / "environment.yml").read_bytes())["dependencies"]
    assert PROJECT["requires-python"].replace(">=", "python=") in listed


@pytest.mark.parametrize(
    ("system", "machine"),
    [("linux", "x86_64"), ("darwin", "arm64"), ("darwin", "x86_64"), ("win32", "AMD64"), ("win32", "ARM64")],
)
def test_every_dependency_is_pinned_within_its_range(system, machine):
    pins = pinned(system, machine)
    extras = [line for extra in PROJECT["optional-dependencies"].values() for line in extra]
    for needed in map(Requirement, [*PROJECT["dependencies"], *extras]):
        if not needed.marker or needed.marker.evaluate({"sys_platform": system, "platform_machine": machine}):
            assert needed.name == "rocviz" or pins[needed.name] in needed.specifier


def test_the_pins_avoid_the_versions_that_are_known_to_need_a_compiler():
    intel_mac, arm_windows = pinned("darwin", "x86_64"), pinned("win32", "ARM64")
    assert "turbohtml" not in intel_mac | arm_windows
    assert int(intel_mac["argon2-cffi-bindings"].split(".")[0]) < 26


def test_the_declared_licence_covers_every_licence_that_a_notice_links_to():
    names = {"by/4.0": "CC-BY-4.0", "odbl/1-0": "ODbL-1.0", "dbcl/1-0": "LicenseRef-DbCL-1.0"}
    notices = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("rocviz/datasets/*.NOTICE.md"))
    linked = {names[link] for link in re.findall(r"/licenses/([\w-]+/[\d.-]+)", notices)}
    assert set(PROJECT["license"].split(" AND ")) == {"MIT", *linked}


def test_each_table_is_named_in_a_notice():
    notices = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("rocviz/datasets/*.NOTICE.md"))
    tables = [path.name for path in ROOT.glob("rocviz/datasets/*.csv*")]
    assert tables and [name for name in tables if f"`{name}`" not in notices] == []


def test_no_workflow_stops_testing_pushes_when_github_disables_its_schedule():
    for path in ROOT.glob(".github/workflows/*.yml"):
        events = yaml.load(path.read_bytes(), yaml.BaseLoader)["on"]
        assert "schedule" not in events or not {"push", "pull_request"} & set(events), path.name


@pytest.fixture
def make_lab(tmp_path):
    """The real Makefile, beside a pip and a rocviz that only say that they ran."""
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    for name in ("pip", "rocviz"):
        (tmp_path / f"{name}.py").write_text(f"print('{name} ran')", encoding="utf-8")

    def make_lab(*words):
        outside_make = {name: value for name, value in os.environ.items() if not name.startswith("MAKE")}
        return subprocess.run(["make", "lab", *words], cwd=tmp_path, env=outside_make, capture_output=True, text=True)

    return make_lab


def old_python(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    pretend = "import sys; sys.version = sys.version_info = (3, 10, 13); exec(sys.argv[2])"
    path.write_text(f'#!/bin/sh\nexec "{sys.executable}" -c "{pretend}" "$@"\n', encoding="utf-8")
    path.chmod(0o755)
    return path


def test_make_lab_names_the_python_it_needs_and_installs_whenever_it_must(make_lab, tmp_path):
    old = old_python(tmp_path / "python3.10")
    old_python(tmp_path / ".venv" / "bin" / "python")
    refused = make_lab(f"PYTHON={old}")
    assert refused.returncode and refused.stderr.startswith("rocviz needs Python 3.11 or later, but this is 3.10.")

    assert re.findall(r"(\w+) ran", make_lab(f"PYTHON={sys.executable}").stdout)[-2:] == ["pip", "rocviz"]
    assert make_lab(f"PYTHON={old}").returncode  # and the working .venv stays
    assert re.findall(r"(\w+) ran", make_lab().stdout) == ["rocviz"]

    (tmp_path / "constraints.txt").write_text("numpy==3", encoding="utf-8")
    os.utime(tmp_path / "constraints.txt", (0, 0))  # as when an update is unpacked from an archive
    assert re.findall(r"(\w+) ran", make_lab().stdout)[-2:] == ["pip", "rocviz"]


def lines_in(pattern):
    return sum(len(path.read_bytes().splitlines()) for path in (ROOT / "rocviz").glob(pattern))


def test_the_package_does_not_grow():
    assert 0 < lines_in("*.py") < 2_000
    assert lines_in("**/*.py") < 13_000
