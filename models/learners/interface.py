"""What a learner is given, and what it must make."""

from typing import Any, ClassVar, NamedTuple, Protocol, runtime_checkable

import numpy as np

from conll05._support.arrays import Array
from conll05.features.vectorise import to_sparse

ROOT = -1  # in place of a parent


class Dataset(NamedTuple):
    """What a learner is given. The examples are in the corpus's order."""

    features: Array  # a row for each example, with the numbers of its features and -1 in the gaps
    labels: Array  # each example's class, from 0
    feature_count: int
    class_count: int
    parents: Array | None = None  # if the examples form trees, the row of each one's parent. Most learners ignore it.
    templates: Array | None = None  # the number of each feature's template, which is also its first column

    @property
    def size(self) -> int:
        return len(self.labels)

    def rows(self, selected: Array) -> "Dataset":
        """Return some of the examples, each on its own."""
        return self._replace(features=self.features[selected], labels=self.labels[selected], parents=None)

    def sparse(self, dtype: Any = np.float32) -> Any:
        """Return the examples as scikit-learn takes them."""
        return to_sparse(self.features, self.feature_count, dtype)


class Classifier(Protocol):
    """What a learner makes."""

    def probabilities(self, features: Array) -> Array:
        """Return a row for each example, and a column for each class."""

    def arrays(self) -> dict[str, Any]:
        """Return what a model file holds. The class is called with these as keywords to read it back."""

    def check(self, features: int, classes: int) -> None:
        """Raise InputError unless arrays from a file fit this many features and classes."""


@runtime_checkable
class TreeClassifier(Protocol):
    """A classifier that can also judge the examples of a tree together."""

    def marginals(self, features: Array, parents: Array) -> Array:
        """Return the same as `probabilities`, given each example's parent."""


class Learner(Protocol):
    """A way of learning, with its settings."""

    classifier: ClassVar[Any]  # the class of what it makes

    def fit(self, data: Dataset, seed: int) -> Classifier:
        """Learn a classifier. The same data and seed give the same classifier."""
