"""What a report leads with, on cases where the right advice is known."""

import re

import numpy as np
import pytest
from scipy import stats

import rocviz as rv
from benchmarks.populations import calibrated, normal, sample_pair
from examples import fraud_model
from rocviz.reporting.sample import Sample
from rocviz.reporting.significance import binomial_tails, fisher_p_value, paired_test


def advised_threshold(report):
    return float(re.search(r"at or above (\S+?)[.,](?: |$)", report.headline)[1])


def chosen_cost(report, model=0):
    return report.findings["models"][model]["for_goal"]["cost"]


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
    assert repr(report).startswith("Use “B”: flag") and "curves cross" in repr(report)
    assert "A ranks the cases better" not in repr(report)


def test_without_a_goal_crossing_curves_have_no_winner(crossing):
    assert rv.report(*crossing).headline == "Which model to use depends on your costs or your capacity."


@pytest.mark.parametrize(("inputs", "winner"), [((14, 2), "Model 1"), ((2, 14), "Model 2")])
def test_the_winner_is_named_whichever_comes_first(inputs, winner):
    report = rv.report(*map(fraud_model, inputs))
    assert report.headline.startswith(f"Use {winner}") and f"\n{winner} ranks the cases better" in repr(report)


def test_like_models_and_tiny_samples_have_no_winner():
    twins = [rv.datasets.simulate(100, 900, 0.85, seed) for seed in (1, 2)]
    twins = [rv.Scores(np.sort(s.actual), s.score[s.actual.argsort(kind="stable")]) for s in twins]
    assert rv.report(*twins).headline == "Either model will do: these cases cannot tell which is better."
    tiny = rv.report(*(rv.Scores([0, 0, 1, 1], x) for x in ([1, 2, 3, 4], [4, 3, 2, 1])))
    assert "too few cases to compare" in repr(tiny)


def test_a_tie_at_the_capacity_is_split():
    s = rv.Scores(np.r_[[1] * 90, [0] * 911, [1] * 10], np.r_[[0.9] * 101, np.linspace(0, 0.5, 910)])
    report = rv.report(s, capacity=100)
    assert report.headline == "Flag any 100 of the 101 cases that score 0.9."
    assert "Expect it to hold about 89," in repr(report)


def test_a_wide_gap_gets_a_threshold_in_its_middle():
    rng = np.random.default_rng(0)
    s = rv.Scores(np.arange(3000) < 30, np.r_[rng.uniform(0.6, 1, 30), rng.uniform(0, 0.1, 2970)])
    report = rv.report(s, fp_cost=1, fn_cost=1000)
    assert 0.25 < advised_threshold(report) < 0.45 and chosen_cost(report) == 0


def test_random_scores_get_no_order():
    report = rv.report(rv.datasets.simulate(100, 900, 0.5), fp_cost=1, fn_cost=9)
    assert report.headline == "The model has not shown its worth at these costs. Flag nothing for now."


@pytest.mark.parametrize("goal", [{}, {"fp_cost": 1, "fn_cost": 9}, {"capacity": 50}])
def test_scorecard_points_get_no_order(goal):
    s = rv.datasets.simulate(100, 900, 0.8)
    text = repr(rv.report(rv.Scores(s.actual, (700 - 300 * s.score).round()), **goal))
    assert text.startswith("The scores run backwards") and "low is positive" in text and "flag" not in text.lower()


def test_a_good_model_with_few_positives_gets_its_threshold():
    """The saving is seldom proved, but flagging everything would cost twice as much."""
    rng, population = np.random.default_rng(0), normal(0.94)
    reports = [rv.report(population.sample(rng, 30, 970), fp_cost=1, fn_cost=100) for _ in range(40)]
    rates = population.whole.at([report.findings["threshold"] for report in reports])
    assert np.mean(970 * rates.fpr + 3000 * rates.fnr) < 550
    for report in reports:
        found = report.findings
        assert found["verdict"] == "use" and advised_threshold(report) == found["threshold"]
        claim = f"{'clearly' if found['clear'] else 'probably'} the cheapest rule"
        assert report.headline.endswith(f"{claim}.")
    assert {report.findings["clear"] for report in reports} == {True, False}


@pytest.mark.parametrize("fn_cost", [1, 4, 40, 400])
@pytest.mark.parametrize("threshold", [None, 0.2, 1.5])
@pytest.mark.parametrize("seed", range(4))
def test_the_lowest_held_out_cost_is_advised_unless_the_threshold_in_use_will_do(seed, threshold, fn_cost):
    scores = normal(0.8).sample(np.random.default_rng(seed), 40, 400)
    report = rv.report(scores, fp_cost=1, fn_cost=fn_cost, threshold=threshold)
    found = report.findings
    [model] = found["models"]
    costs = {None: min(400, 40 * fn_cost)}
    costs |= {rule["threshold"]: rule["cost"] for rule in (model["in_use"], model["for_goal"]) if rule}
    if found["verdict"] == "keep":  # it saves, and what is cheaper is not clearly so
        assert costs[threshold] < costs[None] and "That is statistically significant" not in repr(report)
    else:
        assert costs[found["threshold"]] == min(costs.values())
    assert (found["threshold"] is None) == found["headline"].startswith(("Flag nothing", "Flag everything"))


