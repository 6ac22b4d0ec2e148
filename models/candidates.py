"""Many predicates' candidates at once, a row for each: what local models learn from, and are applied to."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Protocol

import numpy as np

from conll05._support.arrays import Array
from conll05.core.frames import Frame, Piece, Span
from conll05.features.atoms.phrase import marker
from conll05.features.context import Candidate, Target
from conll05.features.pruning import Pruner
from conll05.features.vocabulary import Encoded, Vocabulary
from conll05.models.bio import OUTSIDE, bio_tag
from conll05.models.learners.interface import ROOT

NONE = OUTSIDE  # the label of a candidate that is no argument
INSIDE = "I-"  # in a tree, opens the label of a candidate that lies inside an argument


class CandidateSummary(NamedTuple):
    """What the later stages need of a candidate, once its tree is gone."""

    start: int
    end: int
    head: int  # its content word
    kind: str  # such as NP or PP-to; see `kind_of`


def kind_of(candidate: Candidate) -> str:
    """Return a short name for the sort of phrase that a candidate is, and for where it lies.

    It has up to four parts:

    - the phrase's type and preposition: a subject is NP, and "to Rex" is PP-to;
    - the first letter of the repair that made the phrase, if pruning had to mend the parse;
    - ↓ if it lies deep inside a sister of the verb's spine, as "Rex" does in "gave it to Rex": NP↓;
    - ↑ if it lies outside the verb's own clause, as "She" does for "leave" in "She said to leave": NP↑.
    """
    phrase = candidate.phrase
    repair = phrase.repair[:1]
    deep = "↓" if candidate.down.count("↓") > 1 else ""
    far = "↑" if candidate.level > candidate.target.clause_level else ""
    return f"{marker(phrase)}{repair}{deep}{far}"


def summarise(candidate: Candidate) -> CandidateSummary:
    """Keep what later stages need of a candidate."""
    phrase = candidate.phrase
    return CandidateSummary(phrase.start, phrase.end, phrase.content, kind_of(candidate))


def gold_pieces(frame: Frame) -> list[Piece]:
    """Return the labelled spans that a model should find. A particle, such as "up" in "give up", is a C-V."""
    after_verb = frame.predicate.index + 1
    pieces = []
    for start, end, label in frame.pieces():
        if label != "V":
            pieces.append((start, end, label))
        elif end > after_verb:
            pieces.append((max(start, after_verb), end, "C-V"))
    return pieces


def gold_labels(candidates: Sequence[Candidate], frame: Frame, labelling: str = "two-stage") -> list[str]:
    """Return the right label for each of one predicate's candidates, or NONE where it is no argument."""
    spans = [(candidate.phrase.start, candidate.phrase.end) for candidate in candidates]
    pieces = gold_pieces(frame)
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
    """Return, for each span, the last earlier one that holds it. Pruners list a phrase before those inside it."""
    parents = []
    for number, (start, end) in enumerate(spans):
        holders = (other for other in reversed(range(number)) if spans[other][0] <= start and end <= spans[other][1])
        parents.append(next(holders, ROOT))
    return parents


class CandidateTable(Protocol):
    """Candidates as a local model reads them, whether their features are computed now or were before."""

    predicate_count: int
    predicate_of_row: Array  # in rising order

    def encode(self, vocabulary: Vocabulary, rows: Array, names: Sequence[str]) -> Encoded:
        """Return the named atoms of some rows."""

    def summaries(self, rows: Array) -> Iterable[CandidateSummary]: ...


# How predicates get their candidates. A study passes one that remembers their features.
Prune = Callable[[Sequence[Target], Pruner], CandidateTable]


def rows_by_predicate(table: CandidateTable, rows: Array) -> list[range]:
    """Return each predicate's positions among the rows."""
    bounds = np.searchsorted(table.predicate_of_row[rows], np.arange(table.predicate_count + 1))
    return [range(low, high) for low, high in pairwise(bounds.tolist())]


def parents_among(table: CandidateTable, rows: Array) -> Array:
    """Arrange the rows as trees, by the position of each one's parent among them, or ROOT if it has none."""
    spans = [(found.start, found.end) for found in table.summaries(rows)]
    parents = [
        ROOT if parent == ROOT else own[parent]
        for own in rows_by_predicate(table, rows)
        for parent in _parents_of(spans[own.start : own.stop])
    ]
    return np.array(parents, np.int64)


class PrunedCandidates:
    """The candidates of some predicates, with their trees. An atom is computed only when it is asked for."""

    def __init__(self, targets: Sequence[Target], pruner: Pruner) -> None:
        self.by_predicate = [pruner(target) for target in targets]
        self.candidates = [candidate for candidates in self.by_predicate for candidate in candidates]
        self.predicate_count = len(targets)
        self.predicate_of_row = np.repeat(np.arange(len(targets)), list(map(len, self.by_predicate)))

    def encode(self, vocabulary: Vocabulary, rows: Array, names: Sequence[str]) -> Encoded:
        return vocabulary.encode([self.candidates[row] for row in rows.tolist()], names)

    def summaries(self, rows: Array) -> list[CandidateSummary]:
        return [summarise(self.candidates[row]) for row in rows.tolist()]

    def extract(self, vocabulary: Vocabulary) -> "ExtractedCandidates":
        """Compute every atom now, for several models that share a vocabulary."""
        summaries = list(map(summarise, self.candidates))
        return ExtractedCandidates(
            self.predicate_count, self.predicate_of_row, vocabulary.encode(self.candidates), summaries
        )


@dataclass
class ExtractedCandidates:
    """Candidates whose atoms are all computed. The trees are gone, so a whole corpus fits in memory."""

    predicate_count: int
    predicate_of_row: Array
    encoded: Encoded
    all_summaries: list[CandidateSummary]

    def encode(self, vocabulary: Vocabulary, rows: Array, names: Sequence[str]) -> Encoded:
        encoded = self.encoded[rows]
        encoded.first[:, [column for name, column in vocabulary.column.items() if name not in names]] = 0
        return encoded

    def summaries(self, rows: Array) -> list[CandidateSummary]:
        return [self.all_summaries[row] for row in rows.tolist()]
