import bz2
import gzip
import io
import lzma
import subprocess
import sys
import tracemalloc
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import parquet

import rocviz as rv
from examples import S, Y
from rocviz.extras.files import source
from rocviz.extras.files.scores import read_models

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
    "R write.table with commas": table('"y","s"', '"{n}",{y},{s}'),
    "R write.table without quotes": table("y\ts", "{n}\t{y}\t{s}"),
    "aligned columns": table("  y     s ", "  {y}   {s} "),
    "old mac lines under a title": "Title\r\r" + table(end="\r"),
    "trailing separators everywhere": table("y,s,,", "{y},{s},,"),
    "Weka's star": table(row="{y},*{s}"),
    "Keras's brackets": table(row="{y},[{s}]"),
    "a semicolon before a quote": table("y,s,note", '{y},{s},"late, paid;"'),
    "a quoted word in a TSV": table("note\ty\ts", '"Hi" she said\t{y}\t{s}'),
    "a long cell": table("y,s,note", "{y},{s}," + "x" * 140_000),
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


def test_another_code_page_is_named_and_then_read(write):
    path = write("Класс;Балл\nда;0,9\nнет;0,2\n", encoding="cp1251")
    with pytest.raises(ValueError, match="no column 'Класс'.*encoding='cp1251'"):
        rv.read_scores(path, "Класс", "Балл", "да")
    assert rv.read_scores(path, "Класс", "Балл", "да", encoding="cp1251").auc == 1
    for wrong in ("utf-8", "no such thing"):
        with pytest.raises(ValueError, match=f"cannot be read with encoding='{wrong}'"):
            rv.read_scores(path, "Класс", "Балл", "да", encoding=wrong)


