import os
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

import rocviz as rv
from examples import fraud_model
from tools.browser import chromium

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=80, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def scratch_jupyter_data(tmp_path_factory):
    """Copying the lessons signs them, which must not touch the signatures of whoever runs the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_DATA_DIR", str(tmp_path_factory.mktemp("jupyter")))
        yield


@pytest.fixture(scope="session")
def outside():
    if not os.environ.get("ROCVIZ_OUTSIDE_DATA"):
        pytest.skip("ROCVIZ_OUTSIDE_DATA does not name the folder of third-party reference files")
    return Path(os.environ["ROCVIZ_OUTSIDE_DATA"]).resolve()


@pytest.fixture
def ten():
    return rv.datasets.ten_cases()


@pytest.fixture
def fraud():
    return fraud_model(14)


@pytest.fixture
def write(tmp_path):
    def write(content, name="data.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(content.encode(encoding))
        return tmp_path / name

    return write


@pytest.fixture(scope="module")
def browser():
    if not chromium():
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium())
