import inspect
import re

import pytest

from conll05.events import cues, status

CONSTRUCTIONS = [
    name
    for name, function in inspect.getmembers(cues, inspect.isfunction)
    if function.__module__ == cues.__name__ and not name.startswith("_") and name != "verdict_by_wording"
]


@pytest.mark.parametrize("name", CONSTRUCTIONS)
def test_each_construction_is_what_gives_its_examples_their_status(name, frame_of, monkeypatch):
    examples = re.findall(r"Example: (.*) → (.*)", getattr(cues, name).__doc__)
    assert examples
    frames = {marked: frame_of(marked) for marked, _ in examples}
    monkeypatch.setattr(status if hasattr(status, name) else cues, name, lambda *arguments: None)
    for marked, expected in examples:
        frame, without_it = frames[marked], frame_of(marked)
        assert (frame.status, frame.happened) == (expected, expected in ("implied", "reported", "modifier"))
        assert (without_it.status, without_it.modal) != (frame.status, frame.modal)


@pytest.mark.parametrize(
    "marked",
    [
        "The act provides that the state *owns the land.",
        "She *left the next week.",
        "The board *has a budget for next year.",
        "He correctly claimed that she *took the key.",
        "Tenant *received the keys: Yes",
        "She *said: no.",
    ],
)
def test_a_like_wording_withholds_nothing(marked, frame_of):
    assert frame_of(marked).happened


def test_an_excess_that_is_denied_rules_nothing_out(frame_of):
    assert frame_of("It is never too late to *learn.").status != "ruled out"
