"""The recipes in docs/contributing.md work as they are written. Docstrings have examples."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import rocviz as rv

ROOT = Path(__file__).parents[2]


def test_a_metric_and_a_picture(tmp_path):
    metric, picture = re.findall(r"```python\n(.*?)```", (ROOT / "docs/contributing.md").read_text("utf-8"), re.DOTALL)
    package = shutil.copytree(ROOT / "rocviz", tmp_path / "rocviz")
    records = (package / "metrics.py").read_text("utf-8").replace("METRICS = (", f"METRICS = ({metric},")
    (package / "metrics.py").write_text(records, "utf-8")
    (package / "plot" / "_error_tradeoff.py").write_text(picture, "utf-8")
    with (package / "plot" / "__init__.py").open("a", encoding="utf-8") as names:
        names.write("from rocviz.plot._error_tradeoff import error_tradeoff\n")
    use = """
import rocviz as rv
ten = rv.datasets.ten_cases()
print(rv.plot.formula(ten.at(0.3), "false discovery rate"))
print(rv.plot.sweep(ten, metrics=["fdr"], threshold=0.3), ten.at(0.3).fdr == 2 / 7)
print(rv.plot.error_tradeoff(ten)._repr_mimebundle_()[1]["image/png"]["chart"]["caption"][0])
"""
    assert subprocess.check_output([sys.executable, "-c", use], cwd=tmp_path, text=True).splitlines() == [
        "False discovery rate = FP / (TP + FP) = 2 / 7 = 0.29",
        "At 0.3: fdr 0.29. True",
        "Misses against false alarms.",
    ]


def test_public_docstrings_have_an_example():
    packages = (rv, rv.plot, rv.explore, rv.datasets)
    public = [getattr(package, name) for package in packages for name in package.__all__]
    for kind in (rv.Confusion, rv.Scores, rv.Multiclass):
        public += [getattr(kind, name) for name in vars(kind) if not name.startswith("_")]
    without = {one.__name__ for one in public if callable(one) and ">>>" not in (one.__doc__ or "")}
    assert without == {"Animation", "Explorer"}  # users get these from other functions, and never make one
