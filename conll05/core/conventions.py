"""Bringing other parsers' and treebanks' trees to the conventions of the classic Penn Treebank."""

from conll05.core.tree import Tree

_REVISED_PHRASES = frozenset({"NML", "EDITED", "META"})
_REVISED_TAGS = {"ADD": "NN", "AFX": "JJ", "GW": "NN", "XX": "NN", "NFP": "SYM", "AUXG": "VBG"}
_AUXILIARY_TAGS = {
    **dict.fromkeys(("is", "'s", "has", "does"), "VBZ"),
    **dict.fromkeys(("am", "are", "'m", "'re", "have", "'ve", "do"), "VBP"),
    **dict.fromkeys(("was", "were", "had", "'d", "did"), "VBD"),
    **dict.fromkeys(("been", "done"), "VBN"),
}
DOUBTFUL_TAGS = frozenset({"AUX", "IN", ".", ",", *_REVISED_TAGS})
_TRAILING = frozenset({",", ".", ":", "``", "''"})


def classic_tag(tag: str, word: str) -> str:
    """Return the classic Treebank's tag for a word in lower case, given another parser's."""
    if tag == "AUX":  # Charniak's tag for every form of be, have and do
        return _AUXILIARY_TAGS.get(word, "VB")
    if word == "to" and tag == "IN":
        return "TO"
    if tag == "." and word not in (".", "?", "!") and word.startswith(".."):
        return ":"
    if tag == "," and word != ",":
        return ":"
    return _REVISED_TAGS.get(tag, tag)


def make_classic(tree: Tree) -> Tree:
    """Remove, in place, what the revised Treebank and Charniak's parser added: NML nodes and extra tags."""
    nodes = tree.by_level()
    has_revised = not _REVISED_PHRASES.isdisjoint([node.label for node in nodes])
    for node in reversed(nodes):
        if node.label in DOUBTFUL_TAGS and not node.children:
            node.label = classic_tag(node.label, node.word.lower())
        elif has_revised and node.children:
            children = []
            for child in node.children:
                if child.label in _REVISED_PHRASES and child.children:
                    children += child.children
                else:
                    children.append(child)
            node.adopt(children)
    return tree


def raise_punctuation(tree: Tree) -> Tree:
    """Lift, in place, the punctuation that Collins' parser leaves at the end of the phrase before it."""
    for node in reversed(tree.nodes()):
        children = []
        for child in node.children:
            kept = len(child.children)
            while kept > 1 and child.children[kept - 1].label in _TRAILING:
                kept -= 1
            children += [child, *child.children[kept:]]
            if kept < len(child.children):
                child.adopt(child.children[:kept])
        if children:
            node.adopt(children)
    return tree
