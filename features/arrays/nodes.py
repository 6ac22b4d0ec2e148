"""`Tree`, and `features/heads.py`: many parses, with a row for each node."""

import numpy as np

from conll05._support.compiling import Array
from conll05._support.ragged import any_of_each, bounds_of, follow, ranges
from conll05._support.strings import Strings, are_among
from conll05.features.arrays.brackets import NO_NODE, Shapes
from conll05.features.heads import CONTENT, head_rank

_WIDEST_PHRASE = 50  # children; the arrays of a syntactic frame grow with the cube of this


class Nodes:
    """Each parse's root, then its children, and so on down. So sisters lie together, in the order of their parents."""

    def __init__(self, shapes: Shapes) -> None:
        self.spelling, self.parse, self.parent, self.start, self.end = shapes
        spelled, numbers, parses = self.spelling.tolist(), np.arange(len(self.parent)), self.parse[NO_NODE]
        self.label, self.labels = Strings.of(spelled), set(spelled)
        self.bounds = bounds_of(self.parse, parses)  # of each parse's nodes
        self.first_token = self.start[self.bounds[:-1]]  # of each parse
        self.offset = np.append(self.first_token, 0)[self.parse]

        self._children = np.flatnonzero(self.parent != NO_NODE)
        self.child_count = np.bincount(self.parent[self._children], minlength=len(numbers))
        self.is_phrase = self.child_count > 0
        self.after_children = np.cumsum(self.child_count) + self.parse + 1  # the roots are no one's children
        self.after_children[NO_NODE] = 0
        self.first_child = self.after_children - self.child_count
        self.last_child = np.where(self.is_phrase, self.after_children - 1, NO_NODE)
        self.is_too_wide = any_of_each(self.child_count > _WIDEST_PHRASE, self.parse, parses)  # each parse

        self.leaf_at = np.full(self.end.max() + 1, NO_NODE)
        self.leaf_at[self.start[~self.is_phrase][:-1]] = numbers[~self.is_phrase][:-1]
        self.head_child = np.where(self.is_phrase, self.first_child + self._head_ranks(), numbers)
        self.head = self.start[follow(self.head_child)]
        self.content = self._content_heads()

    def _head_ranks(self) -> Array:
        """`head_rank` itself is asked, once for each rule."""
        phrases, ranks = np.flatnonzero(self.child_count > 1), np.zeros(len(self.parent), np.int64)
        owner, child = self.children(phrases)
        rules = self.label[phrases] + " " + self.label[child].joined(owner, len(phrases), " ")
        _, first, rule = np.unique(rules.fingerprints, return_index=True, return_inverse=True)
        labels, asked = self.spelling.tolist(), phrases[first]
        rows = zip(asked.tolist(), self.first_child[asked].tolist(), self.after_children[asked].tolist(), strict=True)
        found = [head_rank(labels[phrase], tuple(labels[low:high])) for phrase, low, high in rows]
        ranks[phrases] = np.array(found, np.int64)[rule]
        return ranks

    def is_a(self, nodes: Array, *labels: str) -> Array:
        """Whether each of some nodes has one of these labels."""
        return are_among(self.label.fingerprints[nodes], labels)

    def first_later_sister(self, nodes: Array, is_wanted: Array) -> Array:
        """Of each of some nodes, among those that are wanted."""
        wanted = np.append(np.flatnonzero(is_wanted[:-1]), len(is_wanted) - 1)
        found = wanted[np.searchsorted(wanted, nodes + 1)]
        return np.where(self.parent[found] == self.parent[nodes], found, NO_NODE)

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
        following, heads = np.arange(len(self.parent)), self.head_child[self.is_phrase]
        has_owner = self.is_a(heads, "POS") & (heads > self.first_child[self.parent[heads]])
        following[self.parent[heads]] = heads - (has_owner & ~self.is_a(self.parent[heads], *CONTENT))
        for label, wanted in CONTENT.items():
            _, child = self.children(np.flatnonzero(self.label.is_one_of(label)))
            child = child[self.is_a(child, *wanted)]
            parents, firsts = np.unique(self.parent[child], return_index=True)
            following[parents] = child[firsts]
        return self.start[follow(following)]
