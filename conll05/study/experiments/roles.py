"""Retraining the labeler's local model for a study."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import ClassVar

import numpy as np

from conll05._support.errors import InputError
from conll05.core.sentences import ParsedSentence
from conll05.corpora import load_corpus, store
from conll05.evaluation import syntax_for
from conll05.features.context import Candidate, Target, targets_in
from conll05.features.lexicon import Lexicon
from conll05.features.pruning import PRUNERS, Pruner
from conll05.inference.problem import Option
from conll05.models.candidates import CandidateTable, PrunedCandidates
from conll05.models.learners import LEARNERS
from conll05.models.learners.interface import Classifier, Dataset, Learner
from conll05.models.local import LocalModel
from conll05.models.role_model import RoleModel
from conll05.models.senses import SenseModel
from conll05.parsers.syntax import parse
from conll05.recipes import Member
from conll05.scoring.scorer import Score
from conll05.study.caveats import caveats
from conll05.study.experiments.base import BaseExperiment, Study
from conll05.study.inventory import Inventory
from conll05.study.outcomes import GoldArguments, Outcome
from conll05.study.runs import Run
from conll05.training.data import TrainingSet, evenly, load_training_sets
from conll05.training.labeler import frame_patterns, lexicon_for, local_trainer, templates_for
from conll05.training.local import LocalTrainer

_JUDGES_WHOLE_SPANS = ("two-stage", "chained", "one-stage")  # the other kinds of labelling cannot be handed a gold span


@dataclass(frozen=True)
class _OrPrior:
    """A run may leave a stage no feature, which few learners accept. Then there is only each class's share to learn."""

    classifier: ClassVar[None] = None  # a study saves no model
    learner: Learner

    def fit(self, data: Dataset, seed: int) -> Classifier:
        return (self.learner if data.feature_count else LEARNERS["adagrad"]).fit(data, seed)


class _NoSenses(SenseModel):
    """A study scores none, and need not wait for them."""

    def predict(self, targets: Sequence[Target], arguments: Sequence[Sequence[Option]]) -> list[str]:
        return [""] * len(targets)


