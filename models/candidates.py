"""Many verbs' candidates at once, a row for each: what local models learn from, and are applied to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Protocol

import numpy as np

from conll05._support.compiling import Array
from conll05.core.frames import Frame, Piece, Span
from conll05.features.atoms.phrase import marker
from conll05.features.context import Candidate, Target
from conll05.features.pruning import Pruner
from conll05.features.vocabulary import Encoded, Vocabulary
from conll05.models.bio import OUTSIDE, bio_tag
from conll05.models.learners.interface import ROOT

NONE = OUTSIDE  # the label of a candidate that is no argument
INSIDE = "I-"  # in a tree, opens the label of a candidate that lies inside an argument


class Outline(NamedTuple):
    """What the later stages need of a candidate, once its tree is gone."""

    start: int
    end: int
    head: int  # its content word
    kind: str  # its type and preposition, any repair, and arrows if it lies deep in a sister or outside the clause


def outline(candidate: Candidate) -> Outline:
    """A subject's kind is NP, and that of "to Rex" after the verb is PP-to."""
    phrase = candidate.phrase
    deep = "↓" if candidate.down.count("↓") > 1 else ""
    far = "↑" if candidate.level > candidate.target.group else ""
    return Outline(phrase.start, phrase.end, phrase.content, marker(phrase) + phrase.repair[:1] + deep + far)


def gold_pieces(frame: Frame) -> list[Piece]:
    """What a model should find. The rest of a multi-word verb is a C-V, whether or not it touches the verb."""
    after_verb, pieces = frame.predicate.index + 1, []
    for start, end, label in frame.pieces():
        if label != "V":
            pieces.append((start, end, label))
        elif end > after_verb:
            pieces.append((max(start, after_verb), end, "C-V"))
    return pieces


def gold_labels(candidates: Sequence[Candidate], frame: Frame, labelling: str = "two-stage") -> list[str]:
    """What a model should say of each of one verb's candidates."""
    spans, pieces = [(found.phrase.start, found.phrase.end) for found in candidates], gold_pieces(frame)
    if labelling == "bio":
        return [bio_tag(start, end, pieces) for start, end in spans]
    label_of = {(start, end): label for start, end, label in pieces}
    labels = [label_of.get(span, NONE) for span in spans]
    if labelling == "tree":
        for child, parent in enumerate(_parents_of(spans)):
            if parent != ROOT and labels[parent] != NONE:
                labels[child] = INSIDE + labels[parent].removeprefix(INSIDE)
    return labels


def _parents_of(spans: Sequence[Span]) -> list[int]:
    """For each span, the last one before it that holds it. Pruners list a phrase before the phrases inside it."""
    return [
        next((other for other in reversed(range(number)) if spans[other][0] <= start and end <= spans[other][1]), ROOT)
        for number, (start, end) in enumerate(spans)
    ]


class CandidateTable(Protocol):
    """Candidates as a local model reads them, whether their features are computed now or were before."""

    verb_count: int
    verb_of_row: Array  # in rising order

    def encode(self, vocabulary: Vocabulary, rows: Array, names: Sequence[str]) -> Encoded:
        """The named atoms of some rows."""

    def outlines(self, rows: Array) -> Iterable[Outline]: ...


def rows_by_verb(table: CandidateTable, rows: Array) -> list[range]:
    """Each verb's positions among the rows."""
    bounds = np.searchsorted(table.verb_of_row[rows], np.arange(table.verb_count + 1))
    return [range(low, high) for low, high in pairwise(bounds.tolist())]


def parents_among(table: CandidateTable, rows: Array) -> Array:
    """The rows as trees: the position of each one's parent. The verb's ancestors are no arguments, and are left out."""
    spans = [(found.start, found.end) for found in table.outlines(rows)]
    parents = [
        ROOT if parent == ROOT else own[parent]
        for own in rows_by_verb(table, rows)
        for parent in _parents_of(spans[own.start : own.stop])
    ]
    return np.array(parents, np.int64)


class PrunedCandidates:
    """The candidates of some verbs, with their trees. An atom is computed only when it is asked for."""

    def __init__(self, targets: Sequence[Target], pruner: Pruner) -> None:
        self.by_verb = [pruner(target) for target in targets]
        self.candidates = [candidate for candidates in self.by_verb for candidate in candidates]
        self.verb_count = len(targets)
        self.verb_of_row = np.repeat(np.arange(len(targets)), list(map(len, self.by_verb)))

    def encode(self, vocabulary: Vocabulary, rows: Array, names: Sequence[str]) -> Encoded:
        return vocabulary.encode([self.candidates[row] for row in rows.tolist()], names)

    def outlines(self, rows: Array) -> list[Outline]:
        return [outline(self.candidates[row]) for row in rows.tolist()]

    def extract(self, vocabulary: Vocabulary) -> "ExtractedCandidates":
        """Compute every atom now, for several models that share a vocabulary."""
        outlines = list(map(outline, self.candidates))
        return ExtractedCandidates(self.verb_count, self.verb_of_row, vocabulary.encode(self.candidates), outlines)


@dataclass
class ExtractedCandidates:
    """Candidates whose atoms are all computed. The trees are gone, so a whole corpus fits in memory."""

    verb_count: int
    verb_of_row: Array
    encoded: Encoded
    all_outlines: list[Outline]

    def encode(self, vocabulary: Vocabulary, rows: Array, names: Sequence[str]) -> Encoded:
        encoded = self.encoded[rows]
        encoded.first[:, [column for name, column in vocabulary.column.items() if name not in names]] = 0
        return encoded

    def outlines(self, rows: Array) -> list[Outline]:
        return [self.all_outlines[row] for row in rows.tolist()]
