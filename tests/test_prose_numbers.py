"""A number in a lesson's prose must be in the lesson's code or outputs, or be worked out here."""

import re

import pytest

from examples import LESSONS, code_cells, output_text

NUMBER = r"(?<![\w.-])\d[\d,]*(?:\.\d+)?%?"

WORKED_OUT = {}


def value_of(text):
    return float(text.rstrip("%").replace(",", "")) / (100 if text.endswith("%") else 1)


def rounds_to(value, text):
    decimals = len(text.rstrip("%").partition(".")[2]) + 2 * text.endswith("%")
    return abs(value - value_of(text)) <= 0.5001 * 10**-decimals


@pytest.mark.parametrize("name", LESSONS)
def test_every_number_has_a_source(name):
    notebook = LESSONS[name]
    shown = output_text(notebook) + "\n".join(cell.source for cell in code_cells(notebook))
    known = [*map(value_of, re.findall(NUMBER, shown)), *WORKED_OUT.get(name[:2], [])]
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    # Exercises and prompts set their own numbers, and a small whole number is a lesson's or a list item's.
    prose = re.sub(r"\*\*Your turn.*|\*\*Try this.*\n\n(\d\..*\n?)+|```[^`]*```|\]\(.*?\)", "", prose)
    quoted = {text.rstrip(",") for text in re.findall(NUMBER, prose)}
    quoted = {text for text in quoted if not (text.isdigit() and int(text) <= 12)}
    assert sorted(text for text in quoted if not any(rounds_to(value, text) for value in known)) == []
