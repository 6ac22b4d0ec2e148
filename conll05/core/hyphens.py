"""Joining the words that a tokeniser cut at their hyphens, since the classic Treebank keeps them whole."""

from collections.abc import Sequence
from math import inf

from conll05.core.tree import PUNCTUATION, Tree, read_tree

_PREFIXES = frozenset({"re", "co", "pre", "de", "dis", "mis", "un", "e"})


def _hyphenated(parent: Tree, before: Tree, hyphen: Tree, after: Tree) -> list[Tree] | None:
    """Return the leaves that replace three sisters once a hyphen joins its neighbours, or None if it does not."""
    left, right = before.leaves(), after.leaves()
    if len(left) > 2 or len(right) > 1 or left[-1].label in PUNCTUATION or right[0].label in PUNCTUATION:
        return None
    keeps_tag = right[0].label in ("NNP", "NNPS", "CD") or parent.label in ("NP", "VP")
    word = left[-1].word + hyphen.word + right[0].word
    return [*left[:-1], Tree(right[0].label if keeps_tag else "JJ", [], word)]


def join_hyphens(tree: Tree) -> Tree:
    """Make one word of "well - known", as the classic Treebank does. The result has fewer tokens."""
    for node in reversed(tree.nodes()):
        children: list[Tree] = []
        for child in node.children:
            follows_hyphen = len(children) > 1 and children[-1].label == "HYPH"
            if follows_hyphen and (joined := _hyphenated(node, children[-2], children[-1], child)):
                children[-2:] = joined
            else:
                children.append(child)
        if len(children) == 1 and len(node.children) > 1 and node.label in ("NML", "ADJP"):
            # What is left of the phrase is one modifier.
            node.label, node.word, node.children = children[0].label, children[0].word, []
        elif children:
            node.adopt(children)
    return read_tree(str(tree))  # renumbers the tokens


def _is_prefixed_word(prefix: str, hyphen: str, word: str) -> bool:
    return hyphen == "-" and prefix.lower() in _PREFIXES and word.isalpha() and word.lower() not in _PREFIXES


class JoinedPrefixes:
    """A sentence's words with each "re - elected" as one, since a parser takes a prefix on its own for the verb."""

    def __init__(self, tokens: Sequence[str]) -> None:
        self._tokens = tokens
        self._starts: list[int] = []  # of the prefixes, among the tokens
        if "-" in tokens:
            self._starts = [start for start in range(len(tokens) - 2) if _is_prefixed_word(*tokens[start : start + 3])]
        self.words = list(tokens)
        for start in reversed(self._starts):
            self.words[start : start + 3] = ["".join(tokens[start : start + 3])]

    def positions(self, of_tokens: Sequence[int]) -> list[int]:
        """Return where some tokens are among the joined words."""
        return [index - self._merged_before(index) for index in of_tokens]

    def _merged_before(self, index: int) -> int:
        """Count the tokens up to this one that became part of an earlier one: two for each whole prefixed word."""
        return sum(min(index - start, 2) for start in self._starts if start < index)

    def split_again(self, tree: Tree) -> Tree:
        """Return a parse of the joined words as one of the tokens. The word after the hyphen keeps the tag."""
        if not self._starts:
            return tree
        leaves = tree.leaves()
        for start, position in zip(self._starts, self.positions(self._starts), strict=True):
            prefix, hyphen, word = self._tokens[start : start + 3]
            leaf = leaves[position]
            leaf.word = word
            assert leaf.parent is not None
            sisters = list(leaf.parent.children)
            sisters[leaf.rank : leaf.rank] = [Tree("JJ", [], prefix), Tree("HYPH", [], hyphen)]
            leaf.parent.adopt(sisters)
        return read_tree(str(tree), deepest=inf)  # renumbers the tokens
