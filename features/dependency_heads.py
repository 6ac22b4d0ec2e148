"""Head words as Universal Dependencies 1 (Nivre et al. 2016) chooses them, which is how SPR2 names an argument."""

from conll05.core.tree import PUNCTUATION, Tree
from conll05.features.heads import content_head

NOUN_PHRASES = frozenset({"NP", "WHNP", "NX"})
_NOUNS = frozenset({"NN", "NNS", "NNP", "NNPS", "PRP", "NX", "WP"})
_SEPARATORS = frozenset({"CC", "CONJP", ",", "-LRB-"})


def _is_owner(node: Tree) -> bool:
    return bool(node.children) and node.children[-1].label == "POS"


def _first_conjunct(children: list[Tree]) -> list[Tree]:
    """Return the children up to the first "and" or comma that follows a noun."""
    for rank, child in enumerate(children[1:], 1):
        if child.label in _SEPARATORS and children[rank - 1].label in _NOUNS | NOUN_PHRASES:
            return children[:rank]
    return children


def dependency_head(node: Tree, end: int) -> int:
    """Return the head of a phrase's words before `end`. It is the content head, but for these rules of noun phrases.

    The first of a list heads it, as "$" heads an amount, "What" heads "What you say", and "both" "both of which".
    """
    children = [child for child in node.children if child.start < end]
    if node.label == "SBAR" and children[0].label == "WHNP":
        return dependency_head(children[0], end)
    if node.label not in NOUN_PHRASES | {"QP"} or not children:
        return min(content_head(node), end - 1)
    words = [child for child in _first_conjunct(children) if child.label not in PUNCTUATION and not _is_owner(child)]
    currency = [child for child in words if child.label in ("$", "#")]
    nouns = [child for child in words if child.label in _NOUNS]
    phrases = [child for child in words if child.label in NOUN_PHRASES]
    before_modifiers = [child for child in words if child.label not in ("PP", "WHPP", "SBAR", "VP", "S", "PRN")]
    (head,) = currency[:1] or nouns[-1:] or phrases[:1] or before_modifiers[-1:] or children[:1]
    return dependency_head(head, end)