class RoleExperiment(BaseExperiment):
    """Scores identification, classification and the official F1."""

    def __init__(self, study: Study) -> None:
        super().__init__(study)
        if len(study.recipe.members) > 1 or study.recipe.combination != "ilp":
            raise InputError('a study retrains one local model, so its recipe needs one member and combination = "ilp"')
        self.sentences = load_corpus(study.test, None, study.recipe.pos, study.recipe.scheme)
        self.syntax = study.syntax or syntax_for(study.recipe, self.sentences)
        data, left_out = self._load_data()
        self._made["data"] = data
        (member,) = study.recipe.members
        templates = templates_for(study.recipe, member, self.features).together()
        self.inventory = Inventory(templates, self.features.atoms, self.features.groups)
        self.notes = caveats(study.test, self.sentences, data, left_out)
        if member.labelling not in _JUDGES_WHOLE_SPANS:
            self.notes.append("This model cannot be given boundaries, so classification is of those that it finds.")
        self._predicates_in_sentence = [len(sentence.frames) for part in data for sentence in part.sentences]
        self.size = len(self._predicates_in_sentence)
        self.digests = [store.digest_of(self.sentences), *(store.digest_of(part.sentences) for part in data)]

    def _lexicon(self) -> Lexicon:
        return self._once("lexicon", lambda: lexicon_for(self.study.recipe, self._made["data"]))

    def own_values(self, run: Run) -> str:
        """Return a digest of what the user's features give on every candidate that a run would meet."""
        member = self.study.recipe.members[0]
        pruner = run.candidates or member.candidates
        syntax = run.syntax or self.syntax

        def candidates() -> Iterator[Candidate]:
            prune = PRUNERS[pruner]
            lexicon = self._lexicon()
            for part in self._made["data"]:
                part = part.with_syntax(member.syntax) if member.syntax else part
                for batch in part.in_batches(lexicon, prune.is_shallow):
                    yield from (candidate for proposition in batch for candidate in prune(proposition.target))
            for parsed in parse(self.sentences, syntax):
                for tree in [parsed.shallow_tree()] if prune.is_shallow else [tree for _, tree in parsed.trees]:
                    yield from (found for target in targets_in(parsed, tree, lexicon) for found in prune(target))

        return self._values_digest((pruner, syntax), candidates)

    def _load_data(self) -> tuple[list[TrainingSet], int]:
        study = self.study
        sources = tuple(replace(source, share=source.share * study.share) for source in study.recipe.data)
        return load_training_sets(replace(study.recipe, data=sources), held_out=self.sentences)

    def _member(self, run: Run) -> Member:
        (member,) = self.study.recipe.members
        return replace(member, candidates=run.candidates or member.candidates)

    def _trainer(self, member: Member) -> LocalTrainer:
        """Return the trainer of a member's examples, which are extracted once for each pruner.

        Most studies need only one, so the sentences are let go, and are read again for any other.
        """

        def extract() -> LocalTrainer:
            lexicon = self._lexicon()
            data = self._made.pop("data", None) or self._load_data()[0]
            return local_trainer(self.study.recipe, member, data, lexicon, self.features)

        return self._once(("trainer", member.candidates), extract)

    def _fit(self, run: Run) -> LocalModel:
        recipe, member = self.study.recipe, self._member(run)
        trainer = self._trainer(member)
        if run.learner:
            member = replace(member, learner=run.learner, identifier="", settings={}, identifier_settings={})
        learner, identifier = _OrPrior(member.classification_learner()), _OrPrior(member.identification_learner())
        member = replace(member, learner=learner, identifier=identifier, settings={}, identifier_settings={})
        is_in_share = np.repeat(evenly(self.size, run.share), self._predicates_in_sentence)  # whole sentences
        rows = trainer.examples.rows_of_share(member.share, among=is_in_share)
        return trainer.fit(recipe.seed + run.seed, rows, self.inventory.keeper(run.without), member)

    def _classification(
        self, local: LocalModel, syntax: str, parsed: Sequence[ParsedSentence], lexicon: Lexicon
    ) -> float:
        """Return the accuracy of the classification stage alone, on gold boundaries."""

        def find() -> GoldArguments:
            frames = [frame for sentence in self.sentences for frame in sentence.frames]
            targets = [target for parses in parsed for target in targets_in(parses, parses.best_tree, lexicon)]
            return GoldArguments.of(zip(frames, targets, strict=True))

        gold = self._once(("gold", syntax), find)
        key = ("gold", syntax, local.settings.candidates)
        encoded = self._once(key, lambda: local.vocabulary.encode(gold.candidates))
        return gold.accuracy(local.classification.probabilities(encoded), local.labels)

    def score(self, run: Run) -> Outcome:
        """Retrain as the run says, and label the test set."""
        recipe, syntax = self.study.recipe, run.syntax or self.syntax
        lexicon = self._lexicon()
        patterns = self._once("patterns", lambda: frame_patterns(recipe, self._made["data"]))
        trains_as_full = replace(run, name="full", relaxed="", syntax="", seed=0) == Run()
        reuses_full = trains_as_full and (run.relaxed or run.syntax)
        fit = partial(self._fit, run)
        local = self._once(("full", run.seed), fit) if reuses_full else fit()
        recipe = replace(recipe, constraints=tuple(name for name in recipe.constraints if name != run.relaxed))
        model = RoleModel(recipe, lexicon, [local], None, _NoSenses({}, {}), patterns=patterns)

        groups = count()  # the test set's predicates come in the same groups in every run

        def prune_once(targets: Sequence[Target], pruner: Pruner) -> CandidateTable:
            """Return the targets' candidates with their features.

            Runs with the same pruner have the same vocabulary, and so can share the test set's features.
            """
            key = (syntax, local.settings.candidates, next(groups))
            return self._once(key, lambda: PrunedCandidates(targets, pruner).extract(local.vocabulary))

        parsed = self._once(("parses", syntax), lambda: list(parse(self.sentences, syntax)))
        score = Score()
        for sentence, decisions in zip(self.sentences, model.decide(parsed, prune_once), strict=True):
            score.add(sentence.frames, [decision.frame() for decision in decisions])
        if local.settings.labelling in _JUDGES_WHOLE_SPANS:
            classification = self._classification(local, syntax, parsed, lexicon)
        else:
            classification = score.labelling_accuracy
        return Outcome.of(score, classification)._replace(idle=self._trainer(self._member(run)).examples.idle)
