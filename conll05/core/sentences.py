"""A sentence as a corpus annotates it, and as a labeler is given it once it is parsed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from conll05.core.chunks import chunk_tree
from conll05.core.frames import Frame
from conll05.core.tree import Tree, read_tree

PARTLY_LABELLED = "framenet"  # the domain in which modals, negation and many adjuncts are not marked


@dataclass(frozen=True, slots=True)
class AnnotatedSentence:
    """Gold frames, and whatever input layers the corpus supplies.

    A wordless sentence has `spelling.NO_WORD` for each word. What PropBank reveals of its words is kept instead:
    which verbs are passive, and (as an argument's `text`) the preposition that opens a numbered argument.
    """

    name: str
    words: tuple[str, ...]
    frames: tuple[Frame, ...]
    trees: dict[str, str] = field(default_factory=dict)  # brackets, by syntax: charniak, collins, chunks, gold
    entities: tuple[str, ...] | None = None  # each token's named-entity type, or "O"
    wordless: bool = False
    passives: tuple[int, ...] = ()
    keys: tuple[str, ...] = ()  # each frame's file, sentence and terminal in PropBank, as in 0201_3:8
    domain: str = ""  # names annotation conventions other than CoNLL-2005's


class WeightedTree(NamedTuple):
    """One parse, and its say when several are combined."""

    weight: float
    tree: Tree


@dataclass(frozen=True)
class ParsedSentence:
    """A sentence's parses and predicates. `conll05.parsers.syntax.parse` makes these, for users' text and corpora."""

    trees: Sequence[WeightedTree]  # the best first
    predicates: Mapping[int, str]  # each one's position, and its lemma or entry: throw, invasion-n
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
        """Return the chunks and clauses: the corpus's own, or else those of the best parse."""
        return read_tree(self.chunks) if self.chunks else chunk_tree(self.best_tree)
