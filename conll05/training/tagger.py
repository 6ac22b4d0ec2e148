"""Training the built-in parser's tagger.

The parser must learn from tags as faulty as those that it will meet. So each training sentence is tagged by a tagger
that never saw it, which is known as jackknifing.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from conll05._support.arrays import Array
from conll05._support.batching import batches
from conll05._support.hashing import build_table, look_up_all
from conll05.linear import Linear
from conll05.models.learners.adagrad import AdaGrad
from conll05.models.learners.interface import Dataset
from conll05.parsers.builtin.tagger import Tagger, window_keys

_BLOCK = 50  # sentences go to the folds in blocks, since neighbours share their rare words
_AT_ONCE = 1000  # sentences whose keys are worked out together
_LEARNER = AdaGrad(epochs=3, rate=0.15, dropout=0.2, smallest=0.06)


class TaggerSettings(NamedTuple):
    least_count: int = 2  # of a feature
    smallest: float = _LEARNER.smallest  # of the weights that are kept
    folds: int = 4


USUAL_TAGGER = TaggerSettings()


def _number_features(sentences: Sequence[Array], least: int) -> tuple[Array, Array]:
    """Return the keys that occur `least` times, and each word's features as positions among them (or -1)."""
    keys = np.concatenate([window_keys(batch) for batch in batches(sentences, _AT_ONCE)])
    known, counts = np.unique(keys, return_counts=True)
    known = known[counts >= least]
    return known, look_up_all(build_table(known), keys.ravel()).reshape(keys.shape)


def fit_tagger(
    sentences: Sequence[Array], tags: Array, tag_count: int, seed: int, settings: TaggerSettings = USUAL_TAGGER
) -> tuple[Tagger, Array]:
    """Return the tagger, and each training word's probabilities from a tagger that never saw its sentence.

    `sentences` are the rows of `WordFacts`, and `tags` has the number of each word's right tag.
    """
    least, smallest, folds = settings
    known, features = _number_features(sentences, least)

    def fit(words: Array, learner: AdaGrad = _LEARNER) -> Linear:
        return learner.fit(Dataset(features[words], tags[words], len(known), tag_count), seed)

    fold_of_sentence = np.arange(len(sentences)) // _BLOCK % folds
    fold_of_word = np.repeat(fold_of_sentence, [len(rows) for rows in sentences])
    held_out = np.empty((len(tags), tag_count), np.float32)
    for fold in range(folds):
        is_held_out = fold_of_word == fold
        held_out[is_held_out] = fit(~is_held_out).probabilities(features[is_held_out])
    classifier, used = fit(np.arange(len(tags)), replace(_LEARNER, smallest=smallest)).without_unused()
    return Tagger(known[used], classifier), held_out
