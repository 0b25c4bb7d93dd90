import re

import pytest
from bs4 import BeautifulSoup
from sklearn import metrics

from rocviz.classroom.handouts import worksheet_values, write_handouts


def test_each_seed_has_its_own_numbers_and_keeps_them():
    sheets = [tuple(worksheet_values(seed)["cases"]) for seed in range(40)]
    assert len(set(sheets)) == 40 and sheets[7] == tuple(worksheet_values(7)["cases"])


@pytest.mark.parametrize("seed", [1, 2, 99])
def test_the_key_answers_the_printed_sheet(tmp_path, seed):
    sheet, key = (BeautifulSoup(page.read_bytes(), "html.parser") for page in write_handouts(tmp_path, [seed])[1:])
    x = [float(case.b.text) for case in sheet.select(".cases span")]
    y = ["positive" in case.text for case in sheet.select(".cases span")]
    flagged = [score >= float(re.search(r"threshold of ([\d.]+)", sheet.text)[1]) for score in x]
    fpr, tpr, _ = metrics.roc_curve(y, x)
    truth = [measure(y, flagged) for measure in (metrics.accuracy_score, metrics.precision_score, metrics.recall_score)]
    truth += [1 - metrics.recall_score(y, flagged, pos_label=0), metrics.roc_auc_score(y, x), max(tpr - fpr)]
    assert [float(answer.text.split()[-1]) for answer in key.select(".line b")] == pytest.approx(truth, abs=0.0051)
    assert [int(cell.text) for cell in key.select(".matrix b")] == metrics.confusion_matrix(
        y, flagged, labels=[1, 0]
    ).ravel().tolist()
    assert key.text.count("✓") == 3 and not sheet.select(".line b, .matrix b, .options b")


def test_a_seed_gives_the_sheet_that_it_always_gave():
    """A teacher may print a key long after its sheet."""
    sheets = [worksheet_values(seed) for seed in (1, 2, 99)]
    assert [(sheet["threshold"], sheet["cases"][:2]) for sheet in sheets] == [
        (0.6, [(0.5, False), (0.35, False)]),
        (0.6, [(0.1, False), (0.65, True)]),
        (0.75, [(0.75, True), (0.05, False)]),
    ]
