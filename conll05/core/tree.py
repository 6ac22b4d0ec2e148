"""Constituency trees whose nodes know their token spans."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from conll05._support.errors import InputError
from conll05._support.limits import MAX_TREE_DEPTH
from conll05.core.spelling import escape

ROOT_LABELS = frozenset({"", "ROOT", "TOP", "S1"})
PUNCTUATION = frozenset({",", ".", ":", "``", "''", "-LRB-", "-RRB-"})
CLAUSES = frozenset({"S", "SINV", "SQ", "SBAR", "SBARQ"})
TRACE = "-NONE-"
# The Treebank's tags for words (Santorini 1990), then those that its revision and Charniak's parser added.
WORD_TAGS = frozenset(
    {"CC", "CD", "DT", "EX", "FW", "IN", "JJ", "JJR", "JJS", "LS", "MD", "NN", "NNS", "NNP", "NNPS", "PDT", "POS"}
    | {"PRP", "PRP$", "RB", "RBR", "RBS", "RP", "SYM", "TO", "UH", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "WDT"}
    | {"WP", "WP$", "WRB", "$", "#"}
    | {"ADD", "AFX", "GW", "HYPH", "NFP", "AUX", "AUXG"}
)
KNOWN_TAGS = WORD_TAGS | PUNCTUATION

# An opening bracket with its label (and, for a leaf, its word and closing bracket), or anything else.
_PIECE = re.compile(r"\(\s*([^\s()]*)(?:\s+([^\s()]+)\s*\))?|(\)|[^\s()]+)")
_TAG = re.compile(r"\(\s*([^\s()]*+)\s++[^\s()]++\s*+\)")  # of a leaf
# A leaf whose word is a bare bracket, as in (-LRB- () or () )). Only after a tag: "(NP ))" is an empty phrase.
_BRACKET_TAGS = "|".join(map(re.escape, sorted(KNOWN_TAGS | {"_", "XX", "UNK", "PUNCT", "(", ")"})))
_RAW_BRACKET = re.compile(rf"\((?P<tag>{_BRACKET_TAGS})[ \t]+(?P<word>[()])\)")
_HOW_TO_WRITE_BRACKETS = "write a bracket in a word as -LRB- or -RRB-"
_NO_CHILDREN: list[Tree] = []  # all leaves share it, which leaves the garbage collector less to walk


class Tree:
    """A phrase, or a leaf: a tag with its word. It covers the tokens from `start` up to, but not including, `end`."""

    __slots__ = ("label", "children", "word", "start", "end", "parent", "rank", "head", "head_child")

    head: int  # the head word's position, once the head rules have run
    head_child: Tree

    def __init__(self, label: str, children: list[Tree], word: str = "", start: int = 0) -> None:
        self.label = label
        self.word = word
        self.parent: Tree | None = None
        self.rank = 0  # position among the parent's children
        if children:
            self.adopt(children)
        else:
            self.children, self.start, self.end = _NO_CHILDREN, start, start + 1

    def adopt(self, children: list[Tree]) -> None:
        """Make these the node's children, and its span theirs."""
        self.children = children
        self.start = children[0].start
        self.end = children[-1].end
        for rank, child in enumerate(children):
            child.parent = self
            child.rank = rank

    def discard(self) -> None:
        """Cut the links to parents, so that the nodes are freed at once, and not by Python's garbage collector."""
        for node in self.by_level():
            node.parent = None

    def by_level(self) -> list[Tree]:
        """Return every node, from the top down. This is quicker than `nodes`."""
        found = [self]
        for node in found:
            found += node.children
        return found

    def nodes(self) -> list[Tree]:
        """Return every node, parents before their children, left to right."""
        found, waiting = [], [self]
        while waiting:
            node = waiting.pop()
            found.append(node)
            if node.children:
                waiting += node.children[::-1]
        return found

    def leaves(self) -> list[Tree]:
        """Return the tagged words, left to right."""
        found, waiting = [], [self]
        while waiting:
            node = waiting.pop()
            if node.children:
                waiting += node.children
            else:
                found.append(node)
        return found[::-1]

    def words(self) -> list[str]:
        """Return the words, left to right, as the tree spells them."""
        return [leaf.word for leaf in self.leaves()]

    def ancestors(self) -> Iterator[Tree]:
        """Yield the parent, its parent, and so on up to the root."""
        node = self.parent
        while node is not None:
            yield node
            node = node.parent

    def __str__(self) -> str:
        return self.in_brackets()

    def in_brackets(self, words: Sequence[str] = ()) -> str:
        """Spell the tree on one line, with its own words or else with the given `words` of its sentence."""
        pieces: list[str] = []
        waiting: list[Tree | None] = [self]  # None stands for a closing bracket
        while waiting:
            node = waiting.pop()
            if node is None:
                pieces.append(")")
            elif node.children:
                pieces.append(" (" + node.label)
                waiting.append(None)
                waiting += node.children[::-1]
            else:
                pieces.append(f" ({node.label} {words[node.start] if words else node.word})")
        return "".join(pieces)[1:]

    def __repr__(self) -> str:
        return f"Tree({self.label}, {self.start}:{self.end})"


