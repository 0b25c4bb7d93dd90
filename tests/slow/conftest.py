"""Only the tests in this folder may need more than Python. `make test-all` runs them."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tools.browser import chromium


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "outside" in getattr(item, "fixturenames", ()):
            item.add_marker("outside")
        item.add_marker(pytest.mark.xdist_group(group_of(item.path)))


def group_of(path):
    """A group runs in order in one process. Two JupyterLabs that start together could pick the same port."""
    return "lab" if path.stem in ("test_lab", "test_coming_back", "test_reopening") else path.stem


@pytest.fixture(scope="session")
def outside():
    if not os.environ.get("ROCVIZ_OUTSIDE_DATA"):
        pytest.skip("ROCVIZ_OUTSIDE_DATA does not name the folder of third-party reference files")
    return Path(os.environ["ROCVIZ_OUTSIDE_DATA"]).resolve()


@pytest.fixture(scope="module")
def browser():
    if not chromium():
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium())
