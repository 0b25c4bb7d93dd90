"""How often the intervals for AUC cover the truth, in short runs of the benchmark."""

import pytest

from benchmarks import interval_coverage as coverage
from benchmarks.populations import mostly_zero, normal, partly_found


@pytest.mark.parametrize(
    ("population", "m", "n"),
    [
        (mostly_zero(0.5, 0.99), 30, 3000),
        (partly_found(0.97), 8, 8),
        (normal(0.99), 30, 970),
        (normal(0.9, spread=3), 20, 200),
        (normal(0.8), 500, 500),
        (normal(0.95), 500, 500),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_the_default_interval_covers(population, m, n):
    found = coverage.simulate(coverage.Setting(population, None, m, n), samples=2000)
    assert found.default >= 0.93
    assert m < 500 or found.width < 1.05


@pytest.mark.parametrize(("m", "n"), [(10, 990), (5, 10), (300, 300)])
def test_equal_aucs_of_unequal_spread_seldom_differ(m, n):
    found = coverage.simulate(coverage.Setting(normal(0.9), normal(0.9, spread=3), m, n), samples=600)
    assert found.default >= 0.93
    assert m < 300 or found.width < 1.07