def test_a_label_in_two_encodings_is_not_taken_for_one_class(tmp_path):
    (tmp_path / "joined.csv").write_bytes("y,s\nok,0.1\né,0.8\n".encode() + "é,0.9\n".encode("cp1252"))
    with pytest.raises(ValueError, match="'Ã©'.*encoding="):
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
        (table() + "1,#DIV/0!\n", "Row 8, column 's': the value is missing .'#DIV/0!'"),
        (table() + "1,inf\n", "Row 8, column 's': 'inf'"),
        (table() + "maybe,0.5\n", "3 classes.*Row 8 has 'maybe'"),
        (table(row="{y},{comma}"), "Row 2 has more values than the header"),
        ("y,s\ngood,0.1\nbad,0.9\n", "positive='bad' or positive='good'"),
        ("y,s\n", "no rows"),
        (table() + ".,0.5\n#VALUE!,0.5\n", "Row 8, column 'y': the value is missing.*row 9"),
        (table() + "1,0 5\n", "'0 5' is not a usable number"),
        ("y,s\n0,9007199254740992\n1,9007199254740993\n", "Row 3.*beyond 2..53"),
        (table("id\ts\ty", "{n}\t{s}\t{y}\t1"), "Row 2 has more values"),
        (table("y;s", "{y};{s};1"), "Row 2 has more values"),
        (table("y s t", "{y} {s} 1") + "1  0.4\n", "Row 8 has fewer values"),
        ('y\ts\tnote\n1\t.9\t"big\n0\t.2\tok\n1\t.6\t5" disk\n0\t.4\tok\n', "row 2 starts with a quote mark"),
        ('y\ts\tnote\n0\t.1\tok\n1\t.9\t"big\n0\t.2\tdisk 5"\n', "row 3 starts with a quote mark"),
        ('note,y,s\nok,0,.1\nok,1,.5\n"big,1,.9\nok,0,.2\n', "row 4 starts with a quote mark"),
        ('note,y,s\nok,0,.1\nok,1,.5\n"big,1,.9', "row 4 starts with a quote mark"),
        ("y note score s \n0 x 0.1 70 \n1   0.2 60 \n1 x 0.3 50 \n", "Row 3 has fewer values"),
        ("y error s \n0 + 0.6 \n1   0.9 \n0   0.2 \n1 + 0.3 \n", "Row 3 has fewer values"),
        ("y,age,s,x\n0,50,0.1,5\n1,0.7,6\n1,60,0.9,7\n", "Row 3 has fewer values"),
        ("y,note,s,x\n0,a,0.1,\n1,flat,6,0.7,\n1,b,0.9,\n", "Row 3 has more values"),
        ("0,0.3\n1,0.8\ny,s\n0,0.1\n1,0.9\n", "Row 1 looks like a row of the table"),
        ("id,y,s\na,0,0.1\nb,1,0.7\nc,0,0.4\nTotal,1,1.2\n", "Row 5 holds the sums"),
        (table() + "Average,0.47\n", "3 classes.*Row 8 has 'Average'"),
        (table("id,y,s", "{n},{y},{s}") + "7,,\n", "Row 8, column 'y': the value is missing"),
        (table() + "0,0.1\0\n", "Line 8 has a zero byte"),
        ("y,s\n0,\n1,0.9\n", "Row 2.*Fewer than two classes"),
        (table(row="{y},{word}"), "Row 2, column 's'.* is a word.*--predicted"),
        ('y,s\n0,"[0.9,0.1]"\n1,"[0.2,0.8]"\n', "holds several numbers"),
        ("y,s\n0,[0.9 0.1]\n1,[0.2 0.8]\n", "holds several numbers"),
        ('y,s\n0,"[1,0]"\n1,"[0,1]"\n', "holds several numbers"),
        ("s,y,good\n1,5,90\n2,12,60\n3,30,20\n", "Counts in a column for each class.*count="),
        ("<!-- saved from a portal -->\n<meta charset='utf-8'>\n<table>", "a web page"),
        ('y,s\n1,"(0.29, 0.71)"\n0,"(0.8, 0.2)"\n', "holds several numbers"),
        ("y,s\n1,tensor(0.71)\n0,tensor(0.2)\n", "'tensor.0.71.' is not a usable number"),
        ("<!DOCTYPE html>\n<html><p>Sign in, please</p></html>", "a web page"),
        pytest.param('{"y": 1, "s": ' + "[" * 10**5 + "]" * 10**5 + "}", "Row 1 is nested too deeply", id="deep JSON"),
        ('[{"y": 1, "s": 0.5}]', "not one JSON object"),
        pytest.param("y,s\n" + "1," * 5 * 10**6, "Row 2 is too long", id="one 10 MB line"),
        ("", "empty"),
        ("\x89PNG\0\0\0", "not a CSV"),
        pytest.param(table() + "0,0.1\n" * 10**5 + "\0" * 99, "damaged", id="cut short by a crash"),
        ("PK\x03\x04 broken", "damaged"),
        ("Just a sentence\n", "No table|no column"),
    ],
)
def test_refused(write, text, message):
    with pytest.raises(ValueError, match=message):
        rv.read_scores(write(text), "y", "s")


def test_rows_are_dropped_on_request_and_counted(write):
    with pytest.warns(UserWarning, match="Dropped 3 rows"):
        s = rv.read_scores(write(table() + "1,\n\n,0.4\n0,#DIV/0!\n"), "y", "s", drop_missing=True)
    assert s.score.tolist() == S
    with pytest.raises(ValueError, match="Row 8, column 's': 'oops'"):
        rv.read_scores(write(table() + "0,oops\n"), "y", "s", drop_missing=True)


def test_size_limits(tmp_path, monkeypatch):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(source.MOST_BYTES + 1)
    with pytest.raises(ValueError, match="limit is 2 GB"):
        rv.read_scores(tmp_path / "huge.csv", "y", "s")
    monkeypatch.setattr(source, "MOST_BYTES", 10**5)
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", " " * 10**6)
    with pytest.raises(ValueError, match="Unpacked"):
        rv.read_scores(tmp_path / "packed.xlsx", "y", "s")
    with pytest.raises(ValueError, match="Unpacked"):
        rv.read_scores(io.BytesIO(gzip.compress(b" " * 10**6)), "y", "s")


