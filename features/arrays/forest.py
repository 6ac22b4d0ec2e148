"""Many parses as arrays, with a row for each token, a row for each node, and a row for each step up from a verb."""

from collections.abc import Sequence

import numpy as np

from conll05._support.compiling import Array
from conll05._support.ragged import follow, ranges
from conll05._support.strings import Strings
from conll05.features.arrays.notes import BareParse, Notes
from conll05.features.heads import CONTENT

NO_NODE = -1  # picks the last row of the nodes, which is there for that
_NONE = "none"  # what the atoms call a node or a token that is not there


class Tokens:
    """All the sentences end to end, with a token "none" on either side of each."""

    def __init__(self, parses: Sequence[BareParse]) -> None:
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


def _column(of_nodes: list[int], of_no_node: int) -> Array:
    return np.fromiter([*of_nodes, of_no_node], np.int64)


class Nodes:
    """Each parse's root, then its children, and so on down. So sisters lie together, in the order of their parents."""

    def __init__(self, notes: Notes, tokens: Tokens) -> None:
        labels = [*notes.labels, _NONE]
        self.spelling, self.label, numbers = np.array(labels, object), Strings.of(labels), np.arange(len(labels))
        self.bounds = np.cumsum([0, *notes.node_counts])  # of each parse's nodes
        parse = np.repeat(np.arange(len(notes.parses)), notes.node_counts)
        self.offset = np.append(tokens.first[parse], 0)  # of its sentence, among the tokens
        self.child_count = _column(notes.child_counts, 0)
        self.start, self.end = _column(notes.starts, 0) + self.offset, _column(notes.ends, 1) + self.offset
        self.head = _column(notes.heads, 0) + self.offset

        self.is_phrase = self.child_count > 0
        self.after_children = np.cumsum(self.child_count) + np.append(parse + 1, 0)  # the roots are no one's children
        self.first_child = self.after_children - self.child_count
        self.last_child = np.where(self.is_phrase, self.after_children - 1, NO_NODE)
        parents, self._children = self.children(numbers)
        self.parent = np.full(len(numbers), NO_NODE)
        self.parent[self._children] = parents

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
        return self._child_near(parent, position + 1, self.end, -1)

    def child_after(self, parent: Array, position: Array) -> Array:
        """Each parent's first child that starts from a position on."""
        return self._child_near(parent, position, self.start, 0)

    def _child_near(self, parent: Array, position: Array, edge: Array, shift: int) -> Array:
        width = len(self.leaf_at)
        place = np.searchsorted((self.parent * width + edge)[self._children], parent * width + position)
        child = np.append(self._children, NO_NODE)[place + shift]
        return np.where(self.parent[child] == parent, child, NO_NODE)

    def _content_heads(self) -> Array:
        """`heads.content_head` of each node. Each points to the child that carries its meaning."""
        following, children = np.arange(len(self.parent)), self._children
        heads = children[self.head[children] == self.head[self.parent[children]]]
        has_owner = self.is_a(heads, "POS") & (heads > self.first_child[self.parent[heads]])
        following[self.parent[heads]] = heads - (has_owner & ~self.is_a(self.parent[heads], *CONTENT))
        for label, wanted in CONTENT.items():
            _, child = self.children(np.flatnonzero(self.label.is_one_of(label)))
            child = child[self.is_a(child, *wanted)]
            parents, firsts = np.unique(self.parent[child], return_index=True)
            following[parents] = child[firsts]
        return self.start[follow(following)]


class Steps:
    """Each verb's way up to its root, as `pruning._climbing.Step` has it."""

    def __init__(self, group: Array, position: Array, nodes: Nodes) -> None:
        spines = [nodes.leaf_at[position]]
        while (spines[-1] != NO_NODE).any():
            spines.append(nodes.parent[spines[-1]])
        self.spine = np.column_stack(spines)  # a row for each verb, and a column for each level
        self.verb, lower = np.nonzero(self.spine[:, 1:] != NO_NODE)
        self.level, self.group = lower + 1, group[self.verb]
        self.position = position[self.verb]
        self.below, self.parent = self.spine[self.verb, lower], self.spine[self.verb, self.level]

    def __len__(self) -> int:
        return len(self.verb)


class Forest:
    """Some verbs, in their parses. They share a lexicon."""

    def __init__(self, notes: Notes) -> None:
        self.notes, self.lexicon, self.targets = notes, notes.parses[0].lexicon, np.fromiter(notes.targets, object)
        self.tokens = Tokens(notes.parses)
        self.nodes = Nodes(notes, self.tokens)
        self.parse = np.repeat(np.arange(len(notes.parses)), notes.verb_counts)  # of each verb
        self.offset = self.tokens.first[self.parse]
        self.position = self.offset + [target.index for target in notes.targets]
        self.is_wordless = np.array([parse.wordless for parse in notes.parses])[self.parse]
        self.steps = Steps(np.array([target.group for target in notes.targets]), self.position, self.nodes)
