"""A number in a lesson's prose must be in the lesson's code or outputs, or be worked out here."""

import math
import re

import pytest

import rocviz as rv
from examples import LESSONS, TAUGHT, code_cells, fraud_model, output_text

NUMBER = r"(?<![\w.-])\d[\d,]*(?:\.\d+)?%?"

# Numbers that are a lesson's own suppositions, or facts from a data set's notice.
STATED = {"03": [2013], "05": [15], "06": [0.95], "07": [50], "10": [0.3, 0.01], "11": [95, 100], "12": [200]}
WORKED_OUT = {
    "03": lambda: [rv.datasets.fraud()["Class"].mean()],
    "07": lambda: [2 * math.sqrt(100), rv.datasets.nifty_counts().loc[2024].sum()],
    "09": lambda: [len(fraud_model(14).positives)],
    "10": lambda: [(0.9 - 0) ** 2, -math.log(0.01)],
    "11": lambda: [len(fraud_model(2)), len(fraud_model(2).positives)],
}


def value_of(text):
    return float(text.rstrip("%").replace(",", "")) / (100 if text.endswith("%") else 1)


def rounds_to(value, text):
    decimals = len(text.rstrip("%").partition(".")[2]) + 2 * text.endswith("%")
    return abs(value - value_of(text)) <= 0.5001 * 10**-decimals


@pytest.mark.parametrize("name", TAUGHT)
def test_every_number_has_a_source(name):
    notebook = LESSONS[name]
    shown = output_text(notebook) + "\n".join(cell.source for cell in code_cells(notebook))
    known = [*map(value_of, re.findall(NUMBER, shown)), *STATED.get(name[:2], []), *WORKED_OUT.get(name[:2], list)()]
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    # Exercises and prompts set their own numbers, and a small whole number is a lesson's or a list item's.
    prose = re.sub(r"\*\*Your turn.*|\*\*Try this.*\n\n(\d\..*\n?)+|```[^`]*```|\[[^]]*\]\(.*?\)", "", prose)
    quoted = {text.rstrip(",") for text in re.findall(NUMBER, prose)}
    quoted = {text for text in quoted if not (text.isdigit() and int(text) <= 12)}
    assert sorted(text for text in quoted if not any(rounds_to(value, text) for value in known)) == []
