from conll05.core.tree import read_tree
from conll05.features.atoms.feature_papers import survives_pruning
from conll05.features.context import Parse, Target
from conll05.features.lexicon import Lexicon
from conll05.features.pruning import PRUNERS

OWNER = "(S (NP (NP (DT The) (NN owner)) (PP (IN of) (NP (NNP Rex)))) (VP (MD will) (VP (VB pay) (NP (PRP it)))) (. .))"
RELATIVE = (
    "(S (NP (PRP We)) (VP (VBD saw) (NP (NP (DT the) (NN dog)) (SBAR (WHNP (WDT that)) "
    "(S (VP (VBD tried) (S (VP (TO to) (VP (VB bark) (ADVP (RB loudly))))))))) (NP (NN today))))"
)


def target(brackets, word):
    tree = read_tree(brackets)
    return Target(Parse(tree, Lexicon()), tree.words().index(word), word)


def texts(pruner, brackets, word):
    return [" ".join(candidate.words) for candidate in PRUNERS[pruner](target(brackets, word))]


def test_soft_pruning_keeps_more_than_xue_palmer_and_a_feature_tells_which():
    survives = {" ".join(found.words): survives_pruning(found) for found in PRUNERS["soft"](target(OWNER, "pay"))}
    assert survives == {"it": "yes", "will": "yes", "the owner of rex": "yes", "the owner": "no", "of rex": "no"}


def test_nearby_goes_seven_steps_up_and_one_down():
    tree = "(S (NP (PRP We)) (VP (VBD put) (NP (DT a) (NN tax)) (PP (IN on) (NP (NP (NNS cars)) (ADJP (JJ abroad))))))"
    assert texts("nearby", tree, "put") == ["a tax", "on cars abroad", "on", "cars abroad", "we"]
    assert "that" in texts("nearby", RELATIVE, "bark") and "we" not in texts("nearby", RELATIVE, "bark")


def test_attachments_join_and_part_a_prepositional_phrase():
    low = "(S (NP (PRP We)) (VP (VBD put) (NP (NP (DT a) (NN tax)) (PP (IN on) (NP (NNS cars))))))"
    high = "(S (NP (PRP We)) (VP (VBD put) (NP (DT a) (NN tax)) (PP (IN on) (NP (NNS cars)))))"
    assert all({"a tax", "on cars", "a tax on cars"} <= set(texts("attachments", tree, "put")) for tree in (low, high))


def test_tree_matching_finds_the_clauses_phrases_and_what_fills_its_gap():
    assert texts("tree-matching", OWNER, "pay") == ["the owner of rex", "will", "it"]
    assert texts("tree-matching", RELATIVE, "bark")[-3:] == ["the dog", "that", "loudly"]
    said = "(S (NP (PRP We)) (VP (VBD said) (SBAR (IN that) (S (NP (PRP it)) (VP (VBD fell))))))"
    assert texts("tree-matching", said, "fell") == ["it"]


def test_collapsing_drops_the_words_of_base_phrases_but_not_a_modal():
    assert texts("collapsed", OWNER, "pay") == ["the owner of rex", "the owner", "of rex", "of", "rex", "will", "it"]


def test_nothing_after_the_verbs_own_clause_is_kept():
    dropped = set(texts("all", RELATIVE, "bark")) - set(texts("clause-or-before", RELATIVE, "bark"))
    assert dropped == {"today"}
