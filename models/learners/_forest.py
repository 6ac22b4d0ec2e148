"""scikit-learn's decision trees, kept as arrays so that a model file needs no pickle."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from conll05._support.arrays import Array
from conll05._support.compiling import compiled
from conll05._support.errors import InputError
from conll05.linear import softmax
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
        """Make a forest from scikit-learn's trees, their nodes' scores, and our number for each of their columns."""
        roots = np.cumsum([0] + [tree.node_count for tree in trees[:-1]])
        nodes = []
        for tree, root in zip(trees, roots, strict=True):
            children = np.column_stack([tree.children_left, tree.children_right])
            nodes.append(np.column_stack([tested[tree.feature.clip(0)], np.where(children < 0, -1, children + root)]))
        return cls(np.vstack(nodes).astype(np.int32), np.vstack(scores).astype(np.float32), roots.astype(np.int32))

    def arrays(self) -> dict[str, Any]:
        return {"nodes": self.nodes, "scores": self.leaf_scores, "roots": self.roots}

    def check(self, features: int, classes: int) -> None:
        """Refuse malformed trees.

        Compiled code trusts its indices, and a child that came before its parent would make it loop.
        """
        size = len(self.nodes)
        inner = np.flatnonzero(self.nodes[:, ABSENT] >= 0)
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
    """Return the sparse matrix of the commonest features, and their numbers.

    A tree would hardly ever choose another.
    """
    matrix = data.sparse().tocsc()
    kept = np.argsort(-np.diff(matrix.indptr), kind="stable")[:most]
    return matrix[:, kept], kept
