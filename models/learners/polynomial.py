"""Support vector machines with the kernel (1 + x·z)² or (1 + x·z)³, one class against the rest (Pradhan et al. 2005).

The kernel weighs every pair or triple of features, so nobody has to choose conjunctions. There is no separate bias,
since the kernel's constant serves as one.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from conll05._support.arrays import Array
from conll05._support.compiling import compiled
from conll05._support.settings import between, filled
from conll05.models.learners._calibration import fit_calibrated
from conll05.models.learners._dual import KernelClassifier, better_alpha, machine_of_each, machines_for, run_passes
from conll05.models.learners._kernel_expansion import Expansion, Scratch, add_scores, enlist, expand, find_terms
from conll05.models.learners.interface import Dataset

# By degree. Few, since time grows with them; but on section 20 the cubic kernel is 1.8 F1 better with 18 than with 3.
_PASSES = {2: 3, 3: 18}


@compiled
def _expand_all(coefficients: Array, expansion: Expansion, scratch: Scratch) -> None:
    for vector in range(len(coefficients)):
        enlist(vector, expansion)
        term_count = find_terms(expansion.vectors[vector], expansion, scratch)
        for machine in range(coefficients.shape[1]):
            if coefficients[vector, machine] != 0:
                expansion.coefficients[vector, machine] = coefficients[vector, machine]
                expand(coefficients[vector, machine], machine, term_count, expansion, scratch)


@compiled
def _score_all(features: Array, expansion: Expansion, scratch: Scratch, scores: Array) -> None:
    for row in range(len(features)):
        add_scores(features[row], find_terms(features[row], expansion, scratch), expansion, scratch, scores[row])


@dataclass
class SupportVectors(KernelClassifier):
    """Support vectors, and the kernel's degree."""

    degree: int = 2

    def check(self, features: int, classes: int) -> None:
        super().check(features, classes)
        filled(PolynomialMachine(), {"degree": self.degree})  # holds it to its range

    @cached_property
    def _expansion(self) -> Expansion:
        feature_count, machines = self.vectors.max(initial=0) + 1, self.coefficients.shape[1]
        expansion = Expansion.empty(self.vectors, feature_count, machines, self.degree)
        _expand_all(self.coefficients, expansion, Scratch.for_rows(self.vectors, expansion))
        return expansion

    def sums(self, features: Array) -> Array:
        expansion = self._expansion
        known = np.ascontiguousarray(np.where(features < len(expansion.ranks), features, -1), np.int32)
        sums = np.zeros((len(known), self.coefficients.shape[1]), np.float32)
        _score_all(known, expansion, Scratch.for_rows(known, expansion), sums)
        return sums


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
    """Give each example in turn its best α in each machine, as `run_passes` asks."""
    scores = np.zeros(expansion.coefficients.shape[1], np.float32)
    largest = 0.0
    for example in order:
        term_count = find_terms(expansion.vectors[example], expansion, scratch)
        scores[:] = 0
        add_scores(expansion.vectors[example], term_count, expansion, scratch, scores)
        margins[example] = np.inf
        for machine in range(len(scores)):
            sign = 1 if machine_of[example] == machine else -1
            margin = sign * scores[machine]
            alpha = sign * expansion.coefficients[example, machine]
            better = better_alpha(alpha, margin, self_kernels[example], cost)
            margins[example] = min(margins[example], margin)
            if better != alpha:
                largest = max(largest, abs(better - alpha) * self_kernels[example])
                expansion.coefficients[example, machine] = sign * better
                expand(sign * (better - alpha), machine, term_count, expansion, scratch)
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
    passes: int = between(0, 10**6, default=0)  # at most; 0 suits them to the degree
    tolerance: float = between(1e-9, 10, default=0.01)  # it stops once no step of a whole pass moves a score this far
    degree: int = between(2, 3, default=2)

    def solve(self, data: Dataset, seed: int) -> SupportVectors:
        """Return the machines, uncalibrated."""
        expansion = Expansion.empty(data.features, data.feature_count, machines_for(data.class_count), self.degree)
        scratch = Scratch.for_rows(data.features, expansion)
        machine_of, is_listed = machine_of_each(data), np.zeros(data.size, bool)
        self_kernels = (1.0 + (data.features >= 0).sum(axis=1)) ** self.degree
        cost = self.C / self_kernels.mean()

        def descend(order: Array, margins: Array) -> float:
            return _descend(order, machine_of, self_kernels, cost, margins, is_listed, expansion, scratch)

        run_passes(descend, expansion.coefficients, self.passes or _PASSES[self.degree], self.tolerance, seed)
        supports = expansion.coefficients.any(axis=1)
        slopes = np.ones(data.class_count)
        offsets = np.zeros(data.class_count)
        vectors, coefficients = expansion.vectors[supports], expansion.coefficients[supports]
        return SupportVectors(vectors, coefficients, slopes, offsets, self.degree)

    def fit(self, data: Dataset, seed: int) -> SupportVectors:
        machines, calibration = fit_calibrated(lambda rows: self.solve(rows, seed), data)
        machines.slopes, machines.offsets = calibration
        return machines
