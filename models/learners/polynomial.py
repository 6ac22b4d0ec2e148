"""Support vector machines with the kernel (1 + x·z)², one class against the rest (Pradhan et al. 2005).

The kernel weighs every pair of features, so nobody has to choose conjunctions. Training is coordinate descent on the
dual (Hsieh et al. 2008). There is no separate bias, since the kernel's constant serves as one.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from conll05._support.arrays import Array
from conll05._support.compiling import compiled
from conll05._support.errors import InputError
from conll05._support.settings import between
from conll05.linear import softmax
from conll05.models.learners._calibration import fit_calibrated
from conll05.models.learners._kernel_expansion import Expansion, Scratch, add_scores, enlist, expand, find_pairs
from conll05.models.learners.interface import Dataset

_SAFE_MARGIN = 1.3  # an example that every machine puts further out than this sits out the short passes
_PASSES_IN_A_CYCLE = 3  # a whole one, and then the short ones


@compiled
def _expand_all(coefficients: Array, expansion: Expansion, scratch: Scratch) -> None:
    for vector in range(len(coefficients)):
        enlist(vector, expansion)
        pair_count = find_pairs(expansion.vectors[vector], expansion, scratch)
        for machine in range(coefficients.shape[1]):
            if coefficients[vector, machine] != 0:
                expansion.coefficients[vector, machine] = coefficients[vector, machine]
                expand(coefficients[vector, machine], machine, pair_count, expansion, scratch)


@compiled
def _score_all(features: Array, expansion: Expansion, scratch: Scratch, scores: Array) -> None:
    for row in range(len(features)):
        add_scores(features[row], find_pairs(features[row], expansion, scratch), expansion, scratch, scores[row])


@dataclass
class SupportVectors:
    """P(class) = softmax(slopes · scores + offsets). Two classes need one machine, and the first scores 0."""

    vectors: Array  # the training examples that matter, as rows of feature numbers
    coefficients: Array  # α · y, with a row for each vector and a column for each machine
    slopes: Array
    offsets: Array

    def arrays(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("vectors", "coefficients", "slopes", "offsets")}

    def check(self, features: int, classes: int) -> None:
        """Refuse a malformed machine. Compiled code trusts its indices, so those from a file are checked first."""
        is_sound = (
            (self.vectors.dtype, self.vectors.ndim, self.coefficients.dtype) == (np.int32, 2, np.float32)
            and self.coefficients.shape == (len(self.vectors), _machines_for(classes))
            and self.slopes.shape == self.offsets.shape == (classes,)
            and ((self.vectors >= -1) & (self.vectors < features)).all()
            and all(np.isfinite(array).all() for array in (self.coefficients, self.slopes, self.offsets))
        )
        if not is_sound:
            raise InputError("a classifier's support vectors do not fit its features")

    @cached_property
    def _expansion(self) -> Expansion:
        expansion = Expansion.empty(self.vectors, self.vectors.max(initial=0) + 1, self.coefficients.shape[1])
        _expand_all(self.coefficients, expansion, Scratch.for_rows(self.vectors, expansion))
        return expansion

    def scores(self, features: Array) -> Array:
        """Return Σ coefficient[z] · (1 + x·z)², for each class."""
        expansion = self._expansion
        known = np.ascontiguousarray(np.where(features < len(expansion.ranks), features, -1), np.int32)
        scores = np.zeros((len(known), self.coefficients.shape[1]), np.float32)
        _score_all(known, expansion, Scratch.for_rows(known, expansion), scores)
        return np.pad(scores, [(0, 0), (len(self.slopes) - scores.shape[1], 0)])

    def probabilities(self, features: Array) -> Array:
        return softmax(self.scores(features) * self.slopes + self.offsets)


def _machines_for(classes: int) -> int:
    return 1 if classes == 2 else classes


@compiled
def _descend(
    order: Array,
    machine_of: Array,
    self_kernels: Array,
    cost: float,
    margins: Array,
    is_listed: Array,
    expansion: Expansion,
    scratch: Scratch,
) -> float:
    """Update, for each example and machine, α ← clip(α + (1 − y · score) / K(x, x), 0, cost).

    Notes each example's least margin, y · score. Returns the most that a step moved its example's score.
    """
    scores = np.zeros(expansion.coefficients.shape[1], np.float32)
    largest = 0.0
    for example in order:
        pair_count = find_pairs(expansion.vectors[example], expansion, scratch)
        scores[:] = 0
        add_scores(expansion.vectors[example], pair_count, expansion, scratch, scores)
        margins[example] = np.inf
        for machine in range(len(scores)):
            sign = 1 if machine_of[example] == machine else -1
            margin = sign * scores[machine]
            alpha = sign * expansion.coefficients[example, machine]
            better = np.float32(min(max(alpha + (1 - margin) / self_kernels[example], 0.0), cost))
            margins[example] = min(margins[example], margin)
            if better != alpha:
                largest = max(largest, abs(better - alpha) * self_kernels[example])
                expansion.coefficients[example, machine] = sign * better
                expand(sign * (better - alpha), machine, pair_count, expansion, scratch)
                if not is_listed[example]:
                    enlist(example, expansion)
                    is_listed[example] = True
    return largest


@dataclass(frozen=True)
class PolynomialMachine:
    """The kernel is divided by the mean of K(x, x), so that one C suits any number of features.

    The defaults were chosen on the development sets.
    """

    classifier: ClassVar[type] = SupportVectors
    C: float = between(1e-9, 1e9, default=4.0)  # the cost of an error, against that of large weights
    passes: int = between(1, 10**6, default=3)  # at most; more gain little
    tolerance: float = between(1e-9, 10, default=0.01)  # it stops once no step of a whole pass moves a score this far

    def solve(self, data: Dataset, seed: int) -> SupportVectors:
        """Return the machines, uncalibrated."""
        machines = _machines_for(data.class_count)
        generator = np.random.default_rng(seed)
        expansion = Expansion.empty(data.features, data.feature_count, machines)
        scratch = Scratch.for_rows(data.features, expansion)
        machine_of = data.labels.astype(np.int32) - (data.class_count - machines)
        self_kernels = (1.0 + (data.features >= 0).sum(axis=1)) ** 2
        cost = self.C / self_kernels.mean()
        margins, is_listed = np.zeros(data.size), np.zeros(data.size, bool)
        for number in range(self.passes):
            is_whole = number % _PASSES_IN_A_CYCLE == 0
            in_doubt = (margins < _SAFE_MARGIN) | expansion.coefficients.any(axis=1)
            order = generator.permutation(np.flatnonzero(is_whole | in_doubt))
            moved = _descend(order, machine_of, self_kernels, cost, margins, is_listed, expansion, scratch)
            if is_whole and moved < self.tolerance:
                break
        supports = expansion.coefficients.any(axis=1)
        slopes = np.ones(data.class_count)
        offsets = np.zeros(data.class_count)
        return SupportVectors(expansion.vectors[supports], expansion.coefficients[supports], slopes, offsets)

    def fit(self, data: Dataset, seed: int) -> SupportVectors:
        machines, calibration = fit_calibrated(lambda rows: self.solve(rows, seed), data)
        machines.slopes, machines.offsets = calibration
        return machines
