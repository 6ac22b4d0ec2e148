"""Multinomial MaxEnt (Berger et al. 1996), trained by AdaGrad (Duchi et al. 2011) with feature dropout.

It beats scikit-learn's one-against-the-rest MaxEnt here, since dropout stops a rare word from explaining an example
that the general features should have to explain.
"""

from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numba
import numpy as np

from conll05._support.arrays import Array
from conll05._support.compiling import compiled, prefetch, step
from conll05._support.settings import between
from conll05.linear import Linear, adagrad_step
from conll05.models.learners.interface import Dataset

# `state[feature, WEIGHT, label]` is a weight, and `state[feature, SQUARES, label]` the sum of its squared gradients.
# They lie side by side because waiting for memory is most of the cost. The last feature is the bias.
WEIGHT, SQUARES = 0, 1
_NEGLIGIBLE = 0.003  # smaller gradients are skipped, which leaves most weights at exactly zero
_MULTIPLIER, _INCREMENT = 6364136223846793005, 1442695040888963407  # of Knuth's linear congruential generator
_CELLS_IN_A_CACHE_LINE = 16


class _Examples(NamedTuple):
    features: Array  # a row for each example, with -1 in the gaps
    labels: Array


@numba.njit(inline="always")
def _prefetch_example(examples: _Examples, example: int) -> None:
    """Start loading a later example. This and the next change no result."""
    row = examples.features[example]
    for column in range(0, len(row) + _CELLS_IN_A_CACHE_LINE, _CELLS_IN_A_CACHE_LINE):
        prefetch(row, column)
    prefetch(examples.labels, example)


@numba.njit(inline="always")
def _prefetch_weights(active: Array, truth: int, state: Array) -> None:
    """Start loading the next example's weights, and the squares that are likeliest to change."""
    cells = state.reshape(-1)
    classes = state.shape[2]
    for label in range(0, classes, _CELLS_IN_A_CACHE_LINE):
        for feature in active:
            prefetch(cells, feature * 2 * classes + label)
    if classes > 2:  # or they are in the same line
        for feature in active:
            prefetch(cells, feature * 2 * classes + classes)
            prefetch(cells, feature * 2 * classes + classes + truth)


@numba.njit(inline="always")
def _drop_out(examples: _Examples, example: int, dropout: float, random: Array, active: Array) -> int:
    """Put each feature in `active` with probability 1 − dropout, and return how many are there."""
    count = 0
    number = random[0]
    least = np.uint64(np.ceil(dropout * 2**24))
    for feature in examples.features[example]:
        number = number * np.uint64(_MULTIPLIER) + np.uint64(_INCREMENT)
        survives = (number >> np.uint64(40)) >= least  # the top 24 bits are the most random
        active[np.uint64(count)] = feature
        count += (feature >= 0) & survives  # an `if` here would be mispredicted half the time
    random[0] = number
    return count


@numba.njit(inline="always")
def _sum_weights(active: Array, state: Array, scores: Array) -> None:
    """Set score[label] = Σ weight[feature, label]."""
    scores[:] = 0
    if len(scores) == 2:  # the first class has no weights, and one sum is much quicker than a loop over labels
        total = np.float32(0)
        for feature in active:
            total += state[feature, WEIGHT, 1]
        scores[1] = total
    else:
        fours = len(active) // 4 * 4  # starting a loop over the labels costs more than running it
        for first in range(0, fours, 4):
            a, b = state[active[first], WEIGHT], state[active[first + 1], WEIGHT]
            c = state[active[first + 2], WEIGHT]
            d = state[active[first + 3], WEIGHT]
            for label in range(len(scores)):
                scores[label] = scores[label] + a[label] + b[label] + c[label] + d[label]
        for feature in active[fours:]:
            weights = state[feature, WEIGHT]
            for label in range(len(scores)):
                scores[label] += weights[label]


@numba.njit(inline="always")
def _predict(active: Array, state: Array, dropout: float, probabilities: Array) -> None:
    """Set P(label) ∝ exp(bias[label] + Σ weight[feature, label] / (1 − dropout))."""
    scores = probabilities
    classes = len(probabilities)
    _sum_weights(active, state, scores)
    for label in range(classes):
        scores[label] = scores[label] * np.float32(1 / (1 - dropout)) + state[-1, WEIGHT, label]
    highest = max(scores)
    total = np.float32(0)
    for label in range(classes):
        probabilities[label] = np.exp(scores[label] - highest)
        total += probabilities[label]
    for label in range(classes):
        probabilities[label] /= total


