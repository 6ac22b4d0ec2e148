from conll05._support.files import read_lines
from conll05.core.tree import read_tree
from conll05.data import FOLDER
from conll05.formats.brackets import split_trees
from conll05.parsers.builtin.transitions import FINISH, HEAD_LEFT, HEAD_RIGHT, SHIFT, Grammar, derivation

TREES = [read_tree(brackets) for _, brackets in split_trees(read_lines(FOLDER / "samples.mrg"))]


def test_a_derivation_rebuilds_its_tree():
    grammar = Grammar.of(map(derivation, TREES), 1)
    for tree in TREES:
        assert str(grammar.build([grammar.numbers[step] for step in derivation(tree)], tree.words())) == str(tree)


def test_right_sisters_join_the_head_before_left_ones():
    tree = read_tree("(VP (RB never) (VBD went) (RP out))")
    shifts = [(SHIFT, "RB"), (SHIFT, "VBD"), (SHIFT, "RP")]
    assert derivation(tree) == [*shifts, (HEAD_LEFT, "VP*"), (HEAD_RIGHT, "VP"), (FINISH, "")]
