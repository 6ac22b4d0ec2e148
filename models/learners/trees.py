"""scikit-learn's decision trees, kept as arrays so that a model file needs no pickle.

One decision tree, as Surdeanu et al. (2003) and Ponzetto and Strube (2005) used. Ours is scikit-learn's CART.

AdaBoost over decision trees, after Màrquez et al. (2005). Ours is scikit-learn's SAMME (Zhu et al. 2009).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from conll05._support.arrays import Array
from conll05._support.compiling import compiled
from conll05._support.errors import InputError
from conll05._support.settings import between
from conll05.linear import softmax
from conll05.models.learners._calibration import fit_calibrated
from conll05.models.learners.interface import Dataset

# A node's columns: the feature that it tests, and its child if that is absent (-1 at a leaf) and if it is present.
FEATURE, ABSENT, PRESENT = range(3)


@compiled
def _sum_leaves(features: Array, nodes: Array, roots: Array, leaf_scores: Array) -> Array:
    totals = np.zeros((len(features), leaf_scores.shape[1]), np.float32)
    last_fired_in = np.full(nodes[:, FEATURE].max() + 1, -1)  # for each feature, a row
    for row in range(len(features)):
        for feature in features[row]:
            if 0 <= feature < len(last_fired_in):
                last_fired_in[feature] = row
        for node in roots:
            while nodes[node, ABSENT] >= 0:
                node = nodes[node, PRESENT if last_fired_in[nodes[node, FEATURE]] == row else ABSENT]
            totals[row] += leaf_scores[node]
    return totals


class Forest:
    """Trees whose leaves' scores are summed and put through a softmax."""

    def __init__(self, nodes: Array, scores: Array, roots: Array) -> None:
        self.nodes = np.ascontiguousarray(nodes[:, -3:])  # a file may have a column before these, which is not needed
        self.leaf_scores, self.roots = scores, roots

    @classmethod
    def of(cls, trees: Sequence[Any], scores: Sequence[Array], tested: Array) -> "Forest":
        """From scikit-learn's trees, their nodes' scores, and our number for each column that they saw."""
        roots = np.cumsum([0] + [tree.node_count for tree in trees[:-1]])
        nodes = []
        for tree, root in zip(trees, roots, strict=True):
            children = np.column_stack([tree.children_left, tree.children_right])
            nodes.append(np.column_stack([tested[tree.feature.clip(0)], np.where(children < 0, -1, children + root)]))
        return cls(np.vstack(nodes).astype(np.int32), np.vstack(scores).astype(np.float32), roots.astype(np.int32))

    def arrays(self) -> dict[str, Any]:
        return {"nodes": self.nodes, "scores": self.leaf_scores, "roots": self.roots}

    def check(self, features: int, classes: int) -> None:
        """Compiled code trusts its indices, and a child that came before its parent would make it loop."""
        size, inner = len(self.nodes), np.flatnonzero(self.nodes[:, ABSENT] >= 0)
        children, tested = self.nodes[inner, ABSENT:], self.nodes[:, FEATURE]
        is_sound = (
            self.nodes.dtype == self.roots.dtype == np.int32
            and (self.nodes.shape, self.leaf_scores.shape, self.roots.ndim) == ((size, 3), (size, classes), 1)
            and self.leaf_scores.dtype == np.float32
            and 0 <= tested.min() <= tested.max() < features
            and ((children > inner[:, None]) & (children < size)).all()
            and ((self.roots >= 0) & (self.roots < size)).all()
        )
        if not is_sound:
            raise InputError("a decision tree is malformed")

    def scores(self, features: Array) -> Array:
        return _sum_leaves(features, self.nodes, self.roots, self.leaf_scores)

    def probabilities(self, features: Array) -> Array:
        return softmax(self.scores(features))


def commonest_features(data: Dataset, most: int) -> tuple[Any, Array]:
    """The sparse matrix of the commonest features, and their numbers. A tree would hardly ever choose another."""
    matrix = data.sparse().tocsc()
    kept = np.argsort(-np.diff(matrix.indptr), kind="stable")[:most]
    return matrix[:, kept], kept


_SMOOTHING = 1e-4  # no class is impossible


@dataclass(frozen=True)
class DecisionTree:
    """A leaf gives each class its share of the leaf's examples."""

    classifier: ClassVar[type] = Forest
    least_in_leaf: int = between(1, 10**6, default=8)
    most_features: int = between(1, 10**8, default=3000)

    def fit(self, data: Dataset, seed: int) -> Forest:
        from sklearn.tree import DecisionTreeClassifier

        matrix, tested = commonest_features(data, self.most_features)
        model = DecisionTreeClassifier(criterion="entropy", min_samples_leaf=self.least_in_leaf, random_state=seed)
        tree = model.fit(matrix, data.labels).tree_
        shares = np.full((tree.node_count, data.class_count), _SMOOTHING)
        shares[:, model.classes_] += tree.value[:, 0]
        return Forest.of([tree], [np.log(shares)], tested)


_TOTAL_VOTE = 8  # puts the scores near the size of log-odds, where calibration starts


@dataclass(frozen=True)
class AdaBoost:
    """Each tree casts a weighted vote for one class, and the votes are calibrated."""

    classifier: ClassVar[type] = Forest
    rounds: int = between(1, 10**5, default=40)
    rate: float = between(1e-6, 10, default=0.1)  # with many classes, full steps send the later trees chasing noise
    leaves: int = between(2, 10**6, default=400)
    least_in_leaf: int = between(1, 10**6, default=3)
    most_features: int = between(1, 10**8, default=3000)
    share_tried: float = between(1e-4, 1, default=0.05)  # of those features, at each split

    def _boost(self, data: Dataset, seed: int) -> Forest:
        from sklearn.ensemble import AdaBoostClassifier
        from sklearn.tree import DecisionTreeClassifier

        matrix, tested = commonest_features(data, self.most_features)
        weak = DecisionTreeClassifier(
            max_leaf_nodes=self.leaves, max_features=float(self.share_tried), min_samples_leaf=self.least_in_leaf
        )
        model = AdaBoostClassifier(weak, n_estimators=self.rounds, learning_rate=self.rate, random_state=seed)
        trees = [estimator.tree_ for estimator in model.fit(matrix, data.labels).estimators_]
        votes = _TOTAL_VOTE * model.estimator_weights_ / model.estimator_weights_.sum()
        scores = []
        for tree, vote in zip(trees, votes, strict=False):  # boosting stops early if a tree is perfect
            winners = model.classes_[tree.value[:, 0].argmax(axis=1)]
            scores.append(vote * np.eye(data.class_count)[winners])
        return Forest.of(trees, scores, tested)

    def fit(self, data: Dataset, seed: int) -> Forest:
        forest, (slopes, offsets) = fit_calibrated(lambda rows: self._boost(rows, seed), data)
        scores = forest.leaf_scores * slopes + offsets / len(forest.roots)
        return Forest(forest.nodes, scores.astype(np.float32), forest.roots)
