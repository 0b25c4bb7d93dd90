import pytest


@pytest.fixture(autouse=True)
def names_for_examples(request, doctest_namespace):
    """What the docstrings' examples take for granted, and an empty folder for their files."""
    if isinstance(request.node, pytest.DoctestItem):
        import rocviz as rv

        doctest_namespace.update(rv=rv, ten=rv.datasets.ten_cases())
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))


def pytest_collectstart(collector):
    # The stored notebooks leave out the HTML of live figures; their captions are compared instead.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)


def pytest_runtest_call(item):
    # nbval would run such a cell, and have nothing to compare it with.
    if hasattr(item, "cell") and item.cell.execution_count is None:
        pytest.fail("This cell was stored unexecuted: run make notebooks.")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


def pytest_sessionfinish(session):
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and session.config.getoption("--no-skips"):
        session.exitstatus = 1
