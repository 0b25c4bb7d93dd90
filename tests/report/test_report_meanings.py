"""Each sentence, heading and cell of a report that names a figure holds the figure of that name.

The truth comes from scikit-learn, scipy and counts by hand, on cases for which the figures all differ.
"""

import re
from functools import cache
from typing import NamedTuple

import numpy as np
import pytest
from bs4 import BeautifulSoup
from scipy import stats
from sklearn import metrics

import rocviz as rv

POSITIVES, NEGATIVES, CASES = 230, 770, 1000
ACTUAL = np.arange(CASES) < POSITIVES
NOISE = np.random.default_rng(4).normal(size=(2, CASES))
GOOD, WEAK = (1 / (1 + np.exp(1.2 - shift * ACTUAL - noise)) for shift, noise in zip((1.6, 0.8), NOISE, strict=True))
COSTS = {"fp_cost": 2, "fn_cost": 9}
RATES = {
    "Recall": "of the positives are flagged",
    "Precision": "of the flags are right",
    "FPR": "of the negatives are flagged",
    "Specificity": "of the negatives are left alone",
    "NPV": "of the cases left alone are negative",
    "Accuracy": "of all the cases get the right answer",
}

each_prevalence = pytest.mark.parametrize("prevalence", [None, 0.1])
each_direction = pytest.mark.parametrize("low", [False, True])


def says(text, sentence, *truths):
    """Each {} is a number that rounds from its truth, or any number where that is None. Returns them as written."""
    found = re.search(re.escape(sentence).replace(r"\{\}", r"([-+]?\d+(?:,\d{3})*(?:\.\d+)?%?)"), text)
    assert found, f"{sentence!r} is not in {text!r}"
    written = []
    for number, truth in zip(found.groups(), truths, strict=True):
        unit, digits = 0.01 if "%" in number else 1, number.replace(",", "").rstrip("%")
        written.append(float(digits) * unit)
        last_place = unit / 10 ** len(digits.partition(".")[2])
        assert truth is None or written[-1] == pytest.approx(truth, abs=0.501 * last_place), found[0]
    return written


def words(element):
    return " ".join(element.get_text(" ").split())


class Said(NamedTuple):
    page: BeautifulSoup
    text: str
    summary: str
    json: dict

    def under(self, heading):
        """What stands between this heading and the next."""
        [start] = (one for one in self.page.select("h2") if words(one) == heading)
        html = "".join(map(str, start.find_next_siblings()))
        return BeautifulSoup(html.partition("<h2>")[0], "html.parser")


def said(*models, **options):
    report = rv.report(*models, **options)
    page = BeautifulSoup(report.body(), "html.parser")
    return Said(page, words(page), repr(report), report.findings)


def scores(chances, name="A", low=False):
    return rv.Scores(np.where(ACTUAL, "bad", "ok"), 1 - chances if low else chances, "bad", name, low_is_positive=low)


@cache
def on_scores(low=False, **options):
    return said(scores(GOOD, low=low), **options)


def flagged_at(threshold, low=False, chances=GOOD):
    return 1 - chances <= threshold if low else chances >= threshold


def weights(prevalence):
    return np.where(ACTUAL, prevalence / POSITIVES, (1 - prevalence) / NEGATIVES) * CASES if prevalence else None


def counts(flags, prevalence=None):
    matrix = metrics.confusion_matrix(ACTUAL, flags, sample_weight=weights(prevalence))
    return dict(zip(("tn", "fp", "fn", "tp"), matrix.ravel().tolist(), strict=True))


def cost(flags, prevalence=None):
    found = counts(flags, prevalence)
    return 2 * found["fp"] + 9 * found["fn"]


def flags_with(tp, fp, **_):
    return np.r_[np.arange(POSITIVES) < tp, np.arange(NEGATIVES) < fp]


