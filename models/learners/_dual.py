"""What the kernel SVMs share: coordinate descent on the dual (Hsieh et al. 2008), and the vectors that it leaves.

Each machine tells one class from the rest. Every example has a weight α in each, between 0 and the cost of an error.
The examples with some α above 0 are the *support vectors*.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any

import numba
import numpy as np

from conll05._support.arrays import Array
from conll05._support.errors import InputError
from conll05.linear import softmax
from conll05.models.learners.interface import Dataset

_SAFE_MARGIN = 1.3  # an example that every machine puts further out than this sits out the short passes
_PASSES_IN_A_CYCLE = 3  # a whole one, and then the short ones


def machines_for(classes: int) -> int:
    """Return how many machines tell these classes apart."""
    return 1 if classes == 2 else classes


def machine_of_each(data: Dataset) -> Array:
    """Return the machine for which each example is positive, or -1."""
    return data.labels.astype(np.int32) - (data.class_count - machines_for(data.class_count))


@numba.njit(inline="always")
def better_alpha(alpha: float, margin: float, self_kernel: float, cost: float) -> Any:
    """Return clip(α + (1 − y · score) / K(x, x), 0, cost): the best α, if all the others stay as they are."""
    return np.float32(min(max(alpha + (1 - margin) / self_kernel, 0.0), cost))


def run_passes(
    descend: Callable[[Array, Array], float], coefficients: Array, passes: int, tolerance: float, seed: int
) -> None:
    """Pass over the examples in random order, until a whole pass moves no score by the tolerance.

    `descend(order, margins)` updates those examples' coefficients, and notes each one's least margin, y · score. It
    returns the most that a step moved its example's score.
    """
    generator = np.random.default_rng(seed)
    margins = np.zeros(len(coefficients))
    for number in range(passes):
        is_whole = number % _PASSES_IN_A_CYCLE == 0
        in_doubt = (margins < _SAFE_MARGIN) | coefficients.any(axis=1)
        moved = descend(generator.permutation(np.flatnonzero(is_whole | in_doubt)), margins)
        if is_whole and moved < tolerance:
            break


@dataclass
class KernelClassifier(ABC):
    """P(class) = softmax(slopes · scores + offsets). Two classes need one machine, and the first scores 0."""

    vectors: Array  # the training examples that matter, as rows of feature numbers
    coefficients: Array  # α · y, with a row for each vector and a column for each machine
    slopes: Array
    offsets: Array

    def arrays(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def check(self, features: int, classes: int) -> None:
        """Refuse a malformed machine. Compiled code trusts its indices, so those from a file are checked first."""
        is_sound = (
            (self.vectors.dtype, self.vectors.ndim, self.coefficients.dtype) == (np.int32, 2, np.float32)
            and self.coefficients.shape == (len(self.vectors), machines_for(classes))
            and self.slopes.shape == self.offsets.shape == (classes,)
            and ((self.vectors >= -1) & (self.vectors < features)).all()
            and all(np.isfinite(array).all() for array in (self.coefficients, self.slopes, self.offsets))
        )
        if not is_sound:
            raise InputError("a classifier's support vectors do not fit its features")

    @abstractmethod
    def sums(self, features: Array) -> Array:
        """Return Σ coefficient[z] · K(x, z) over the support vectors z, for each row x and each machine."""

    def scores(self, features: Array) -> Array:
        """Return a row for each example, and a column for each class."""
        sums = self.sums(features)
        return np.pad(sums, [(0, 0), (len(self.slopes) - sums.shape[1], 0)])

    def probabilities(self, features: Array) -> Array:
        return softmax(self.scores(features) * self.slopes + self.offsets)
