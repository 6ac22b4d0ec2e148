"""`Parse` and `Target` with no trees. Definitions that read only words and tags take these in their place.

A batch of trees is thousands of objects, which take long to make, and which Python's garbage collector then walks.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from conll05._support.compiling import Array
from conll05.core.conventions import DOUBTFUL_TAGS, classic_tag
from conll05.core.tree import KNOWN_TAGS, lacks_tags, read_tree
from conll05.features.arrays import voice
from conll05.features.arrays.brackets import NO_NODE, NONE, Shapes, read_shapes
from conll05.features.arrays.forest import Forest
from conll05.features.arrays.nodes import Nodes
from conll05.features.context import Parse
from conll05.features.lexicon import Lexicon


@dataclass(slots=True)
class BareParse:
    lexicon: Lexicon
    words: list[str | None]
    tags: list[str]
    entities: None = None  # these three are a corpus's, and users' text has none
    wordless: bool = False
    domain: str = ""


@dataclass(slots=True)
class BareTarget:
    parse: BareParse
    index: int
    lemma: str
    passive: bool
    particle: int | None


class TaggedTrees:
    """Some plain trees with their words, before their verbs are known. `syntax._supplied_tree` is their definition."""

    def __init__(self, trees: list[str], shapes: Shapes, words: list[str], is_given: Sequence[bool]) -> None:
        self._trees, self.written = trees, np.array(words, object)
        self.lower = np.array([word.lower() for word in words], object)
        is_leaf = np.bincount(shapes.parent[shapes.parent != NO_NODE], minlength=len(shapes.parent)) == 0
        leaves = np.flatnonzero(is_leaf[:-1])
        theirs = leaves[np.array(is_given)[shapes.parse[leaves]]]
        tags = shapes.spelling[theirs].tolist()
        in_doubt = np.unique(shapes.parse[theirs[~np.fromiter(map(KNOWN_TAGS.__contains__, tags), bool)]]).tolist()
        untagged = [number for number in in_doubt if lacks_tags(shapes.spelling[is_leaf & (shapes.parse == number)])]
        doubtful = theirs[np.fromiter(map(DOUBTFUL_TAGS.__contains__, tags), bool)]
        classic = map(classic_tag, shapes.spelling[doubtful], self.lower[shapes.start[doubtful]])
        shapes.spelling[doubtful] = np.fromiter(classic, object)

        self.nodes = Nodes(shapes)
        self.tags = self.nodes.spelling[self.nodes.leaf_at]
        self.is_held = ~self.nodes.is_too_wide  # by the arrays
        self.is_held[untagged] = False

    @classmethod
    def of(cls, trees: list[str], words: Sequence[Sequence[str]], is_given: Sequence[bool]) -> "TaggedTrees | None":
        """A user's tree `is_given`, and a parser's is not. None if one is faulty, or does not fit its words."""
        if (shapes := read_shapes(trees)) is None:
            return None
        sizes = (shapes.end - shapes.start)[shapes.parent == NO_NODE][:-1]
        if sizes.tolist() != list(map(len, words)):
            return None
        return cls(trees, shapes, [NONE, *(word for own in words for word in (*own, NONE))], is_given)

    def verb_tokens(self) -> Array:
        """The positions of all the tokens that are tagged as verbs."""
        verb_tags = [tag for tag in set(self.tags.tolist()) if tag[:2] == "VB"]
        return np.flatnonzero(self.nodes.is_a(self.nodes.leaf_at, *verb_tags))

    def with_verbs(self, position: Array, lemmas: list[str], lexicon: Lexicon) -> Forest:
        """The forest of some verbs, which are in order."""
        nodes, words, verbs = self.nodes, self.lower.copy(), self.verb_tokens()
        words[verbs] = np.fromiter(map(lexicon.lemma, words[verbs], self.tags[verbs]), object)
        words[position] = np.array(lemmas, object)
        all_words, all_tags = words.tolist(), self.tags.tolist()
        stretches = [slice(first, after - 1) for first, after in pairwise([*nodes.first_token.tolist(), len(words)])]
        parses = [BareParse(lexicon, all_words[own], all_tags[own]) for own in stretches]

        leaf = nodes.leaf_at[position]
        parse, offset, particle = nodes.parse[leaf], nodes.offset[leaf], voice.particle_of(nodes, leaf)
        particles = np.where(particle == NO_NODE, np.array(None), nodes.start[particle] - offset).tolist()
        passives = voice.is_passive(nodes, leaf, words, self.lower).tolist()
        its_parses = map(parses.__getitem__, parse.tolist())
        targets = list(map(BareTarget, its_parses, (position - offset).tolist(), lemmas, passives, particles))
        return Forest(nodes, parses, targets, parse)

    def as_parse(self, number: int, forest: Forest) -> Parse:
        """One of them with its tree after all, for what has no stand-in."""
        tree, first = read_tree(self._trees[number]), self.nodes.first_token[number]
        for leaf in tree.leaves():
            leaf.word, leaf.label = self.written[first + leaf.start], self.tags[first + leaf.start]
        lemmas = {target.index: target.lemma for target in forest.targets[forest.parse == number]}
        return Parse(tree, forest.lexicon, lemmas)
