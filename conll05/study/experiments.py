"""An experiment holds one study's feature matrices, and retrains on them with some columns left out."""

import hashlib
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress, count
from typing import Any, ClassVar

import numpy as np

from conll05._support.errors import InputError, check_choice
from conll05.core.sentences import ParsedSentence
from conll05.corpora import load_corpus, load_documents, store
from conll05.evaluation import syntax_for
from conll05.events.atoms import FACTUALITY_ATOMS, FACTUALITY_GROUPS
from conll05.events.drafts import Draft
from conll05.events.factuality import HAPPENED
from conll05.events.referents.atoms import PRONOUN_ATOMS, PRONOUN_GROUPS
from conll05.events.referents.discourse import Discourse
from conll05.events.referents.templates import PRONOUN_TEMPLATES
from conll05.features.context import Candidate, Target, targets_in
from conll05.features.idle import IdleFeatures
from conll05.features.lexicon import Lexicon
from conll05.features.pruning import PRUNERS, Pruner
from conll05.features.selection import FeatureSet
from conll05.features.templates import FACTUALITY
from conll05.inference.problem import Option
from conll05.models.candidates import CandidateTable, PrunedCandidates
from conll05.models.learners import LEARNERS
from conll05.models.learners.interface import Classifier, Dataset, Learner
from conll05.models.local import LocalModel
from conll05.models.protoroles.classic.fillers import fillers_of
from conll05.models.protoroles.data import gold_labels, load_pairs, sentences_of
from conll05.models.role_model import RoleModel
from conll05.models.senses import SenseModel
from conll05.parsers.syntax import parse
from conll05.pipeline import Labeler
from conll05.recipes import Member, Recipe
from conll05.scoring.pronouns import Tally, verdicts_on
from conll05.scoring.properties import outcomes
from conll05.scoring.scorer import Score
from conll05.study.caveats import caveats
from conll05.study.inventory import Inventory
from conll05.study.outcomes import GoldArguments, Outcome
from conll05.study.protoroles.systems import property_inventory
from conll05.study.runs import Run
from conll05.training.data import TrainingSet, evenly, load_training_sets
from conll05.training.factuality import rated_events, train_factuality
from conll05.training.gold_documents import drafted, mentions_of, with_links
from conll05.training.labeler import frame_patterns, lexicon_for, local_trainer, templates_for
from conll05.training.local import LocalTrainer
from conll05.training.pronouns import TRAINING_SETS, Document, train_pronouns
from conll05.training.protoroles import PropertyTrainer, labeler_for, training_arguments
from conll05.training.protoroles.meanings import meanings_for

_JUDGES_WHOLE_SPANS = ("two-stage", "chained", "one-stage")  # the other kinds of labelling cannot be handed a gold span


@dataclass(frozen=True)
class Study:
    """What is retrained, and what it is scored on."""

    task: str  # one of `runs.TASKS`
    recipe: Recipe
    test: str  # the set or split that is scored
    syntax: str = ""
    share: float = 1.0  # of the training data
    features: tuple[str, ...] = ()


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


class _Experiment:
    def __init__(self, study: Study) -> None:
        self.study, self.features = study, FeatureSet(study.features)
        self.features.idle = IdleFeatures(is_silent=True)  # outcomes carry the warnings, from a worker or the cache
        self._made: dict[object, Any] = {}
        self._locks: dict[object, threading.Lock] = {}

    def _once(self, key: object, make: Callable[[], Any]) -> Any:
        """Return what `make` gives, calling it only once for each key.

        Runs share an experiment from several threads, and the first to need a thing makes it.
        """
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._made:
                self._made[key] = make()
        return self._made[key]

    def _values_digest(self, key: object, candidates: Callable[[], Iterable[Candidate]]) -> str:
        """Return a digest of what the user's features give on these candidates.

        A feature may read anything, such as a word list, so a run is known by its values and not by its code.
        """

        def digest() -> str:
            total = hashlib.sha256()
            atoms = self.features.custom.values()
            for candidate in candidates():
                observations = [atom.function(candidate) for atom in atoms]
                values = [observed and (observed.items, observed.number) for observed in observations]
                total.update(ascii(values).encode())
            return total.hexdigest()

        return self._once(("values", key), digest) if self.features.custom else ""


