"""Argument identification and classification (Gildea and Jurafsky 2002; Pradhan et al. 2005).

*Identification* asks whether a candidate is an argument at all, and *classification* which role it has. Both are
*local*: each candidate is judged by itself, before any constraint on the whole frame applies.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from conll05._support.arrays import Array
from conll05._support.errors import InputError
from conll05.features.context import Target
from conll05.features.vocabulary import Vocabulary
from conll05.inference.problem import Option
from conll05.models.candidates import INSIDE, CandidateTable, Prune, parents_among
from conll05.models.settings import Member
from conll05.models.stage import Stage
from conll05.models.tagging import tagged_options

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
    group = []
    size = 0
    for target in targets:
        group.append(target)
        size += len(target.parse.tags) + len(target.spine) ** 2 // 10  # for its candidates, and for their paths
        if size > _GROUP_SIZE:
            yield group
            group = []
            size = 0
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
        options = []
        for group in _in_groups(targets):
            table = prune(group, self.settings.pruner)
            options += self.options(table)
        return options

    def options(self, table: CandidateTable, rows: Array | None = None) -> list[list[Option]]:
        """Return each predicate's likely pairs of a span and a role, among all the table's rows or some of them."""
        rows = np.arange(len(table.predicate_of_row)) if rows is None else rows
        if self.settings.labelling == "bio":
            return tagged_options(self.classification, self.vocabulary, self.labels, table, rows, self.settings.beam)
        passed, probabilities = self.probabilities(table, rows)
        return self._likely_labels(table, passed, probabilities)

    @cached_property
    def _later_atoms(self) -> list[str]:
        """Return the atoms that only classification uses. They are computed only for the candidates that reach it."""
        earlier = self.identification.index.atoms if self.identification else []
        return [name for name in self.classification.index.atoms if name not in earlier]

    def probabilities(self, table: CandidateTable, rows: Array) -> tuple[Array, Array]:
        """Return the rows that pass identification, and their probability of each label."""
        if self.identification is None:
            return rows, self._in_one_stage(table, rows)

        encoded = table.encode(self.vocabulary, rows, self.identification.index.atoms)
        is_argument = self.identification.probabilities(encoded)[:, 1]
        passed = np.flatnonzero(is_argument > PASS_MARK)
        rows, is_argument = rows[passed], is_argument[passed]

        encoded = encoded[passed] + table.encode(self.vocabulary, rows, self._later_atoms)
        classified = self.classification.probabilities(encoded)
        if self.settings.labelling == "chained":  # P(role) = P(argument) · P(role | argument)
            return rows, _with_total(classified, is_argument)
        if self.settings.blend:
            return rows, blend(is_argument, classified)
        return rows, classified

    def _in_one_stage(self, table: CandidateTable, rows: Array) -> Array:
        """Return every row's probability of each label, for a model that has no identification."""
        encoded = table.encode(self.vocabulary, rows, self._later_atoms)
        if self.settings.labelling != "tree":
            return self.classification.probabilities(encoded)
        probabilities = self.classification.probabilities(encoded, parents_among(table, rows))
        is_role = np.array([not label.startswith(INSIDE) for label in self.labels])
        return np.where(is_role, probabilities, 0)  # a phrase inside an argument has no role of its own

    def _likely_labels(self, table: CandidateTable, rows: Array, probabilities: Array) -> list[list[Option]]:
        """Return an option for each row and role whose probability passes `LEAST_OPTION`, grouped by predicate."""
        roles, of_roles = self.labels[1:], probabilities[:, 1:]  # without NONE
        positions, role_numbers = np.nonzero(of_roles > LEAST_OPTION)
        likely_rows = rows[positions]
        predicates = table.predicate_of_row[likely_rows].tolist()
        summaries = table.summaries(likely_rows)
        chances = of_roles[positions, role_numbers].tolist()

        options: list[list[Option]] = [[] for _ in range(table.predicate_count)]
        for predicate, summary, role, chance in zip(predicates, summaries, role_numbers.tolist(), chances, strict=True):
            start, end, head, kind = summary
            options[predicate].append(Option(start, end, roles[role], chance, head, kind))
        return options

    def to_json(self) -> dict[str, Any]:
        return {
            **self.vocabulary.to_json(),
            "labels": self.labels,
            "identification": self.identification and self.identification.to_json(),
            "classification": self.classification.to_json(),
        }

    @classmethod
    def from_json(cls, content: dict[str, Any], settings: Member) -> "LocalModel":
        vocabulary = Vocabulary.from_json(content)
        labels = content["labels"]
        if not all(isinstance(label, str) and label for label in labels):
            raise InputError("a label is not a name")
        identification = None
        if stored := content["identification"]:
            identification = Stage.from_json(stored, vocabulary, settings.identification_learner(), 2)
        stored = content["classification"]
        classification = Stage.from_json(stored, vocabulary, settings.classification_learner(), len(labels))
        return cls(settings, vocabulary, labels, identification, classification)
