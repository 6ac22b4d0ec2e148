"""Training the classic proto-role model."""

import hashlib
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from conll05._support.files import home
from conll05._support.progress import log
from conll05.corpora import store
from conll05.features.idle import idle_features
from conll05.features.selection import FeatureSet
from conll05.features.templates import Template
from conll05.features.vectorise import FeatureIndex, to_sparse
from conll05.features.vocabulary import VocabularyBuilder
from conll05.linear import sigmoid
from conll05.models.protoroles.classic.contrasts import CORRECTED, Judged, fit_corrections, pair_labels
from conll05.models.protoroles.classic.fillers import fillers_of
from conll05.models.protoroles.classic.fitting import fit_weights, tune_thresholds
from conll05.models.protoroles.classic.model import PropertyModel
from conll05.models.protoroles.classic.plans import PLANS
from conll05.models.protoroles.classic.templates import property_templates
from conll05.models.protoroles.data import LABELS, Pair, Splits, gold_labels, load_pairs, property_names, sentences_of
from conll05.models.protoroles.minimal_pairs import MinimalPair, load_minimal_pairs
from conll05.models.role_model import RoleModel
from conll05.training.labeler import train
from conll05.training.protoroles.coverage import train_coverage
from conll05.training.protoroles.meanings import meanings_for


def cached_model(name: str, *ingredients: object) -> Path:
    """Return where a model that depends on these things is kept."""
    (home() / "models").mkdir(parents=True, exist_ok=True)
    return home() / "models" / f"{name}-{hashlib.sha256(repr(ingredients).encode()).hexdigest()[:12]}.zip"


def labeler_file_for(corpus: str, splits: Splits) -> Path | None:
    """Return the labeler's file, or None for the bundled labeler.

    That has seen SPR1's dev and test sentences, so one is trained without them.
    """
    if corpus == "spr2":
        return None
    bundled = RoleModel.load()
    held_out = sentences_of(splits["dev"] + splits["test"])
    path = cached_model("roles-for-spr1", bundled.digest, store.digest_of(held_out))
    if not path.exists():
        log.info("Training a labeler without SPR1's development and test sentences. This is done once.")
        # Only from WSJ, since the frame files' examples quote it; and without the re-ranker, which is slow to train.
        data = tuple(source for source in bundled.recipe.data if source.set == "train")
        recipe = replace(bundled.recipe, data=data, combination="ilp")
        train(recipe, held_out=[sentence.name for sentence in held_out]).save(path)
    return path


def labeler_for(corpus: str, splits: Splits) -> RoleModel:
    """Return the labeler whose roles the corpus's property model reads."""
    return RoleModel.load(labeler_file_for(corpus, splits))


def _minimal_pairs(corpus: str) -> list[MinimalPair]:
    return load_minimal_pairs("train") if corpus == "spr2" else []  # they name SPR2's properties


def training_arguments(corpus: str, splits: Splits) -> list[tuple[list[Pair], str]]:
    """Return what is learned from, each part with its syntax: the corpus's pairs, the other's, and minimal pairs."""
    # SPR1's rows from sections 00, 01, 23 and 24 stay out, as those are the labeler's development and test data.
    other = load_pairs("spr1" if corpus == "spr2" else "spr2", training_sections_only=True)["train"]
    sides = [side.argument for pair in _minimal_pairs(corpus) for side in (pair.having, pair.lacking)]
    return [(splits["train"], "best"), (other, "best"), (sides, "builtin")]


class _Features(NamedTuple):
    """For each of these sets of arguments, a row of features for each."""

    own: Any
    other: Any  # the other corpus's
    contrasted: Any  # the two of each minimal pair
    dev: Any


