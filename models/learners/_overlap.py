"""Comparing examples with stored ones, by the features that they share."""

import numpy as np

from conll05._support.arrays import Array
from conll05._support.compiling import compiled
from conll05._support.errors import InputError
from conll05.features.vectorise import to_sparse
from conll05.models.learners.interface import Dataset


@compiled
def _overlaps(features: Array, weights: Array, starts: Array, holders: Array, stored: int) -> Array:
    overlaps = np.zeros((len(features), stored), np.float32)
    for row in range(len(features)):
        totals = overlaps[row]
        for feature in features[row]:
            if feature >= 0:
                weight = weights[feature]
                for example in holders[starts[feature] : starts[feature + 1]]:
                    totals[example] += weight
    return overlaps


class OverlapIndex:
    """Lists the stored examples that have each feature, so that a comparison visits only what is shared."""

    def __init__(self, examples: Array, weights: Array) -> None:
        by_feature = to_sparse(examples, len(weights)).tocsc()
        self._starts = by_feature.indptr.astype(np.int64)
        self._holders = by_feature.indices.astype(np.uint32)
        self._weights = weights.astype(np.float32)
        self._stored = len(examples)

    def overlaps(self, features: Array) -> Array:
        """Return, for each row and each stored example, the total weight of the features that both have."""
        features = np.ascontiguousarray(features, np.int32)
        return _overlaps(features, self._weights, self._starts, self._holders, self._stored)


def check_examples(examples: Array, features: int) -> None:
    """Refuse malformed examples. Compiled code trusts its indices, so examples from a file are checked first."""
    if examples.dtype != np.int32 or examples.ndim != 2 or examples.max(initial=-1) >= features:
        raise InputError("the stored examples do not fit their features")


def template_of_each_feature(data: Dataset) -> Array:
    """Return which template a feature is a value of. Where the data do not say, it is the first column that has it."""
    if data.templates is not None:
        return data.templates.astype(np.int32)
    columns = np.zeros(data.feature_count + 1, np.int32)  # the last is that of -1
    for column in reversed(range(data.features.shape[1])):
        columns[data.features[:, column]] = column
    return columns[:-1]
