"""Many parses as arrays, with a row for each token, a row for each node, and a row for each step up from a verb."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

import numpy as np

from conll05._support.compiling import Array
from conll05._support.ragged import follow, ranges
from conll05._support.strings import Strings
from conll05.core.tree import Tree
from conll05.features.context import Parse, Target
from conll05.features.heads import CONTENT

NO_NODE = -1  # picks the last row of the nodes, which is there for that
_NONE = "none"  # what the atoms call a node or a token that is not there


def _column(things: Sequence[Any], attribute: str, kind: type = np.int64) -> Array:
    """One attribute of each thing."""
    return np.fromiter(map(attrgetter(attribute), things), kind, len(things))


class Tokens:
    """All the sentences end to end, with a token "none" on either side of each."""

    def __init__(self, parses: Sequence[Parse]) -> None:
        tags: list[str] = [_NONE]
        words: list[str | None] = [_NONE]
        firsts = []
        for parse in parses:
            firsts.append(len(tags))
            tags += (*parse.tags, _NONE)
            words += (*parse.words, _NONE)
        self.first = np.array(firsts)  # of each sentence
        self.spelling, self.tag_spelling = np.array(words, object), np.array(tags, object)
        self.tag, self.word = Strings.of(tags), Strings.or_missing(words)

    def __len__(self) -> int:
        return len(self.tag)

    def count(self, is_counted: Array, start: Array, end: Array) -> Array:
        """How many of the tokens of each span are counted."""
        so_far = np.cumsum(is_counted)
        return so_far[end - 1] - so_far[start - 1]


class Nodes:
    """The roots, then their children, and so on down. So sisters lie together, and in the order of their parents."""

    def __init__(self, parses: Sequence[Parse], tokens: Tokens) -> None:
        self.trees = trees = [parse.tree for parse in parses]
        for tree in trees:
            trees += tree.children
        trees.append(_nothing())
        self.spelling = _column(trees, "label", object)
        self.label = Strings.of(self.spelling.tolist())

        numbers, roots = np.arange(len(trees)), len(parses)
        self.child_count = np.fromiter(map(len, map(attrgetter("children"), trees)), np.int64, len(trees))
        self.is_phrase = self.child_count > 0
        self.after_children = roots + np.cumsum(self.child_count)
        self.first_child = self.after_children - self.child_count
        self.last_child = np.where(self.is_phrase, self.after_children - 1, NO_NODE)
        self.parent = np.concatenate([np.full(roots, NO_NODE), np.repeat(numbers, self.child_count), [NO_NODE]])

        root = follow(np.where(self.parent == NO_NODE, numbers, self.parent))
        self.offset = np.append(tokens.first[root[:-1]], 0)  # of its sentence, among the tokens
        self.start, self.end, self.head = (_column(trees, name) + self.offset for name in ("start", "end", "head"))
        self.leaf_at = np.full(len(tokens), NO_NODE)
        self.leaf_at[self.start[~self.is_phrase]] = numbers[~self.is_phrase]
        self.content = self._content_heads()

    def is_a(self, nodes: Array, *labels: str) -> Array:
        """Whether each of some nodes has one of these labels."""
        return self.label[nodes].is_one_of(*labels)

    def children(self, nodes: Array) -> tuple[Array, Array]:
        """All the children of some nodes: whose each is, by its place among them, and the child."""
        return ranges(self.first_child[nodes], self.after_children[nodes])

    def child_before(self, parent: Array, position: Array) -> Array:
        """Each parent's last child that ends by a position."""
        width = len(self.leaf_at)
        child = np.searchsorted((self.parent * width + self.end)[:-1], parent * width + position, side="right") - 1
        return np.where(self.parent[child] == parent, child, NO_NODE)

    def child_after(self, parent: Array, position: Array) -> Array:
        """Each parent's first child that starts from a position on."""
        width = len(self.leaf_at)
        child = np.searchsorted((self.parent * width + self.start)[:-1], parent * width + position)
        return np.where(self.parent[child] == parent, child, NO_NODE)

    def _content_heads(self) -> Array:
        """`heads.content_head` of each node. Each points to the child that carries its meaning."""
        following, children = np.arange(len(self.parent)), np.flatnonzero(self.parent != NO_NODE)
        heads = children[self.head[children] == self.head[self.parent[children]]]
        has_owner = self.is_a(heads, "POS") & (heads > self.first_child[self.parent[heads]])
        following[self.parent[heads]] = heads - (has_owner & ~self.is_a(self.parent[heads], *CONTENT))
        for label, wanted in CONTENT.items():
            _, child = self.children(np.flatnonzero(self.label.is_one_of(label)))
            child = child[self.is_a(child, *wanted)]
            parents, firsts = np.unique(self.parent[child], return_index=True)
            following[parents] = child[firsts]
        return self.start[follow(following)]


def _nothing() -> Tree:
    node = Tree(_NONE, [])
    node.head = 0
    return node


class Steps:
    """Each verb's way up to its root, as `pruning._climbing.Step` has it."""

    def __init__(self, targets: Sequence[Target], position: Array, nodes: Nodes) -> None:
        spines = [nodes.leaf_at[position]]
        while (spines[-1] != NO_NODE).any():
            spines.append(nodes.parent[spines[-1]])
        self.spine = np.column_stack(spines)  # a row for each verb, and a column for each level
        self.verb, lower = np.nonzero(self.spine[:, 1:] != NO_NODE)
        self.level, self.group = lower + 1, _column(targets, "group")[self.verb]
        self.position = position[self.verb]
        self.below, self.parent = self.spine[self.verb, lower], self.spine[self.verb, self.level]

    def __len__(self) -> int:
        return len(self.verb)


class Forest:
    """Some verbs, in their parses."""

    def __init__(self, targets: Sequence[Target]) -> None:
        parses = list(dict.fromkeys(target.parse for target in targets))
        number = {parse: number for number, parse in enumerate(parses)}
        self.targets, self.lexicon, self.tokens = np.fromiter(targets, object), parses[0].lexicon, Tokens(parses)
        self.nodes = Nodes(parses, self.tokens)
        self.position = self.tokens.first[[number[target.parse] for target in targets]] + _column(targets, "index")
        self.steps = Steps(targets, self.position, self.nodes)