def test_every_score_is_exactly_its_float_with_no_pandas(write):
    path = write("y,p\n0,0.9999999999999999\n1,1.0\n")
    code = "import sys, rocviz; sys.modules['pandas'] = None; print(rocviz.read_scores(sys.argv[1], 'y', 'p').auc)"
    assert subprocess.check_output([sys.executable, "-c", code, path], text=True) == "1.0\n"


@pytest.mark.parametrize(
    ("header", "row", "footer", "note"),
    [
        ("id,y,s", "{n},{y},{s}", f"Summe,3,{sum(S):.1f}\n", "totals under the table, in row 8"),
        ("id,y,s", "{n},{y},{s}", f",,{sum(S)}\n", "totals under the table, in row 8"),
        ("id,y,s", "{n},{y},{s}", "All,3,\n", "totals under the table, in row 8"),
        ("id,y,s,cost", "{n},{y},{s},2", "All,,,12\n", "totals under the table, in row 8"),
        ("y,s", "{y},{s}", f"Grand total:,{sum(S)}\n", "totals under the table, in row 8"),
        ("y,s", "{y},{s}", "\nSource: us\nChecked by A, B, and C\n" + ",\n" * 999, "notes .* in rows 9, 10"),
    ],
)
def test_a_footer_is_left_out_and_said_so(write, header, row, footer, note):
    with pytest.warns(UserWarning, match=f"Left out the {note}"):
        s = rv.read_scores(write(table(header, row) + footer), "y", "s")
    assert s.score.tolist() == S and len(s.notes) == 1


@pytest.mark.parametrize("word", ["Average", "Sum", "Total", "Grand total:"])
@pytest.mark.parametrize("times", [1, 200])
def test_no_word_drops_a_row(write, word, times):
    path = write("rating,y,s\n" + "Good,0,0.1\nGood,1,0.7\n" * 150 + f"{word},1,0.05\n" * times)
    s = rv.read_scores(path, "y", "s")
    assert s.score.tolist() == [0.1, 0.7] * 150 + [0.05] * times and not s.notes


def test_files_pasted_together(write):
    assert rv.read_scores(write(f"\ufeff{table()}\ufeff{table()}"), "y", "s").score.tolist() == S + S


@pytest.mark.parametrize(
    ("header", "row", "names"),
    [
        ("", "{y},{s}", ["1", "2"]),
        ("", "{word}\t{s}", ["1", "2"]),
        ("A title", "{y};{comma}", ["1", "2"]),
        ("0,1", "{y},{s}", ["0", "1"]),
        ("y,0,1", "{y},{s},{s}", ["y", "0", "1"]),
        ("y,0,1", "{word},{s},{s}", ["y", "0", "1"]),
    ],
)
def test_numbered_columns(write, header, row, names):
    path = write(table(header, row))
    assert list(rv.read_table(path)) == names
    assert rv.read_scores(path, names[0], names[1]).score.tolist() == S


@pytest.mark.parametrize("name", ["2023", "0.5", "NA", "late"])
def test_a_header_is_found_whatever_another_column_is_called(write, name):
    path = write("Exported,2024\nBy,the team\n" + table(f"y,s,{name}", "{word},{s},late"))
    assert list(rv.read_table(path)) == ["y", "s", name]


def test_a_word_among_the_first_numbers_makes_no_header(write):
    assert rv.read_table(write("y,s,age\n0,0.1,unknown\n1,0.7,50\n1,0.4,61\n")).shape == (3, 3)


def test_a_row_of_data_is_not_taken_for_the_numbers_of_columns(write):
    assert rv.read_scores(write("0,1\n1,2\n0,3\n1,5\n"), "1", "2").score.tolist() == [1, 2, 3, 5]


@pytest.mark.parametrize("name", ["a.csv.gz", "a.zip", "a.parquet", "a.jsonl"])
def test_other_containers(tmp_path, name):
    frame, path = pd.DataFrame({"y": Y, "s": S, "note": "a, b"}), tmp_path / name
    if name.endswith("parquet"):
        frame.astype({"s": np.float32}).to_parquet(path)
    elif name.endswith("jsonl"):
        frame.to_json(path, orient="records", lines=True)
    else:
        frame.to_csv(path)
    s = rv.read_scores(path, "y", "s")
    assert (s.actual.tolist(), s.score.tolist()) == (Y, S)
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(ValueError, match="damaged|JSON"):
        rv.read_scores(path, "y", "s")


