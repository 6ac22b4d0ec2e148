"""A sparse network of Winnows, SNoW (Roth 1998), the learner of Punyakanok et al. (2005).

Each class is a node, linked only to the features that have been seen with it. Its activation is the sum of the weights
of the links that fire. Winnow (Littlestone 1988) corrects a node by multiplying those weights, not by adding to them.
Two things regularise it here: a thick separator (Dagan et al. 1997), which counts a narrow escape as a mistake, and
keeping the mean of all the weights that it went through. A calibrated softmax turns activations into probabilities.
"""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numba
import numpy as np

from conll05._support.arrays import Array
from conll05._support.compiling import compiled
from conll05._support.settings import between
from conll05.linear import Linear
from conll05.models.learners._calibration import fit_calibrated
from conll05.models.learners.interface import Dataset

THRESHOLD = 4.0  # only sets the scale of the weights and of the thickness


class _Network(NamedTuple):
    """A row for each feature, and a column for each node. Where there is no link the weight is 0, and so it stays."""

    weights: Array
    means: Array  # over all of training, if the weights were to change no more

    @classmethod
    def linked(cls, data: Dataset) -> "_Network":
        """Make a new network.

        All links start equal, so that a node which has all of an average example's features is at the threshold.
        """
        weights = np.zeros((data.feature_count, data.class_count), np.float32)
        first_weight = THRESHOLD * data.size / max(1, int(np.count_nonzero(data.features >= 0)))
        for column in data.features.T:
            weights[column[column >= 0], data.labels[column >= 0]] = first_weight
        return cls(weights, weights.copy())


@numba.njit(inline="always")
def _activate(example: Array, weights: Array, activations: Array) -> None:
    activations[:] = 0
    for feature in example:
        if feature >= 0:
            for node in range(len(activations)):
                activations[node] += weights[feature, node]


@numba.njit(inline="always")
def _multiply(example: Array, node: int, factor: float, share_to_come: float, network: _Network) -> None:
    """Multiply a node's links that fire. A change counts in the mean by the share of training that is still to come."""
    for feature in example:
        if feature >= 0:
            change = network.weights[feature, node] * (factor - 1)
            network.weights[feature, node] += change
            network.means[feature, node] += change * share_to_come


@compiled
def _epoch(
    features: Array,
    labels: Array,
    order: Array,
    shares_to_come: Array,
    promotion: float,
    thickness: float,
    network: _Network,
) -> None:
    """Promote the right node if it is under THRESHOLD + thickness, and demote any other over THRESHOLD − thickness."""
    activations = np.zeros(network.weights.shape[1], np.float32)
    for step, row in enumerate(order):
        _activate(features[row], network.weights, activations)
        for node, activation in enumerate(activations):
            is_right = node == labels[row]
            margin = activation - THRESHOLD if is_right else THRESHOLD - activation
            if margin < thickness:
                _multiply(features[row], node, promotion if is_right else 1 / promotion, shares_to_come[step], network)


@dataclass(frozen=True)
class Winnow:
    """The defaults were chosen on section 20."""

    classifier: ClassVar[type] = Linear
    epochs: int = between(1, 1000, default=5)
    promotion: float = between(1.0001, 10, default=1.3)  # multiplies a weight; a demotion divides by it
    thickness: float = between(0, THRESHOLD, default=0.5)  # on each side of the threshold

    def train_network(self, data: Dataset, seed: int) -> Linear:
        """Return the mean network, uncalibrated. Its scores are the activations less the threshold."""
        generator = np.random.default_rng(seed)
        network = _Network.linked(data)
        promotion, thickness = float(self.promotion), float(self.thickness)  # a recipe may give whole numbers
        for epoch in range(self.epochs):
            order = generator.permutation(data.size)
            shares_to_come = 1 - (epoch + np.arange(data.size) / data.size) / self.epochs
            _epoch(data.features, data.labels, order, shares_to_come, promotion, thickness, network)
        return Linear.from_dense(network.means, np.full(data.class_count, -THRESHOLD))

    def fit(self, data: Dataset, seed: int) -> Linear:
        network, (slopes, offsets) = fit_calibrated(lambda rows: self.train_network(rows, seed), data)
        weights = (network.weights * slopes[network.classes]).astype(np.float16)
        return Linear(network.counts, network.classes, weights, (network.bias * slopes + offsets).astype(np.float32))
