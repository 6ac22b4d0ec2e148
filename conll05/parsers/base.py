"""The interface that every parser has."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import exp

from conll05.core.tree import Tree

Words = Sequence[str]  # in the Treebank's spelling
Verbs = Sequence[Sequence[int]]  # for each sentence, the positions that are known to be verbs
Ranked = list[tuple[float, Tree]]  # a sentence's parses with their scores, the best first


class Parser(ABC):
    name: str  # identifies the model and its settings, in signatures and in the cache of parses
    pooled = 1  # how many of its parses the labeler hears
    heeds_verbs = False
    temperature = 1.0  # scores are divided by this before they become weights

    @abstractmethod
    def parse(self, sentences: Sequence[Words], verbs: Verbs = ()) -> list[Ranked]:
        """Parse sentences that are not empty. A sentence that the parser fails on gets no parses."""

    def weighted(self, ranked: Ranked) -> Ranked:
        """Return the best few parses, with weights that sum to 1."""
        kept = ranked[: self.pooled]
        best_score = kept[0][0] if kept else 0.0
        powers = [exp((score - best_score) / self.temperature) for score, _ in kept]
        return [(power / sum(powers), tree) for power, (_, tree) in zip(powers, kept, strict=True)]


def with_words(tree: Tree, words: Words) -> Tree:
    """Put back the words, which a parser may have respelled."""
    for leaf, word in zip(tree.leaves(), words, strict=True):
        leaf.word = word
    return tree
