"""An explorer needs no widget library until it is shown, and is an ipywidget whenever it is used as one."""

import copy
import json
import subprocess
import sys

import ipywidgets
import pytest
from ipywidgets.embed import embed_data

import rocviz as rv
from rocviz.web.exporting import WIDGET_VIEW

LIBRARIES = ["anywidget", "ipywidgets", "IPython", "matplotlib", "pandas", "sklearn", "scipy", "jinja2"]
USE_EVERY_EXPLORER = """
import json
import rocviz as rv

ten = rv.Scores([1, 1, 1, 0, 1, 0, 1, 0, 0, 0], [0.95, 0.85, 0.75, 0.62, 0.55, 0.45, 0.38, 0.25, 0.15, 0.05])
given = {"classes": [rv.Multiclass.from_labels([1, 2, 3], [1, 2, 1])], "groups": [{"A": ten[::2], "B": ten[1::2]}]}
given |= {"diagnosis": [ten.at(0.5)], "counts": [], "circle": [], "separation": []}
explorers, seen = {}, {}
for name in sorted(set(rv.explore.__all__) - {"Explorer"}):
    explorer = explorers[name] = getattr(rv.explore, name)(*given.get(name, [ten]))
    control, changes = explorer.table["controls"][0], []
    value = next(step for step in control["values"] or [7] if step != control["value"])
    explorer.observe(lambda change: changes.append(change.new), control["name"])
    setattr(explorer, control["name"], value)
    assert changes == [value] and not hasattr(explorer, "treshold")
    seen[name] = [explorer.caption, explorer.table, repr(getattr(explorer, "confusion", None))]
seen["tasks"] = rv.tasks("04-slider", explorers["threshold"]).tasks
seen["quiz"] = repr(rv.quiz("00-first"))
"""


def printed_by(script, folder):
    done = subprocess.run([sys.executable, "-c", f"import sys\n{script}"], cwd=folder, capture_output=True)
    assert done.stderr.decode() == ""  # an error while Python shuts down leaves the exit status at 0
    return done.stdout


def test_every_explorer_works_with_numpy_and_traitlets_alone(tmp_path):
    block = f"sys.modules.update(dict.fromkeys({LIBRARIES}))"
    save = "del sys.modules['jinja2']\nfor name, explorer in explorers.items(): explorer.save(f'{name}.html')"
    seen = json.loads(printed_by(f"{block}{USE_EVERY_EXPLORER}{save}\nprint(json.dumps(seen))", tmp_path))
    exec(USE_EVERY_EXPLORER, with_widgets := {})
    assert seen == json.loads(json.dumps(with_widgets["seen"])) and len(seen) == 14 + 2
    assert seen["threshold"][2] == "Confusion(tp=5, fn=0, fp=5, tn=0)"
    for name, explorer in with_widgets["explorers"].items():
        explorer.save(tmp_path / "with-widgets.html")
        assert (tmp_path / f"{name}.html").read_bytes() == (tmp_path / "with-widgets.html").read_bytes()


@pytest.mark.parametrize("first", ["", "import ipywidgets"])
def test_using_an_explorer_loads_no_library(first, tmp_path):
    loaded = f"print([name for name in {LIBRARIES} if name in set(sys.modules) - before])"
    assert printed_by(f"{first}\nbefore = set(sys.modules){USE_EVERY_EXPLORER}{loaded}", tmp_path).strip() == b"[]"


def test_a_plain_script_may_import_ipywidgets_afterwards_or_never(tmp_path):
    script = """
import rocviz as rv
sized, closed, boxed, linked = (rv.explore.threshold(rv.Scores([0, 1], [0.2, 0.8])) for _ in range(4))
sized.layout.width = "50%"
closed.close()
import ipywidgets
box, slider = ipywidgets.VBox([boxed, sized]), ipywidgets.FloatSlider()
link = ipywidgets.jslink((slider, "value"), (linked, "threshold"))
assert box.get_state()["children"] == [f"IPY_MODEL_{one.model_id}" for one in (boxed, sized)]
assert link.get_state()["target"] == [f"IPY_MODEL_{linked.model_id}", "threshold"]
models = ipywidgets.Widget.get_manager_state()["state"]
print(models[linked.model_id]["state"]["threshold"], models[sized.layout.model_id]["state"]["width"])
"""
    assert printed_by(script, tmp_path).split() == [b"0.5", b"50%"]


def test_an_explorer_has_every_attribute_of_a_widget():
    only_for_ipywidgets = {"handle_comm_opened", "handle_control_comm_opened", "on_widget_constructed"}
    deprecated = {"widgets", "widget_types"}
    names = {name for name in dir(ipywidgets.DOMWidget) if name[0] != "_"} - only_for_ipywidgets - deprecated
    assert [name for name in sorted(names) if not hasattr(rv.explore.circle(), name)] == []
    explorer = rv.explore.circle()
    explorer.tooltip = "Drag me"
    assert explorer.get_state()["tooltip"] == "Drag me"
    with pytest.raises(NotImplementedError, match="cannot be copied"):
        copy.copy(rv.explore.circle())


def test_state_and_observers_carry_over_to_the_widget(ten):
    explorer, changes = rv.explore.threshold(ten), []
    explorer.observe(lambda change: changes.append(change.new), "threshold")
    explorer.threshold = 0.3
    model_id = explorer._repr_mimebundle_()[0][WIDGET_VIEW]["model_id"]
    assert embed_data(explorer)["manager_state"]["state"][model_id]["state"]["threshold"] == 0.3
    explorer.comm.handle_msg({"content": {"data": {"method": "update", "state": {"threshold": 0.7}}}})
    assert changes == [0.3, 0.7] and explorer.confusion == ten.at(0.7)
    with pytest.raises(ValueError, match="threshold must be a number"):
        explorer.threshold = float("nan")
    explorer.close()
    assert model_id not in ipywidgets.Widget.get_manager_state()["state"]


def test_the_browser_hears_of_an_explorer_only_when_it_is_shown(ten):
    """The scripts look for earlier ticks as they start, so the tasks must be in the first message."""
    explorer = rv.explore.threshold(ten)
    explorer.layout.width = "50%"
    assert rv.tasks("04-slider", explorer).comm is None
    explorer._repr_mimebundle_()
    assert explorer.comm is not None
