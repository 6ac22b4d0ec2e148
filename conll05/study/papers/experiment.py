"""Running a paper's experiment: two stages that are trained apart, so that each can be scored by itself.

Identification learns from every candidate whether it is an argument. Classification learns from the gold arguments
alone. Nothing comes after them but the removal of overlaps, so a row's score is due to its features and no others.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from conll05._support.arrays import Array
from conll05._support.batching import batches
from conll05._support.errors import InputError
from conll05._support.progress import progress
from conll05.core.frames import Frame, Span, frame_from_pieces
from conll05.core.sentences import AnnotatedSentence
from conll05.corpora import load_corpus
from conll05.features.atoms import ATOMS
from conll05.features.context import Target, targets_in
from conll05.features.lexicon import bundled_lexicon
from conll05.features.pruning import PRUNERS, candidate_for
from conll05.features.selection import StageTemplates
from conll05.features.templates import Template
from conll05.features.vectorise import FeatureIndex
from conll05.features.vocabulary import Encoded, Vocabulary, VocabularyBuilder
from conll05.inference.decoders import DECODERS
from conll05.inference.problem import Option, Problem
from conll05.models.candidates import NONE, PrunedCandidates, gold_labels, gold_pieces
from conll05.models.learners.interface import Dataset
from conll05.parsers.syntax import default_syntax, parse
from conll05.recipes import Recipe, Source
from conll05.scoring.scorer import Score
from conll05.study.caveats import caveats, noise_note
from conll05.study.outcomes import GoldArguments, Outcome, change, check_seeds, over_seeds
from conll05.study.papers.paper import Methods, Paper, learn
from conll05.training.data import TrainingSet, load_training_sets

QUICK_SHARE = 0.25
_BATCH = 1000  # verbs whose trees are held at once


class Trained(NamedTuple):
    """One stage, after learning."""

    features: FeatureIndex
    classifier: Any

    def probabilities(self, encoded: Encoded) -> Array:
        return self.classifier.probabilities(self.features.transform(encoded))


@dataclass
class Examples:
    """One stage's training examples, with every atom that any row of the table needs."""

    vocabulary: Vocabulary
    encoded: Encoded
    labels: Array
    class_count: int

    def train(self, method: str, templates: Sequence[Template], seed: int) -> Trained:
        index = FeatureIndex.fit(self.vocabulary, templates, self.encoded, least=1)
        data = Dataset(index.transform(self.encoded), self.labels, len(index), self.class_count)
        return Trained(index, learn(method, templates, data, seed))


def _atoms_of(templates: Iterable[Template]) -> VocabularyBuilder:
    return VocabularyBuilder((name for template in templates for name in template), ATOMS)