@numba.njit(inline="always")
def _update(active: Array, state: Array, probabilities: Array, truth: int, rate: float) -> None:
    """Move each active feature's weights against the gradient, which is P(label) − [label is the truth]."""
    classes = len(probabilities)
    first = 1 if classes == 2 else 0  # with two classes, the first is the fixed point of reference
    for label in range(np.uint64(first), np.uint64(classes)):
        gradient = np.float32(probabilities[label] - (label == truth))
        if abs(gradient) > _NEGLIGIBLE:
            for feature in active:
                weight = state[feature, WEIGHT, label]
                squares = state[feature, SQUARES, label]
                weight, squares = adagrad_step(weight, squares, gradient, np.float32(rate))
                state[feature, WEIGHT, label], state[feature, SQUARES, label] = weight, squares


@step
def _learn(examples: _Examples, order: Array, state: Array, rate: float, dropout: float, room: Any) -> None:
    both, probabilities, random = room
    bias, last = len(state) - 1, len(order) - 1
    upcoming_count = _drop_out(examples, order[0], dropout, random, both[0]) if len(order) else 0
    for turn, example in enumerate(order):
        active = both[turn % 2]
        count = upcoming_count
        upcoming, following = both[1 - turn % 2], order[min(turn + 1, last)]
        upcoming_count = _drop_out(examples, following, dropout, random, upcoming)
        _prefetch_example(examples, order[min(turn + 4, last)])
        _prefetch_weights(upcoming[:upcoming_count], examples.labels[following], state)
        _predict(active[:count], state, dropout, probabilities)
        active[count] = bias
        _update(active[: count + 1], state, probabilities, examples.labels[example], rate)


@compiled
def _epoch(examples: _Examples, order: Array, state: Array, rate: float, dropout: float, seed: int) -> None:
    """Go through the examples in `order`: drop some features, predict from the rest, and correct their weights."""
    # The features of this example, and of the next. They are unsigned, so numba does not check for negative indices.
    both = np.empty((2, examples.features.shape[1] + 1), np.uint32)
    probabilities = np.empty(state.shape[2], np.float32)
    random = np.full(1, seed, np.uint64)
    _learn(examples, order, state, rate, dropout, (both, probabilities, random))


def _epochs_for(examples: int) -> int:
    """Return how many passes to make.

    Two passes are best over the whole corpus, and less data needs more: 3 for 300,000 examples, and up to 30.
    """
    return int(np.clip(3.5 * (300_000 / max(examples, 1)) ** 0.4, 2, 30))


@dataclass(frozen=True)
class AdaGrad:
    """The defaults were chosen on the development sets."""

    classifier: ClassVar[type] = Linear
    epochs: int = between(0, 1000, default=0)  # 0 suits them to the amount of data
    rate: float = between(1e-6, 100, default=0.045)
    dropout: float = between(0, 0.95, default=0.2)
    damping: float = between(1e-9, 1e6, default=0.1)  # starts each sum of squares, and so shortens the first steps
    smallest: float = between(0, 10, default=0.02)  # smaller weights are not kept
    runs: int = between(1, 100, default=1)  # their weights are averaged, which steadies them at no cost in labelling

    def _share_of_run(self, data: Dataset, seed: int) -> Array:
        """Return what one training adds to the mean of the weights, with the bias last."""
        generator = np.random.default_rng(seed)
        state = np.zeros((data.feature_count + 1, 2, data.class_count), np.float32)
        state[:, SQUARES] = self.damping
        for _ in range(self.epochs or _epochs_for(data.size)):
            order = generator.permutation(data.size)
            random = generator.integers(2**62)
            _epoch(_Examples(data.features, data.labels), order, state, float(self.rate), float(self.dropout), random)
        if self.runs > 1:
            state[:, WEIGHT] /= self.runs  # in place, since a copy takes half a gigabyte
        return state[:, WEIGHT]

    def fit(self, data: Dataset, seed: int) -> Linear:
        weights = self._share_of_run(data, seed)
        for run in range(1, self.runs):
            weights = np.ascontiguousarray(weights)  # lets go of the first run's sums of squares
            weights += self._share_of_run(data, seed + run)
        return Linear.from_dense(weights[:-1], weights[-1], self.smallest)
