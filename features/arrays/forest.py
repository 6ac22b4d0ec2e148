"""Many verbs in their parses, with a row for each token, and a row for each step up from a verb."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from conll05._support.compiling import Array
from conll05._support.strings import Strings
from conll05.features.arrays.brackets import NO_NODE, NONE, is_plain, read_shapes
from conll05.features.arrays.nodes import Nodes
from conll05.features.context import Target


class Tokens:
    """All the sentences end to end, with a token "none" on either side of each."""

    def __init__(self, parses: Sequence[Any]) -> None:
        tags: list[str] = [NONE]
        words: list[str | None] = [NONE]
        for parse in parses:
            tags += (*parse.tags, NONE)
            words += (*parse.words, NONE)
        self.spelling, self.tag_spelling = np.array(words, object), np.array(tags, object)
        self.tag, self.word = Strings.of(tags), Strings.or_missing(words)

    def __len__(self) -> int:
        return len(self.tag)

    def count(self, is_counted: Array, start: Array, end: Array) -> Array:
        """How many of the tokens of each span are counted."""
        so_far = np.cumsum(is_counted)
        return so_far[end - 1] - so_far[start - 1]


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