def rates(flags, prevalence=None):
    """Each with Wilson's limits, or with None where the prevalence changes the rate."""
    precision, recall, _, _ = metrics.precision_recall_fscore_support(ACTUAL, flags, sample_weight=weights(prevalence))
    accuracy = metrics.accuracy_score(ACTUAL, flags, sample_weight=weights(prevalence))
    of_each_class = {
        "Recall": (recall[1], flags[ACTUAL]),
        "FPR": (1 - recall[0], flags[~ACTUAL]),
        "Specificity": (recall[0], ~flags[~ACTUAL]),
    }
    mixed = {
        "Precision": (precision[1], ACTUAL[flags]),
        "NPV": (precision[0], ~ACTUAL[~flags]),
        "Accuracy": (accuracy, flags == ACTUAL),
    }
    found = {}
    for name, (rate, hits) in (of_each_class | mixed).items():
        limits = stats.binomtest(int(hits.sum()), len(hits)).proportion_ci(method="wilson")
        found[name] = (rate, None, None) if prevalence and name in mixed else (rate, *limits)
    return found


def check_rule(section, rule, flags, prevalence):
    """A table of rates, and the same rule in the JSON."""
    truth = rates(flags, prevalence)
    assert np.diff(sorted(rate for rate, _, _ in truth.values())).min() > 0.002  # or a swap would not show
    rows = {words(row.th): words(row.td) for row in section.select("tr")[1:]}
    assert list(rows) == list(RATES) and rule["counts"] == counts(flags)
    for name, meaning in RATES.items():
        estimate, low, high = says(rows[name], f"{{}} {meaning} ({{}} to {{}})", *truth[name])
        assert low < estimate < high
        wanted = {"estimate": estimate, "low": low, "high": high}
        assert rule["rates"][name.lower()] == pytest.approx(wanted, abs=0.00051)


def check_mistakes(text, before, flags, prevalence):
    found = counts(flags, prevalence)
    about = "about " if prevalence else ""
    says(text, f"{before} {about}{{}} missed positives and {{}} false alarms.", found["fn"], found["fp"])


def check_outcome(text, flags, prevalence, positive="“bad”"):
    truth = rates(flags, prevalence)
    check_mistakes(text, "that means", flags, prevalence)
    says(text, "Recall is {} (95% interval {} to {})", *truth["Recall"])
    says(text, "precision is {} (95% interval {} to {})", *truth["Precision"])
    says(text, "Flags picked at random would be right {} of the time.", prevalence or 0.23)
    says(
        text,
        f"{{}} of the {positive} cases, and {{}} of the alerts are right.",
        truth["Recall"][0],
        truth["Precision"][0],
    )


def check_cost(text, before, flags, prevalence):
    sentence = text.partition(before)[2].partition(" alarms.")[0] + " alarms."
    estimate, low, high = says(sentence, " {} (95% interval {} to {}),", cost(flags, prevalence), None, None)
    assert low < estimate < high
    check_mistakes(sentence, "from", flags, prevalence)


def check_prices(text, prevalence):
    nothing, everything = (cost(np.full(CASES, flag), prevalence) for flag in (False, True))
    assert "A false alarm costs 2, and a miss costs 9." in text
    if prevalence:
        says(text, "in real use, flagging nothing costs {}, and flagging everything {}.", nothing, everything)
    else:
        says(text, "these 1,000 cases, flagging everything costs {}, and flagging nothing {}.", everything, nothing)


def check_balance(report, positive, prevalence):
    assert f"Of 1,000 cases, 230 (23%) are positive, that is, labelled “{positive}”." in report.text
    says(report.text, "Always answering “negative” is right {} of the time", 1 - (prevalence or 0.23))
    assert ("the share of positives in real use, is 10%." in report.text) == bool(prevalence)
    assert [report.json[name] for name in ("cases", "positives", "positive")] == [CASES, POSITIVES, positive]


@each_prevalence
def test_hard_labels(prevalence):
    flags = flags_with(tp=171, fp=96)
    report = said(rv.Confusion(tp=171, fn=59, fp=96, tn=674), prevalence=prevalence)
    check_rule(report.under("How often are the predictions right?"), report.json["predictions"], flags, prevalence)
    check_outcome(report.text, flags, prevalence, "positive")
    check_balance(report, "positive", prevalence)
    real = counts(flags, prevalence)
    says(report.text, "The predictions flag {} of", real["tp"] + real["fp"])
    assert "A case is flagged when it is predicted to be positive." in report.text
    assert ("accuracy and F1 would be different at the real prevalence" in report.text) == bool(prevalence)
    assert "TP 171, FN 59, FP 96, TN 674" in words(report.under("The same counts, as pictures"))
    for name, truth in rates(flags, prevalence).items():
        says(report.summary, f"\n{name.lower()}: {{}}, 95% interval {{}} to {{}}", *truth)


