"""Memory-based learning, after Tjong Kim Sang et al. (2005): the nearest training examples vote."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from conll05._support.arrays import Array
from conll05._support.errors import InputError
from conll05._support.settings import between
from conll05.features.vectorise import to_sparse
from conll05.models.learners.interface import Dataset

_SMOOTHING = 1e-4  # no class is impossible
_VOTERS = 7
_ROWS_AT_ONCE = 500  # bounds the matrix of distances


@dataclass
class Memory:
    """The training examples themselves."""

    examples: Array
    labels: Array
    shape: Array  # the numbers of features and of classes
    voters: int = _VOTERS

    def arrays(self) -> dict[str, Any]:
        return {"examples": self.examples, "labels": self.labels, "shape": self.shape, "voters": self.voters}

    def check(self, features: int, classes: int) -> None:
        sizes = (self.shape.tolist(), self.examples.ndim, len(self.examples))
        if sizes != ([features, classes], 2, len(self.labels)) or self.examples.max() >= features or self.voters < 1:
            raise InputError("the stored examples do not fit their features")
        if self.labels.dtype.kind != "i" or not 0 <= self.labels.min() <= self.labels.max() < classes:
            raise InputError("a stored example has an unknown label")

    @cached_property
    def _search(self) -> Any:
        from sklearn.neighbors import KNeighborsClassifier

        search = KNeighborsClassifier(min(self.voters, len(self.labels)), metric="cosine", weights="distance")
        return search.fit(to_sparse(self.examples, int(self.shape[0])), self.labels)

    def probabilities(self, features: Array) -> Array:
        width, classes = self.shape.tolist()
        shares = np.full((len(features), classes), _SMOOTHING)
        for start in range(0, len(features), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            shares[rows, self._search.classes_] += self._search.predict_proba(to_sparse(features[rows], width))
        return shares / shares.sum(axis=1, keepdims=True)


@dataclass(frozen=True)
class NearestNeighbours:
    """Learning is only remembering."""

    classifier: ClassVar[type] = Memory
    voters: int = between(1, 1000, default=_VOTERS)

    def fit(self, data: Dataset, seed: int) -> Memory:
        return Memory(data.features, data.labels, np.array([data.feature_count, data.class_count]), self.voters)