def test_parquet_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(ValueError, match="parquet extra"):
        rv.read_scores(io.BytesIO(b"PAR1"), "y", "s")


def test_a_third_label(write):
    path = write(table(row="{word},{s}") + "unknown,0.5\nunknown,\n")
    with pytest.raises(ValueError, match="3 classes.*Row 8 has 'unknown'.*negative="):
        rv.read_scores(path, "y", "s")
    with pytest.warns(UserWarning, match="Left out 2 rows of neither class, labelled 'unknown'"):
        s = rv.read_scores(path, "y", "s", negative="no")
    assert (s.actual.tolist(), s.score.tolist()) == (Y, S)
    with pytest.warns(UserWarning, match="Dropped 1 row"):
        assert len(rv.read_scores(path, "y", "s", negative=["no", "unknown"], drop_missing=True).negatives) == 4
    for options, message in (({"negative": "nope"}, "not among"), ({"positive": "no", "negative": "no"}, "both")):
        with pytest.raises(ValueError, match=message):
            rv.read_scores(path, "y", "s", **options)


@pytest.mark.filterwarnings("ignore:These scores look like predictions")
def test_several_positive_labels_form_one_class(write):
    path = write("y,s,guess\na,0.1,a\nb,0.7,c\nc,0.8,a\na,0.3,b\nc,0.9,c\n")
    s = rv.read_scores(path, "y", "s", ["b", "C"])
    assert (s.positive, s.positives.tolist(), s.negatives.tolist()) == ("b or c", [0.7, 0.8, 0.9], [0.1, 0.3])
    [guesses], _ = read_models(path, "y", ["guess"], ["b", "c"], hard=True)
    assert guesses.at(1) == rv.Confusion(tp=2, fn=1, fp=1, tn=1)
    assert rv.read_scores(path, "y", "s", ["b"], negative=["a", "c"]).positive == "b"
    for positive, message in ((["b"], "3 classes"), (["b", "d"], "positive='d' is not"), (list("abc"), "Both classes")):
        with pytest.raises(ValueError, match=message):
            rv.read_scores(path, "y", "s", positive)


def test_composed_and_decomposed_accents_are_one_class(write):
    assert rv.read_scores(write("y,s\n\u00e9,0.9\ne\u0301,0.8\n-,0.1\n"), "y", "s", "é").positives.tolist() == [
        0.8,
        0.9,
    ]


def test_readings_that_kept_different_rows_are_not_compared(write):
    path = write("y,a,b\n0,,1\n0,2,\n0,3,3\n1,4,4\n1,5,5\n")
    with pytest.warns(UserWarning), pytest.raises(ValueError, match="different cases"):
        rv.compare_auc(*(rv.read_scores(path, "y", name, drop_missing=True) for name in "ab"))


def test_a_workbooks_traps(tmp_path):
    rows = [[None, "True\nclass", "Model\nscore"], *([None, y, s] for y, s in ROWS)]
    book = openpyxl.load_workbook(workbook(tmp_path / "a.xlsx", old=rows[:4], data=rows, other=[["notes"]]))
    book["old"].sheet_state = "hidden"
    book["other"]["XFD1048576"].number_format = "0.00"
    book.save(tmp_path / "a.xlsx")
    assert rv.read_scores(tmp_path / "a.xlsx", "true class", "model score").score.tolist() == S
    assert rv.read_table(tmp_path / "a.xlsx").shape == (6, 2)
    book["data"]["CQ1048576"] = "stray"
    book.save(tmp_path / "a.xlsx")
    with pytest.warns(UserWarning, match="row 1048576"):
        assert rv.read_scores(tmp_path / "a.xlsx", "true class", "model score").score.tolist() == S
    book["data"]["B4"] = book["data"]["C4"] = "#REF!"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(ValueError, match="Row 4.*#REF!"):
        rv.read_scores(tmp_path / "a.xlsx", "true class", "model score")


