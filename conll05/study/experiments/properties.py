"""Retraining the proto-role model for a study."""

from collections.abc import Iterator

import numpy as np

from conll05._support.errors import InputError, check_choice
from conll05.corpora import store
from conll05.features.context import Candidate
from conll05.models.protoroles.classic.fillers import fillers_of
from conll05.models.protoroles.data import gold_labels, load_pairs, sentences_of
from conll05.scoring.properties import outcomes
from conll05.study.experiments.base import BaseExperiment, Study
from conll05.study.outcomes import Outcome
from conll05.study.protoroles.systems import property_inventory
from conll05.study.runs import Run
from conll05.training.data import evenly
from conll05.training.protoroles import PropertyTrainer, labeler_for, training_arguments
from conll05.training.protoroles.meanings import meanings_for


class PropertyExperiment(BaseExperiment):
    """Scores each property's F1 with gold arguments."""

    def __init__(self, study: Study) -> None:
        super().__init__(study)
        check_choice("split", study.test, ("dev", "test"))
        if study.syntax:
            raise InputError("a study of proto-roles reads each corpus's best parses, so it takes no syntax")
        splits = load_pairs(study.task)
        kept = evenly(len(splits["train"]), study.share)
        self.splits = {
            **splits,
            "train": [pair for pair, is_kept in zip(splits["train"], kept, strict=True) if is_kept],
        }
        self.roles = labeler_for(study.task, splits)
        self.syntax = "best"
        self.size = len(self.splits["train"])
        self.inventory = property_inventory(study.task, self.features)
        self.notes = [
            "The roles come from the whole labeler, which is not retrained: only the property model loses features.",
            "The best syntax is the gold tree where there is one, and otherwise Charniak's.",
            "The training size is that of this corpus: every run also learns from the other's training arguments.",
        ]
        self.digests = [self.roles.digest, *(store.digest_of(sentences_of(pairs)) for pairs in self.splits.values())]

    def own_values(self, run: Run) -> str:
        """Return a digest of what the user's features give on every argument that is learned from or scored."""

        def fillers() -> Iterator[Candidate]:
            task, meanings = self.study.task, meanings_for(self.study.task)
            parts = [*training_arguments(task, self.splits), (self.splits["dev"], "best")]
            for pairs, syntax in (*parts, (self.splits[self.study.test], "best")):
                yield from fillers_of(self.roles, meanings, pairs, syntax=syntax)

        return self._values_digest(None, fillers)

    def score(self, run: Run) -> Outcome:
        """Retrain as the run says, and score the split. Nothing is random, so the seed plays no part."""
        pairs = self.splits[self.study.test]
        trainer = self._once(
            "trainer", lambda: PropertyTrainer(self.study.task, self.roles, self.splits, self.features)
        )
        fillers = self._once("fillers", lambda: fillers_of(self.roles, trainer.meanings, pairs))
        rows = np.flatnonzero(evenly(self.size, run.share)).tolist()
        model = trainer.fit(self.inventory.keeper(run.without), rows)
        predicted = model.probabilities(fillers) >= np.array(model.thresholds["paper"])
        counts = outcomes(gold_labels(pairs, model.names), predicted)
        by_property = {name: counts[:, column].tolist() for column, name in enumerate(model.names)}
        return Outcome(counts.sum(axis=1).tolist(), idle=self.features.idle.found, by_property=by_property)
