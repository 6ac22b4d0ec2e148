"""From propositions to training examples: each pruned candidate, with its atoms and its gold label."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from conll05._support.arrays import Array
from conll05._support.errors import InputError
from conll05._support.memo import Memo
from conll05._support.progress import progress
from conll05.core.frames import Frame, Piece
from conll05.core.roles import UNKNOWN
from conll05.core.sentences import PARTLY_LABELLED
from conll05.features.atoms import Atom
from conll05.features.context import Candidate
from conll05.features.idle import idle_features
from conll05.features.lexicon import Lexicon
from conll05.features.places import reads_window
from conll05.features.selection import FeatureSet
from conll05.features.vocabulary import Vocabulary, VocabularyBuilder
from conll05.inference.pooling import Vote
from conll05.models.candidates import ExtractedCandidates, PrunedCandidates, gold_labels, gold_pieces, summarise
from conll05.models.ensembles import show_views
from conll05.models.reranker import PredicateContext
from conll05.models.settings import Member
from conll05.training.data import BATCH, Proposition, TrainingSet, evenly, fold_of

_SHARED = 500_000  # records: more than a corpus has distinct summaries
_SMALL_CORPUS, _LARGE_CORPUS = 2000, 200_000  # candidates


def least_count(member: Member, examples: int) -> int:
    """Return how often a feature must occur.

    Most occur once and teach nothing, but a smaller corpus has fewer to spare.
    """
    if examples > _LARGE_CORPUS:
        return member.least_count
    return min(member.least_count, 2 if examples > _SMALL_CORPUS else 1)


class TrainingPredicate(NamedTuple):
    """What training keeps of a proposition, once its tree is gone."""

    position: int
    context: PredicateContext
    gold: list[Piece]
    fold: int
    is_whole: bool  # all its arguments are marked


@dataclass
class Examples:
    """All that one local model learns from."""

    vocabulary: Vocabulary
    candidates: ExtractedCandidates
    labels: list[str]  # of the candidates
    verbs: list[TrainingPredicate]  # only if they were asked for
    idle: dict[str, str]  # the user's features that can teach nothing, each with the reason
    stages: Array  # for each predicate, the only stage that may learn from it, or ""

    def is_for(self, stage: str, rows: Array) -> Array:
        """Tell, for each of some rows, whether a stage may learn from it."""
        return np.isin(self.stages, ("", stage))[self.candidates.predicate_of_row[rows]]

    def rows_of_share(self, share: float, among: Array | None = None) -> Array:
        """Return the candidates of an evenly spread share of the predicates: of all, or `among` those marked."""
        is_kept = np.ones(self.candidates.predicate_count, bool) if among is None else among.copy()
        is_kept[np.flatnonzero(is_kept)] = evenly(int(is_kept.sum()), share)
        return np.flatnonzero(is_kept[self.candidates.predicate_of_row])

    def fold_of_row(self) -> Array:
        return np.array([verb.fold for verb in self.verbs])[self.candidates.predicate_of_row]


def _in_doubt(candidates: Sequence[Candidate], frame: Frame, labels: list[str]) -> list[str]:
    """Mark as unknown the phrases of the predicate's clause that a partly labelled corpus says nothing of.

    They are no negative examples. One that overlaps a marked argument is, since it has the wrong boundaries.
    """
    marked = {token for start, end, _ in frame.pieces() for token in range(start, end)}
    doubted = []
    for candidate, label in zip(candidates, labels, strict=True):
        start, end, _, kind = summarise(candidate)
        is_in_clause = not kind.endswith("↑")
        is_unmarked = marked.isdisjoint(range(start, end))
        doubted.append(UNKNOWN if is_in_clause and is_unmarked else label)
    return doubted


class _Extraction:
    """Gathers the examples, a batch at a time."""

    def __init__(self, member: Member, atoms: Sequence[Atom], for_folds: bool) -> None:
        self._member, self._for_folds = member, for_folds
        self._builder = VocabularyBuilder([atom.name for atom in atoms], {atom.name: atom for atom in atoms})
        self._reads_history = any(atom.scope == "history" for atom in atoms)
        self._shared = Memo(lambda record: record, _SHARED)  # the first of equal records stands for them all
        self._verbs: list[TrainingPredicate] = []
        self._labels: list[str] = []
        self._summaries: list[Any] = []
        self._verb_of_row: list[Array] = []
        self.predicate_count = 0

    def add(self, batch: Sequence[Proposition]) -> None:
        member = self._member
        pruned = PrunedCandidates([proposition.target for proposition in batch], member.pruner)
        for (sentence, frame, _), candidates in zip(batch, pruned.by_predicate, strict=True):
            labels = gold_labels(candidates, frame, member.labelling)
            self._labels += _in_doubt(candidates, frame, labels) if sentence.domain == PARTLY_LABELLED else labels
            if self._reads_history:
                for place, candidate in enumerate(candidates):
                    candidate.history = tuple(labels[:place])
        self._builder.add(pruned.candidates)
        if self._for_folds or member.labelling == "tree":
            self._summaries += [self._shared[summarise(candidate)] for candidate in pruned.candidates]
        if self._for_folds:
            self._verbs += map(self._verb, batch)
        self._verb_of_row.append(self.predicate_count + pruned.predicate_of_row)
        self.predicate_count += len(batch)

    def _verb(self, proposition: Proposition) -> TrainingPredicate:
        (sentence, frame, target), shared = proposition, self._shared
        context = PredicateContext.of(target)
        gold = [shared[piece] for piece in gold_pieces(frame)]
        context = context._replace(neighbours=tuple(shared[neighbour] for neighbour in context.neighbours))
        return TrainingPredicate(target.index, context, gold, fold_of(sentence), sentence.domain != PARTLY_LABELLED)

    def finish(self, stages: Array) -> Examples:
        if not self._labels:
            raise InputError("the training data has no propositions with candidates to learn from")
        least = least_count(self._member, len(self._labels))
        vocabulary, encoded = self._builder.finish(least)
        table = ExtractedCandidates(self.predicate_count, np.concatenate(self._verb_of_row), encoded, self._summaries)
        idle = idle_features(vocabulary, encoded, least)
        return Examples(vocabulary, table, self._labels, self._verbs, idle, stages)


def extract_examples(
    data: Sequence[TrainingSet],
    member: Member,
    lexicon: Lexicon,
    features: FeatureSet,
    atom_names: Sequence[str],
    stacked: Sequence[Sequence[Vote]] | None = None,
    for_folds: bool = True,
) -> Examples:
    """Prune each predicate's candidates and compute their atoms. `stacked` has other models' votes on each predicate.

    The predicates and the summaries are needed only `for_folds`, in which the examples are themselves labelled.
    """
    atoms = [features.atoms[name] for name in atom_names]
    of_history = [atom.name for atom in atoms if atom.scope == "history"]
    if of_history and member.labelling != "bio":
        raise InputError(f'the feature {of_history[0]} reads earlier tags, so it needs labelling = "bio"')
    of_window = list(filter(reads_window, atom_names))
    if of_window and not member.pruner.is_sequence:
        raise InputError(f'the feature {of_window[0]} needs a sequence of candidates, such as candidates = "chunks"')
    extraction = _Extraction(member, atoms, for_folds)
    batches = (batch for part in data for batch in part.in_batches(lexicon, member.pruner.is_shallow))
    total = sum(ceil(len(part.sentences) / BATCH) for part in data)
    for batch in progress(batches, "Extracting features", total=total, unit="batch"):
        if stacked:
            for number, proposition in enumerate(batch, extraction.predicate_count):
                show_views(proposition.target, stacked[number])
        extraction.add(batch)
    predicate_counts = [sum(len(sentence.frames) for sentence in part.sentences) for part in data]
    examples = extraction.finish(np.repeat([part.source.stage for part in data], predicate_counts))
    features.idle.report(examples.idle)
    return examples
