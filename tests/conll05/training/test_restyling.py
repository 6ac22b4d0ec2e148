import pytest

from conll05.core.tree import read_tree
from conll05.features.lexicon import bundled_lexicon
from conll05.training.restyling import Clause, Restyler

RESCUE = read_tree("(S (NP (DT The) (NN girl)) (VP (VBD rescued) (NP (DT a) (NN swan))) (. .))")


@pytest.mark.parametrize(("style", "wording"), [("headline", "girl rescues swan"), ("command", "rescue a swan")])
def test_a_style_rearranges_a_real_clause(style, wording):
    restyle = getattr(Restyler([RESCUE], bundled_lexicon()), style)
    trees = [restyle(Clause(*RESCUE.children[:2])) for _ in range(30)]
    said = {" ".join(word.lower() for word in tree.words() if word.isalpha()) for tree in trees if tree}
    assert wording in said
    assert all(any(leaf.label.startswith("VB") for leaf in tree.leaves()) for tree in trees if tree)
    assert RESCUE.words() == ["The", "girl", "rescued", "a", "swan", "."]
