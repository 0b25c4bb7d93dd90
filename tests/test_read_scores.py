import io
import json
import zipfile

import openpyxl
import pytest

import rocviz as rv
from examples import S, Y
from rocviz.files import source

ROWS = list(zip(Y, S, strict=True))


def table(header="y,s", row="{y},{s}", end="\n"):
    values = (
        {
            "y": y,
            "s": s,
            "comma": str(s).replace(".", ","),
            "percent": round(s * 100),
            "n": n,
            "word": ["no", "YES"][y],
            "flag": ["FALSE", "True"][y],
        }
        for n, (y, s) in enumerate(ROWS, 1)
    )
    return end.join([header, *(row.format(**one) for one in values)]) + end


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


SAME = {
    "clean": table(),
    "windows lines": table(end="\r\n"),
    "old mac lines": table(end="\r"),
    "tabs": table("y\ts", "{y}\t{s}"),
    "semicolons and decimal commas": table("y;s", "{y};{comma}"),
    "semicolons and points": table("y;s", "{y};{s}"),
    "quoted decimal commas": table(row='{y},"{comma}"'),
    "percent": table(row="{y},{percent}%"),
    "percent with a comma": table("y;s", "{y},0;{percent},0 %"),
    "titles": "Model scores, final\nExported,2024\n\n" + table(),
    "padded title": "Scores;;\n;;\n" + table("y;s;note", "{y};{comma};a, b"),
    "separator hint": "sep=;\n" + table("y;s", "{y};{comma}"),
    "empty rows": table(end="\n\n,\n  \n"),
    "spaces and case": table(" Y , S ", " {word} , {s} "),
    "booleans": table(row="{flag},{s}"),
    "float labels": table(row="{y}.0,{s}"),
    "pandas index": table(",y,s", "{n},{y},{s}"),
    "R write.csv": table('"","y","s"', '"{n}",{y},{s}'),
    "R write.table": table('"y" "s"', '"{n}" {y} {s}'),
    "trailing separator": table(row="{y},{s},"),
    "awkward other column": table("note,y,s", '"a;b\nc,d",{y},{s}'),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_gives_the_clean_files_result(write, text):
    s = rv.read_scores(write(text), "y", "s")
    assert (s.actual.tolist(), s.score.tolist()) == (Y, S)
    shown = rv.read_table(write(text)).rename(columns=str.lower)
    assert {"y", "s"} <= set(shown) and len(shown) == 6


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(write, encoding):
    path = write("Réel,s\nfraudé,0.9\n FRAUDÉ,0.8\nsûr,0.1\nfraudé,0\n", encoding=encoding)
    s = rv.read_scores(path, "réel", "s", positive="Fraudé")
    assert (s.positive, s.auc) == ("fraudé", 2 / 3)


@pytest.mark.parametrize(
    "cells", [('"1,234.5"', "987"), ('"1.234,5"', "987"), ("1 234.5", "$987"), ("1'234.50", "987.0")]
)
def test_thousands(write, cells):
    assert rv.read_scores(write("y,s\n1,{}\n0,{}\n".format(*cells)), "y", "s").score.tolist() == [1234.5, 987]


@pytest.mark.parametrize(("text", "decimal"), [('y,s\n1,"1,234"\n0,987\n', "."), ("y;s\n1;1.234\n0;987\n", ",")])
def test_an_ambiguous_mark_is_not_guessed(write, text, decimal):
    with pytest.raises(ValueError, match="Row 2, column 's'.*decimal="):
        rv.read_scores(write(text), "y", "s")
    assert rv.read_scores(write(text), "y", "s", decimal=decimal).score.tolist() == [1234, 987]


def test_a_change_of_style_far_down_the_file(write):
    text = "y,s\n" + "0,0.25\n" * 2000
    assert rv.read_scores(write(text + "1,75%\n"), "y", "s").positives.tolist() == [0.75]
    for row, message in (('1,"0,75"', "Row 2002, column 's': '0,75'"), ("1,0,75", "2002")):
        with pytest.raises(ValueError, match=message):
            rv.read_scores(write(f"{text}{row}\n"), "y", "s")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_large_enough_to_be_read_in_parts(write, encoding):
    many = 300_000
    text = "Title\r\nnote;y;s\r\n" + "a note of some length that fills the row;ok;0,25\r\n" * many
    text += '\r\n"two\nlines";fraudé;0,75\r\n'
    s = rv.read_scores(write(text, encoding=encoding), "y", "s", "fraudé")
    assert (s.positives.tolist(), s.negatives.tolist()) == ([0.75], [0.25] * many)
    with pytest.raises(ValueError, match=f"Row {many + 5}, column 's': the value is missing"):
        rv.read_scores(write(text + ";ok;", encoding=encoding), "y", "s", "fraudé")


def test_a_letter_across_the_end_of_the_excerpt(write, monkeypatch):
    path = write("y,s\n" + "sûr,0.1\n€€é,0.9\n" * 40)
    for length in range(60, 80):
        monkeypatch.setattr(source, "START_LENGTH", length)
        assert rv.read_scores(path, "y", "s", "€€é").positives.tolist() == [0.9] * 40


def test_mixed_encodings_are_refused(tmp_path):
    (tmp_path / "joined.csv").write_bytes(("y,s\n" + "sûr,0.1\n" * 10**5).encode() + "é,0.9\n".encode("cp1252"))
    with pytest.raises(ValueError, match="encoding.*UTF-8"):
        rv.read_scores(tmp_path / "joined.csv", "y", "s", "é")


def test_workbooks(tmp_path):
    rows = [["Scores"], [], [None, "Y", "S"], *([None, bool(y), s] for y, s in ROWS)]
    path = workbook(tmp_path / "a.xlsx", notes=[["Read", "me"]], data=rows)
    assert rv.read_scores(path, "y", "s").score.tolist() == S
    assert rv.read_scores(io.BytesIO(path.read_bytes()), "y", "s").auc == 8 / 9
    path = workbook(tmp_path / "b.xlsx", train=rows, test=[*rows, [None, True, "oops"]])
    with pytest.raises(ValueError, match="'train', 'test'.*sheet="):
        rv.read_scores(path, "y", "s")
    with pytest.raises(ValueError, match="Row 10, column 'S': 'oops'"):
        rv.read_scores(path, "y", "s", sheet="test")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (table("y,prob"), "no column 's'. The columns are 'y', 'prob'"),
        ("Title\n\n" + table("y;prob", "{y};{comma}"), "The columns are 'y', 'prob'"),
        (table("y,s,s", "{y},{s},0"), "2 columns are called 's'"),
        ("Title\n\n" + table() + "\n1,\n", "Row 11, column 's': the value is missing"),
        (table() + "NA,0.5\n", "Row 8, column 'y': the value is missing"),
        (table() + "1,#DIV/0!\n", "Row 8, column 's': '#DIV/0!'"),
        (table() + "1,inf\n", "Row 8, column 's': 'inf'"),
        (table() + "maybe,0.5\n", "3 classes.*Row 8 has 'maybe'"),
        (table(row="{y},{comma}"), "Row 2 has more values than the header"),
        ("y,s\ngood,0.1\nbad,0.9\n", "positive='bad' or positive='good'"),
        ("y,s\n", "no rows"),
        ("", "empty"),
        ("\x89PNG\0\0\0", "not a CSV"),
        pytest.param(table() + "0,0.1\n" * 10**5 + "\0" * 99, "damaged", id="cut short by a crash"),
        ("PK\x03\x04 broken", "damaged"),
        ("Just a sentence\n", "No header|no column"),
    ],
)
def test_refused(write, text, message):
    with pytest.raises(ValueError, match=message):
        rv.read_scores(write(text), "y", "s")