@each_prevalence
def test_the_cost_of_hard_labels(prevalence):
    report = said(rv.Confusion(tp=171, fn=59, fp=96, tn=674), prevalence=prevalence, **COSTS)
    check_prices(report.text, prevalence)
    check_cost(report.text, "The predictions cost", flags_with(tp=171, fp=96), prevalence)
    assert "Use the predictions. This is clearly the cheapest rule." in report.text
    assert "That is clearly less than with no model." in report.text
    assert report.json["options"] == COSTS | ({"prevalence": prevalence} if prevalence else {})


@pytest.mark.parametrize(("fp_cost", "fn_cost", "cheaper"), [(1, 90, "everything"), (90, 1, "nothing")])
def test_hard_labels_that_cost_more_than_no_model(fp_cost, fn_cost, cheaper):
    summary = repr(rv.report(rv.Confusion(tp=171, fn=59, fp=96, tn=674), fp_cost=fp_cost, fn_cost=fn_cost))
    assert summary.startswith(f"Flag {cheaper}.") and "That is no better than with no model." in summary


@each_direction
@each_prevalence
def test_a_threshold_in_use(low, prevalence):
    report, flags = on_scores(low, threshold=0.55, prevalence=prevalence), flagged_at(0.55, low)
    section = report.under("What happens at 0.55, the threshold in use?")
    check_rule(section, report.json["models"][0]["in_use"], flags, prevalence)
    check_outcome(report.text, flags, prevalence)
    check_balance(report, "bad", prevalence)
    side = "at or below" if low else "at or above"
    assert (
        f"The rule is to flag cases that score {side} 0.55." in report.text
        and f"its score is {side} the thr" in report.text
    )
    slider = words(report.page.select_one(".on-screen"))
    assert "found (TP), missed (FN), flagged by mistake (FP) and rightly left alone (TN)" in slider
    assert ("Recall and FPR are the same at the real prevalence." in slider) == bool(prevalence)
    assert "were used to choose the threshold" not in report.text
    assert "TP {tp}, FN {fn}, FP {fp}, TN {tn}.".format(**counts(flags)) in slider


@each_direction
@each_prevalence
def test_costs(low, prevalence):
    in_use = 0.2 if low else 0.8
    report = on_scores(low, threshold=in_use, prevalence=prevalence, **COSTS)
    rule, threshold = report.json["models"][0]["for_goal"], report.json["threshold"]
    flags, held_out = flagged_at(threshold, low), flags_with(**rule["held_out"]["counts"])
    fpr, tpr, _ = metrics.roc_curve(ACTUAL, GOOD)
    share = prevalence or 0.23
    lowest = CASES * min(2 * (1 - share) * fpr + 9 * share * (1 - tpr))
    assert cost(flags, prevalence) == pytest.approx(lowest) and cost(held_out, prevalence) > lowest + 1
    assert rule["held_out"]["counts"] == counts(held_out) and rule["cost"] == pytest.approx(cost(held_out, prevalence))

    check_prices(report.text, prevalence)
    says(report.text, f"Move the threshold: flag cases that score at or {'below' if low else 'above'} {{}}.", threshold)
    says(report.text, "threshold is {}, which costs {} on the whole file.", threshold, lowest)
    check_cost(report.text, "on held-out cases. There the cost is", held_out, prevalence)
    check_cost(report.text, f"The threshold in use, {in_use}, costs", flagged_at(in_use, low), prevalence)
    saving = cost(flagged_at(in_use, low), prevalence) - cost(held_out, prevalence)
    says(report.text, "Moving it would save {} on held-out cases. That is statistically significant", saving)
    check_rule(report.under(f"What happens at {threshold}?"), rule, flags, prevalence)
    assert "were used to choose the threshold" in words(report.under(f"What happens at {threshold}?"))


