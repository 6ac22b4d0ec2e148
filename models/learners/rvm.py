"""Relevance vector machines with a Gaussian kernel, one class against the rest (Johansson and Nugues 2005).

The classifier has the form of an SVM, Σ weight · kernel(example, vector), but keeps far fewer vectors and gives
probabilities. `_sparse_bayes` chooses the vectors. It cannot hold a kernel matrix of all the examples, so it works in
rounds: each offers it new vectors beside those that it has, and a sample of the examples to judge them on.
"""

from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np

from conll05._support.arrays import Array
from conll05._support.errors import InputError
from conll05._support.settings import between
from conll05.linear import sigmoid
from conll05.models.learners._overlap import OverlapIndex, check_examples
from conll05.models.learners._sparse_bayes import CONSTANT_VARIANCE, Sample, likeliest_weights, maximise_evidence
from conll05.models.learners.interface import Dataset

_BATCH = 256  # rows of a kernel matrix that stay in the processor's cache
_HARD = 0.2  # an example whose probability is this far wrong is always worth learning from
_LEAST_CHANCE = 0.01  # that an easy example is sampled
_SMOOTHING = 1e-6  # no class is impossible


class GaussianKernel:
    """k(x, y) = exp(−‖x − y‖² / width), where ‖x − y‖² counts the features that only one of the two has."""

    def __init__(self, vectors: Array, feature_count: int, width: float) -> None:
        self._index = OverlapIndex(vectors, np.full(feature_count, 2 / width))
        self._sizes = (vectors >= 0).sum(axis=1, dtype=np.float32) / width
        self._width = width

    def __call__(self, features: Array) -> Array:
        exponents = self._index.overlaps(features)  # −‖x − y‖² = 2 x·y − ‖x‖² − ‖y‖²
        exponents -= self._sizes
        exponents -= (features >= 0).sum(axis=1, dtype=np.float32)[:, None] / self._width
        return np.exp(exponents, out=exponents)

    def sums(self, features: Array, weights: Array) -> Array:
        """Return Σ weight · k(row, vector) for each row."""
        sums = np.zeros((len(features), *weights.shape[1:]), np.float32)
        for start in range(0, len(features), _BATCH):
            rows = slice(start, start + _BATCH)
            sums[rows] = self(features[rows]) @ weights.astype(np.float32, copy=False)
        return sums


@dataclass
class RelevanceVectors:
    """The few examples that were kept, and each one's weight for each class."""

    vectors: Array
    weights: Array
    bias: Array
    feature_count: int
    width: float

    def arrays(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    def check(self, features: int, classes: int) -> None:
        check_examples(self.vectors, features)
        sizes = (self.weights.shape, self.bias.shape, self.feature_count)
        is_finite = np.isfinite(self.weights).all() and np.isfinite(self.bias).all()
        if sizes != ((len(self.vectors), classes), (classes,), features) or not is_finite or not self.width > 0:
            raise InputError("the relevance vectors do not fit their weights")

    def probabilities(self, features: Array) -> Array:
        scores = GaussianKernel(self.vectors, self.feature_count, self.width).sums(features, self.weights) + self.bias
        odds = sigmoid(scores.astype(np.float64)) + _SMOOTHING
        return odds / odds.sum(axis=1, keepdims=True)


class _Machine(NamedTuple):
    """One class against the rest. The weights and variances begin with the constant's."""

    rows: Array  # of the data, which are its vectors
    weights: Array
    variances: Array


def _sampled(errors: Array, most: int, generator: np.random.Generator) -> tuple[Array, Array]:
    """Return rows, and how many each stands for. Easy examples say little, so a few of them stand for the others."""
    chances = np.clip(errors / _HARD, _LEAST_CHANCE, 1)
    thinning = min(most / chances.sum(), 1)
    rows = np.flatnonzero(generator.random(len(errors)) < thinning * chances)
    return rows, (1 / chances[rows]).astype(np.float32)


@dataclass(frozen=True)
class RelevanceVectorMachine:
    """Unlike an SVM, it has no cost of errors to tune. The width was chosen on `wsj20`; the others bound the time."""

    classifier: ClassVar[type] = RelevanceVectors
    width: float = between(0.01, 100, default=1.0)  # of the kernel, as a share of an example's features
    rounds: int = between(1, 1000, default=8)
    offered: int = between(1, 5000, default=400)  # new vectors in a round
    sample: int = between(100, 10**6, default=30_000)  # the most examples in a round

    def _round(
        self, machine: _Machine, data: Dataset, label: int, width: float, generator: np.random.Generator
    ) -> _Machine:
        """Run one round. The new vectors are drawn from where the machine errs most."""
        is_positive = data.labels == label
        kernel = GaussianKernel(data.features[machine.rows], data.feature_count, width)
        errors = np.abs(is_positive - sigmoid(machine.weights[0] + kernel.sums(data.features, machine.weights[1:])))
        rows, counts = _sampled(errors, self.sample, generator)
        chances = errors.astype(np.float64) + _SMOOTHING
        drawn = generator.choice(data.size, min(self.offered, 2 * is_positive.sum()), p=chances / chances.sum())
        new = np.setdiff1d(drawn, machine.rows)

        vectors = np.concatenate([machine.rows, new])
        weights, variances = (np.pad(known, (0, len(new))) for known in (machine.weights, machine.variances))
        similarities = GaussianKernel(data.features[vectors], data.feature_count, width)(data.features[rows])
        sample = Sample(np.column_stack([np.ones(len(rows), np.float32), similarities]), is_positive[rows], counts)
        evidence = maximise_evidence(sample, weights, variances)
        weights, variances = evidence.weights, evidence.variances
        kept = np.flatnonzero(variances)
        weights = likeliest_weights(sample._replace(basis=sample.basis.take(kept, 1)), weights[kept], variances[kept])
        return _Machine(vectors[kept[1:] - 1], weights, variances[kept])

    def _fit_class(self, data: Dataset, label: int, width: float, seed: int) -> _Machine:
        positives = int((data.labels == label).sum())
        generator = np.random.default_rng([seed, label])
        log_odds = np.log((positives + _SMOOTHING) / (data.size - positives + _SMOOTHING))
        machine = _Machine(np.zeros(0, np.int64), np.array([log_odds]), np.array([CONSTANT_VARIANCE]))
        for _ in range(self.rounds if 0 < positives < data.size else 0):
            machine = self._round(machine, data, label, width, generator)
        return machine

    def fit(self, data: Dataset, seed: int) -> RelevanceVectors:
        width = self.width * max(float((data.features >= 0).sum()) / data.size, 1)
        if data.class_count == 2:  # one machine does for both
            second = self._fit_class(data, 1, width, seed)
            machines = [second._replace(weights=-second.weights), second]
        else:
            machines = [self._fit_class(data, label, width, seed) for label in range(data.class_count)]
        rows = np.unique(np.concatenate([machine.rows for machine in machines]))
        weights = np.zeros((len(rows), data.class_count), np.float32)
        for label, machine in enumerate(machines):
            weights[np.searchsorted(rows, machine.rows), label] = machine.weights[1:]
        bias = np.array([machine.weights[0] for machine in machines], np.float32)
        return RelevanceVectors(data.features[rows].astype(np.int32), weights, bias, data.feature_count, width)
