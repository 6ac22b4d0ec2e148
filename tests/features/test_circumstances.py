import pytest

from conll05.core.tree import read_tree
from conll05.features.circumstances import describe_event
from conll05.features.context import Parse, Target
from conll05.features.dependency_heads import dependency_head

BROKE = "(VBD broke) (NP (PRP it))"
BREAK = "(VB break) (NP (PRP it))"
TO_BREAK = f"(S (VP (TO to) (VP {BREAK})))"


@pytest.mark.parametrize(
    ("verb_phrase", "intent", "factuality"),
    [
        (BROKE, None, None),
        (f"(ADVP (RB unwittingly)) {BROKE}", "unaware", None),
        (f"(ADVP (RB suddenly)) {BROKE}", None, None),
        ("(VBD broke) (NP (NP (PRP it)) (PP (IN by) (NP (NN chance))))", "unintended", None),  # attached too low
        (f"{BROKE} (PP (IN in) (NP (DT the) (NN accident)))", None, None),
        (f"{BROKE} (PP (IN without) (S (VP (VBG realizing))))", "unaware", None),
        (f"(VBD did) (RB not) (VP {BREAK})", None, "negated"),
        (f"(VBD did) (RB not) (VP {BREAK} (PP (IN on) (NP (NN purpose))))", "unintended", None),
        (f"(ADVP (RB accidentally)) (VBD did) (RB not) (VP {BREAK})", "unintended", "negated"),
        (f"(MD might) (VP {BREAK})", None, "possible"),
        (f"(VBD failed) {TO_BREAK}", None, "negated"),
        (f"(VBD did) (RB not) (VP (VB intend) {TO_BREAK})", "unintended", None),
        (f"(VP {BROKE}) (CC and) (VP (ADVP (RB accidentally)) (VBD fell))", None, None),
    ],
)
def test_a_clause_says_whether_its_event_happened_and_was_meant(verb_phrase, intent, factuality, labeler):
    parse = Parse(read_tree(f"(S (NP (PRP She)) (VP {verb_phrase}))"), labeler.model.lexicon)
    event = describe_event(Target(parse, parse.words.index("break"), "break"), labeler.properties.meanings)
    assert (event.intent, event.factuality, event.verb.effect) == (intent, factuality, "caused change")


@pytest.mark.parametrize(
    ("phrase", "head"),
    [
        ("(NP (NNS cats) (, ,) (NNS dogs) (CC and) (NNS mice))", "cats"),
        ("(NP (NP (NNP Rex) (POS 's)) (NN bone))", "bone"),
        ("(NP ($ $) (CD 5))", "$"),
    ],
)
def test_dependency_heads(phrase, head, labeler):
    tree = Parse(read_tree(phrase), labeler.model.lexicon).tree
    assert tree.words()[dependency_head(tree, tree.end)] == head