def test_very_many_long_names(write):
    names = ",".join(f"a rather long name for column number {n}" for n in range(17_000))
    path = write(table(f"{names},y,s", "1," * 17_000 + "{y},{s}"))
    assert rv.read_scores(path, "y", "s").score.tolist() == S


@pytest.mark.parametrize(
    ("gaps", "lost", "is_lopsided"),
    [
        ("1,,1\n" * 8, "8 rows .* 8 of 108 positives and 0 of 400 negatives", True),
        ("0,,5000\n", "1 row .* 0 of 100 positives and 5,000 of 5,400 negatives", True),
        ("1,,2\n0,,8\n,0.5,3\n", "2 of 102 positives and 8 of 408 negatives, and 3 cases with no label", False),
        ("1,0.5,\n", "0 of 100 positives and 0 of 400 negatives, besides 1 row with no count", False),
    ],
)
def test_dropped_cases_are_counted_by_class(write, gaps, lost, is_lopsided):
    path = write("y,s,n\n1,0.8,70\n1,0.3,30\n0,0.7,100\n0,0.2,300\n" + gaps)
    with pytest.warns(UserWarning, match=lost):
        s = rv.read_scores(path, "y", "s", count="n", drop_missing=True)
    assert len(s) == 500
    assert ("the results may be biased" in " ".join(rv.report(s).cautions)) == is_lopsided


@pytest.mark.parametrize("row", [[1, "=1/2"], ["=1", 0.5], ["=1", "=1/2"]])
def test_a_formula_with_no_saved_value_is_never_dropped(tmp_path, row):
    path = workbook(tmp_path / "a.xlsx", data=[["y", "s"], *ROWS, row])
    with pytest.raises(ValueError, match="Row 8.*the formula has no saved value"):
        rv.read_scores(path, "y", "s", drop_missing=True)


def test_an_unused_formula_does_no_harm(tmp_path):
    path = workbook(tmp_path / "a.xlsx", data=[["y", "s", "twice"], *([y, s, "=2*B2"] for y, s in ROWS)])
    assert rv.read_scores(path, "y", "s").score.tolist() == S


def test_a_small_packed_file_takes_little_memory():
    tracemalloc.start()
    try:
        assert rv.read_scores(io.BytesIO(gzip.compress(table().encode())), "y", "s").score.tolist() == S
        assert tracemalloc.get_traced_memory()[1] < 10**7
    finally:
        tracemalloc.stop()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file


@pytest.mark.parametrize(
    ("part", "old", "new"),
    [("xl/styles.xml", b"</fills>", b"<fill/></fills>"), ("xl/worksheets/sheet2.xml", b"<v>1</v>", b"<v>one</v>")],
)
def test_a_workbook_that_openpyxl_cannot_read(tmp_path, part, old, new):
    with zipfile.ZipFile(workbook(tmp_path / "a.xlsx", data=[["y", "s"], *ROWS])) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with pytest.raises(ValueError, match="Open it in a spreadsheet"):
        rv.read_scores(zipped(parts | {part: parts[part].replace(old, new)}), "y", "s")


def test_other_spreadsheet_formats_are_named():
    ods = zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": ""})
    for file, kind in ((ods, ".ods"), (io.BytesIO(bytes.fromhex("d0cf11e0a1b11ae1") + bytes(500)), "old .xls")):
        with pytest.raises(ValueError, match=f"{kind}.*save it as CSV"):
            rv.read_scores(file, "y", "s")


@pytest.mark.parametrize("packer", [bz2, lzma])
def test_other_ways_of_packing_are_named(packer):
    with pytest.raises(ValueError, match="bzip2 or xz. Unpack it"):
        rv.read_scores(io.BytesIO(packer.compress(table().encode())), "y", "s")


