"""Support vector machines with the Gaussian kernel exp(−γ ‖x − z‖²), for few features (Ozgencil and McCracken 2005).

Features are binary, so ‖x − z‖² = |x| + |z| − 2 x·z, where x·z counts the features that both have. With g = e^2γ − 1,

    K(x, z) = e^−γ|x| · e^−γ|z| · (1 + g)^x·z,   and   (1 + g)^x·z = Σ g^|s|, over the subsets s of the shared features.

So a weight for each subset of a support vector's features gives the exact score, without visiting the vectors. An
example of n features has 2ⁿ subsets, which is why they must be few.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

import numba
import numpy as np

from conll05._support.arrays import Array
from conll05._support.compiling import compiled, prefetch
from conll05._support.errors import InputError
from conll05._support.settings import between, filled
from conll05.models.learners._calibration import fit_calibrated
from conll05.models.learners._dual import KernelClassifier, better_alpha, machine_of_each, machines_for, run_passes
from conll05.models.learners.interface import Dataset

_MOST_FEATURES = 12  # of one example; each more doubles the time and the memory
_SUBSETS_AT_ONCE = 2**18  # the table is given room for this many more, before each run of examples
_FULLEST = 0.7  # of the table's slots
_EMPTY_SET = np.uint64(1)  # its key; 0 marks a free slot


class _Table(NamedTuple):
    """A hash table from a subset's key to its weights. A key is 64 random bits, so that no two are likely to agree."""

    keys: Array  # for each slot; their number is a power of 2
    rows: Array  # for each slot, its row of weights
    weights: Array  # a column for each machine
    used: Array  # one number: how many rows are taken


class _Subsets(NamedTuple):
    """Room for the subsets of one example."""

    keys: Array
    multiples: Array  # g^|s|


@numba.njit(inline="always")
def _random_bits(feature: int) -> np.uint64:
    """Scramble a feature's number, by SplitMix64 (Steele et al. 2014)."""
    bits = np.uint64(feature + 1) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@numba.njit(inline="always")
def _first_slot(key: np.uint64, keys: Array) -> int:
    return int(np.int64(key & np.uint64(len(keys) - 1)))


@numba.njit(inline="always")
def _slot_of(key: np.uint64, keys: Array) -> int:
    """Return the slot that has the key, or else the free one where it belongs."""
    slot = _first_slot(key, keys)
    while keys[slot] != key and keys[slot] != 0:
        slot = (slot + 1) & (len(keys) - 1)
    return slot


@compiled
def _find_subsets(example: Array, gamma: float, subsets: _Subsets) -> tuple[int, float]:
    """List an example's subsets. Return how many they are, and e^−γ|x|."""
    keys, multiples, growth = subsets.keys, subsets.multiples, np.expm1(2 * gamma)
    keys[0], multiples[0] = _EMPTY_SET, 1
    count, size = 1, 0
    for feature in example:
        if feature >= 0:  # every subset so far gives another, which has this feature too
            bits = _random_bits(feature)
            for without in range(count):
                keys[count + without] = keys[without] ^ bits
                multiples[count + without] = multiples[without] * growth
            count *= 2
            size += 1
    return count, np.exp(-gamma * size)


@compiled
def _add_weights(wanted: Array, scale: float, table: _Table, scores: Array) -> None:
    """Add each machine's weights of the subsets with these keys, times the scale."""
    keys, rows, weights = table.keys, table.rows, table.weights
    for key in wanted:
        prefetch(keys, _first_slot(key, keys))
        prefetch(rows, _first_slot(key, keys))
    for key in wanted:
        slot = _slot_of(key, keys)
        if keys[slot] != 0:
            for machine in range(len(scores)):
                scores[machine] += scale * weights[rows[slot], machine]


@compiled
def _expand(change: float, machine: int, count: int, subsets: _Subsets, table: _Table) -> None:
    """Carry a change of one coefficient, times e^−γ|z|, into the weights of its vector's subsets."""
    keys, rows, weights = table.keys, table.rows, table.weights
    for subset in range(count):
        slot = _slot_of(subsets.keys[subset], keys)
        if keys[slot] == 0:
            keys[slot], rows[slot] = subsets.keys[subset], table.used[0]
            table.used[0] += 1
        weights[rows[slot], machine] += change * subsets.multiples[subset]


@compiled
def _move_slots(old: _Table, new: _Table) -> None:
    for old_slot, key in enumerate(old.keys):
        if key != 0:
            slot = _slot_of(key, new.keys)
            new.keys[slot], new.rows[slot] = key, old.rows[old_slot]


class _Expansion:
    """The subsets' weights, in a table that grows as support vectors are added."""

    def __init__(self, machines: int) -> None:
        self.table = self._empty(2 * _SUBSETS_AT_ONCE, machines)

    @staticmethod
    def _empty(slots: int, machines: int) -> _Table:
        weights = np.zeros((int(_FULLEST * slots), machines), np.float32)
        return _Table(np.zeros(slots, np.uint64), np.zeros(slots, np.int32), weights, np.zeros(1, np.int64))

    def in_runs(self, examples: Array, subsets: _Subsets) -> Iterator[Array]:
        """Yield some examples at a time, having made room for all their subsets."""
        length = _SUBSETS_AT_ONCE // len(subsets.keys)
        for start in range(0, len(examples), length):
            old, used = self.table, self.table.used[0]
            if used + _SUBSETS_AT_ONCE > len(old.weights):
                self.table = self._empty(2 * len(old.keys), old.weights.shape[1])._replace(used=old.used)
                self.table.weights[:used] = old.weights[:used]
                _move_slots(old, self.table)
            yield examples[start : start + length]