@each_prevalence
def test_a_capacity(prevalence):
    report = on_scores(capacity=150, prevalence=prevalence)
    flags, share = flagged_at(report.json["threshold"]), prevalence or 0.23
    real = counts(flags, prevalence)
    assert 148 < real["tp"] + real["fp"] <= 150
    says(report.text, "room to check 150 of {} cases" if prevalence else "room to check 150 of these {}", CASES)
    says(report.text, "Those 150 include {} of the {} “bad” cases.", real["tp"], CASES * share)
    says(report.text, "Picking at random would find {}.", 150 * share)
    held = "Expect it to hold about" if prevalence else "It holds"
    found = held + " {}, or {}, of the positives (95% interval {} to {})."
    says(report.text, found, real["tp"], *rates(flags)["Recall"])
    if prevalence:
        fewest, most = says(report.text, "could flag from {} to {} cases", None, None)
        assert fewest < 150 < most


def test_a_tie_that_the_capacity_splits():
    """The 40 cases that score 3 hold 30 positives, and the 60 that score 2 hold 18. So 20 of those hold 6."""
    sizes = [30, 10, 18, 42, 7, 100]
    summary = repr(
        rv.report(rv.Scores(np.repeat([1, 0] * 3, sizes), np.repeat([3, 3, 2, 2, 1, 1], sizes)), capacity=60)
    )
    assert summary.startswith("Flag cases that score at or above 3, and any 20 of the 60 cases that score 2.")
    says(summary, "Expect it to hold about {}, or {}, of the positives", 36, 36 / 55)


@each_prevalence
def test_a_recall(prevalence):
    report = on_scores(recall=0.9, prevalence=prevalence)
    threshold = report.json["threshold"]
    truth = {name: rate for name, (rate, _, _) in rates(flagged_at(threshold), prevalence).items()}
    assert "find 90% of the positives. Picking at random, that would mean flagging 90% of the negatives" in report.text
    says(report.text, "that reaches it is {}. It finds {} of the positives,", threshold, truth["Recall"])
    says(report.text, "and {} of the flags are right. It flags {} of the negatives.", truth["Precision"], truth["FPR"])
    held_out = rates(flags_with(**report.json["models"][0]["for_goal"]["held_out"]["counts"]))["Recall"]
    says(report.text, "On held-out cases, recall was {} (95% interval {} to {}).", *held_out)
    says(report.text, "On new cases, expect to find {} to {} of them.", *held_out[1:])


def test_held_out_cases_did_not_help_to_choose_the_threshold():
    """One positive lies far under the others. It sets the threshold, so it is missed when it is held out."""
    report = rv.report(rv.Scores([1] * 40 + [0] * 50, [9] * 39 + [2] + [1] * 50), recall=1)
    rule = report.findings["models"][0]["for_goal"]
    assert (rule["counts"]["fn"], rule["held_out"]["counts"]) == (0, {"tp": 39, "fn": 1, "fp": 0, "tn": 50})
    assert "It finds 100% of the positives" in repr(report) and "On held-out cases, recall was 97.5%" in repr(report)
    assert "That whole range is under the aim" in repr(report)


