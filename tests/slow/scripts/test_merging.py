"""Merging two devices' progress loses nothing, whatever they hold."""

from hypothesis import given, settings
from hypothesis import strategies as st

TIMES = st.integers(1, 6)
TEXTS = st.sampled_from(["one", "two", "three", ""])
NAMES = st.lists(st.sampled_from("abcd"), unique=True)
FIRST = st.fixed_dictionaries({"at": TIMES, "isRight": st.booleans()})


def records(fields, **optional):
    return st.fixed_dictionaries(fields, optional={"changedAt": TIMES, **optional})


ANSWERED = records({"answer": TEXTS, "solved": st.booleans()}, missedAt=TIMES, first=FIRST)
DEVICE = st.fixed_dictionaries(
    {},
    optional={
        "quiz/a": ANSWERED,
        "check/a": ANSWERED,
        "cell/b/c": records({"code": TEXTS}),
        "tasks/a": records({"done": NAMES}),
        "other/check/a": st.fixed_dictionaries({"texts": NAMES}),
        "review/mistake/a": st.fixed_dictionaries({"outcome": TEXTS, "at": TIMES}),
        "tour": st.fixed_dictionaries({"step": TIMES}),
    },
)


def achievements(device):
    found = {(key, "solved") for key, record in device.items() if record.get("solved")}
    for key, record in device.items():
        typed = [record.get("answer"), record.get("code")] if key.startswith(("check", "cell")) else []
        texts = [*typed, *record.get("texts", []), *record.get("done", [])]
        found |= {(key.removeprefix("other/"), text) for text in texts if text}
    return found


@settings(max_examples=500)
@given(DEVICE, DEVICE)
def test_a_merge_keeps_all_work_invents_none_and_can_be_repeated(in_node, mine, theirs):
    merged = mine | in_node("changes", mine, theirs)
    assert achievements(merged) == achievements(mine) | achievements(theirs)
    for key, field in (("tour", "step"), ("review/mistake/a", "at")):
        assert merged.get(key, {}).get(field, 0) == max(one.get(key, {}).get(field, 0) for one in (mine, theirs))
    assert merged | in_node("changes", merged, theirs) == merged


@settings(max_examples=300)
@given(ANSWERED, ANSWERED)
def test_the_first_try_is_the_earliest_or_stays_unknown(in_node, mine, theirs):
    first = in_node("changes", {"quiz/a": mine}, {"quiz/a": theirs}).get("quiz/a", mine).get("first")
    tried = [one for one in (mine, theirs) if one["solved"] or "missedAt" in one or "first" in one]
    if tried and all("first" in one for one in tried):
        assert first in [one["first"] for one in tried] and first["at"] == min(one["first"]["at"] for one in tried)
    else:
        assert first is None
