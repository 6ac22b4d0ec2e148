"""Argument identification and classification (Gildea and Jurafsky 2002; Pradhan et al. 2005).

*Identification* asks whether a candidate is an argument at all, and *classification* which role it has. Both are
*local*: each candidate is judged by itself, before any constraint on the whole frame applies.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import Any

import numpy as np

from conll05._support.arrays import Array
from conll05._support.errors import InputError
from conll05.features.context import History, Target
from conll05.features.vectorise import FeatureIndex
from conll05.features.vocabulary import Encoded, Vocabulary
from conll05.inference.problem import Option
from conll05.linear import Linear
from conll05.models.bio import Run, best_runs, best_taggings, runs_of
from conll05.models.candidates import INSIDE, CandidateTable, Prune, parents_among, rows_by_predicate
from conll05.models.learners.interface import Classifier, Learner, TreeClassifier
from conll05.models.settings import Member


@dataclass
class Stage:
    """Identification, or classification."""

    index: FeatureIndex
    classifier: Classifier

    def probabilities(self, encoded: Encoded, parents: Array | None = None) -> Array:
        """Return a row for each candidate, and a column for each class. With `parents`, the candidates form trees."""
        features = self.index.transform(encoded)
        if parents is not None and isinstance(self.classifier, TreeClassifier):
            return self.classifier.marginals(features, parents)
        return self.classifier.probabilities(features)

    def compact(self) -> "Stage":
        """Return the same stage without the features that a linear classifier has no weight for."""
        if not isinstance(self.classifier, Linear):
            return self
        classifier, used = self.classifier.without_unused()
        return Stage(self.index.subset(used), classifier)

    def to_json(self) -> dict[str, Any]:
        return {**self.index.to_json(), "type": type(self.classifier).__name__, "arrays": self.classifier.arrays()}

    @classmethod
    def from_json(cls, content: dict[str, Any], vocabulary: Vocabulary, learner: Learner, classes: int) -> "Stage":
        stage = cls(FeatureIndex.from_json(content, vocabulary), learner.classifier(**content["arrays"]))
        stage.classifier.check(len(stage.index), classes)
        return stage


PASS_MARK = 0.01  # identification lets a candidate through at this probability; it is there to be quick, not final
_GROUP_SIZE = 40_000  # about 1,000 of the WSJ's predicates
LEAST_OPTION = 0.015  # a less likely label is not worth the later stages' time


def _log_odds(probability: Array) -> Array:
    clipped = np.clip(probability.astype(np.float64), 1e-7, 1 - 1e-7)
    return np.log(clipped / (1 - clipped))


def _with_total(classified: Array, is_argument: Array) -> Array:
    """Return the labels' probabilities, scaled so that the roles together have the probability `is_argument`."""
    scaled = classified * (is_argument / np.maximum(classified[:, 1:].sum(axis=1), 1e-30))[:, None]
    scaled[:, 0] = 1 - is_argument
    return scaled


def blend(identified: Array, classified: Array) -> Array:
    """Return each label's probability, given both stages' outputs.

    Both stages say whether a candidate is an argument, so their log-odds of that are averaged. Only the second says
    which role it has.
    """
    mean = (_log_odds(identified) + _log_odds(classified[:, 1:].sum(axis=1))) / 2
    return _with_total(classified, 1 / (1 + np.exp(-mean)))


def _in_groups(targets: Sequence[Target]) -> Iterator[list[Target]]:
    """Yield as many targets at a time as have room. A usual batch is one group, but one huge sentence is many."""
    group, size = [], 0
    for target in targets:
        group.append(target)
        size += len(target.parse.tags) + len(target.spine) ** 2 // 10  # for its candidates, and for their paths
        if size > _GROUP_SIZE:
            yield group
            group, size = [], 0
    if group:
        yield group


