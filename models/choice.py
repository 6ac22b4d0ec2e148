"""A conditional log-linear model, which chooses one of several alternatives: a frame, or a sense.

Each alternative is a list of named features, and P(alternative) ∝ exp(its head start + Σ weight[feature]).
"""

from array import array
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from math import exp
from typing import NamedTuple

import numba
import numpy as np

from conll05._support.arrays import Array
from conll05._support.compiling import compiled
from conll05._support.packed import numbers_of
from conll05.features.vocabulary import numbering
from conll05.linear import adagrad_step

Weights = dict[str, float]
WEIGHT, SQUARES, GRADIENT = range(3)  # the columns of the training state, which has a row for each feature


def total_weights(weights: Weights, choices: Sequence[Sequence[Sequence[str]]]) -> list[list[float]]:
    """Return Σ weight[feature] for each alternative of each choice. Many are quicker to look up together."""
    alternatives = list(chain.from_iterable(choices))
    of_features = numbers_of(weights, chain.from_iterable(alternatives), float)
    alternative_of_feature = np.repeat(np.arange(len(alternatives)), np.fromiter(map(len, alternatives), int))
    totals = iter(np.bincount(alternative_of_feature, of_features, len(alternatives)).tolist())
    return [list(islice(totals, len(choice))) for choice in choices]


def normalised(scores: Sequence[float]) -> list[float]:
    """Turn scores into probabilities: exp(score) / Σ exp(scores). For so few, numpy would be slower."""
    highest = max(scores)
    powers = [exp(score - highest) for score in scores]
    total = sum(powers)
    return [power / total for power in powers]


class Schedule(NamedTuple):
    """AdaGrad's settings. They mean what those of `learners.adagrad` do."""

    epochs: int
    rate: float
    damping: float
    smallest: float


class _Examples(NamedTuple):
    features: Array  # of all the alternatives of all the choices, end to end
    feature_starts: Array  # where each alternative's begin
    alternative_starts: Array  # where each choice's begin
    head_starts: Array  # for each alternative
    wanted: Array


@numba.njit(inline="always")
def _features_of(examples: _Examples, first: int, last: int) -> Array:
    return examples.features[examples.feature_starts[first] : examples.feature_starts[last]]


@compiled
def _epoch(examples: _Examples, order: Array, state: Array, rate: float, any_will_do: bool) -> None:
    """A feature's gradient is Σ (P − wanted) over the alternatives that have it. AdaGrad takes the step.

    If any of the wanted alternatives will do, each is wanted as much as the model now prefers it to the others.
    """
    for choice in order:
        first, last = examples.alternative_starts[choice], examples.alternative_starts[choice + 1]
        scores = examples.head_starts[first:last].copy()
        for alternative in range(first, last):
            for feature in _features_of(examples, alternative, alternative + 1):
                scores[alternative - first] += state[feature, WEIGHT]
        powers = np.exp(scores - scores.max())
        wanted = examples.wanted[first:last]
        if any_will_do:
            wanted = wanted * powers / (wanted * powers).sum()
        errors = powers / powers.sum() - wanted
        for alternative in range(first, last):
            for feature in _features_of(examples, alternative, alternative + 1):
                state[feature, GRADIENT] += errors[alternative - first]
        for feature in _features_of(examples, first, last):
            weight, squares, gradient = state[feature]
            state[feature, WEIGHT], state[feature, SQUARES] = adagrad_step(weight, squares, gradient, rate)
            state[feature, GRADIENT] = 0


def _fit(examples: _Examples, in_order: Array, size: int, schedule: Schedule, seed: int, any_will_do: bool) -> Array:
    """Return a weight for each of `size` features, at the half precision that a model file keeps."""
    generator = np.random.default_rng(seed)
    state = np.zeros((size, 3))
    state[:, SQUARES] = schedule.damping
    for _ in range(schedule.epochs):
        _epoch(examples, generator.permutation(in_order), state, schedule.rate, any_will_do)
    return state[:, WEIGHT].astype(np.float16)


def fit_ranking(features: Array, lengths: Sequence[int], is_right: Array, size: int, schedule: Schedule) -> Array:
    """Return the weights that make each choice's right alternatives likely together (Durrett and Klein 2013).

    `features` has a row of numbers for each alternative, with -1 in the gaps; `lengths` says how many each choice has.
    """
    fires = features >= 0
    feature_starts, alternative_starts = np.cumsum([0, *fires.sum(axis=1)]), np.cumsum([0, *lengths])
    head_starts, wanted = np.zeros(len(features)), is_right.astype(float)
    examples = _Examples(features[fires], feature_starts, alternative_starts, head_starts, wanted)
    return _fit(examples, np.arange(len(lengths)), size, schedule, 0, any_will_do=True)


class Choices:
    """Training examples, gathered one choice at a time."""

    def __init__(self) -> None:
        self._numbers = numbering()
        self._features = array("i")
        self._feature_starts, self._alternative_starts = array("q", [0]), array("q", [0])
        self._head_starts, self._wanted, self._places = array("d"), array("d"), array("q")

    def add(
        self,
        alternatives: Iterable[Sequence[str]],
        wanted: Sequence[float],
        head_starts: Sequence[float],
        place: int = 0,
    ) -> None:
        """Add one choice. `wanted` is the probability that each alternative should get; `place` orders the choices."""
        self._places.append(place)
        for features in alternatives:
            self._features.extend(map(self._numbers.__getitem__, features))
            self._feature_starts.append(len(self._features))
        self._wanted.extend(wanted)
        self._head_starts.extend(head_starts)
        self._alternative_starts.append(len(self._wanted))

    def fit(self, schedule: Schedule, seed: int) -> Weights:
        """Return the weights, at the half precision that a model file keeps."""
        parts = (self._features, self._feature_starts, self._alternative_starts, self._head_starts, self._wanted)
        examples, in_order = _Examples(*map(np.asarray, parts)), np.argsort(self._places, kind="stable")
        fitted = _fit(examples, in_order, len(self._numbers), schedule, seed, any_will_do=False)
        weights = zip(self._numbers, fitted.tolist(), strict=True)
        return {name: weight for name, weight in weights if abs(weight) > schedule.smallest}
