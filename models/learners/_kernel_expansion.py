"""Summing a quadratic or cubic kernel over many support vectors, exactly, without visiting most of them.

    score(x) = Σ coefficient[z] · (1 + x·z)ᵈ, over the support vectors z

Features are binary, so x·z counts those that x and z share. Split it into c common ones and r rare ones (Goldberg and
Elhadad 2008). (1 + c)ᵈ expands into a *term* for each pair or triple of common features (Kudo and Matsumoto 2003),
whose weight is summed beforehand. What is left, (1 + c + r)ᵈ − (1 + c)ᵈ, is 0 but for the few vectors that share a
rare feature.
"""

from math import comb, factorial
from typing import NamedTuple

import numba
import numpy as np

from conll05._support.arrays import Array
from conll05._support.compiling import compiled, prefetch

# These trade memory for time, and change no result but by rounding.
_MOST_WEIGHTS = {2: 2**26, 3: 2**27}  # by degree
_MOST_COMMON = 4000
_LOOK_AHEAD = 8


class Expansion(NamedTuple):
    """Vectors and their coefficients, arranged for `add_scores`. Whoever changes a coefficient calls `expand`."""

    vectors: Array  # a row of feature numbers for each, with -1 in the gaps
    coefficients: Array  # a row for each vector, and a column for each machine
    ranks: Array  # of the common features, from 1; 0 for a rare one. Rank 0 stands for the kernel's constant.
    term_weights: Array  # ranks j ≥ k have the row j (j + 1) / 2 + k; a third, i ≥ j, adds i (i + 1) (i + 2) / 6
    holders: Array  # for each rare feature, the listed vectors that have it, from holders_start to holders_end
    holders_start: Array
    holders_end: Array
    degree: int

    @classmethod
    def empty(cls, vectors: Array, feature_count: int, machines: int, degree: int) -> "Expansion":
        """Start with every coefficient 0, and no vector listed."""
        counts = np.bincount(vectors[vectors >= 0], minlength=feature_count)
        with_room = int((factorial(degree) * _MOST_WEIGHTS[degree] // machines) ** (1 / degree))
        most = min(_MOST_COMMON, with_room, int(np.count_nonzero(counts)) // 2)
        common = np.argsort(-counts, kind="stable")[:most]
        ranks = np.zeros(feature_count, np.int32)
        ranks[common], counts[common] = np.arange(1, most + 1), 0
        starts = np.cumsum(counts) - counts
        return cls(
            vectors=np.ascontiguousarray(vectors, np.int32),
            coefficients=np.zeros((len(vectors), machines), np.float32),
            ranks=ranks,
            term_weights=np.zeros((comb(most + degree, degree), machines), np.float32),
            holders=np.zeros(counts.sum(), np.int32),
            holders_start=starts,
            holders_end=starts.copy(),
            degree=degree,
        )


class Scratch(NamedTuple):
    """Room for the work on one example."""

    terms: Array  # its rows of `term_weights`
    multiples: Array  # how often each of them occurs in the square or cube
    common: Array  # its common features' ranks
    fires: Array  # for each feature, and last for the gap
    rare_shared: Array  # with each vector
    sharers: Array  # the vectors for which that is not 0

    @classmethod
    def for_rows(cls, features: Array, expansion: Expansion) -> "Scratch":
        """Make enough room for any of these examples."""
        width = features.shape[1] + 1
        terms = comb(width + expansion.degree - 1, expansion.degree)
        vectors = len(expansion.vectors)
        return cls(
            terms=np.zeros(terms, np.int32),
            multiples=np.zeros(terms, np.float32),
            common=np.zeros(width, np.int32),
            fires=np.zeros(len(expansion.ranks) + 1, np.uint8),
            rare_shared=np.zeros(vectors, np.int32),
            sharers=np.zeros(vectors, np.int32),
        )


@numba.njit(inline="always")
def _find_pairs(common: Array, scratch: Scratch) -> int:
    count = 0
    for first in range(len(common)):
        for second in range(first + 1):
            high = max(common[first], common[second])
            low = min(common[first], common[second])
            scratch.terms[count] = high * (high + 1) // 2 + low
            scratch.multiples[count] = 1 if first == second else 2
            count += 1
    return count


@numba.njit(inline="always")
def _sort(ranks: Array) -> None:
    """Sort by insertion, which for so few is quick, to run and to compile."""
    for end in range(1, len(ranks)):
        place = end
        while place > 0 and ranks[place - 1] > ranks[place]:
            ranks[place - 1], ranks[place] = ranks[place], ranks[place - 1]
            place -= 1


@numba.njit(inline="always")
def _find_triples(common: Array, scratch: Scratch) -> int:
    _sort(common)
    terms, multiples, count = scratch.terms, scratch.multiples, 0
    for first in range(len(common)):
        high = np.int64(common[first])
        for second in range(first + 1):
            middle = common[second]
            row = high * (high + 1) * (high + 2) // 6 + middle * (middle + 1) // 2
            for third in range(second + 1):
                terms[count] = row + common[third]
                multiples[count] = 1 if first == third else 6 if first > second > third else 3
                count += 1
    return count


@compiled
def find_terms(example: Array, expansion: Expansion, scratch: Scratch) -> int:
    """Put the terms of (1 + Σ common features)ᵈ in the scratch, and return how many they are."""
    common, size = scratch.common, 1
    for feature in example:
        if feature >= 0 and expansion.ranks[feature] > 0:
            common[size] = expansion.ranks[feature]
            size += 1
    if expansion.degree == 2:
        return _find_pairs(common[:size], scratch)
    return _find_triples(common[:size], scratch)


@numba.njit(inline="always")
def _kernel(shared: int, degree: int) -> int:
    square = (1 + shared) * (1 + shared)
    return square if degree == 2 else square * (1 + shared)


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
def add_scores(example: Array, term_count: int, expansion: Expansion, scratch: Scratch, scores: Array) -> None:
    """Add each machine's score of an example, whose terms are in the scratch."""
    vectors, coefficients, term_weights = expansion.vectors, expansion.coefficients, expansion.term_weights
    terms, fires, sharers = scratch.terms, scratch.fires, scratch.sharers
    for term in range(term_count):
        prefetch(term_weights, terms[min(term + _LOOK_AHEAD, term_count - 1)])
        row = np.uint32(terms[term])
        for machine in range(len(scores)):
            scores[machine] += term_weights[row, machine]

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
        common = shared - scratch.rare_shared[vector]
        remainder = np.float32(_kernel(shared, expansion.degree) - _kernel(common, expansion.degree))
        for machine in range(len(scores)):
            scores[machine] += remainder * coefficients[vector, machine]
        scratch.rare_shared[vector] = 0
    for feature in example:
        fires[feature] = 0


@numba.njit(inline="always")
def expand(change: float, machine: int, term_count: int, expansion: Expansion, scratch: Scratch) -> None:
    """Carry a change of one coefficient into the weights of its vector's terms, which are in the scratch."""
    for term in range(term_count):
        expansion.term_weights[scratch.terms[term], machine] += change * scratch.multiples[term]


@numba.njit(inline="always")
def enlist(vector: int, expansion: Expansion) -> None:
    """List a vector, once only, among the holders of its rare features."""
    for feature in expansion.vectors[vector]:
        if feature >= 0 and expansion.ranks[feature] == 0:
            expansion.holders[expansion.holders_end[feature]] = vector
            expansion.holders_end[feature] += 1
