"""Many parses as arrays, with a row for each token, a row for each node, and a row for each step up from a verb."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from conll05._support.compiling import Array
from conll05._support.ragged import any_of_each, bounds_of, follow, ranges
from conll05._support.strings import Strings, are_among
from conll05.features.arrays.brackets import NO_NODE, NONE, Shapes, is_plain, read_shapes
from conll05.features.context import Target
from conll05.features.heads import CONTENT, head_rank

_WIDEST_PHRASE = 50  # children; the arrays of a syntactic frame grow with the cube of this


class Tokens:
    """All the sentences end to end, with a token "none" on either side of each."""

    def __init__(self, parses: Sequence[Any]) -> None:
        tags: list[str] = [NONE]
        words: list[str | None] = [NONE]
        firsts = []
        for parse in parses:
            firsts.append(len(tags))
            tags += (*parse.tags, NONE)
            words += (*parse.words, NONE)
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
        labels, columns = (
            self.spelling.tolist(),
            np.array([phrases, self.first_child[phrases], self.after_children[phrases]]),
        )
        found = [head_rank(labels[phrase], tuple(labels[low:high])) for phrase, low, high in columns.T[first].tolist()]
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


class Steps:
    """Each verb's way up to its root, as `pruning._climbing.Step` has it."""

    def __init__(self, position: Array, nodes: Nodes) -> None:
        spines = [nodes.leaf_at[position], nodes.parent[nodes.leaf_at[position]]]
        while (spines[-1] != NO_NODE).any():
            spines.append(nodes.parent[spines[-1]])
        self.spine = np.column_stack(spines)  # a row for each verb, and a column for each level
        goes_on = nodes.is_a(self.spine[:, 1:-1], "VP") & (self.spine[:, 2:] != NO_NODE)
        self.group_of_verb = group = 1 + np.cumprod(goes_on, axis=1).sum(axis=1)
        self.clause = self.spine[np.arange(len(group)), group]
        self.verb, lower = np.nonzero(self.spine[:, 1:] != NO_NODE)
        self.level, self.group = lower + 1, group[self.verb]
        self.position = position[self.verb]
        self.below, self.parent = self.spine[self.verb, lower], self.spine[self.verb, self.level]

    def __len__(self) -> int:
        return len(self.verb)


class Forest:
    """Some verbs, in their parses. They share a lexicon."""

    def __init__(self, nodes: Nodes, parses: Sequence[Any], targets: Sequence[Any], parse: Array) -> None:
        """The parses and the targets may be bare ones. `parse` has the number of each verb's."""
        self.nodes, self.parses, self.targets, self.parse = nodes, parses, np.fromiter(targets, object), parse
        self.lexicon, self.tokens = parses[0].lexicon, Tokens(parses)
        self.offset = nodes.first_token[parse]
        self.position = self.offset + [target.index for target in targets]
        self.is_wordless = np.array([found.wordless for found in parses])[parse]
        self.leaf, self.steps = nodes.leaf_at[self.position], Steps(self.position, nodes)

    @cached_property
    def by_lemma(self) -> tuple[list[Any], Array]:
        """A target for each lemma, and the number of each verb's lemma."""
        lemmas = Strings.of([target.lemma for target in self.targets])
        _, first, of_verb = np.unique(lemmas.fingerprints, return_index=True, return_inverse=True)
        return self.targets[first].tolist(), of_verb


def forest_of(targets: Sequence[Target]) -> Forest | None:
    """Of verbs that have their trees. None if the arrays cannot hold one of those."""
    numbers = {parse: number for number, parse in enumerate(dict.fromkeys(target.parse for target in targets))}
    trees = [str(parse.tree) for parse in numbers]
    if not all(map(is_plain, trees)) or (shapes := read_shapes(trees)) is None:
        return None
    nodes, parse = Nodes(shapes), np.array([numbers[target.parse] for target in targets])
    return None if nodes.is_too_wide.any() else Forest(nodes, list(numbers), targets, parse)
