import pytest
from hypothesis import settings

import rocviz as rv
from examples import fraud_model

# pytest enters this folder only when it is named, as `make test-all` does.
collect_ignore = ["slow"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=80, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def scratch_jupyter_data(tmp_path_factory):
    """Copying the lessons signs them, which must not touch the signatures of whoever runs the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_DATA_DIR", str(tmp_path_factory.mktemp("jupyter")))
        yield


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
