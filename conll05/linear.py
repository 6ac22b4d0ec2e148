"""A linear classifier: each feature that fires adds its weights, and a softmax turns the sums into probabilities."""

from dataclasses import dataclass
from typing import Any

import numba
import numpy as np

from conll05._support.arrays import Array
from conll05._support.compiling import compiled_in_place, prefetch
from conll05._support.errors import InputError

_BLOCK = 100_000  # features: working on all of a dense matrix at once would take hundreds of megabytes


def softmax(scores: Array) -> Array:
    """Return exp(score) / Σ exp(scores), along the last axis."""
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def sigmoid(scores: Array) -> Array:
    """Return 1 / (1 + exp(-score)): the probability that has these log-odds."""
    return 1 / (1 + np.exp(-scores.clip(-30, 30)))


@numba.extending.register_jitable(inline="always")
def adagrad_step(weight: Any, squares: Any, gradient: Any, rate: Any) -> tuple[Any, Any]:
    """Return a weight, and its sum of squared gradients, after one step of AdaGrad (Duchi et al. 2011).

    A weight that has often moved takes shorter steps, so a rare word learns much from each of its few examples.
    """
    squares = squares + gradient * gradient
    return weight - rate * gradient / np.sqrt(squares), squares


@compiled_in_place
def _add_weights(features: Array, starts: Array, classes: Array, weights: Array, scores: Array) -> None:
    """Add to each row's scores: score[class] += Σ weight[feature, class], over the row's features."""
    last = len(features) - 1
    for row in range(len(features)):
        own, its_scores = features[row], scores[row]
        following, after_that = features[min(row + 1, last)], features[min(row + 2, last)]
        for column in range(len(own)):
            upcoming = starts[following[column]]  # start loading what the next two rows will need
            prefetch(starts, after_that[column])
            prefetch(weights, upcoming)
            prefetch(classes, upcoming)
            feature = own[column]
            if feature >= 0:
                for entry in range(np.uint32(starts[feature]), np.uint32(starts[feature + 1])):
                    its_scores[classes[entry]] += weights[entry]


def _entries(weights: Array, smallest: float) -> tuple[Array, Array, Array]:
    """Return how many weights each row keeps, their columns, and their values."""
    rows, columns = np.nonzero(np.abs(weights) > smallest)
    counts = np.bincount(rows, minlength=len(weights))
    return counts.astype(np.uint8), columns.astype(np.uint8), weights[rows, columns].astype(np.float16)


@dataclass
class Linear:
    """Most weights are zero, so each feature lists only the classes that it has a weight for."""

    counts: Array  # of each feature's entries
    classes: Array  # each entry's class
    weights: Array  # and its weight
    bias: Array

    def __post_init__(self) -> None:
        if self.weights.dtype != np.float16:
            raise InputError("a classifier's weights are not in half precision")
        self.starts = np.zeros(self.counts.size + 1, np.int32)
        np.cumsum(self.counts, dtype=np.int32, out=self.starts[1:])
        self.weights = self.weights.astype(np.float32)  # files hold half precision, which numba cannot add

    @classmethod
    def from_dense(cls, weights: Array, bias: Array, smallest: float = 0.0) -> "Linear":
        """Make one from a matrix of features by classes, less the weights that are no larger than `smallest`."""
        blocks = np.array_split(weights, len(weights) // _BLOCK + 1)
        counts, classes, kept = map(np.concatenate, zip(*(_entries(block, smallest) for block in blocks), strict=True))
        return cls(counts, classes, kept, bias.astype(np.float32))

    @classmethod
    def blank(cls, features: int, classes: int) -> "Linear":
        """Return a classifier that has no weights."""
        counts = np.zeros(features, np.uint8)
        return cls(counts, np.zeros(0, np.uint8), np.zeros(0, np.float16), np.zeros(classes, np.float32))

    def check(self, features: int, classes: int) -> None:
        """Refuse arrays from a file that do not fit, since compiled code trusts its indices."""
        kinds = [(array.dtype.name, array.ndim) for array in (self.counts, self.classes, self.weights, self.bias)]
        if (
            kinds != [("uint8", 1), ("uint8", 1), ("float32", 1), ("float32", 1)]
            or (len(self.counts), len(self.bias)) != (features, classes)
            or not self.counts.sum(dtype=np.int64) == len(self.classes) == len(self.weights)
            or self.classes.max(initial=0) >= classes
            or not (np.isfinite(self.weights).all() and np.isfinite(self.bias).all())
        ):
            raise InputError("a classifier's weights do not fit its features")

    def arrays(self) -> dict[str, Any]:
        weights = self.weights.astype(np.float16)
        return {"counts": self.counts, "classes": self.classes, "weights": weights, "bias": self.bias}

    def scores(self, features: Array) -> Array:
        scores = np.full((len(features), len(self.bias)), self.bias, np.float32)
        _add_weights(features, self.starts, self.classes, self.weights, scores)
        return scores

    def probabilities(self, features: Array) -> Array:
        return softmax(self.scores(features))

    def weight(self, feature: int, label: int) -> float:
        """Return what one feature adds to one class's score."""
        entries = slice(self.starts[feature], self.starts[feature + 1])
        return float(self.weights[entries][self.classes[entries] == label].sum())

    def plus(self, features: Array, changes: Array, bias: Array, feature_count: int) -> "Linear":
        """Return a classifier with a row of `changes` added to each of some features, which may be new."""
        from scipy.sparse import csr_matrix

        shape, (rows, columns) = (feature_count, len(bias)), np.nonzero(changes)
        starts = np.pad(self.starts, (0, feature_count - len(self.counts)), mode="edge")
        total = csr_matrix((self.weights, self.classes, starts), shape)
        total += csr_matrix((changes[rows, columns], (features[rows], columns)), shape)
        counts, classes = np.diff(total.indptr).astype(np.uint8), total.indices.astype(np.uint8)
        return Linear(counts, classes, total.data.astype(np.float16), bias.astype(np.float32))

    def without_unused(self) -> tuple["Linear", Array]:
        """Return the classifier without the features that have no weight, and the numbers of those that remain."""
        used = np.flatnonzero(self.counts)
        return Linear(**{**self.arrays(), "counts": self.counts[used]}), used
