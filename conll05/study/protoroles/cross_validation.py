"""What each way of reading the ratings is worth, by cross-validation: the development sets are too small to tell."""

import zlib
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from conll05._support.arrays import Array
from conll05.linear import sigmoid
from conll05.models.protoroles.classic.fitting import Ridge, first_level, second_level, tune_thresholds
from conll05.models.protoroles.classic.ratings import READINGS, read_ratings
from conll05.models.protoroles.data import gold_labels
from conll05.scoring.properties import score_properties
from conll05.study.report import Cell, Table
from conll05.training.protoroles import PropertyTrainer

FOLDS = 5
_OTHER = "the other corpus"
_AS_THE_MODEL = "and the other corpus's, as the model does"
_CHOICES = {
    "the label": ["label"],
    "the mean rating": ["mean"],
    "ratings normalised by annotator": ["normalised"],
    "“does it apply?” apart from “how likely?”": ["applies", "likely"],
    "all of those": [*READINGS],
}


def _held_out(scores: Array, labels: Array, sentences: Sequence[str], stacking: float) -> Array:
    """Return each pair's probabilities, by a second level that was fitted to the other folds."""
    folds = np.array([zlib.crc32(name.encode()) % FOLDS for name in sentences])
    probabilities = np.zeros(labels.shape)
    for fold in np.unique(folds):
        weights, bias = second_level(scores[folds != fold], labels[folds != fold], stacking)
        probabilities[folds == fold] = sigmoid(scores[folds == fold] @ weights + bias)
    return probabilities


def compare_readings(trainer: PropertyTrainer) -> Table:
    """Return a table of the scores that each reading of the ratings gives.

    The first level leaves out one sentence at a time, and the second one of `FOLDS` folds of sentences.
    """
    plan, pairs, names, matrices = trainer.plan, trainer.splits["train"], trainer.names, trainer.matrices()
    sentences, labels = [pair.sentence.name for pair in pairs], gold_labels(pairs, names)
    shared, _ = first_level(matrices.other, trainer.other, plan.views[0].penalty)
    scores = defaultdict(list, {_OTHER: [matrices.own @ shared]})
    for view, matrix in zip(plan.views, trainer.by_view(), strict=True):
        ridge = Ridge(matrix, view.penalty)
        for reading in READINGS:
            scores[reading].append(ridge.fit(read_ratings(pairs, names, [reading]), sentences)[1])
    rows: list[list[Cell]] = []
    for title, chosen in (_CHOICES | {_AS_THE_MODEL: [*plan.readings, _OTHER]}).items():
        chosen_scores = np.hstack([of_view for name in chosen for of_view in scores[name]])
        probabilities = _held_out(chosen_scores, labels, sentences, plan.stacking)
        f1 = score_properties(labels, probabilities >= tune_thresholds(probabilities, labels), names)
        log_loss = -np.log(np.where(labels, probabilities, 1 - probabilities)).mean()
        rows.append([title, f1["micro"], f1["macro"], 100 * float(log_loss)])
    note = "Gold arguments, with no minimal pairs. Each row's thresholds are tuned on its own predictions."
    title = f"Cross-validation on {len(pairs):,} training arguments"
    return Table("readings", title, ["The first level learns", "micro F1", "macro F1", "log loss × 100"], rows, note)
