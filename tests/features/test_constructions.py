import inspect
import re

import pytest

from conll05.features import constructions
from conll05.features.clauses import clause_of

CONSTRUCTIONS = [
    name
    for name, function in inspect.getmembers(constructions, inspect.isfunction)
    if function.__module__ == constructions.__name__ and not name.startswith("_") and name != "link_of"
]


@pytest.mark.parametrize("name", CONSTRUCTIONS)
def test_each_construction_is_the_one_that_links_its_examples(name, target_in, monkeypatch):
    construction, links = getattr(constructions, name), []

    def recorded(*arguments):
        links.append(construction(*arguments))
        return links[-1]

    monkeypatch.setattr(constructions, name, recorded)
    examples = re.findall(r"Example: (.*) → (.*)", construction.__doc__)
    assert examples
    for brackets, expected in examples:
        links.clear()
        link = clause_of(target_in(brackets)).link
        assert link[:4] == tuple(part.strip() for part in expected.split(","))
        assert link is links[0]


@pytest.mark.parametrize(
    ("complement", "frame"),
    [
        ("(SBAR (IN that) (S (NP (PRP I)) (VP (VBD *paid))))", "that"),
        ("(S (VP (TO to) (VP (VB *pay))))", "to"),
        ("(NP (PRP me)) (S (VP (TO to) (VP (VB *pay))))", "object to"),
        ("(S (NP (PRP me)) (VP (TO to) (VP (VB *pay))))", "object to"),
        ("(SBAR (IN for) (S (NP (PRP me)) (VP (TO to) (VP (VB *pay)))))", "for to"),
        ("(S (VP (VBG *paying)))", "ing"),
        ("(PP (IN on) (S (VP (VBG *paying))))", "ing"),
        ("(PP (IN from) (S (VP (VBG *paying))))", "from"),
        ("(S (NP (PRP me)) (VP (VB *pay)))", "bare"),
        ("(SBAR (WHADVP (WRB why)) (S (NP (PRP I)) (VP (VBD *paid))))", "wh"),
        ("(PP (IN after) (S (VP (VBG *paying))))", ""),
        ("(SBAR (IN because) (S (NP (PRP I)) (VP (VBD *paid))))", ""),
        ("(, ,) (S (VP (VBG *paying)))", ""),
    ],
)
def test_a_complement_has_a_frame_and_an_adverbial_has_none(complement, frame, target_in):
    link = clause_of(target_in(f"(S (NP (PRP She)) (VP (VBD said) {complement}))")).link
    assert (link.kind, link.frame, link.verb_above) == ("complement" if frame else "adverbial", frame, 1)
