"""What makes a lesson readable: the field's words, and a limit on its length."""

import re

import pytest

from examples import LESSONS, PROJECT, ROOT, code_cells, keys_asked, output_text, prose_of
from rocviz.exercises.banks import bank

HOME_MADE = re.compile(
    r"\b(luck|lucky|wobbl\w+|piles?|bills?|thinned|(real|natural|same|the) mix|spare quarter|new world|worth treating"
    r"|against the rest|(did not choose|that chose)|(\d+|more|fewer|its|model's) inputs)\b",
    re.IGNORECASE,
)
WORDS_A_MINUTE = 120
MINUTES = {"line of code": 0.1, "quiz": 0.75, "check": 2, "task": 0.75}


def texts_in(entry):
    if isinstance(entry, list):
        return [text for part in entry for text in texts_in(part)]
    if not isinstance(entry, dict):
        return []
    shown = [entry[field] for field in ("ask", "hint", "text", "says", "do", "belief", "effect") if field in entry]
    return shown + texts_in(list(entry.values()))


def home_made_words(text):
    """Names in code are left alone, as released ones cannot change."""
    return [found[0] for found in HOME_MADE.finditer(re.sub(r"`[^`]*`", "", text))]


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_and_its_questions_use_the_fields_words(name):
    kinds = ("quiz", "check", "tasks", "mistake")
    entries = [entry for kind in kinds for key, entry in bank(kind).items() if key.startswith(name[:2])]
    assert home_made_words("\n".join([prose_of(LESSONS[name]), output_text(LESSONS[name]), *texts_in(entries)])) == []


@pytest.mark.parametrize(
    "path",
    [
        "tools/site/learner/tour.toml",
        *sorted(ROOT.glob("tools/site/decks/classes/*.toml")),
        *(f"rocviz/reporting/templates/{name}.txt" for name in ("phrases", "first_page", "analysis")),
    ],
)
def test_the_tour_the_plans_and_the_report_use_them_too(path):
    assert home_made_words(re.sub(r"(?m)^(quiz|figure) = .*", "", (ROOT / path).read_text(encoding="utf-8"))) == []


def minutes(notebook):
    shown = [cell.source for cell in code_cells(notebook) if not re.search(r"rv\.(quiz|check|tasks)\(", cell.source)]
    counts = {
        "line of code": sum(bool(line.strip()) for source in shown for line in source.splitlines()),
        "quiz": len(keys_asked("quiz", [notebook])),
        "check": len(keys_asked("check", [notebook])),
        "task": sum(len(bank("tasks")[key]) for key in keys_asked("tasks", [notebook])),
    }
    return len(prose_of(notebook).split()) / WORDS_A_MINUTE + sum(MINUTES[kind] * counts[kind] for kind in counts)


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_takes_at_most_half_an_hour_and_the_final_project_twice_that(name):
    assert minutes(LESSONS[name]) <= (60 if name == PROJECT else 30)