def test_rows_are_dropped_on_request_and_counted(write):
    with pytest.warns(UserWarning, match="Dropped 3 rows"):
        s = rv.read_scores(write(table() + "1,\n\n,0.4\n0,oops\n"), "y", "s", drop_missing=True)
    assert s.score.tolist() == S


def test_size_limits(tmp_path, monkeypatch):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(source.MOST_BYTES + 1)
    with pytest.raises(ValueError, match="limit is 2 GB"):
        rv.read_scores(tmp_path / "huge.csv", "y", "s")
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "y", "stray"
    book.save(tmp_path / "vast.xlsx")
    with pytest.raises(ValueError, match="reaches to cell XFD1048576"):
        rv.read_scores(tmp_path / "vast.xlsx", "y", "s")
    monkeypatch.setattr(source, "MOST_BYTES", 10**5)
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", " " * 10**6)
    with pytest.raises(ValueError, match="Unpacked"):
        rv.read_scores(tmp_path / "packed.xlsx", "y", "s")


def test_real_files(outside):
    for file, truth in json.loads((outside / "predictions" / "answers.json").read_bytes()).items():
        s = rv.read_scores(outside / "predictions" / file, truth["actual"], truth["score"], truth["positive"])
        assert (len(s), s.auc, s.ks) == pytest.approx((truth["n"], truth["auc"], truth["ks"]), abs=1e-12)
        assert s.at(0.5) == rv.Confusion(**{cell: truth[cell] for cell in ("tp", "fn", "fp", "tn")})
