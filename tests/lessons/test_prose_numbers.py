"""Each result that a lesson's prose quotes is pinned to the output that shows it, or to a sum done here.

In a phrase, # stands for a number, and * for any text.
"""

import math
import re

import pytest
from sklearn.datasets import load_breast_cancer

import rocviz as rv
from examples import LESSONS, TAUGHT, fraud_model, lesson, output_text

NUMBER = r"(?<![\w.-])\d(?:[\d,]*\d)?(?:\.\d+)?%?"
EXAMPLE = rv.read_scores(rv.datasets.example_file(), actual="subscribed", score="new_model", positive="yes")
DEV, IS_BENIGN = rv.datasets.bank_dev(), load_breast_cancer().target
AGE = rv.datasets.bank()["age"][DEV.index]
FRAUDS = len(fraud_model(2).positives)

PINNED = {
    "01": {"are # card payments": [8 + 12], "hold our # payments": [8 + 12], "TP + TN | # |": "TN) = # / 20"},
    "02": {
        "Of # payments, # are fraud": [100, 30 + 10],
        "flags the # inside": [30 + 20],
        "(# + #) / (# + #)": [30, 30, 30 + 20, 30 + 10],
    },
    "03": {
        "The prevalence is #.": [rv.datasets.fraud()["Class"].mean()],
        "At # prevalence, doing nothing is #": [473 / 47_300, 46_827 / 47_300],
        "catches # of the": "11,825 cases: TP #,",
        "of the # frauds": [FRAUDS],
        "still missed # frauds": "11,825 cases: TP 69, FN #",
    },
    "04": {"5/7 = #": "5 / 7 = #", "payment scored #, and a fraud only #": [0.62, 0.38]},
    "05": {"drops from # to #": "AUC #; from 20 thresholds: AUC #."},
    "06": {
        "ten cases get #,": "22 wins out of 25: #",
        "but # of what": "22 wins out of 25: #",
        "are # pairs to play": "wins out of #",
        "ten cases get #.\n": [2 * 22 / 25 - 1],
    },
    "07": {
        "followed Up # of": "After an Up day: #;",
        "followed Down only # of": "After a Down day: #;",
        "The AUC falls from # to #.": "Shuffled: AUC #; In time order: AUC #.",
        "The rule scored #": "the rule was right on #",
        "always-Up scored #": "Always answering Up was right on #",
        "from # to # is ordinary": "250 days: the middle 95% run from # to #",
        "scores from # to #": "250 days: the middle 95% run from # to #",
        "prices from # to #": "closes, from #-08-19 to #-",
        "reaches about # days": "luck alone: the middle 95% run from -20 to #",
    },
    "08": {
        "and # healthy ones": "1,000 cases: TP 9, FN 1, FP #",
        "Precision falls from #": "In the file: recall 0.74, precision #",
        "to about #": "Real life: recall 0.74, precision #",
        "has an AUC of #.": [fraud_model(2).auc],
        "finds # frauds": "AUC 0.792: #;",
        "finds # customers": "AUC 0.698: #.",
    },
    "09": {
        "Our threshold costs #": "Cheapest on validation: #;",
        "The default costs #": "The default*: #;",
        "flagging nothing costs #": [25 * FRAUDS],
        "only # frauds": [FRAUDS],
        "bill rose to #.": "oversampled data: #;",
    },
    "10": {
        "the prevalence, #, for": [(rv.datasets.bank()["y"] == "yes").mean()],
        "costs # if it happens, and # if": [(1 - 0.9) ** 2, 0.9**2],
        "0.9 costs #, giving it 0.5 costs #, and giving it 0.01 costs #": [-math.log(p) for p in (0.9, 0.5, 0.01)],
    },
    "11": {
        "with # payments. What counts is its # frauds": [len(fraud_model(2)), FRAUDS],
        "about # of the time": "+0.050, p = #",
    },
    "12": {
        "an example: # of": "positives in # cases",
        "right on only # of": [EXAMPLE.at(EXAMPLE.cheapest_threshold(1, 5)).accuracy],
        "a baseline of #.": "majority baseline #",
    },
    "13": {"misses # of the": "Confusion(tp=77, fn=#,", "of the # threes": "= 77 / # ="},
    "14": {
        "false positive rate is #.": "Everyone: #.",
        "# of the middle-aged said yes, and # of": [
            DEV.actual[AGE.between(30, 59)].mean(),
            DEV.actual[AGE >= 60].mean(),
        ],
    },
    "15": {
        "largest is #, just": "1199         87  0.74  0.09  #",
        "the exact #,": [rv.datasets.fraud_scores(2, "validation").ks],
        "Gini falls from # to #,": "development #, out-of-time #",
        "AUC rises from # to #.": "The old model: #; Fitted again: #;",
    },
    "16": {
        "Here are # samples from breast lumps, of which #": [len(IS_BENIGN), len(IS_BENIGN) - IS_BENIGN.sum()],
        "from about # to #.": "25 of 27: 0.926 (# to #)",
        "ours is about #.": [(161 / 212) / (13 / 357)],
        "treating all gets # with": [5 * 212 / (5 * 212 + 357)],
        "Ours is about #.": [(51 / 212) / (344 / 357)],
        "samples, # of the positives": "precision #, recall 0.76",
    },
}
# What a lesson supposes, defines, or takes from a data set's notice. None of these is a result.
SUPPOSED = {
    "03": "50 99% 2013",
    "04": "0.3 0.5 0.7",
    "05": "0.6 0.7 20 40%",
    "06": "30% 0.5",
    "07": "0.5 50 55% 95% 100 250 2023 2024 10,000",
    "08": "0.5 0.6 0.7 0.8 0.9 100 1,000",
    "09": "0.5 1% 25 30 99 100 200",
    "10": "0.01 0.1 0.3 20% 30% 50% 90% 0.5 0.9",
    "11": "95 95% 100",
    "12": "0.3 0.5 0.9 200",
    "14": "0.17 30",
    "15": "0.06 5,000",
    "16": "0.02 0.2 0.25 0.5 0.8 0.95 20 20% 25 27 80 93% 95%",
}


