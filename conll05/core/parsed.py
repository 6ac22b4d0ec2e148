"""A sentence once it is parsed: all that a labeler is told of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from conll05.core.chunks import chunk_tree
from conll05.core.tree import Tree, read_tree


class WeightedTree(NamedTuple):
    """One parse, and its say when several are combined."""

    weight: float
    tree: Tree


@dataclass(frozen=True)
class ParsedSentence:
    """`conll05.parsers.syntax.parse` makes these, for users' text and for corpora alike."""

    trees: Sequence[WeightedTree]  # the best first
    verbs: Mapping[int, str]  # each target's position and lemma
    chunks: str | None = None  # a shallow tree in brackets, if a corpus supplies one
    entities: Sequence[str] | None = None  # each token's named-entity type, likewise
    wordless_passives: Sequence[int] | None = None  # which verbs are passive, if the words are not public
    domain: str = ""  # set only in training; see the atom of this name
    by_source: Mapping[str, Sequence[WeightedTree]] = field(default_factory=dict)  # the trees again, by their parser

    @property
    def best_tree(self) -> Tree:
        return self.trees[0].tree

    def discard(self) -> None:
        """Let go of the trees, which cannot be used again."""
        for _, tree in self.trees:
            tree.discard()

    def shallow_tree(self) -> Tree:
        """Chunks and clauses: the corpus's own, or else those of the best parse."""
        return read_tree(self.chunks) if self.chunks else chunk_tree(self.best_tree)
