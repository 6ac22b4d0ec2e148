import pytest

from conll05.core.tree import read_tree
from conll05.features.context import Parse, Target
from conll05.features.lexicon import Lexicon, bundled_lexicon
from conll05.features.pruning import PRUNERS

PAID = (
    "(S (NP (NP (DT The) (NN owner)) (PP (IN of) (NP (NNP Rex)))) "
    "(VP (MD will) (VP (VB pay) (NP (DT the) (NN fine)) (PP (IN in) (NP (NNP March))))) (. .))"
)


def target(brackets, word, lexicon=None):
    tree = read_tree(brackets)
    return Target(Parse(tree, lexicon or Lexicon()), tree.words().index(word), word)


def texts(pruner, verb):
    return [" ".join(candidate.words) for candidate in PRUNERS[pruner](verb)]


def test_xue_palmer_keeps_sisters_and_a_pps_children_but_not_conjuncts():
    assert texts("xue-palmer", target(PAID, "pay")) == [
        "the fine",
        "in march",
        "in",
        "march",
        "will",
        "the owner of rex",
    ]
    joined = "(S (NP (PRP He)) (VP (VP (VB go)) (CC and) (VP (VB see))))"
    assert texts("xue-palmer", target(joined, "see")) == ["he"]


def test_repairs_undo_attachment_errors():
    assert "the fine in march" in texts("repaired", target(PAID, "pay"))
    low = "(VP (VB pay) (PP (IN for) (NP (NP (PRP it)) (PP (IN in) (NP (NNP March))))))"
    assert {"for it", "in march"} <= set(texts("repaired", target(low, "pay")))


@pytest.mark.parametrize(
    ("brackets", "verb", "added"),
    [
        ("(S (VP (VP (VB buy)) (CC and) (VP (MD will) (VP (VB sell) (NP (NNS cars))))))", "buy", {"cars"}),
        ("(S (VP (VP (VB set) (PRT (RP up))) (CC and) (VP (VB run) (NP (PRP it)))))", "set", {"it"}),
        ("(S (VP (VP (VB buy) (NP (NN oil))) (CC and) (VP (VB sell) (NP (NNS cars)))))", "buy", set()),
        ("(VP (VB grant) (NP (DT the) (NN suspect) (NN bail)))", "grant", {"the suspect", "bail"}),
        ("(VP (VB tell) (NP (NNS children) (JJ long) (NNS tales)))", "tell", {"children", "long tales"}),
        ("(VP (VB eat) (NP (DT the) (NN apple) (NN pie)))", "eat", set()),
        ("(S (S (NP (PRP We)) (VP (VBP sing))) (CC and) (S (VP (VBP dance))))", "dance", {"we"}),
        ("(S (S (NP (PRP We)) (VP (VBP sing))) (CC and) (S (NP (PRP you)) (VP (VBP dance))))", "dance", set()),
        (
            "(NP (NP (NP (NNS levels)) (PP (IN of) (NP (NNS lakes)))) (SBAR (WHNP (WDT that)) (S (VP (VBP freeze)))))",
            "freeze",
            {"lakes"},
        ),
        (
            "(NP (NP (NNS sales)) (PP (IN of) (NP (NP (NNS cars)) (SBAR (WHNP (WDT that)) (S (VP (VBP rise)))))))",
            "rise",
            {"sales of cars"},
        ),
    ],
)
def test_extended_pruning_adds_what_a_conjunct_or_a_noun_phrase_hides(brackets, verb, added):
    predicate = target(brackets, verb, bundled_lexicon())
    assert set(texts("extended", predicate)) - set(texts("repaired", predicate)) == added


def test_extended_pruning_drops_the_modal_of_another_clause_but_not_the_verbs_own():
    tree = "(S (NP (PRP We)) (VP (MD may) (VP (VB try) (S (VP (TO to) (VP (VB pay)))))))"
    assert texts("repaired", target(tree, "pay")) == ["may", "we"]
    assert texts("extended", target(tree, "pay")) == ["we"]
    assert "may" in texts("extended", target(tree, "try"))
