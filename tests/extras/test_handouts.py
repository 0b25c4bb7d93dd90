import csv
import hashlib
import re

import pytest
from bs4 import BeautifulSoup
from sklearn import metrics

from examples import MARKUP
from rocviz.cli import main
from rocviz.cli.handouts import lessons_in
from rocviz.extras.handouts.printing import write_handouts, write_homework
from rocviz.extras.handouts.roster import read_names
from rocviz.extras.handouts.sheets import sheets_for, stretched_key

CLASS = [f"Student {n}" for n in range(120)]


@pytest.fixture
def homework(write, tmp_path):
    def homework(names=CLASS, lessons="1-6", secret="heron", status=0):
        roster = write("\n".join(names), "names.txt")
        assert (
            main(["handouts", str(tmp_path), "--students", str(roster), "--lessons", lessons, "--secret", secret])
            == status
        )
        if not status:
            with (tmp_path / "answers.csv").open(encoding="utf-8-sig", newline="") as file:
                return list(csv.reader(file))[1:]

    return homework


def sheets_in(path):
    return BeautifulSoup(path.read_bytes(), "html.parser").select(".sheet")


def scored(tp, fn, fp, tn, *measures):
    return [measure([1, 1, 0, 0], [1, 0, 1, 0], sample_weight=[tp, fn, fp, tn]) for measure in measures]


def solved(sheet):
    """From the printed sheet alone."""
    texts = [part.p.text for part in sheet.select(".part")]
    numbers = ([float(n.replace(",", "")) for n in re.findall(r"\d[\d,]*(?:\.\d+)?", text)] for text in texts)
    x, y = (
        [float(case.b.text) for case in sheet.select(".cases span")],
        ["+" in case.text for case in sheet.select(".cases span")],
    )
    total, positives, flagged, tp = next(numbers)
    cells = tp, positives - tp, flagged - tp, total - positives - flagged + tp
    yield from [*cells, *scored(*cells, metrics.accuracy_score)]
    tp, fn, fp, tn = next(numbers)
    precision, recall, f1 = scored(tp, fn, fp, tn, metrics.precision_score, metrics.recall_score, metrics.f1_score)
    yield from [precision, recall, fp / (fp + tn), f1]
    total, faulty, alarms = next(numbers)
    yield from [1 - faulty / total, 1 - alarms / total]
    [threshold] = next(numbers)
    yield from metrics.confusion_matrix(y, [score >= threshold for score in x], labels=[True, False]).ravel()
    yield min(score for score, actual in zip(x, y, strict=True) if actual)
    [threshold], (fpr, tpr, cuts) = next(numbers), metrics.roc_curve(y, x, drop_intermediate=False)
    yield from [*fpr[cuts == threshold], *tpr[cuts == threshold]]
    next(numbers)
    yield from [metrics.roc_auc_score(y, x), 2 * metrics.roc_auc_score(y, x) - 1, max(tpr - fpr)]
    days, up, right = next(numbers)
    yield from [right / days, up / days, 0.5 + days**-0.5]
    people, ill, recall, rate = next(numbers)
    tp, fp = ill * recall / 100, (people - ill) * rate / 100
    yield from [tp, fp, tp / (tp + fp)]
    alarm, miss, *counts = next(numbers)
    yield from [alarm * counts[0] + miss * counts[1], alarm * counts[2] + miss * counts[3]]
    *said, alarm, miss = next(numbers)
    yield from [metrics.brier_score_loss([1, 1, 0, 0], said), alarm / (alarm + miss)]
    positives, auc, width, wanted = next(numbers)
    yield from [auc - width, positives * (width / wanted) ** 2]
    alarm, miss, tp, fn, fp = next(numbers)
    yield from [alarm * fp + miss * fn, miss * tp - alarm * fp]


def test_the_keys_and_the_table_answer_the_printed_sheets(homework, tmp_path):
    rows = homework(CLASS[:25], lessons="1-12")
    sheets, keys = sheets_in(tmp_path / "sheets.html"), sheets_in(tmp_path / "keys.html")
    for name, row, sheet, key in zip(CLASS[:25], rows, sheets, keys, strict=True):
        assert name == row[0] == sheet.h1.text == key.h1.text
        assert row[1:] == [answer.text for answer in key.select(".blanks b")]
        assert list(map(float, row[1:])) == pytest.approx(list(solved(sheet)), abs=0.00051)
        assert len(sheet.select(".blank")) == len(row) - 1 and not sheet.select(".blanks b, .blanks small, polyline")


@pytest.mark.parametrize("lessons", ["1-6", "2", "7", "11"])
def test_every_student_has_different_answers(homework, lessons):
    assert len({tuple(row[1:]) for row in homework(CLASS, lessons)}) == len(CLASS)


@pytest.mark.parametrize(
    ("lessons", "absent"), [("1-3", "threshold|ROC|KS|AUC"), ("1-5", "KS|AUC|luck"), ("6", "Precision|Brier")]
)
def test_a_sheet_asks_only_about_its_lessons(homework, tmp_path, lessons, absent):
    homework(CLASS[:1], lessons)
    [sheet] = sheets_in(tmp_path / "sheets.html")
    assert [int(part.h2.text.split()[1]) for part in sheet.select(".part")] == lessons_in(lessons)
    assert not re.search(absent, sheet.text)