class RoleExperiment(_Experiment):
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


class PropertyExperiment(_Experiment):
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


class FactualityExperiment(_Experiment):
    """Scores the F1 of `happened`."""

    def __init__(self, study: Study) -> None:
        super().__init__(study)
        check_choice("split", study.test, ("dev", "test"))
        if study.syntax or study.features:
            raise InputError("a study of factuality reads the built-in parser's clauses: no --syntax, no --features")
        events, self.scored = rated_events("train"), rated_events(study.test)
        self.events = list(compress(events, evenly(len(events), study.share)))
        self.inventory = Inventory(FACTUALITY, FACTUALITY_ATOMS, FACTUALITY_GROUPS)
        self.syntax = "builtin"
        self.size = len(self.events)
        self.digests = [study.test]
        self.notes = ["The F1 is that of `happened`. What the text plainly withholds is capped in every run."]

    def own_values(self, run: Run) -> str:
        return ""

    def score(self, run: Run) -> Outcome:
        events = list(compress(self.events, evenly(self.size, run.share)))
        model = train_factuality(events, self.inventory.keeper(run.without))
        called = model.probabilities([event.mention for event in self.scored]) > HAPPENED
        happened = np.array([event.score > 0 for event in self.scored])
        return Outcome(outcomes(happened[:, None], called[:, None]).sum(axis=1).tolist())


class PronounExperiment(_Experiment):
    """Scores the F1 of third-person pronouns' links, in GUM and LitBank together."""

    def __init__(self, study: Study) -> None:
        super().__init__(study)
        check_choice("split", study.test, ("dev", "test"))
        if study.syntax or study.features:
            raise InputError("a study of pronouns reads the built-in parser's phrases: no --syntax, no --features")
        documents = [document for name in TRAINING_SETS for document in load_documents(name)]
        self.documents = list(compress(documents, evenly(len(documents), study.share)))
        self.scored = [document for name in ("gum", "litbank") for document in load_documents(f"{name}-{study.test}")]
        self.inventory = Inventory(PRONOUN_TEMPLATES, PRONOUN_ATOMS, PRONOUN_GROUPS)
        self.syntax = "builtin"
        self.size = len(self.documents)
        self.digests = [study.test]
        self.notes = [
            "The F1 is that of the links in GUM and LitBank. The intervals resample whole documents.",
            "It trains without the bundled model's Reuters stories, and the rules stay on in every run.",
        ]

    def own_values(self, run: Run) -> str:
        return ""

    def _labelled(self) -> tuple[list[Document], list[list[Draft]]]:
        """Return the training documents with their mentions, and the drafts of those that are scored."""
        labeler = Labeler(properties=False)
        mentions = map(mentions_of, drafted(self.documents, labeler))
        return list(zip(self.documents, mentions, strict=True)), list(drafted(self.scored, labeler))

    def score(self, run: Run) -> Outcome:
        training, scored = self._once("labelled", self._labelled)
        kept = list(compress(training, evenly(self.size, run.share)))
        model = train_pronouns(kept, self.inventory.keeper(run.without))
        units = []
        for document, drafts in zip(self.scored, scored, strict=True):
            tally = Tally.of(verdicts_on(document, with_links(drafts, Discourse(model))))
            units.append([tally.right, tally.links - tally.right, tally.with_earlier_noun - tally.found])
        return Outcome(units)


Experiment = RoleExperiment | PropertyExperiment | FactualityExperiment | PronounExperiment


def make_experiment(study: Study) -> Experiment:
    """Load a study's data. Its features are extracted when a run first needs them."""
    if study.task == "factuality":
        return FactualityExperiment(study)
    if study.task == "pronouns":
        return PronounExperiment(study)
    return RoleExperiment(study) if study.task == "roles" else PropertyExperiment(study)
