import json
import os
import subprocess
import sys

from rocviz import cli
from rocviz.classroom import lessons as course


def edit(path, change):
    notebook = json.loads(path.read_bytes())
    change(notebook)
    path.write_text(json.dumps(notebook), encoding="utf-8")


def test_copies_are_never_overwritten_and_differences_are_named(tmp_path, capsys):
    assert cli.main(["lessons", str(tmp_path)]) == 0
    copies = sorted(tmp_path.iterdir())
    assert [copy.read_bytes() for copy in copies] == [lesson.read_bytes() for lesson in course.shipped()]
    answered, older, only_run, damaged, deleted = copies[1:6]
    for copy in (answered, older):
        edit(copy, lambda notebook: notebook["cells"][0].update(source="changed"))
    edit(older, lambda notebook: notebook["metadata"].update(rocviz={"edition": "an earlier one"}))
    edit(only_run, lambda notebook: notebook["cells"][2].update(outputs=[]))
    damaged.write_bytes(b"\xff not a notebook")
    deleted.unlink()
    before = {copy: copy.read_bytes() for copy in tmp_path.iterdir()}
    capsys.readouterr()

    cli.main(["lessons", str(tmp_path)])
    copied, own, newer = capsys.readouterr().out.split("These differ")
    assert "Copied 1 notebook " in copied and deleted.exists()
    assert (own.split()[-2:], newer.split()[-1]) == ([answered.name, damaged.name], older.name)
    assert only_run.name not in own + newer
    assert all(copy.read_bytes() == content for copy, content in before.items())


def test_the_commands_work_in_an_ascii_locale(tmp_path):
    (tmp_path / "in.csv").write_text(
        "y,s\nsûr,0.1\nsûr,0.3\né,0.2\né,0.9\nsûr,0.4\n".replace("é", "bad"), encoding="utf-8"
    )
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": ""}
    for words in ("lessons", "lessons", "handouts", "report in.csv --actual y --score s --positive bad -o out.html"):
        subprocess.run([sys.executable, "-m", "rocviz", *words.split()], cwd=tmp_path, env=ascii_only, check=True)
    assert "“bad”" in (tmp_path / "out.html").read_text(encoding="utf-8")