@each_direction
@each_prevalence
def test_the_figures_of_the_ranking(low, prevalence):
    report = on_scores(low, threshold=0.55, prevalence=prevalence)
    cards = {card.contents[0].strip(): words(card) for card in report.page.select(".finding")}
    auc, (fpr, tpr, _) = metrics.roc_auc_score(ACTUAL, GOOD), metrics.roc_curve(ACTUAL, GOOD)
    ks = stats.ks_2samp(GOOD[ACTUAL], GOOD[~ACTUAL]).statistic
    average = metrics.average_precision_score(ACTUAL, GOOD, sample_weight=weights(prevalence))
    wins = GOOD[ACTUAL, None] > GOOD[~ACTUAL]
    reach = 1.96 * np.sqrt(wins.mean(1).var(ddof=1) / POSITIVES + wins.mean(0).var(ddof=1) / NEGATIVES)
    own = rv.auc_interval(scores(GOOD))

    pair = f"Pick one positive and one negative at random: the positive scores {'lower' if low else 'higher'}"
    says(cards["AUC"], f"AUC {{}} {pair} {{}} of the time", auc, auc)
    says(cards["AUC"], "that sampling variation, is {} to {}.", own.low, own.high)
    says(cards["AUC"], "DeLong's, which other tools give, is {} to {}.", auc - reach, auc + reach)
    says(cards["Gini"], "Gini {} This is 2 × AUC − 1,", 2 * auc - 1)
    says(cards["Gini"], "interval is {} to {}.", 2 * own.low - 1, 2 * own.high - 1)
    widest = np.argmax(tpr - fpr)
    gap = "KS {} This is the largest TPR − FPR at any threshold. "
    gap += "There the model flags {} of the positives and {} of the negatives."
    says(cards["KS"], gap, ks, tpr[widest], fpr[widest])
    says(
        cards["Average precision"],
        "precision {} Go down the list from the most suspicious case, and note the precision at each positive. "
        "The average is {}",
        *[average] * 2,
    )
    says(cards["Average precision"], "Guessing gets about {}.", prevalence or 0.23)
    line = "A: AUC {}, 95% interval {} to {}; KS {}; average precision {}."
    says(report.summary, line, auc, own.low, own.high, ks, average)
    [model] = report.json["models"]
    assert model["auc"] == pytest.approx({"estimate": auc, "low": own.low, "high": own.high})
    assert [model["gini"], model["ks"], model["average_precision"]] == pytest.approx([2 * auc - 1, ks, average])


@each_prevalence
def test_each_curve_stands_beside_its_own_words(prevalence):
    section = on_scores(False, threshold=0.55, prevalence=prevalence).under(
        "What is the cost of finding more positives?"
    )
    roc, precision_recall = map(words, section.select(".side-by-side > div"))
    half = {name: rate for name, (rate, _, _) in rates(flagged_at(np.sort(GOOD[ACTUAL])[115]), prevalence).items()}
    assert roc.startswith("ROC curve") and precision_recall.startswith("Precision-recall")
    assert "Higher means more positives found, and further right means more negatives flagged by mistake." in roc
    says(roc, "A finds {} of the positives while flagging {} of the negatives.", half["Recall"], half["FPR"])
    assert "The precision-recall curve shows what share of" in precision_recall
    assert "the flags are right (precision) as more of the positives are found (recall)" in precision_recall
    says(precision_recall, "When A finds {}, {} of its flags are right.", half["Recall"], half["Precision"])


@each_direction
@each_prevalence
def test_the_gains_table(low, prevalence):
    report = on_scores(low, threshold=0.55, prevalence=prevalence)
    section = report.under("How are the positives distributed over the scores?")
    for meaning in (
        "ten bands, the most suspicious first.",
        "The rate is the share of a band that is positive.",
        "The gain is the share of the positives found. The lift is how many times better that is than chance",
        "KS is the gain minus the share of the negatives",
    ):
        assert meaning in words(section)
    heads, *rows = ([words(cell) for cell in row.select("th, td")] for row in section.select("tr"))
    sizes, band_of = weights(prevalence) if prevalence else np.ones(CASES), (stats.rankdata(-GOOD) - 1) // 100
    assert len(rows) == 10
    for number, row in enumerate(rows):
        cells, band, so_far = dict(zip(heads, row, strict=True)), band_of == number, band_of <= number
        cases, positives = sizes[band].sum(), sizes[band & ACTUAL].sum()
        gain, ends = so_far[ACTUAL].mean(), np.array([GOOD[band].max(), GOOD[band].min()])
        truth = {"Band": number + 1, "Cases": cases, "Positives": positives, "Rate": positives / cases, "Gain": gain}
        truth |= {"Lift": gain * CASES / sizes[so_far].sum(), "KS": gain - so_far[~ACTUAL].mean()}
        says(cells.pop("Scores"), "{} to {}", *(1 - ends if low else ends))
        if 0 < positives < 0.95:
            assert cells.pop("Positives") == "less than 1"
        for head, cell in cells.items():
            says(cell, "{}", truth[head])