class PaperExperiment:
    """Extracts the features once. Each row then trains on some of them."""

    def __init__(
        self, paper: Paper, training: TrainingSet, sentences: Sequence[AnnotatedSentence], syntax: str
    ) -> None:
        self.paper, self.sentences = paper, sentences
        self._read_training(training)
        self._read_test(syntax)
        self._identified: dict[object, Array] = {}

    def _read_training(self, training: TrainingSet) -> None:
        of_candidates, of_arguments = map(_atoms_of, self.paper.templates(len(self.paper.steps)))
        is_argument, roles = [], []
        for batch in batches(progress(training.propositions(bundled_lexicon()), "Extracting features"), _BATCH):
            candidates, arguments = [], []
            for _, frame, target in batch:
                found = PRUNERS[self.paper.candidates](target)
                candidates += found
                is_argument += [label != NONE for label in gold_labels(found, frame)]
                for start, end, label in gold_pieces(frame):
                    arguments.append(candidate_for(target, start, end))
                    roles.append(label)
            of_candidates.add(candidates)
            of_arguments.add(arguments)
        if not any(is_argument):
            raise InputError("no candidate is an argument, so there is nothing to learn from", training.source.set)
        names, numbers = np.unique(roles, return_inverse=True)
        self.roles: list[str] = names.tolist()
        self._identifying = Examples(*of_candidates.finish(), np.array(is_argument, np.int32), 2)
        self._classifying = Examples(*of_arguments.finish(), numbers.astype(np.int32), len(self.roles))

    def _read_test(self, syntax: str) -> None:
        parses = parse(self.sentences, syntax, best_only=True)
        targets: list[Target] = [
            target for parsed in parses for target in targets_in(parsed, parsed.best_tree, bundled_lexicon())
        ]
        self._frames = [frame for sentence in self.sentences for frame in sentence.frames]
        pruned = PrunedCandidates(targets, PRUNERS[self.paper.candidates])
        self._verb_of_row = pruned.predicate_of_row
        self._spans: list[Span] = [(found.phrase.start, found.phrase.end) for found in pruned.candidates]
        self._to_identify = self._identifying.vocabulary.encode(pruned.candidates)
        self._to_classify = self._classifying.vocabulary.encode(pruned.candidates)
        self._gold = GoldArguments.of(zip(self._frames, targets, strict=True))
        self._gold_to_classify = self._classifying.vocabulary.encode(self._gold.candidates)

    def _identify(self, method: str, templates: Sequence[Template], seed: int) -> Array:
        """Return each test candidate's probability of being an argument.

        Rows that add nothing to this stage share it.
        """
        key = (method, tuple(templates), seed)
        if key not in self._identified:
            identifier = self._identifying.train(method, templates, seed)
            self._identified[key] = identifier.probabilities(self._to_identify)[:, 1]
        return self._identified[key]

    def _label(self, identified: Array, classifier: Trained) -> list[Frame]:
        """Return a frame for each test verb.

        Each probable argument takes its best role. Of two that overlap, the likelier wins.
        """
        rows = np.flatnonzero(identified > 0.5)
        best_roles = classifier.probabilities(self._to_classify[rows]).argmax(axis=1)
        options: list[list[Option]] = [[] for _ in self._frames]
        for row, role in zip(rows, best_roles, strict=True):
            options[self._verb_of_row[row]].append(Option(*self._spans[row], self.roles[role], identified[row]))
        frames = []
        for gold, found in zip(self._frames, options, strict=True):
            verb = gold.predicate
            chosen = DECODERS["greedy"](Problem(verb.index, found), ["no_overlap"])
            pieces = [(verb.index, verb.index + 1, "V"), *(option.piece for option in chosen)]
            frames.append(frame_from_pieces(verb.index, verb.lemma, None, sorted(pieces), verb.pos))
        return frames

    def score(self, methods: Methods, templates: StageTemplates, seed: int) -> Outcome:
        """Train both stages, and measure them on the test set."""
        identified = self._identify(methods.identification, templates.identification, seed)
        classifier = self._classifying.train(methods.classification, templates.classification, seed)
        predicted = iter(self._label(identified, classifier))
        score = Score()
        for sentence in self.sentences:
            score.add(sentence.frames, [next(predicted) for _ in sentence.frames])
        return Outcome.of(score, self._gold.accuracy(classifier.probabilities(self._gold_to_classify), self.roles))

    def scores(self, methods: Methods, templates: StageTemplates, seeds: int) -> list[Outcome]:
        """Return an outcome for each seed."""
        if not methods.is_random:
            return [self.score(methods, templates, 0)] * seeds
        return [self.score(methods, templates, seed) for seed in range(seeds)]


def _row(name: str, templates: StageTemplates, outcomes: list[Outcome], before: list[Outcome]) -> dict[str, Any]:
    features = {stage: list(map("+".join, of_stage)) for stage, of_stage in templates._asdict().items()}
    return {"name": name, **over_seeds(outcomes), **(change(before, outcomes) if before else {}), "features": features}


def reproduce(
    paper: Paper, data: str = "train-words", test: str = "wsj", syntax: str = "", share: float = 1.0, seeds: int = 1
) -> dict[str, Any]:
    """Add the paper's features step by step. Each run is compared with the one before, and each rival with the last."""
    check_seeds(seeds)
    sentences = load_corpus(test)
    if not any(frame.arguments for sentence in sentences for frame in sentence.frames):
        raise InputError("no verb has an argument, so there is nothing to score", test)
    syntax = syntax or default_syntax(sentences)
    recipe = Recipe(data=(Source(data, share=share),))
    (training,), left_out = load_training_sets(recipe, held_out=sentences)
    experiment = PaperExperiment(paper, training, sentences, syntax)
    runs, rivals = [], []
    last: list[Outcome] = []
    for count, step in enumerate(progress(paper.steps, "Adding features", unit="step"), 1):
        templates = paper.templates(count)
        outcomes = experiment.scores(paper.methods[0], templates, seeds)
        runs.append(_row(step["name"], templates, outcomes, last))
        last = outcomes
    for methods in paper.methods[1:]:
        rivals.append(_row(methods.name, templates, experiment.scores(methods, templates, seeds), last))
    return {
        "paper": paper.citation,
        "learner": paper.methods[0].name,
        "set": test,
        "syntax": syntax,
        "data": data,
        "share": share,
        "training_size": len(training.sentences),
        "seeds": seeds,
        "runs": runs,
        "rivals": rivals,
        "published": paper.published,
        "notes": [paper.differences, noise_note(seeds), *caveats(test, sentences, [training], left_out)],
    }