@dataclass
class LocalModel:
    """Gives each candidate a probability for each role, in two stages or in one."""

    settings: Member
    vocabulary: Vocabulary
    labels: list[str]  # NONE comes first
    identification: Stage | None
    classification: Stage

    def classify(self, targets: Sequence[Target], prune: Prune) -> list[list[Option]]:
        """Prune each target's candidates, and return the roles that they might have."""
        tables = (prune(group, self.settings.pruner) for group in _in_groups(targets))
        return list(chain.from_iterable(map(self.options, tables)))

    def options(self, table: CandidateTable, rows: Array | None = None) -> list[list[Option]]:
        """Return each predicate's likely pairs of a span and a role, among all the table's rows or some of them."""
        rows = np.arange(len(table.predicate_of_row)) if rows is None else rows
        if self.settings.labelling == "bio":
            return self._tagged_runs(table, rows)
        return self._likely_labels(table, *self.probabilities(table, rows))

    @cached_property
    def _later_atoms(self) -> list[str]:
        """The atoms that only classification uses. They are computed only for the candidates that reach it."""
        earlier = self.identification.index.atoms if self.identification else []
        return [name for name in self.classification.index.atoms if name not in earlier]

    def probabilities(self, table: CandidateTable, rows: Array) -> tuple[Array, Array]:
        """Return the rows that pass identification, and their probability of each label."""
        if self.identification is None:
            encoded = table.encode(self.vocabulary, rows, self._later_atoms)
            if self.settings.labelling != "tree":
                return rows, self.classification.probabilities(encoded)
            is_role = np.array([not label.startswith(INSIDE) for label in self.labels])
            return rows, self.classification.probabilities(encoded, parents_among(table, rows)) * is_role
        encoded = table.encode(self.vocabulary, rows, self.identification.index.atoms)
        identified = self.identification.probabilities(encoded)[:, 1]
        passed = np.flatnonzero(identified > PASS_MARK)
        encoded = encoded[passed] + table.encode(self.vocabulary, rows[passed], self._later_atoms)
        classified = self.classification.probabilities(encoded)
        if self.settings.labelling == "chained":  # P(role) = P(argument) · P(role | argument)
            return rows[passed], _with_total(classified, identified[passed])
        return rows[passed], blend(identified[passed], classified) if self.settings.blend else classified

    def _likely_labels(self, table: CandidateTable, rows: Array, probabilities: Array) -> list[list[Option]]:
        options: list[list[Option]] = [[] for _ in range(table.predicate_count)]
        roles, of_roles = self.labels[1:], probabilities[:, 1:]
        likely_rows, likely_roles = likely = np.nonzero(of_roles > LEAST_OPTION)
        summaries, predicates = table.summaries(rows[likely_rows]), table.predicate_of_row[rows[likely_rows]].tolist()
        for predicate, (start, end, head, kind), role, probability in zip(
            predicates, summaries, likely_roles.tolist(), of_roles[likely].tolist(), strict=True
        ):
            options[predicate].append(Option(start, end, roles[role], probability, head, kind))
        return options

    def _tagged_runs(self, table: CandidateTable, rows: Array) -> list[list[Option]]:
        units, by_predicate = list(table.summaries(rows)), rows_by_predicate(table, rows)
        encoded = table.encode(self.vocabulary, rows, self._later_atoms)
        touches_last = [False, *(before.end == unit.start for before, unit in pairwise(units))]
        options: list[list[Option]] = [[] for _ in by_predicate]
        for found, own, runs in zip(
            options, by_predicate, self._search(encoded, by_predicate, touches_last), strict=True
        ):
            for run in runs:
                first, last = units[own[run.first]], units[own[run.last]]
                probability = (1 + run.probability) / 2  # the tagger has decided, so this is likelier than not
                found.append(Option(first.start, last.end, run.label, probability, first.head, first.kind))
        return options

    def _search(self, encoded: Encoded, by_predicate: list[range], touches_last: list[bool]) -> list[list[Run]]:
        """Find each predicate's best tags: by Viterbi search or, if earlier tags are features, from left to right."""
        if not any(self.vocabulary.atoms[name].scope == "history" for name in self._later_atoms):
            probabilities = self.classification.probabilities(encoded)
            return [
                best_runs(probabilities[own], self.labels, touches_last[own.start : own.stop]) for own in by_predicate
            ]

        def classify(rows: Array, histories: Sequence[History]) -> Array:
            units = encoded[rows]
            self.vocabulary.set_histories(units, histories)
            return self.classification.probabilities(units)

        taggings = best_taggings(classify, by_predicate, self.labels, touches_last, self.settings.beam)
        return [runs_of(tagging.tags, tagging.probabilities) for tagging in taggings]

    def to_json(self) -> dict[str, Any]:
        return {
            **self.vocabulary.to_json(),
            "labels": self.labels,
            "identification": self.identification and self.identification.to_json(),
            "classification": self.classification.to_json(),
        }

    @classmethod
    def from_json(cls, content: dict[str, Any], settings: Member) -> "LocalModel":
        vocabulary, labels = Vocabulary.from_json(content), content["labels"]
        if not all(isinstance(label, str) and label for label in labels):
            raise InputError("a label is not a name")
        identification = None
        if stored := content["identification"]:
            identification = Stage.from_json(stored, vocabulary, settings.identification_learner(), 2)
        stored = content["classification"]
        classification = Stage.from_json(stored, vocabulary, settings.classification_learner(), len(labels))
        return cls(settings, vocabulary, labels, identification, classification)