@each_direction
def test_calibration(low):
    text = words(on_scores(low, threshold=0.55, prevalence=None).under("Can the scores be read as probabilities?"))
    assert f"about {70 if low else 30}% of the cases that score 0.3 are positive" in text
    assert ("Where a low score means positive, the probability of a positive is 1 − score" in text) == low
    says(text, "On average A predicts {} positives, and {} were.", GOOD.mean(), 0.23)
    brier, constant = (metrics.brier_score_loss(ACTUAL, chances) for chances in (GOOD, np.full(CASES, 0.23)))
    says(text, "Its Brier score is {}, against {} for always predicting 23% (lower is better)", brier, constant)
    says(text, "its log loss is {}.", metrics.log_loss(ACTUAL, GOOD))


def test_the_widest_gap_in_calibration():
    report = said(rv.Scores(np.repeat([1, 0, 1, 0], [60, 240, 90, 110]), np.repeat([0.2, 0.8], [300, 200])))
    assert "is among 200 cases for which it predicts 80%, where 45% were positive. Do not read" in report.text


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("goal", [COSTS, {"capacity": 150}, {"recall": 0.9}], ids=["costs", "capacity", "recall"])
def test_each_of_two_models_has_its_own_figures(goal, order):
    chances = dict([("A", GOOD), ("B", WEAK)][::order])
    report = said(*(scores(values, name) for name, values in chances.items()), **goal)
    rules = {model["name"]: model["for_goal"] for model in report.json["models"]}
    a, b = (rules[name]["held_out"]["counts"] for name in "AB")
    saving = cost(flags_with(**b)) - cost(flags_with(**a))
    ahead, size = {
        "fp_cost": ("saves about {} more for each 1,000", float(f"{saving:.2g}")),
        "capacity": ("finds about {} more of the “bad” cases", a["tp"] - b["tp"]),
        "recall": ("flags {} fewer of all the “ok” cases", (b["fp"] - a["fp"]) / NEGATIVES),
    }[next(iter(goal))]
    says(report.text, f" cases, “A” {ahead} than “B”. That difference is clear.", size)
    says(report.text, "Use “A”: flag cases that score at or above {}.", rules["A"]["threshold"])

    aucs = {name: metrics.roc_auc_score(ACTUAL, values) for name, values in chances.items()}
    for name, values in chances.items():
        assert rules[name]["counts"] == counts(flagged_at(rules[name]["threshold"], chances=values))
        assert re.search(rf"With {name}, the [a-z ]+ {rules[name]['threshold']}\b", report.text)
        says(report.text, f" {name} AUC {{}}", aucs[name])
        says(report.text, f" {name} Band Scores Cases Positives Rate Gain Lift KS 1 {{}}", values.max())
    first, second = chances
    found = report.json["auc_difference"]
    assert found["low"] < found["estimate"] == pytest.approx(aucs[first] - aucs[second]) and found["p"] < 0.001
    better = "A ranks the cases better, and the difference is statistically significant."
    difference = f"{better} {first} minus {second}, on the same cases"
    limits = found["estimate"], found["low"], found["high"]
    says(report.text, difference + ": AUC difference {}, 95% interval {} to {},", *limits)


@each_direction
def test_a_model_that_runs_backwards(low):
    backwards, (wrong, right) = scores(1 - GOOD, "B", low), ("higher", "low") if low else ("lower", "high")
    summary = repr(rv.report(backwards))
    assert summary.startswith(f"The scores run backwards: positives tend to score {wrong} than negatives.")
    says(summary, "The AUC is {}, clearly under the 0.5", metrics.roc_auc_score(ACTUAL, 1 - GOOD))
    assert ("without saying that low is positive" if low else "and say that low is positive") in summary
    slightly = scores(1 / (1 + np.exp(0.15 * ACTUAL - NOISE[0])), "B", low)
    [caution] = rv.report(slightly).cautions
    assert f"positives tend to score {wrong} than negatives" in caution and f"that a {right} score stands" in caution


def test_hard_labels_that_run_backwards():
    headline = rv.report(rv.Confusion(tp=2, fn=38, fp=300, tn=310)).headline
    assert headline.endswith(
        "they flag a smaller share of the positives than of the negatives. Do not act on this report."
    )
    assert rv.report(rv.Confusion(tp=20, fn=21, fp=300, tn=310)).findings["verdict"] == "not_shown"


