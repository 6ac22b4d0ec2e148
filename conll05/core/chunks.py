"""Shallow trees: base chunks inside clauses, with no other structure."""

from typing import NamedTuple

from conll05.core.tree import CLAUSES, PUNCTUATION, Tree

_CHUNK_OF_PHRASE = {
    **dict.fromkeys(("NP", "WHNP", "NX", "NAC", "NML", "QP"), "NP"),
    **dict.fromkeys(("PP", "WHPP"), "PP"),
    **dict.fromkeys(("ADVP", "WHADVP"), "ADVP"),
    **dict.fromkeys(("ADJP", "WHADJP"), "ADJP"),
    **{label: label for label in ("VP", "SBAR", "PRT", "CONJP", "INTJ")},
}
_INSIDE_BASE_NP = frozenset({"ADJP", "ADVP", "QP", "NAC", "NML", "NX", "UCP"})
_OUTSIDE = PUNCTUATION | {"CC"}  # of every chunk but a base noun phrase


def _chunk_owner(leaf: Tree) -> Tree | None:
    """Return the phrase whose chunk holds this word."""
    phrase = leaf.parent
    assert phrase is not None
    while phrase.label in _INSIDE_BASE_NP and phrase.parent and phrase.parent.label in _INSIDE_BASE_NP | {"NP"}:
        if phrase.parent.label == "NP" and phrase.rank and phrase.parent.children[0].label == "NP":
            break  # it follows the noun, as in "a man, 61 years old"
        phrase = phrase.parent
    if leaf.label in _OUTSIDE and (phrase.label != "NP" or any(child.label == "NP" for child in phrase.children)):
        return None
    if leaf.label == "POS" and phrase.parent and phrase.parent.label == "NP":
        return phrase.parent  # a possessive marker opens the next chunk
    if phrase.label == "ADVP" and phrase.parent and phrase.parent.label == "VP":
        later_sisters = phrase.parent.children[phrase.rank :]
        if any(sister.label == "VP" for sister in later_sisters):
            phrase = phrase.parent  # an adverb inside the verb group, as in "has often won"
    return phrase if phrase.label in _CHUNK_OF_PHRASE else None


class _Chunk(NamedTuple):
    owner: Tree | None  # None for a word outside any chunk
    leaves: list[Tree]


def _continues(chunk: _Chunk, owner: Tree | None) -> bool:
    """Tell whether a word with this owner extends the chunk. Nested verb phrases make one: "will have won"."""
    if owner is None or chunk.owner is None:
        return False
    return owner is chunk.owner or owner.label == chunk.owner.label == "VP"


def _base_chunks(tree: Tree) -> list[Tree]:
    """Return the chunks, and the words between them, as new nodes."""
    chunks: list[_Chunk] = []
    for leaf in tree.leaves():
        owner = _chunk_owner(leaf)
        copy = Tree(leaf.label, [], leaf.word, leaf.start)
        if chunks and _continues(chunks[-1], owner):
            chunks[-1].leaves.append(copy)
        else:
            chunks.append(_Chunk(owner, [copy]))
    return [Tree(_CHUNK_OF_PHRASE[owner.label], leaves) if owner else leaves[0] for owner, leaves in chunks]


def chunk_tree(tree: Tree) -> Tree:
    """Derive chunks from a full parse, in the manner of CoNLL-2000, and keep the parse's clauses around them."""
    units = _base_chunks(tree)
    clauses = [node for node in tree.nodes() if node.label in CLAUSES and node is not tree]
    for clause in reversed(clauses):  # inner ones first
        inside = [rank for rank, unit in enumerate(units) if clause.start <= unit.start and unit.end <= clause.end]
        if inside and units[inside[0]].start == clause.start:
            covered = slice(inside[0], inside[-1] + 1)
            units[covered] = [Tree("S", units[covered])]
    return Tree("S", units)
