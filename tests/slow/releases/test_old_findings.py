"""Within a version, the report's JSON only gains fields. Earlier commits' own code says what they wrote."""

import io
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from payments import WORDS, differences, leaves

ROOT = Path(__file__).parents[3]
PROGRAM = """
import json
import rocviz as rv

new, old = (rv.read_scores(rv.datasets.example_file(), "subscribed", name) for name in ("new_model", "old_model"))
grades = rv.Scores(new.actual, -(20 * new.score).round(), low_is_positive=True)
reports = [
    rv.report(new, old),
    rv.report(new, fp_cost=1, fn_cost=5, threshold=0.6),
    rv.report(new, fp_cost=1, fn_cost=20, prevalence=0.03),
    rv.report(new, recall=0.5),
    rv.report(new, threshold=0.2),
    rv.report(grades, capacity=300),
    rv.report(new.at(0.2), fp_cost=1, fn_cost=5),
    rv.report(new.at(0.2), prevalence=0.03),
]
print(json.dumps({"code": rv.__file__, "findings": [report.findings for report in reports]}))
"""


def written_by(folder):
    found = json.loads(subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=folder))
    assert Path(found["code"]).resolve().is_relative_to(folder.resolve())
    return found["findings"]


@pytest.mark.parametrize("commit", ["a5d7143", "ef714f0"])
def test_every_field_keeps_its_meaning(commit, tmp_path):
    code = subprocess.run(["git", "archive", "--format=zip", commit, "rocviz"], cwd=ROOT, capture_output=True)
    if code.returncode:
        pytest.skip(f"this copy of the project lacks an earlier commit: {code.stderr}")
    zipfile.ZipFile(io.BytesIO(code.stdout)).extractall(tmp_path)
    changed = {}
    for number, (then, now) in enumerate(zip(written_by(tmp_path), written_by(ROOT), strict=True)):
        assert all(type(now[name]) is type(then[name]) for name in (*WORDS, "date"))
        now = leaves(now)
        for path, value in leaves({name: then[name] for name in then.keys() - {*WORDS, "date"}}).items():
            if path == ".threshold" and now.get(".tie.score") and "tie" not in then:
                value = then["models"][0]["for_goal"]["tie"]["score"]  # it now takes in the tie, as `tie` explains
            may_move = re.search(r"\.for_goal\.(held_out|cost)|\.(low|high)$", path)  # with the folds or the method
            if found := differences(now, {path: value}, rel=0.15 if may_move else 1e-6):
                changed[number, path] = found[path]
    assert not changed, changed