def prose_of(notebook):
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    # Exercises set their own numbers.
    return re.sub(r"\*\*Your turn.*|```[^`]*```|\[[^]]*\]\(.*?\)", "", prose)


def only_match(phrase, text):
    pattern = re.escape(phrase).replace(r"\#", f"({NUMBER})").replace(r"\*", ".*?")
    matches = list(re.finditer(pattern, text))
    assert len({match.groups() for match in matches}) == 1, f"{phrase!r} should have one reading"
    return matches[0]


def value_of(text):
    return float(text.rstrip("%").replace(",", "")) / (100 if text.endswith("%") else 1)


def rounds_to(value, text):
    decimals = len(text.rstrip("%").partition(".")[2]) + 2 * text.endswith("%")
    return abs(value - value_of(text)) <= 0.5001 * 10**-decimals


@pytest.mark.parametrize(("number", "phrase"), [(number, phrase) for number in PINNED for phrase in PINNED[number]])
def test_a_quoted_result_matches_its_source(number, phrase):
    source = PINNED[number][phrase]
    if isinstance(source, str):
        source = [value_of(text) for text in only_match(source, output_text(lesson(number))).groups()]
    quoted = only_match(phrase, prose_of(lesson(number))).groups()
    assert all(rounds_to(value, text) for value, text in zip(source, quoted, strict=True)), (source, quoted)


@pytest.mark.parametrize("name", TAUGHT)
def test_every_other_number_is_a_supposition(name):
    prose = prose_of(LESSONS[name])
    matches = [only_match(phrase, prose) for phrase in PINNED.get(name[:2], {})]
    pinned = {match.start(group) for match in matches for group in range(1, len(match.groups()) + 1)}
    others = {number[0] for number in re.finditer(NUMBER, prose) if number.start() not in pinned}
    others = {text for text in others if not (text.isdigit() and int(text) <= 16)}  # a lesson's or a list item's
    assert others == set(SUPPOSED.get(name[:2], "").split())