def _room_for(features: Array) -> _Subsets:
    most = int((features >= 0).sum(axis=1).max(initial=0))
    if most > _MOST_FEATURES:
        raise InputError(
            f'the learner "gaussian" takes at most {_MOST_FEATURES} features of a candidate, and one has {most}; '
            'list fewer in the recipe\'s `features`, or use "polynomial"'
        )
    return _Subsets(np.zeros(2**most, np.uint64), np.zeros(2**most))


@compiled
def _expand_all(rows: Array, vectors: Array, coefficients: Array, gamma: float, room: _Subsets, table: _Table) -> None:
    for row in rows:
        count, scale = _find_subsets(vectors[row], gamma, room)
        for machine in range(coefficients.shape[1]):
            if coefficients[row, machine] != 0:
                _expand(scale * coefficients[row, machine], machine, count, room, table)


@compiled
def _score_all(features: Array, gamma: float, room: _Subsets, table: _Table, scores: Array) -> None:
    for row in range(len(features)):
        count, scale = _find_subsets(features[row], gamma, room)
        _add_weights(room.keys[:count], scale, table, scores[row])


@dataclass
class GaussianVectors(KernelClassifier):
    """Support vectors, and the kernel's γ."""

    gamma: float

    def check(self, features: int, classes: int) -> None:
        super().check(features, classes)
        filled(GaussianMachine(), {"gamma": self.gamma})  # holds it to its range

    @cached_property
    def _table(self) -> _Table:
        expansion, room = _Expansion(self.coefficients.shape[1]), _room_for(self.vectors)
        for rows in expansion.in_runs(np.arange(len(self.vectors)), room):
            _expand_all(rows, self.vectors, self.coefficients, float(self.gamma), room, expansion.table)
        return expansion.table

    def sums(self, features: Array) -> Array:
        features = np.ascontiguousarray(features, np.int32)
        sums = np.zeros((len(features), self.coefficients.shape[1]), np.float32)
        _score_all(features, float(self.gamma), _room_for(features), self._table, sums)
        return sums


class _Problem(NamedTuple):
    """The examples, and the coefficients that are being sought for them."""

    features: Array
    machine_of: Array
    coefficients: Array
    gamma: float
    cost: float


@compiled
def _descend(order: Array, problem: _Problem, margins: Array, room: _Subsets, table: _Table) -> float:
    """Give each example in turn its best α in each machine, as `run_passes` asks. K(x, x) is always 1."""
    coefficients = problem.coefficients
    scores = np.zeros(coefficients.shape[1], np.float32)
    largest = 0.0
    for example in order:
        count, scale = _find_subsets(problem.features[example], problem.gamma, room)
        scores[:] = 0
        _add_weights(room.keys[:count], scale, table, scores)
        margins[example] = np.inf
        for machine in range(len(scores)):
            sign = 1 if problem.machine_of[example] == machine else -1
            margins[example] = min(margins[example], sign * scores[machine])
            alpha = sign * coefficients[example, machine]
            better = better_alpha(alpha, sign * scores[machine], 1.0, problem.cost)
            if better != alpha:
                largest = max(largest, abs(better - alpha))
                coefficients[example, machine] = sign * better
                _expand(scale * sign * (better - alpha), machine, count, room, table)
    return largest


@dataclass(frozen=True)
class GaussianMachine:
    """C and γ mean what they do in libsvm. The defaults are those of Ozgencil and McCracken's first stage."""

    classifier: ClassVar[type] = GaussianVectors
    C: float = between(1e-9, 1e9, default=2.0)  # the cost of an error, against that of large weights
    gamma: float = between(1e-4, 2, default=0.125)  # the larger, the sooner two examples are unlike
    passes: int = between(1, 10**6, default=12)  # at most; few features make many equal examples, which settle slowly
    tolerance: float = between(1e-9, 10, default=0.01)  # it stops once no step of a whole pass moves a score this far

    def solve(self, data: Dataset, seed: int) -> GaussianVectors:
        """Return the machines, uncalibrated."""
        features = np.ascontiguousarray(data.features, np.int32)
        coefficients = np.zeros((data.size, machines_for(data.class_count)), np.float32)
        problem = _Problem(features, machine_of_each(data), coefficients, float(self.gamma), float(self.C))
        expansion, room = _Expansion(coefficients.shape[1]), _room_for(features)

        def descend(order: Array, margins: Array) -> float:
            runs = expansion.in_runs(order, room)
            return max((_descend(run, problem, margins, room, expansion.table) for run in runs), default=0.0)

        run_passes(descend, coefficients, self.passes, self.tolerance, seed)
        supports = coefficients.any(axis=1)
        slopes, offsets = np.ones(data.class_count), np.zeros(data.class_count)
        return GaussianVectors(features[supports], coefficients[supports], slopes, offsets, self.gamma)

    def fit(self, data: Dataset, seed: int) -> GaussianVectors:
        machines, calibration = fit_calibrated(lambda rows: self.solve(rows, seed), data)
        machines.slopes, machines.offsets = calibration
        return machines
