"""A conditional random field over a tree of examples (Cohn and Blunsom 2005).

    P(labels) ∝ exp(Σ over nodes of score[node, its label] + Σ over edges of pair[parent's label, child's label])

A node's scores are sums of its features' weights, as in MaxEnt, which this is if no node has a parent. Sum-product
(Pearl 1988) gives the probability of each node's label and of each edge's pair of labels. The gradient is then, for
every weight, the expected count less the gold count. The paper follows it by L-BFGS, and we by AdaGrad with dropout.
"""

from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np

from conll05._support.arrays import Array
from conll05._support.compiling import compiled
from conll05._support.errors import InputError
from conll05._support.settings import between
from conll05.features.vectorise import to_sparse
from conll05.linear import Linear, adagrad_step, softmax
from conll05.models.learners.interface import ROOT, Dataset

_BATCH = 128  # trees to a step: enough to keep numpy busy
_NEGLIGIBLE = 0.003  # smaller gradients are skipped, which leaves most weights at exactly zero
_DAMPING = 0.1  # starts each sum of squared gradients, and so shortens the first steps
_LARGEST_PAIR = 50  # far beyond what training reaches; exp() of it cannot overflow


class Beliefs(NamedTuple):
    """What sum-product finds."""

    nodes: Array  # [node, label]: the probability that the node has the label
    pairs: Array  # [parent's label, child's label]: the expected number of such edges


def _levels(parents: Array) -> list[Array]:
    """Return the roots, then their children, and so on down."""
    levels = [np.flatnonzero(parents == ROOT)]
    while len(children := np.flatnonzero(np.isin(parents, levels[-1]))):
        levels.append(children)
    return levels


def sum_product(scores: Array, pair_scores: Array, parents: Array) -> Beliefs:
    """Run the sum-product algorithm.

    Messages go up from the leaves, and then beliefs come down from the roots, a level of all the trees at a time.
    """
    potentials = np.exp(pair_scores.astype(np.float64))
    roots, *below = _levels(parents)

    # inside[node, y] ∝ the sum over all labellings of the node's subtree in which it has y.
    # message[node, x] = Σ over y of potential[x, y] · inside[node, y], where x is its parent's label.
    log_inside = scores.astype(np.float64)
    inside, message = np.empty_like(log_inside), np.empty_like(log_inside)
    for level in reversed(below):
        inside[level] = softmax(log_inside[level])
        message[level] = inside[level] @ potentials.T
        np.add.at(log_inside, parents[level], np.log(message[level]))

    # P(parent has x, node has y) = outside[x] · potential[x, y] · inside[y], where outside is the parent's belief with
    # this node's own message divided out.
    nodes = np.empty_like(log_inside)
    pairs = np.zeros_like(potentials)
    nodes[roots] = softmax(log_inside[roots])
    for level in below:
        outside = nodes[parents[level]] / message[level]
        nodes[level] = (outside @ potentials) * inside[level]
        pairs += (outside.T @ inside[level]) * potentials
    return Beliefs(nodes, pairs)


def gradients(scores: Array, pair_scores: Array, parents: Array, labels: Array) -> Beliefs:
    """Return the gradients of −log P(labels), with respect to each score: the expected count less the gold count."""
    nodes, pairs = sum_product(scores, pair_scores, parents)
    has_parent = parents != ROOT
    nodes[np.arange(len(labels)), labels] -= 1
    np.subtract.at(pairs, (labels[parents[has_parent]], labels[has_parent]), 1)
    return Beliefs(nodes, pairs)


class TreeField:
    """The features' weights, and a score for each label of a parent with each label of its child."""

    def __init__(self, pair_scores: Array, **linear: Array) -> None:
        self.pair_scores = pair_scores
        self.linear = Linear(**linear)

    def marginals(self, features: Array, parents: Array) -> Array:
        """Return each example's probability of each class, given all the examples of its tree."""
        return sum_product(self.linear.scores(features), self.pair_scores, parents).nodes

    def probabilities(self, features: Array) -> Array:
        """Return the probabilities, with each example as a tree of its own."""
        return self.linear.probabilities(features)

    def arrays(self) -> dict[str, Any]:
        return {"pair_scores": self.pair_scores, **self.linear.arrays()}

    def check(self, features: int, classes: int) -> None:
        self.linear.check(features, classes)
        if self.pair_scores.shape != (classes, classes) or not (np.abs(self.pair_scores) <= _LARGEST_PAIR).all():
            raise InputError("a random field's scores for pairs do not fit its labels")


@compiled
def _descend(weights: Array, squares: Array, features: Array, errors: Array, rate: float) -> None:
    """Take a step for each feature of each row."""
    for row in range(len(features)):
        for label in range(errors.shape[1]):
            gradient = errors[row, label]
            if abs(gradient) > _NEGLIGIBLE:
                for feature in features[row]:
                    if feature >= 0:
                        at = feature, label
                        weights[at], squares[at] = adagrad_step(weights[at], squares[at], gradient, rate)


def _shuffled_batches(parents: Array, generator: np.random.Generator) -> list[Array]:
    """Return the rows of each batch, in rising order. A tree is never split."""
    roots, *below = _levels(parents)
    batch = np.empty(len(parents), np.int64)
    size = min(_BATCH, 1 + len(roots) // _BATCH)  # a small corpus needs its steps too
    batch[roots] = generator.permutation(len(roots)) // size
    for level in below:
        batch[level] = batch[parents[level]]
    return np.split(np.argsort(batch, kind="stable"), np.cumsum(np.bincount(batch))[:-1])


@dataclass(frozen=True)
class TreeCRF:
    """The defaults were chosen on the development sets."""

    classifier: ClassVar[type] = TreeField
    epochs: int = between(1, 1000, default=4)
    rate: float = between(1e-6, 100, default=0.06)
    pair_rate: float = between(0, 10, default=0.2)  # a pair has one weight to move, where a node has dozens
    dropout: float = between(0, 0.95, default=0.2)
    smallest: float = between(0, 10, default=0.02)  # smaller weights are not kept

    def fit(self, data: Dataset, seed: int) -> TreeField:
        generator = np.random.default_rng(seed)
        parents = np.full(data.size, ROOT) if data.parents is None else data.parents
        bias = data.feature_count  # a last feature, which every example has
        weights = np.zeros((bias + 1, data.class_count), np.float32)
        pair_scores = np.zeros((data.class_count, data.class_count))
        squares = np.full_like(weights, _DAMPING)
        pair_squares = np.full_like(pair_scores, _DAMPING)
        for _ in range(self.epochs):
            for rows in _shuffled_batches(parents, generator):
                batch = data.rows(rows)
                parents_in_batch = np.where(parents[rows] == ROOT, ROOT, np.searchsorted(rows, parents[rows]))
                kept = np.where(generator.random(batch.features.shape) < self.dropout, -1, batch.features)
                scores = to_sparse(kept, bias + 1) @ weights / (1 - self.dropout) + weights[bias]
                errors = gradients(scores, pair_scores, parents_in_batch, batch.labels)
                _descend(weights, squares, np.insert(kept, 0, bias, axis=1), errors.nodes, self.rate)
                pair_scores, pair_squares = adagrad_step(pair_scores, pair_squares, errors.pairs, self.pair_rate)
        linear = Linear.from_dense(weights[:bias], weights[bias], self.smallest)
        return TreeField(pair_scores.clip(-_LARGEST_PAIR, _LARGEST_PAIR).astype(np.float32), **linear.arrays())
