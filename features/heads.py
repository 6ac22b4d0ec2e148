"""Head words by the rules of Collins (1999), and content words after Surdeanu et al. (2003)."""

from collections.abc import Iterator
from functools import lru_cache

from conll05.core.tree import PUNCTUATION, Tree

# For each phrase: the side to search from, and the children to look for, best first.
_RULES = {
    "ADJP": "left NNS QP NN $ ADVP JJ VBN VBG ADJP JJR NP JJS DT FW RBR RBS SBAR RB",
    "ADVP": "right RB RBR RBS FW ADVP TO CD JJR JJ IN NP JJS NN",
    "CONJP": "right CC RB IN",
    "FRAG": "right",
    "LST": "right LS :",
    "NAC": "left NN NNS NNP NNPS NP NAC EX $ CD QP PRP VBG JJ JJS JJR ADJP FW",
    "PP": "right IN TO VBG VBN RP FW",
    "PRT": "right RP",
    "QP": "left $ IN NNS NN JJ RB DT CD QP JJR JJS",
    "RRC": "right VP NP ADVP ADJP PP",
    "S": "left TO IN VP S SBAR ADJP UCP NP",
    "SBAR": "left WHNP WHPP WHADVP WHADJP IN DT S SQ SINV SBAR FRAG",
    "SBARQ": "left SQ S SINV SBARQ FRAG",
    "SINV": "left VBZ VBD VBP VB MD VP S SINV ADJP NP",
    "SQ": "left VBZ VBD VBP VB MD VP SQ",
    "UCP": "right",
    "VP": "left TO VBD VBN MD VBZ VB VBG VBP VP ADJP NN NNS NP",
    "WHADJP": "left CC WRB JJ ADJP",
    "WHADVP": "right CC WRB",
    "WHNP": "left WDT WP WP$ WHADJP WHPP WHNP",
    "WHPP": "right IN TO FW",
}
# Noun phrases are searched several times, each time for any of a set of children.
_NOUN_SEARCHES = (
    ("right", {"NN", "NNP", "NNPS", "NNS", "NX", "POS", "JJR"}),
    ("left", {"NP"}),
    ("right", {"$", "ADJP", "PRN"}),
    ("right", {"CD"}),
    ("right", {"JJ", "JJS", "RB", "QP"}),
)
# The children that carry the meaning of a phrase whose head is a function word.
CONTENT = {
    "PP": {"NP", "S", "SBAR", "PP", "ADJP", "ADVP", "WHNP"},
    "WHPP": {"WHNP"},
    "SBAR": {"S", "SQ", "SINV", "SBAR", "FRAG"},
    "SQ": {"VP"},
    "VP": {"VP"},
}


def _searches(label: str, children: tuple[str, ...]) -> Iterator[tuple[str, set[str]]]:
    """Yield the searches to make, in order: the side to start from, and the labels that end the search."""
    if label in ("NP", "NX"):
        side = "right"
        yield from _NOUN_SEARCHES
    else:
        side, *wanted = _RULES.get(label, "left").split()
        yield from ((side, {child}) for child in wanted if child in children)
    yield side, set(children) - PUNCTUATION


@lru_cache(maxsize=100_000)
def head_rank(label: str, children: tuple[str, ...]) -> int:
    """Return the position of the child that heads the rule `label → children`: 0 for VP → VBD NP."""
    for side, labels in _searches(label, children):
        if not labels.isdisjoint(children):
            ranks = [rank for rank, child in enumerate(children) if child in labels]
            rank = ranks[0] if side == "left" else ranks[-1]
            # In a coordination, the first conjunct heads.
            is_conjunct = rank > 1 and children[rank - 1] == "CC" and children[rank - 2] not in PUNCTUATION
            return rank - 2 if is_conjunct else rank
    return 0


def mark_head(node: Tree) -> None:
    """Give a phrase its head, once its children have theirs."""
    children = node.children
    rank = head_rank(node.label, tuple([child.label for child in children])) if len(children) > 1 else 0
    node.head_child = children[rank]
    node.head = node.head_child.head


def mark_heads(tree: Tree) -> list[Tree]:
    """Give every node its head, and return the leaves."""
    leaves = [tree] * (tree.end - tree.start)
    for node in reversed(tree.by_level()):
        if node.children:
            mark_head(node)
        else:
            node.head = node.start
            leaves[node.start - tree.start] = node
    return leaves


def content_head(node: Tree) -> int:
    """Return the position of the word that carries a phrase's meaning: not "in" but "March", not "has" but "sold"."""
    while node.children:
        following = node.head_child
        if wanted := CONTENT.get(node.label):
            for child in node.children:
                if child.label in wanted:
                    following = child
                    break
        elif following.label == "POS" and following.rank:  # not the "'s" but its owner
            following = node.children[following.rank - 1]
        node = following
    return node.start
