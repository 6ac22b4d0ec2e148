from conll05.core.hyphens import JoinedPrefixes
from conll05.core.tree import read_tree

TOKENS = ["They", "re", "-", "elected", "her"]


def test_a_prefix_is_joined_to_its_word():
    joined = JoinedPrefixes(TOKENS)
    assert joined.words == ["They", "re-elected", "her"]
    assert joined.positions(range(5)) == [0, 1, 1, 1, 2]


def test_only_a_prefix_is_joined():
    assert JoinedPrefixes(["well", "-", "known"]).words == ["well", "-", "known"]


def test_the_parse_is_split_into_the_tokens_again():
    parse = read_tree("(S (NP (PRP They)) (VP (VBD re-elected) (NP (PRP her))))")
    split = JoinedPrefixes(TOKENS).split_again(parse)
    assert str(split) == "(S (NP (PRP They)) (VP (JJ re) (HYPH -) (VBD elected) (NP (PRP her))))"
