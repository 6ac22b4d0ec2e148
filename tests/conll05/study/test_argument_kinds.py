import re

import pytest

from conll05.core.frames import Argument, Frame, Predicate
from conll05.core.sentences import AnnotatedSentence
from conll05.core.tree import read_tree
from conll05.features.context import Parse, Target
from conll05.features.lexicon import bundled_lexicon
from conll05.features.pruning import candidate_for
from conll05.study.argument_kinds import CONSTRUCTIONS, construction_of, recall_by_construction


def construction(marked, text):
    """Of the argument with this text, for the verb between stars."""
    verb = next(leaf.start for leaf in read_tree(marked).leaves() if leaf.word.startswith("*"))
    parse = Parse(read_tree(marked.replace("*", "")), bundled_lexicon())
    wanted = text.split()
    start = parse.tree.words().index(wanted[0])
    return construction_of(candidate_for(Target(parse, verb, parse.words[verb]), start, start + len(wanted)))


@pytest.mark.parametrize("name", CONSTRUCTIONS)
def test_a_construction_is_the_first_to_fit_its_example(name):
    tree, text = re.search(r"Example: (\(.+\)) (.+)", CONSTRUCTIONS[name].__doc__).groups()
    assert construction(tree, text) == name


def test_only_the_earlier_verb_shares_and_only_the_later_is_a_second_conjunct():
    tree = "(S (NP (PRP They)) (VP (VBD bought) (CC and) (VBD sold) (NP (NNS cars))))"
    assert construction(tree.replace("sold", "*sold*"), "cars") == "object"
    assert construction(tree.replace("sold", "*sold*"), "They") == "subject of a second conjunct"
    assert construction(tree.replace("bought", "*bought*"), "They") == "subject"


def test_recall_needs_only_frames_and_gold_trees():
    tree = "(S (NP (PRP She)) (VP (VBD paid) (NP (PRP it))))"
    subject, wrong_object = Argument("A0", ((0, 1),)), Argument("A2", ((2, 3),))
    gold = Frame(Predicate(1, "pay"), (subject, Argument("A1", ((2, 3),))))
    with_tree = AnnotatedSentence(name="a", words=("She", "paid", "it"), frames=(gold,), trees={"gold": tree})
    without = AnnotatedSentence(name="b", words=("She", "paid", "it"), frames=(gold,), trees={})
    predicted = [Frame(gold.predicate, (subject, wrong_object))]
    assert recall_by_construction([with_tree, with_tree, without], [predicted, [], predicted]) == {
        "subject": {"count": 2, "found": 1, "recall": 50},
        "object": {"count": 2, "found": 0, "recall": 0},
    }
    assert recall_by_construction([without], [predicted]) == {}
