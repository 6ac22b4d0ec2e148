import pytest

from conll05.core.frames import Argument, Frame, Predicate
from conll05.core.sentences import AnnotatedSentence, ParsedSentence, WeightedTree
from conll05.core.tree import flat_tree
from conll05.models.settings import Source
from conll05.parsers.marked import Tagged
from conll05.training.data import TrainingSet
from conll05.training.marked_parser import train_marked_parser

TREE = "(S (NP (PRP She)) (VP (VBD ate) (NP (DT a) (NN pie)) (PP (IN at) (NP (NN noon)))))"
SENTENCE = Tagged(["She", "ate", "a", "pie", "at", "noon"], ["PRP", "VBD", "DT", "NN", "IN", "NN"])


def trained(mark):
    arguments = (Argument("A0", ((0, 1),)), Argument("A1", ((2, 4),)), Argument("AM-TMP", ((4, 6),)))
    frame = Frame(Predicate(1, "eat"), arguments)
    sentence = AnnotatedSentence("", tuple(SENTENCE.words), (frame,), {"gold": TREE})
    return train_marked_parser([TrainingSet(Source(syntax="gold"), [sentence] * 5)], mark, seed=0)


@pytest.mark.parametrize(
    ("mark", "phrases"),
    [("AN", ["S", "NP+AN", "VP", "NP+AN", "PP", "NP"]), ("AM", ["S", "NP", "VP", "NP", "PP+AM", "NP"])],
)
def test_each_parser_learns_its_own_marks(mark, phrases):
    assert [node.label for node in trained(mark).marked_tree(SENTENCE).nodes() if node.children] == phrases


def test_a_labeler_gets_the_tree_without_marks_and_with_its_verb_and_tags():
    given = flat_tree(SENTENCE.words, ["PRP", "NN", "DT", "NN", "IN", "NNP"])  # the parser has seen neither VB nor NNP
    tree = trained("AN").reparse(ParsedSentence([WeightedTree(1.0, given)], {1: "eat"})).best_tree
    assert [leaf.label for leaf in tree.leaves()] == ["PRP", "VB", "DT", "NN", "IN", "NNP"] and "+" not in str(tree)