def test_only_the_secret_gives_the_sheets_back(homework, tmp_path):
    first = homework(CLASS[:9])
    assert "heron" not in "".join(path.read_text("utf-8") for path in tmp_path.glob("*.html"))
    assert homework(["Late", *CLASS[8::-1]])[:0:-1] == first
    assert not any(row in first for row in homework(CLASS[:9], secret="Heron"))
    homework(secret="", status=1)


def test_sheets_stay_as_they_are_from_release_to_release():
    """A teacher may print a key long after its sheet."""
    sheets = sheets_for(["Ada", "Zoë"], range(1, 13), stretched_key("heron"))
    assert hashlib.sha256(str([sheet.answers for sheet in sheets]).encode()).hexdigest()[:12] == "5066457d9a44"


def test_names_stay_text(homework, tmp_path):
    names = [MARKUP, "=1+1", "@a", "-2", "007", "May 5", "TRUE", 'Doe, "JJ"', "李明", "April"]
    assert [row[0] for row in homework(names)] == [*(f"'{name}" for name in names[:7]), *names[7:]]
    assert [sheet.h1.text for sheet in sheets_in(tmp_path / "sheets.html")] == names


@pytest.mark.parametrize("separator", ",;\t ")
def test_names_stay_text_wherever_a_spreadsheet_splits_the_table(tmp_path, separator):
    names = ["Ann;=1+1", "Bo\t=1+1", "Cy =1+1", 'Di";=1+1;"', "Ed,=1+1", "Flo;@a;+1"]
    with write_homework(tmp_path, names, [1], "heron")[-1].open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file, delimiter=separator))[1:]
    assert all(row[0].startswith(name) for name, row in zip(names, rows, strict=True))
    assert not any(cell.startswith(("=", "@", "+")) for row in rows for cell in row)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_list_of_names_as_people_save_it(write, encoding):
    roster = write('Name\r\n\r\n Zoë  Ng \r\n"Doe, Jo"\r\nAl\tRay,\r\n,\r\n', "names.txt", encoding)
    assert read_names(roster) == ["Zoë Ng", "Doe, Jo", "Al Ray"]


@pytest.mark.parametrize(
    "names",
    [
        ["Doe, Jo", "Ray, Al"],
        ["Ann;=1+1", "Bo"],
        ["jo@example.org", "al@example.org"],
        ["s1042", "s1043"],
        ["Al", "", "Bo", "", "Cy"],
        ["Name", "Jo Class", "", "Al", "Name", "Bo"],
    ],
)
def test_names_that_are_no_title_and_no_table(write, names):
    assert read_names(write("\n".join(names))) == [name for name in names if name not in ("", "Name")]


@pytest.mark.parametrize(
    ("names", "lessons", "message"),
    [
        (["Statistics", "Name", "Al", "Bo"], "1", "title, 'Statistics'. The list must have one name on each line"),
        (["Statistics", "", "Al", "Bo"], "1", "title"),
        (["Statistics 101", "Al", "Bo"], "1", "title"),
        (["Class list", "Al", "Bo"], "1", "title"),
        (["Last name, First name", "Doe, Jo"], "1", "title"),
        (["Last name,First name,Email", "Doe,Jo,jo@example.org"], "1", "one name on each line"),
        (["Nachname;Vorname", "Doe;Jo"], "1", "several columns, as on line 1"),
        (["1042\tJo Doe", "1043\tAl Ray"], "1", "several columns"),
        (["1042, Jo Doe", "1043, Al Ray"], "1", "several columns"),
        (["Al Ray", "Jo Doe <jo@example.org>"], "1", "several columns, as on line 2"),
        (["Ann Lee, Bo Chen, Cy Day"], "1", "one name on each line"),
        (["Al", '"Jo', 'Doe"'], "1", "line 2, has a quote mark"),
        (["Al", "Bo", "al"], "1", "lines 1 and 3"),
        ([], "1", "no names"),
        (["x" * 101], "1", "limit"),
        (["Al"], "6-1", "--lessons"),
    ],
)
def test_what_cannot_be_used_is_refused(homework, capsys, tmp_path, names, lessons, message):
    homework(names, lessons, status=1)
    assert message in capsys.readouterr().err and not list(tmp_path.glob("*.html"))


def test_the_command_shows_whom_it_took_for_the_first_and_last_students(homework, capsys):
    homework(["Name", "Al", "Bo", "Cy"])
    assert "Made 3 sheets. The first is for 'Al', and the last for 'Cy'." in capsys.readouterr().out


def test_marks_added_to_the_table_are_never_lost(homework, tmp_path):
    homework(CLASS[:2])
    with (tmp_path / "answers.csv").open("ab") as table:
        table.write(b"marked")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    homework(CLASS[:2], secret="other", status=1)
    assert before == {path: path.read_bytes() for path in tmp_path.iterdir()}


def test_worksheets_differ_have_a_name_line_and_hide_their_seeds(tmp_path):
    pages = write_handouts(tmp_path, range(987_001, 987_007))[1:]
    assert not any("98700" in page.read_text("utf-8").partition("<!-- rocviz")[0] for page in pages)
    assert all("Name:" in sheets_in(page)[0].text for page in pages[::2])
    assert len({str(sheets_in(key)[0].select(".blanks b")[:4]) for key in pages[1::2]}) == 6
