"""Memory-based learning as TiMBL does it: IB1 with gain-ratio weights (Daelemans and van den Bosch 2005).

Each template is one symbolic attribute. The distance from a new example to a stored one is the total weight of the
attributes on which they differ. All the examples at the k nearest *distances* vote, the nearer with more say.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from conll05._support.arrays import Array
from conll05._support.compiling import compiled
from conll05._support.errors import InputError
from conll05._support.settings import between, filled
from conll05.models.learners._overlap import OverlapIndex, check_examples, template_of_each_feature
from conll05.models.learners.interface import Dataset

_WHOLE = 100_000  # the weights are whole numbers with about this sum, so that equal distances are exactly equal
_SMOOTHING = 1e-4  # no class is impossible
_BATCH = 16  # bounds the matrix of overlaps


def _entropy(symbols: Array) -> float:
    shares = np.unique(symbols, return_counts=True)[1] / len(symbols)
    return float(-shares @ np.log2(shares))


def gain_ratio(values: Array, labels: Array) -> float:
    """Return (H(label) − H(label | value)) / H(value). Dividing keeps many values from being a merit (Quinlan 1993)."""
    pairs = values.astype(np.int64) * (labels.max() + 1) + labels
    split = _entropy(values)
    return max(_entropy(labels) + split - _entropy(pairs), 0) / split if split else 0.0


@compiled
def _votes(overlaps: Array, labels: Array, classes: int, distances: int, decay: float) -> Array:
    """Return each class's vote: Σ exp(−decay · how much farther than the nearest), over its nearest examples."""
    votes = np.zeros((len(overlaps), classes))
    for row in range(len(overlaps)):
        largest = np.full(distances, -1, np.float32)  # distinct overlaps, in no order
        least, nearest = np.float32(-1), np.float32(0)
        for overlap in overlaps[row]:
            if overlap > least and overlap not in largest:
                largest[largest.argmin()] = overlap
                least = largest.min()
                nearest = max(nearest, overlap)
        for example, overlap in enumerate(overlaps[row]):
            if overlap >= least:
                votes[row, labels[example]] += np.exp(-decay * (nearest - overlap))
    return votes


@dataclass
class InstanceBase:
    """The training examples themselves, and how to compare with them."""

    examples: Array
    labels: Array
    weights: Array  # for each feature, that of its template
    classes: int
    distances: int
    decay: float

    def arrays(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    def check(self, features: int, classes: int) -> None:
        check_examples(self.examples, features)
        filled(IB1(), {"distances": self.distances, "decay": self.decay})  # holds them to their ranges
        is_sound = (
            (self.labels.shape, self.weights.shape, self.classes) == ((len(self.examples),), (features,), classes)
            and self.labels.dtype == self.weights.dtype == np.int32
            and 0 <= self.labels.min() <= self.labels.max() < classes
            and self.weights.min(initial=0) >= 0
        )
        if not is_sound:
            raise InputError("the stored examples do not fit their labels or weights")

    @cached_property
    def _index(self) -> OverlapIndex:
        return OverlapIndex(self.examples, self.weights)

    def probabilities(self, features: Array) -> Array:
        votes = np.full((len(features), self.classes), _SMOOTHING)
        for start in range(0, len(features), _BATCH):
            rows = slice(start, start + _BATCH)
            overlaps = self._index.overlaps(features[rows])
            votes[rows] += _votes(overlaps, self.labels, self.classes, self.distances, self.decay / _WHOLE)
        return votes / votes.sum(axis=1, keepdims=True)


@dataclass(frozen=True)
class IB1:
    """Learning is remembering, and weighing the templates. The defaults were chosen on `wsj20`."""

    classifier: ClassVar[type] = InstanceBase
    distances: int = between(1, 1000, default=7)  # TiMBL's k
    decay: float = between(0, 1000, default=30.0)  # of a vote with distance, which runs from 0 to 1

    def fit(self, data: Dataset, seed: int) -> InstanceBase:
        ratios = np.array([gain_ratio(values, data.labels) for values in data.features.T])
        of_columns = np.round(_WHOLE * ratios / (ratios.sum() or 1)).astype(np.int32)
        weights = of_columns[template_of_each_feature(data)]
        examples = data.features.astype(np.int32)
        labels = data.labels.astype(np.int32)
        return InstanceBase(examples, labels, weights, data.class_count, self.distances, self.decay)
