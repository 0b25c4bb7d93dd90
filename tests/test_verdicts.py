"""What a report leads with, on cases where the right advice is known."""

import re

import numpy as np
import pytest
from scipy import stats

import rocviz as rv
from benchmarks import verdicts
from examples import fraud_model
from rocviz.decisions import Assessment
from rocviz.tails import binomial_tails, chance_of_finding


def advised_threshold(report):
    return float(re.search(r"at or above (\S+?)[.,](?: |$)", report.headline)[1])


@pytest.fixture(scope="module")
def crossing():
    """A shifts every positive a little, and has the higher AUC. B shifts 60% of them a long way."""
    rng, actual = np.random.default_rng(0), np.arange(10_000) < 200
    shifts = {"A": 1.8 * actual, "B": 6 * (np.arange(10_000) < 120)}
    return [rv.Scores(actual, rng.normal(shift), name=name) for name, shift in shifts.items()]


@pytest.mark.parametrize("goal", [{"fp_cost": 1, "fn_cost": 10}, {"capacity": 120}])
@pytest.mark.parametrize("order", [1, -1])
def test_with_a_goal_the_models_are_compared_on_it(crossing, goal, order):
    assert crossing[0].auc > crossing[1].auc
    report = rv.report(*crossing[::order], **goal)
    assert repr(report).startswith("Use B: flag") and "curves cross" in repr(report)
    assert "A ranks the cases better" not in repr(report)


def test_without_a_goal_crossing_curves_have_no_winner(crossing):
    assert rv.report(*crossing).headline == "Which model to use depends on your costs or your capacity."


@pytest.mark.parametrize(("inputs", "winner"), [((14, 2), "Model 1"), ((2, 14), "Model 2")])
def test_the_winner_is_named_whichever_comes_first(inputs, winner):
    report = rv.report(*map(fraud_model, inputs))
    assert report.headline.startswith(f"Use {winner}") and report.comparison.startswith(f"{winner} ranks")


def test_like_models_and_tiny_samples_have_no_winner():
    twins = [rv.datasets.simulate(100, 900, 0.85, seed) for seed in (1, 2)]
    twins = [rv.Scores(np.sort(s.actual), s.score[s.actual.argsort(kind="stable")]) for s in twins]
    assert rv.report(*twins, capacity=100).headline.startswith("These cases cannot tell")
    assert "too few" in rv.report(*(rv.Scores([0, 0, 1, 1], x) for x in ([1, 2, 3, 4], [4, 3, 2, 1]))).comparison


def test_a_tie_at_the_capacity_is_split():
    s = rv.Scores(np.r_[[1] * 90, [0] * 911, [1] * 10], np.r_[[0.9] * 101, np.linspace(0, 0.5, 910)])
    report = rv.report(s, capacity=100)
    assert report.headline == "Flag any 100 of the 101 cases that score 0.9."
    assert "Expect it to hold about 89," in repr(report)


def test_a_wide_gap_gets_a_threshold_in_its_middle():
    rng = np.random.default_rng(0)
    s = rv.Scores(np.arange(3000) < 30, np.r_[rng.uniform(0.6, 1, 30), rng.uniform(0, 0.1, 2970)])
    report = rv.report(s, fp_cost=1, fn_cost=1000)
    assert 0.25 < advised_threshold(report) < 0.45 and "the cost is 0: 0 missed positives" in repr(report)


def test_random_scores_get_no_order():
    report = rv.report(rv.datasets.simulate(100, 900, 0.5), fp_cost=1, fn_cost=9)
    assert report.headline == "The model has not shown its worth at these costs."


@pytest.mark.parametrize("goal", [{}, {"fp_cost": 1, "fn_cost": 9}, {"capacity": 50}])
def test_scorecard_points_get_no_order(goal):
    s = rv.datasets.simulate(100, 900, 0.8)
    text = repr(rv.report(rv.Scores(s.actual, (700 - 300 * s.score).round()), **goal))
    assert text.startswith("The scores run backwards") and "low is positive" in text and "flag" not in text.lower()


def test_a_confidence_column_is_suspected():
    s = verdicts.probabilities(1000, 0.7, 0.93, verdicts.folded)(np.random.default_rng(0))
    text = repr(rv.report(s, fp_cost=1, fn_cost=5))
    assert text.startswith("Check the score column first") and "at or above" not in text


def test_sas_own_confidence_column(outside):
    def headline(score):
        return rv.report(rv.read_scores(outside / "more" / "sas_em_audit.csv", "F_Adjusted", score)).headline

    assert headline("EM_PROBABILITY").startswith("Check the score column")
    assert headline("EM_EVENTPROBABILITY") == "The model ranks the cases better than guessing does."


def test_flagging_everything_has_no_estimate_for_another_rule():
    text = repr(rv.report(rv.Scores([1, 0, 1, 1, 0, 1] * 10, np.linspace(0, 1, 60)), fp_cost=1, fn_cost=5))
    assert "cheapest rule is to flag everything" in text and "missed positive" not in text


def test_a_printed_threshold_flags_the_cases_stated():
    s = rv.Scores([1, 0, 0], np.float32([0.70000005, 0.7, 0.1]))
    threshold = float(re.search(r"at or above (0\.\d+)", repr(rv.report(s, capacity=1)))[1])
    assert s.at(threshold).flagged == np.sum(s.score.astype(float) >= threshold) == 1


def test_rounding_dust_is_still_a_probability():
    assert rv.brier(rv.Scores([0, 1], [0.1, 1 + 2**-52])) == pytest.approx(0.005)
    with pytest.raises(ValueError, match=r"1\.00001"):
        rv.brier(rv.Scores([0, 1], [0.1, 1.00001]))


@pytest.mark.parametrize(("positives", "off"), [(303, False), (360, True)])
def test_a_gap_must_be_large_as_well_as_beyond_luck(positives, off):
    s = rv.Scores(np.arange(10**6) % 1000 < positives, np.random.default_rng(0).uniform(0.29, 0.31, 10**6))
    assert Assessment(s).calibration.off is off


def test_a_wrong_total_is_miscalibration():
    s = rv.Scores(np.arange(300) % 10 == 0, np.random.default_rng(0).uniform(0.1, 0.3, 300))
    assert "Do not read its scores" in rv.report(s)._repr_html_()


@pytest.mark.parametrize("number", range(len(verdicts.WORLDS)), ids=[world.description for world in verdicts.WORLDS])
def test_each_verdict_is_seldom_wrong(number):
    """A short run of the benchmark, with room for its luck."""
    world = verdicts.WORLDS[number]
    nearly_alike = world.description.startswith("AUC 0.7 squeezed")  # docs/report.md states this limit
    assert verdicts.error_rate(number, samples=100) <= (0.25 if world.is_true or nearly_alike else 0.1)


@pytest.mark.parametrize(("count", "trials", "chance"), [(0, 300, 1e-4), (3, 300, 1e-3), (40, 100, 0.5), (9, 9, 0.99)])
def test_binomial_tails_against_scipy(count, trials, chance):
    truth = stats.binom.cdf(count, trials, chance), stats.binom.sf(count - 1, trials, chance)
    assert binomial_tails(count, trials, chance) == pytest.approx(truth)


@pytest.mark.parametrize(("found", "flagged", "m", "n"), [(0, 5, 3, 9), (2, 10, 20, 1980), (8, 10, 9, 3), (3, 3, 3, 3)])
def test_fishers_test_against_scipy(found, flagged, m, n):
    assert chance_of_finding(found, flagged, m, n) == pytest.approx(stats.hypergeom.sf(found - 1, m + n, m, flagged))