@pytest.mark.parametrize("goal", [{"fp_cost": 1, "fn_cost": 9}, {"capacity": 100}, {"recall": 0.9}])
def test_of_two_equal_models_either_will_do_and_a_rule_is_given(goal):
    report = rv.report(*sample_pair(np.random.default_rng(0), normal(0.85), normal(0.85), 100, 900), **goal)
    found = report.findings
    rules = {model["name"]: model["for_goal"] for model in found["models"]}
    assert report.headline.startswith(f"Either model will do. With “{found['about']}”, flag")
    assert not found["clear"]
    assert found["threshold"] == advised_threshold(report) == rules[found["about"]]["threshold"]
    held_out = {name: rv.Confusion(**rule["held_out"]["counts"]) for name, rule in rules.items()}
    losses = {name: c.fp if "recall" in goal else c.cost(1, 9) for name, c in held_out.items()}
    assert losses[found["about"]] == min(losses.values())


def test_a_useful_model_is_advised_beside_a_random_one():
    pair = sample_pair(np.random.default_rng(0), normal(0.5), normal(0.8), 15, 150, correlation=0)
    assert rv.report(*pair, fp_cost=1, fn_cost=10).headline.startswith("Use “B”: flag")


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
def test_a_gap_must_be_large_as_well_as_significant(positives, off):
    s = rv.Scores(np.arange(10**6) % 1000 < positives, np.random.default_rng(0).uniform(0.29, 0.31, 10**6))
    assert rv.report(s).findings["models"][0]["miscalibrated"] is off


def test_a_wrong_total_is_miscalibration():
    s = rv.Scores(np.arange(300) % 10 == 0, np.random.default_rng(0).uniform(0.1, 0.3, 300))
    assert "Do not read its scores" in rv.report(s)._repr_html_()


@pytest.mark.parametrize(("count", "trials", "chance"), [(0, 300, 1e-4), (3, 300, 1e-3), (40, 100, 0.5), (9, 9, 0.99)])
def test_binomial_tails_against_scipy(count, trials, chance):
    truth = stats.binom.cdf(count, trials, chance), stats.binom.sf(count - 1, trials, chance)
    assert binomial_tails(count, trials, chance) == pytest.approx(truth)


@pytest.mark.parametrize(("found", "flagged", "m", "n"), [(0, 5, 3, 9), (2, 10, 20, 1980), (8, 10, 9, 3), (3, 3, 3, 3)])
def test_fishers_test_against_scipy(found, flagged, m, n):
    assert fisher_p_value(found, flagged, m, n) == pytest.approx(stats.hypergeom.sf(found - 1, m + n, m, flagged))


@pytest.mark.parametrize("scale", [1, 100])
def test_scores_in_the_upper_half_get_a_question_and_still_get_advice(scale):
    true = calibrated(np.random.default_rng(0), 4000, 0.3, 0.9)
    alerts = true[true.score >= 0.5]
    found = rv.report(rv.Scores(alerts.actual, scale * alerts.score), fp_cost=3, fn_cost=1).findings
    assert found["threshold"] == pytest.approx(0.75 * scale, rel=0.15)
    confidences = rv.report(rv.Scores(true.actual, scale * np.maximum(true.score, 1 - true.score)))
    for cautions in (found["cautions"], confidences.cautions):
        assert f"max(p, {scale} − p)?" in cautions[0]
    assert rv.report(rv.Scores(true.actual, scale * true.score)).cautions == []


def test_a_perfect_result_is_called_suspicious():
    true = calibrated(np.random.default_rng(0), 1899, 0.3, 0.8)
    predicted = true.score >= 0.5
    for suspect in (
        rv.Scores(predicted, true.score),
        rv.Scores(~predicted, true.score),
        rv.Scores(predicted, true.score.round(3)),
        rv.Confusion.from_labels(predicted, predicted),
    ):
        [caution] = rv.report(suspect, fp_cost=1, fn_cost=5).cautions
        assert "suspicious" in caution and "leak" in caution and "own prediction" in caution


def rounded_models(seed, positives, negatives):
    rng, actual = np.random.default_rng(seed), np.arange(positives + negatives) < positives
    return [rv.Scores(actual, rng.normal(rng.uniform(0.1, 2) * actual).round(1), name=name) for name in "ab"]


def test_a_cheaper_model_is_never_passed_over_in_silence():
    passed_over = 0
    for seed in range(150):
        report = rv.report(*rounded_models(seed, 15, 15), fp_cost=1, fn_cost=1)
        costs = {name: chosen_cost(report, model) for model, name in enumerate("ab")}
        if (cheaper := min(costs, key=costs.get)) and costs[cheaper] < costs.get(report.findings["about"], 0):
            passed_over += 1
            [reason] = (text for text in report.reasons if text.startswith(f"On the same cases, “{cheaper}” saves"))
            assert f"But “{cheaper}” is not clearly better than guessing, so it is not advised." in reason
    assert passed_over


def test_no_saving_is_quoted_for_a_move_that_is_not_advised():
    scores = normal(0.7).sample(np.random.default_rng(0), 30, 450)
    report = rv.report(scores, fp_cost=1, fn_cost=1, threshold=-0.3)
    assert report.headline.startswith("Flag nothing") and "Moving it" not in repr(report)


def test_a_difference_of_rounding_error_is_none():
    assert paired_test(Sample(np.array([True, True, False])), np.array([0.1, 0.2, -0.3])) == (0, False)