@lru_cache(maxsize=4096)
def bare_label(label: str) -> str:
    """Drop a label's function tags and index: NP-SBJ-1 gives NP."""
    return re.split(r"[-=|]", label)[0] or label


def lacks_tags(tags: Iterable[str]) -> bool:
    """Tell whether a sentence is yet to be tagged: it has a VERB, or more stand-ins (_, XX, UNK) than real tags."""
    of_words = [tag for tag in tags if tag not in PUNCTUATION]
    stand_ins = [tag for tag in of_words if tag not in WORD_TAGS]
    return "VERB" in of_words or len(stand_ins) > len(of_words) / 2


def tags_in(brackets: str) -> list[str]:
    """Return a bracketed tree's tags, without the work of building it."""
    return _TAG.findall(brackets)


def escape_raw_brackets(brackets: str) -> str:
    """Spell each bracket that is a word as the Treebank does, since some parsers print it as it stands."""
    if "()" not in brackets and " ))" not in brackets:
        return brackets
    return _RAW_BRACKET.sub(lambda leaf: f"({escape(leaf['tag'])} {escape(leaf['word'])})", brackets)


def _unbalanced(cause: str, brackets: str) -> InputError:
    """Point at the likely place: the word after which the tree first closes, or its last word."""
    depth, last_word = 0, ""
    for _, word, other in _PIECE.findall(brackets):
        last_word = word or last_word
        if not word:
            depth += -1 if other else 1
        if depth <= 0:
            break
    place = f" (the tree ends after the word {last_word[:40]!r})" if last_word else ""
    return InputError(f"{cause}{place}; {_HOW_TO_WRITE_BRACKETS}")


def read_tree(brackets: str, keep_traces: bool = False, deepest: float = MAX_TREE_DEPTH) -> Tree:
    """Read one bracketed tree, dropping its root wrapper, its function tags and (unless asked) its traces."""
    brackets = escape_raw_brackets(brackets)
    labels: list[str] = []  # of the phrases that are open, outermost first
    siblings: list[Tree] = []  # the children so far of the innermost
    above: list[list[Tree]] = []  # and those of each phrase around it
    position = 0
    for label, word, other in _PIECE.findall(brackets):
        if word:  # a leaf
            if label != TRACE or keep_traces:
                siblings.append(Tree(label, [], word, position))
                position += 1
        elif not other:  # a phrase opens
            labels.append(label)
            above.append(siblings)
            siblings = []
            if len(labels) > deepest:
                raise InputError(f"the tree is over {deepest} levels deep")
        elif other != ")":
            raise InputError(
                f"the word {other[:40]!r} has no tag; write each word as (TAG word), and {_HOW_TO_WRITE_BRACKETS}"
            )
        elif labels:  # a phrase closes
            children, label = siblings, labels.pop()
            siblings = above.pop()
            if len(children) == 1 and label in ROOT_LABELS:
                siblings.append(children[0])
            elif children:
                siblings.append(Tree("X" if label in ROOT_LABELS else bare_label(label), children))
        else:
            raise _unbalanced("a closing bracket has no opening bracket", brackets)
    if labels:
        raise _unbalanced(f"{len(labels)} opening bracket(s) are never closed", brackets)
    if len(siblings) != 1:
        raise InputError("expected one tree, but found " + (str(len(siblings)) if siblings else "no words"))
    return siblings[0] if siblings[0].children else Tree("X", siblings)


def flat_tree(words: Iterable[str], tags: Iterable[str]) -> Tree:
    """Return the tree of last resort: every word under one node."""
    return Tree("X", [Tree(tag, [], word, i) for i, (word, tag) in enumerate(zip(words, tags, strict=True))])
