import pandas as pd
import pytest

import rocviz as rv
from examples import fraud_model
from tools import make_datasets


def test_sizes():
    fraud, bank, prices = rv.datasets.fraud(), rv.datasets.bank(), rv.datasets.prices()
    assert (len(fraud), fraud["Class"].sum()) == (47_300, 473) and fraud["Time"].is_monotonic_increasing
    assert (len(bank), (bank["y"] == "yes").sum()) == (45_211, 5_289)
    assert (len(prices), rv.up_down(prices).sum()) == (1_047, 537)


def test_the_example_file_is_what_its_script_makes():
    rebuilt = make_datasets.bank_scores().reset_index(drop=True)
    pd.testing.assert_frame_equal(pd.read_csv(rv.datasets.example_file()), rebuilt, atol=2e-4)


@pytest.mark.parametrize("auc", [0.2, 0.5, 0.9])
def test_simulate_reaches_its_auc(auc):
    assert rv.datasets.simulate(20_000, 60_000, auc).auc == pytest.approx(auc, abs=0.007)


def test_simulated_scores_are_calibrated():
    table = rv.reliability(rv.datasets.simulate(20_000, 180_000, 0.8))
    assert table.observed == pytest.approx(table.predicted, abs=0.015)


@pytest.mark.parametrize("inputs", [2, 14])
def test_the_ready_scored_model_is_the_one_that_lesson_03_fits(inputs):
    assert rv.datasets.fraud_scores(inputs).score == pytest.approx(fraud_model(inputs).score)
