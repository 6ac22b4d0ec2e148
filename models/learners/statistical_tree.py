"""One decision tree over statistically encoded features, after Ponzetto and Strube (2005).

A tree that asks "is the head word *March*?" needs a branch for every word. So each template's value is replaced by the
shares of the labels that it had in training, and the tree asks "is the head word an AM-TMP over 40% of the time?".
The paper's tree is C4.5. Ours is scikit-learn's CART, which splits by information gain and is not pruned afterwards.
"""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from conll05._support.arrays import Array
from conll05._support.compiling import compiled
from conll05._support.errors import InputError
from conll05._support.settings import between
from conll05.models.learners._overlap import template_of_each_feature
from conll05.models.learners.interface import Dataset

_FOLDS = 10
_RUN = 50  # neighbouring examples share a fold, so that a sentence seldom vouches for itself
_IMAGINED = 1.0  # examples with the labels' overall shares, added to every value's own
_SMOOTHING = 1e-4  # no class is impossible
_BATCH = 10_000  # bounds the matrix of encoded examples
TESTED, LOW, HIGH = range(3)  # a node's columns: the number that it tests, and its two children (-1 at a leaf)


def _label_shares(data: Dataset, labels: Array) -> Array:
    """Return P(label | feature) for these labels. The last row, which -1 selects, has their overall shares."""
    has_label = (data.labels[:, None] == labels).astype(np.float32)
    matrix = data.sparse().T
    overall = has_label.sum(axis=0) / max(data.size, 1)
    shares = (matrix @ has_label + _IMAGINED * overall) / (matrix @ np.ones((data.size, 1)) + _IMAGINED)
    return np.vstack([shares, overall]).astype(np.float32)


@compiled
def _encoded(features: Array, shares: Array, columns: Array, averages: bool) -> Array:
    """Return, for each row, the shares of each template's value, end to end.

    A template with several values, such as the phrase's words, takes the mean of theirs or else the last one's.
    """
    templates = columns.max() + 1 if len(columns) else 1
    encoded = np.empty((len(features), templates, shares.shape[1]), np.float32)
    counts = np.zeros(templates, np.int32)
    for row in range(len(features)):
        encoded[row], counts[:] = shares[-1], 0
        for feature in features[row]:
            if feature >= 0:
                template = columns[feature]
                counts[template] = counts[template] + 1 if averages else 1
                mean, earlier = encoded[row, template], counts[template] - 1
                for label in range(len(mean)):
                    mean[label] = (mean[label] * earlier + shares[feature, label]) / counts[template]
    return encoded.reshape(len(features), -1)


@dataclass
class EncodedTree:
    """The encoding, and the tree."""

    shares: Array
    columns: Array  # each feature's template
    nodes: Array
    thresholds: Array
    leaves: Array  # each node's probability of each class
    averages: bool = False  # a template's several values; a file that does not say so has a tree grown on the last

    def arrays(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    def check(self, features: int, classes: int) -> None:
        """Refuse a malformed tree. A child that came before its parent would make the descent loop."""
        size = len(self.nodes)
        inner = np.flatnonzero(self.nodes[:, LOW] >= 0)
        children, tested = self.nodes[inner, LOW:], self.nodes[inner, TESTED]
        is_sound = (
            self.nodes.dtype == self.columns.dtype == np.int32
            and (self.nodes.shape, self.thresholds.shape, self.leaves.shape) == ((size, 3), (size,), (size, classes))
            and (self.shares.ndim, len(self.shares), self.columns.shape) == (2, features + 1, (features,))
            and ((self.columns >= 0) & (self.columns < 2**16)).all()
            and ((tested >= 0) & (tested < (self.columns.max(initial=0) + 1) * self.shares.shape[1])).all()
            and ((children > inner[:, None]) & (children < size)).all()
            and self.leaves.min() > 0
        )
        if not is_sound:
            raise InputError("a decision tree is malformed")

    def _leaf_of(self, encoded: Array) -> Array:
        """Return each row's leaf. All the rows go down the tree together, a level at a time."""
        reached = np.zeros(len(encoded), np.int32)
        while len(rows := np.flatnonzero(self.nodes[reached, LOW] >= 0)):
            nodes = reached[rows]
            is_low = encoded[rows, self.nodes[nodes, TESTED]] <= self.thresholds[nodes]
            reached[rows] = self.nodes[nodes, np.where(is_low, LOW, HIGH)]
        return reached

    def probabilities(self, features: Array) -> Array:
        reached = np.zeros(len(features), np.int32)
        for start in range(0, len(features), _BATCH):
            rows = slice(start, start + _BATCH)
            reached[rows] = self._leaf_of(_encoded(features[rows], self.shares, self.columns, bool(self.averages)))
        return self.leaves[reached]


@dataclass(frozen=True)
class StatisticalTree:
    """The defaults were chosen on `wsj20`."""

    classifier: ClassVar[type] = EncodedTree
    least_in_leaf: int = between(1, 10**6, default=30)
    encoded_labels: int = between(1, 200, default=20)  # the commonest, whose shares stand for a value

    def fit(self, data: Dataset, seed: int) -> EncodedTree:
        from sklearn.tree import DecisionTreeClassifier

        labels = np.argsort(-np.bincount(data.labels), kind="stable")[: self.encoded_labels]
        columns = template_of_each_feature(data)
        # An example is encoded by the counts of the other folds. Its own label would make a rare word look infallible.
        folds = np.arange(data.size) // min(_RUN, data.size // _FOLDS + 1) % _FOLDS
        encoded = np.zeros((data.size, (columns.max(initial=0) + 1) * len(labels)), np.float32, order="F")
        for fold in np.unique(folds):
            shares = _label_shares(data.rows(folds != fold), labels)
            encoded[folds == fold] = _encoded(data.features[folds == fold], shares, columns, True)

        least = min(self.least_in_leaf, data.size // 100 + 1)  # a tiny corpus must still be split
        model = DecisionTreeClassifier(criterion="entropy", min_samples_leaf=least, random_state=seed)
        tree = model.fit(encoded, data.labels).tree_
        leaves = np.full((tree.node_count, data.class_count), _SMOOTHING, np.float32)
        leaves[:, model.classes_] += tree.value[:, 0]
        leaves /= leaves.sum(axis=1, keepdims=True)
        nodes = np.column_stack([tree.feature, tree.children_left, tree.children_right]).astype(np.int32)
        return EncodedTree(_label_shares(data, labels), columns, nodes, tree.threshold.copy(), leaves, averages=True)