@pytest.mark.parametrize("kind", [pa.timestamp("us"), pa.timestamp("us", "UTC"), pa.duration("s")], ids=str)
def test_a_bad_time_in_an_unused_parquet_column(tmp_path, kind):
    parquet.write_table(pa.table({"y": Y, "s": S, "when": pa.array([2**62] * 6, kind)}), tmp_path / "a.parquet")
    assert rv.read_scores(tmp_path / "a.parquet", "y", "s").score.tolist() == S


def test_one_class_against_all_the_others(write):
    path = write("y,s\n" + "".join(f"{label},0.{n}\n" for n, label in enumerate("abcdefga", 1)))
    with pytest.raises(ValueError, match="7 classes.*negative='rest'"):
        rv.read_scores(path, "y", "s", "a")
    with pytest.warns(UserWarning, match="Took these labels as negative: 'b', 'c', 'd', 'e', 'f'.*'g'"):
        s = rv.read_scores(path, "y", "s", "a", negative="rest")
    assert (s.positives.tolist(), len(s.negatives)) == ([0.1, 0.8], 6)
    with pytest.warns(UserWarning, match="Left out 23 cases of neither class, labelled 'run'"):
        path = write("y,s,n\nrun,1,23\nrest,2,1\nwalk,3,1\n")
        assert len(rv.read_scores(path, "y", "s", "walk", negative="rest", count="n")) == 2


@pytest.mark.parametrize("negative", [None, "rest"])
def test_a_last_row_with_the_sum_of_the_counts_and_a_mean_score_holds_no_cases(write, negative):
    path = write("y,s,n\nbad,3,30\ngood,3,10\nbad,1,5\ngood,1,100\nTotal,1.55,145\n")
    with pytest.warns(UserWarning, match="Left out the totals under the table, in row 6"):
        assert len(rv.read_scores(path, "y", "s", "bad", negative=negative, count="n")) == 145


def test_a_confusion_matrix_in_its_usual_order_has_no_row_of_totals(write):
    path = write("y,p,n\n0,0,20\n0,1,10\n1,0,20\n1,1,35\n")
    with pytest.warns(UserWarning, match="look like predictions"):
        assert rv.read_scores(path, "y", "p", count="n").at(1) == rv.Confusion(tp=35, fn=20, fp=10, tn=20)


def test_a_file_opened_as_text_is_refused_with_the_cure():
    with pytest.raises(ValueError, match="open.*'rb'"):
        rv.read_scores(io.StringIO(table()), "y", "s")


@pytest.mark.parametrize(
    ("data", "positive"),
    [
        ("y,s\n陽性、要検査,0.9\n陰性,0.2\n".encode("cp932"), "陽性、要検査"),
        ("y,s,x\nあ,0.9,\nb,0.2,".encode() + b"\x81", "あ"),
    ],
    ids=["Shift-JIS", "UTF-8 with a stray byte"],
)
def test_no_detector_is_asked_as_the_browser_has_none(monkeypatch, data, positive):
    monkeypatch.setattr("bs4.dammit._chardet_dammit", lambda _: pytest.fail("A detector was asked."))
    with pytest.raises(ValueError, match="not among the labels.*encoding="):
        rv.read_scores(io.BytesIO(data), "y", "s", positive)
    with pytest.raises(ValueError, match="encoding='utf-8': line [23] has"):
        rv.read_scores(io.BytesIO(data), "y", "s", positive, encoding="utf-8")


@pytest.mark.filterwarnings("error")
def test_a_workbook_with_parts_that_openpyxl_skips_is_read_without_a_warning(tmp_path):
    plain = workbook(tmp_path / "plain.xlsx", data=[["y", "p"], *([n % 2, n / 2500] for n in range(2500))])
    validation = b'<extLst><ext uri="{CCE6A557-97BC-4b89-ADB6-D9C93CAAB3DF}"/></extLst></worksheet>'
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(tmp_path / "rules.xlsx", "w") as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(b"</worksheet>", validation))
    assert rv.read_scores(tmp_path / "rules.xlsx", "y", "p").score.tolist() == [n / 2500 for n in range(2500)]
