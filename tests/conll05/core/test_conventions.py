from conll05.core.conventions import make_classic, raise_punctuation
from conll05.core.hyphens import join_hyphens
from conll05.core.tree import read_tree

CLEAN = "(S (NP (PRP It)) (VP (VBD fell)) (. .))"


def test_revised_conventions_become_classic():
    revised = "(S (NP (NML (NN oil) (NN price)) (NNS cuts)) (VP (AUX are) (PP (IN to) (NP (ADD a.com)))))"
    classic = "(S (NP (NN oil) (NN price) (NNS cuts)) (VP (VBP are) (PP (TO to) (NP (NN a.com)))))"
    assert str(make_classic(read_tree(revised))) == classic
    split = read_tree("(NP (ADJP (RB well) (HYPH -) (VBN known)) (NN cook))")
    assert str(join_hyphens(split)) == "(NP (JJ well-known) (NN cook))"


def test_collins_punctuation_is_raised():
    assert str(raise_punctuation(read_tree("(S (NP (PRP It)) (VP (VBD fell) (. .)))"))) == CLEAN
