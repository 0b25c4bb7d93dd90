"""An editor reads the source and runs nothing. jedi is what IPython and several editors use."""

import inspect
import re
from pathlib import Path

import jedi
import pytest
from IPython.core.oinspect import Inspector

import rocviz as rv

PROJECT = jedi.Project(Path(rv.__file__).parents[1])
FUNCTIONS = [name for name in rv.plot.__all__ if inspect.isfunction(getattr(rv.plot, name))]


def typed(code):
    return jedi.Script(f"import rocviz as rv\n{code}", project=PROJECT, environment=jedi.InterpreterEnvironment())


def test_every_name_is_offered():
    assert {"roc", "matrix", *rv.plot.__all__} <= {found.name for found in typed("rv.plot.").complete()}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_an_editor_shows_the_real_signature_docstring_and_result(name):
    function = getattr(rv.plot, name)
    [signature] = typed(f"rv.plot.{name}(").get_signatures()
    parameters = [parameter.name for parameter in signature.params]
    assert parameters == list(inspect.signature(function).parameters)
    assert ("ax" in parameters) == (name not in ("blank", "roc_animation"))
    assert signature.docstring(raw=True) == inspect.getdoc(function)
    [result] = typed(f"shown = rv.plot.{name}()\nshown").infer()
    assert result.name == ("Animation" if name == "roc_animation" else "Picture")


def test_every_explorer_is_offered_with_its_own_attributes():
    assert set(rv.explore.__all__) <= {found.name for found in typed("rv.explore.").complete()}
    offered = {found.name for found in typed("rv.explore.cost(scores).").complete()}
    assert {"fn_cost", "threshold", "confusion", "caption", "save", "observe"} <= offered and "stretch" not in offered


@pytest.mark.parametrize("name", sorted(set(rv.explore.__all__) - {"Explorer"}))
def test_an_editor_and_ipythons_question_mark_show_an_explorers_real_signature_and_docstring(name):
    explorer = getattr(rv.explore, name)
    _, *parameters = (
        inspect.getfullargspec(explorer.__init__).args + inspect.getfullargspec(explorer.__init__).kwonlyargs
    )
    [signature] = typed(f"rv.explore.{name}(").get_signatures()
    assert [parameter.name for parameter in signature.params] == parameters and "labels" in parameters
    assert signature.docstring(raw=True) == inspect.getdoc(explorer)
    shown = Inspector(theme_name="nocolor").info(explorer)
    assert re.findall(r"(\w+): ", shown["init_definition"]) == parameters
    assert shown["docstring"] == inspect.getdoc(explorer) and "`labels` names" in shown["init_docstring"]