@pytest.mark.parametrize(
    ("positives", "negatives", "rarer", "usual"), [(12, 88, "positive", "negative"), (88, 12, "negative", "positive")]
)
def test_the_rarer_class_is_named(positives, negatives, rarer, usual):
    summary = repr(rv.report(rv.Confusion(tp=positives - 3, fn=3, fp=2, tn=negatives - 2)))
    assert (
        f"too few {rarer} cases to tell much: only 12." in summary and f"“{usual}” is right 88% of the time" in summary
    )


def test_scores_that_say_nothing():
    text = said(rv.Scores([1, 0, 0] * 20, [5] * 60), threshold=7).text
    assert "No threshold flags a larger share of positives than of negatives." in text
    assert "20 missed positives and 0 false alarms. No case is flagged." in text and "Precision Undefined" in text


GUESSES = scores(1 / (1 + np.exp(-NOISE[0])))
ONE_POSITIVE = rv.Scores([1, 0, 0, 0], [7, 8, 3, 2])
A_POSITIVE_IS_LAST = rv.Scores([1] * 30 + [0] * 30 + [1], np.arange(61, 0, -1))
CASES_AND_WORDS = [
    (scores(GOOD), {"capacity": 1000}, "Flag everything: there is room for every case."),
    (scores(GOOD), {"capacity": 0}, "Flag nothing: there is no room for any case."),
    (scores(GOOD), COSTS, "This is clearly the cheapest rule."),
    (scores(1 - GOOD), {}, "a low score stands for it, as with scorecard points"),
    (A_POSITIVE_IS_LAST, {"fp_cost": 1, "fn_cost": 99}, "Flag everything. At these costs, this is probably the"),
    (A_POSITIVE_IS_LAST, {"fp_cost": 1, "fn_cost": 99}, "The cheapest rule is to flag everything: no threshold"),
    (A_POSITIVE_IS_LAST, {"recall": 1}, "The only way to reach it is to flag everything."),
    (ONE_POSITIVE, {"fp_cost": 9, "fn_cost": 1}, "The cheapest rule is to flag nothing: no threshold costs less."),
    (rv.Scores([1, 0, 0, 0], [7, 8, 7, 2]), {}, "AUC 0.500; KS 0.333; average precision 0.333."),
    (GUESSES, {"fp_cost": 1, "fn_cost": 9}, "has not shown its worth at these costs."),
    (GUESSES, {"fp_cost": 1, "fn_cost": 9}, "Flag everything for now."),
    (GUESSES, {"fp_cost": 9, "fn_cost": 1}, "Flag nothing for now."),
    (scores(GOOD), {"threshold": 0.25, **COSTS}, "on held-out cases. That is not statistically significant."),
    (GUESSES, {"capacity": 100}, "has not shown its worth at this capacity."),
    (GUESSES, {"recall": 0.9}, "has not shown its worth at this recall."),
    (scores(GOOD), {"recall": 0.9}, "If it is a strict minimum, aim higher or collect more cases."),
    (
        scores(GOOD),
        {"capacity": 99, "prevalence": 0.1},
        "On new cases, check the most suspicious",
    ),
    (scores(GOOD), {"prevalence": 0.1}, "Precision, costs and advice are worked out for that prevalence."),
    (scores(0.5 + GOOD / 2), {}, "keep the score where “bad” was predicted, use 1 − score elsewhere"),
]


@pytest.mark.parametrize(("model", "options", "sentence"), CASES_AND_WORDS)
def test_the_words_fit_the_case(model, options, sentence):
    assert sentence in repr(rv.report(model, **options))


def test_the_model_with_the_higher_auc_need_not_be_the_one_for_the_goal():
    """B puts 45 positives first and guesses at the rest, so it wins a short list and loses over all."""
    partial = scores(np.where(np.arange(CASES) < 45, 9, NOISE[1]), "B")
    assert metrics.roc_auc_score(ACTUAL, GOOD) > metrics.roc_auc_score(ACTUAL, partial.score) + 0.1
    summary = repr(rv.report(scores(GOOD), partial, capacity=45))
    assert summary.startswith("Either model will do. With “B”,") and "A has the higher AUC" in summary