class PropertyTrainer:
    """Extracts the features once, and then fits models to any of the templates and training rows."""

    def __init__(self, corpus: str, roles: RoleModel, splits: Splits, features: FeatureSet | None = None) -> None:
        features = features or FeatureSet()
        self.atoms = features.property_atoms
        self.splits = splits
        self.plan = PLANS[corpus]
        self.meanings = meanings_for(corpus)
        self.names = property_names(splits["train"])
        self.minimal_pairs = _minimal_pairs(corpus)
        parts = training_arguments(corpus, splits)
        _, (self.other, _), _ = parts
        templates = property_templates(corpus, features)
        builder = VocabularyBuilder((name for template in templates for name in template), self.atoms)
        log.info(f"Extracting the features of {sum(len(pairs) for pairs, _ in parts):,} arguments")
        ends: list[int] = []
        for pairs, syntax in parts:
            builder.add(fillers_of(roles, self.meanings, pairs, syntax=syntax))
            ends.append(len(pairs) + (ends[-1] if ends else 0))
        vocabulary, encoded = builder.finish()
        features.idle.report(idle_features(vocabulary, encoded))
        self.index = FeatureIndex.fit(vocabulary, templates, encoded, 1)
        sets = [encoded[start:end] for start, end in pairwise([0, *ends])]
        sets.append(vocabulary.encode(fillers_of(roles, self.meanings, splits["dev"])))
        self._features = _Features(*map(self.index.transform, sets))

    def matrices(self, keep: Callable[[Template], bool] = bool) -> _Features:
        """Return sparse matrices of the features of the templates that are kept."""
        return _Features(*(to_sparse(self.index.mask(rows.copy(), keep), len(self.index)) for rows in self._features))

    def by_view(self, keep: Callable[[Template], bool] = bool) -> list[Any]:
        """Return, for each view of the plan, the corpus's own features that it reads, of those that are kept."""
        kept = self.index.mask(self._features.own.copy(), keep)
        return [to_sparse(self.index.mask(kept.copy(), view.reads), len(self.index)) for view in self.plan.views]

    def fit(
        self, keep: Callable[[Template], bool] = bool, rows: Sequence[int] | None = None, share: bool = True
    ) -> PropertyModel:
        """Learn from some `rows` of the training pairs and, if they `share`, from the other corpus's."""
        matrices = self.matrices(keep)
        rows = list(range(len(self.splits["train"])) if rows is None else rows)
        pairs = [self.splits["train"][row] for row in rows]
        by_view = [matrix[rows] for matrix in self.by_view(keep)]
        weights, bias, left_out = fit_weights(self.plan, by_view, pairs, matrices.other, self.other if share else [])
        if self.minimal_pairs:
            movable = self.matrices(lambda template: keep(template) and template in CORRECTED)
            rated = Judged(movable.own[rows], left_out, gold_labels(pairs, self.names), np.ones(left_out.shape))
            scores = matrices.contrasted @ weights + bias
            contrasted = Judged(movable.contrasted, scores, *pair_labels(self.minimal_pairs, self.names))
            corrections = fit_corrections(rated, contrasted)
            weights = weights + corrections
            left_out = left_out + rated.features @ corrections
        # Left-out predictions for the training pairs steady what the small development set says.
        probabilities = sigmoid(np.vstack([matrices.dev @ weights + bias, left_out]))
        tuned_on = self.splits["dev"] + pairs
        thresholds = {
            labels: tune_thresholds(probabilities, gold_labels(tuned_on, self.names, labels)) for labels in LABELS
        }
        weights = np.vstack([weights, np.zeros(len(self.names))]).astype(np.float16).astype(np.float32)
        return PropertyModel(self.names, self.index, weights, bias, thresholds, meanings=self.meanings)


class LeftOut(NamedTuple):
    """What an ablated property model does without. The labeler and the model of coverage keep all their features."""

    names: Sequence[str] = ()
    keep: Callable[[Template], bool] = bool  # tells whether a template remains


def train_classic(corpus: str, features: FeatureSet | None = None, left_out: LeftOut | None = None) -> PropertyModel:
    """Train the property model, and its model of coverage, on `spr1` or `spr2`."""
    splits = load_pairs(corpus)
    roles = labeler_for(corpus, splits)
    started = time.process_time()
    trainer = PropertyTrainer(corpus, roles, splits, features)
    left_out = left_out or LeftOut()
    model = trainer.fit(left_out.keep)
    model.coverage = train_coverage(corpus, roles, model, splits).to_json()
    model.training = {
        "corpus": corpus,
        "arguments_trained_on": len(splits["train"]),
        "shared_arguments": len(trainer.other),
    }
    model.training.update(labeler=roles.digest, data=store.digest_of(sentences_of(splits["train"])))
    if left_out.names:
        model.training["without"] = list(left_out.names)
    model.training["training_seconds"] = round(time.process_time() - started)
    return model
