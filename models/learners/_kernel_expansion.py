"""Summing a quadratic kernel over many support vectors, exactly, without visiting most of them.

    score(x) = Σ coefficient[z] · (1 + x·z)², over the support vectors z

Features are binary, so x·z counts those that x and z share. Split it into c common ones and r rare ones (Goldberg and
Elhadad 2008). The term (1 + c)² expands into a weight for each pair of common features (Kudo and Matsumoto 2003), which
is summed beforehand. What is left, (1 + c + r)² − (1 + c)², is 0 but for the few vectors that share a rare feature.
"""

from math import isqrt
from typing import NamedTuple

import numba
import numpy as np

from conll05._support.arrays import Array
from conll05._support.compiling import compiled, prefetch

# These trade memory for time, and change no result but by rounding.
_MOST_PAIR_WEIGHTS = 2**26
_MOST_COMMON = 4000
_LOOK_AHEAD = 8


class Expansion(NamedTuple):
    """Vectors and their coefficients, arranged for `add_scores`. Whoever changes a coefficient calls `expand`."""

    vectors: Array  # a row of feature numbers for each, with -1 in the gaps
    coefficients: Array  # a row for each vector, and a column for each machine
    ranks: Array  # of the common features, from 1; 0 for a rare one. Rank 0 stands for the kernel's constant.
    pair_weights: Array  # the row for ranks i ≥ j is i (i + 1) / 2 + j
    holders: Array  # for each rare feature, the listed vectors that have it, from holders_start to holders_end
    holders_start: Array
    holders_end: Array

    @classmethod
    def empty(cls, vectors: Array, feature_count: int, machines: int) -> "Expansion":
        """Start with every coefficient 0, and no vector listed."""
        counts = np.bincount(vectors[vectors >= 0], minlength=feature_count)
        most = min(_MOST_COMMON, isqrt(2 * _MOST_PAIR_WEIGHTS // machines), int(np.count_nonzero(counts)) // 2)
        common = np.argsort(-counts, kind="stable")[:most]
        ranks = np.zeros(feature_count, np.int32)
        ranks[common], counts[common] = np.arange(1, most + 1), 0
        starts = np.cumsum(counts) - counts
        return cls(
            vectors=np.ascontiguousarray(vectors, np.int32),
            coefficients=np.zeros((len(vectors), machines), np.float32),
            ranks=ranks,
            pair_weights=np.zeros(((most + 1) * (most + 2) // 2, machines), np.float32),
            holders=np.zeros(counts.sum(), np.int32),
            holders_start=starts,
            holders_end=starts.copy(),
        )


class Scratch(NamedTuple):
    """Room for the work on one example."""

    pairs: Array  # its rows of `pair_weights`
    multiples: Array  # how often each of them occurs in the square
    common: Array  # its common features' ranks
    fires: Array  # for each feature, and last for the gap
    rare_shared: Array  # with each vector
    sharers: Array  # the vectors for which that is not 0

    @classmethod
    def for_rows(cls, features: Array, expansion: Expansion) -> "Scratch":
        """Make enough room for any of these examples."""
        width = features.shape[1] + 1
        vectors = len(expansion.vectors)
        return cls(
            pairs=np.zeros(width * width, np.int32),
            multiples=np.zeros(width * width, np.float32),
            common=np.zeros(width, np.int32),
            fires=np.zeros(len(expansion.ranks) + 1, np.uint8),
            rare_shared=np.zeros(vectors, np.int32),
            sharers=np.zeros(vectors, np.int32),
        )


@compiled
def find_pairs(example: Array, expansion: Expansion, scratch: Scratch) -> int:
    """Put the terms of (1 + Σ common features)² in the scratch, and return how many they are."""
    common, size, count = scratch.common, 1, 0
    for feature in example:
        if feature >= 0 and expansion.ranks[feature] > 0:
            common[size] = expansion.ranks[feature]
            size += 1
    for first in range(size):
        for second in range(first + 1):
            high = max(common[first], common[second])
            low = min(common[first], common[second])
            scratch.pairs[count] = high * (high + 1) // 2 + low
            scratch.multiples[count] = 1 if first == second else 2
            count += 1
    return count


@numba.njit(inline="always")
def _find_sharers(example: Array, expansion: Expansion, scratch: Scratch) -> int:
    """Count the rare features that each listed vector shares with the example, and return how many share any."""
    count = 0
    for feature in example:
        if feature >= 0:
            for entry in range(expansion.holders_start[feature], expansion.holders_end[feature]):
                vector = expansion.holders[entry]
                if scratch.rare_shared[vector] == 0:
                    scratch.sharers[count] = vector
                    count += 1
                scratch.rare_shared[vector] += 1
    return count


@compiled
def add_scores(example: Array, pair_count: int, expansion: Expansion, scratch: Scratch, scores: Array) -> None:
    """Add each machine's score of an example, whose pairs are in the scratch."""
    vectors, coefficients, pair_weights = expansion.vectors, expansion.coefficients, expansion.pair_weights
    pairs, fires, sharers = scratch.pairs, scratch.fires, scratch.sharers
    for term in range(pair_count):
        prefetch(pair_weights, pairs[min(term + _LOOK_AHEAD, pair_count - 1)])
        pair = np.uint32(pairs[term])
        for machine in range(len(scores)):
            scores[machine] += pair_weights[pair, machine]

    for feature in example:
        fires[feature] = feature >= 0
    count = _find_sharers(example, expansion, scratch)
    for position in range(count):
        vector = sharers[position]
        ahead = sharers[min(position + _LOOK_AHEAD, count - 1)]
        prefetch(vectors, ahead)
        prefetch(coefficients, ahead)
        shared = 0
        for column in range(vectors.shape[1]):
            shared += fires[vectors[vector, column]]
        remainder = np.float32((1 + shared) ** 2 - (1 + shared - scratch.rare_shared[vector]) ** 2)
        for machine in range(len(scores)):
            scores[machine] += remainder * coefficients[vector, machine]
        scratch.rare_shared[vector] = 0
    for feature in example:
        fires[feature] = 0


@numba.njit(inline="always")
def expand(change: float, machine: int, pair_count: int, expansion: Expansion, scratch: Scratch) -> None:
    """Carry a change of one coefficient into the weights of its vector's pairs, which are in the scratch."""
    for term in range(pair_count):
        expansion.pair_weights[scratch.pairs[term], machine] += change * scratch.multiples[term]


@numba.njit(inline="always")
def enlist(vector: int, expansion: Expansion) -> None:
    """List a vector, once only, among the holders of its rare features."""
    for feature in expansion.vectors[vector]:
        if feature >= 0 and expansion.ranks[feature] == 0:
            expansion.holders[expansion.holders_end[feature]] = vector
            expansion.holders_end[feature] += 1
