"""Confidence-rated AdaBoost over small trees (Schapire and Singer 1999), one class against the rest.

An example weighs exp(−y · score), where y is 1 in the class and −1 outside it. Each round grows the tree that most
lowers the total weight, Z. A leaf whose examples weigh W₊ and W₋ adds its confidence, ½ ln((W₊ + ε) / (W₋ + ε)), to
their scores. Màrquez et al. (2005) and Surdeanu and Turmo (2005) learned in this way.

Most examples soon weigh next to nothing, so the trees are grown on a sample that is drawn by weight every few rounds.
"""

from dataclasses import dataclass, replace
from math import ceil, sqrt
from typing import ClassVar, NamedTuple

import numba
import numpy as np

from conll05._support.arrays import Array
from conll05._support.compiling import compiled
from conll05._support.settings import between
from conll05.features.vectorise import to_sparse
from conll05.models.learners._calibration import fit_calibrated
from conll05.models.learners._small_trees import SmallTrees
from conll05.models.learners.interface import Dataset

_ROUNDS_FOR_EACH_SAMPLE = 20
# Most classes are rare, and need fewer rounds and smaller samples. These bound the work.
_LARGE_CLASS = 10_000
_SAMPLED_FOR_EACH_POSITIVE, _SMALLEST_SAMPLE = 4, 2000
_ALL = 0  # as the size of a sample
_LARGEST_EXPONENT = 30  # keeps a hopeless example's weight finite


class _Sample(NamedTuple):
    """The examples that some rounds learn from. Its features are numbered anew."""

    is_positive: Array  # 1 or 0
    weights: Array
    features: Array  # of all the examples, end to end
    feature_starts: Array  # where each example's begin
    holders: Array  # the examples that have each feature, end to end
    holder_starts: Array


@numba.njit(inline="always")
def _z(negative: float, positive: float, smoothing: float) -> float:
    """Return what a leaf's examples will weigh once its confidence is added. Unsmoothed, this is 2 √(W₊ W₋)."""
    smoothed = (positive + smoothing) * (negative + smoothing)
    return (2 * positive * negative + smoothing * (positive + negative)) / np.sqrt(smoothed)


@compiled
def _best_split(tally: Array, smoothing: float, after: Array) -> tuple[int, float]:
    """Return the feature that most lowers a leaf's Z, and by how much. `after` is room for each feature's Z."""
    negative, positive = tally[0, -1], tally[1, -1]
    for feature in range(len(after)):
        lacking = _z(negative - tally[0, feature], positive - tally[1, feature], smoothing)
        after[feature] = _z(tally[0, feature], tally[1, feature], smoothing) + lacking
    best = -1
    before = _z(negative, positive, smoothing)
    lowest = before * (1 - 1e-9)  # less than this is rounding
    for feature in range(len(after)):
        if after[feature] < lowest:
            best = feature
            lowest = after[feature]
    return best, before - lowest if best >= 0 else 0.0


@numba.njit(inline="always")
def _count_in(example: int, sample: _Sample, tally: Array) -> None:
    """Count examples into a leaf's tally.

    A leaf's tally has W₋ and W₊ of its examples with each feature, and last of them all.
    """
    side = np.uint32(sample.is_positive[example])
    weight = sample.weights[example]
    for entry in range(np.uint32(sample.feature_starts[example]), np.uint32(sample.feature_starts[example + 1])):
        tally[side, np.uint32(sample.features[entry])] += weight
    tally[side, -1] += weight


@compiled
def _grow(sample: _Sample, smoothing: float, tallies: Array, leaf_of: Array, parents: Array, tested: Array) -> None:
    """Make the best split of any leaf, again and again. Fills in all the arrays after `smoothing`."""
    best = np.zeros(len(tallies), np.int64)
    gains = np.zeros(len(tallies))
    room = np.zeros(tallies.shape[2] - 1)
    tallies[:], leaf_of[:] = 0, 0
    for example in range(len(leaf_of)):
        _count_in(example, sample, tallies[0])
    best[0], gains[0] = _best_split(tallies[0], smoothing, room)
    for new in range(1, len(tallies)):
        parent = 0
        for leaf in range(new):
            parent = leaf if gains[leaf] > gains[parent] else parent
        feature = best[parent]
        if feature < 0:
            break
        parents[new - 1], tested[new - 1] = parent, feature
        for example in sample.holders[sample.holder_starts[feature] : sample.holder_starts[feature + 1]]:
            if leaf_of[example] == parent:
                leaf_of[example] = new
                _count_in(example, sample, tallies[new])
        for side in range(2):
            left, moved = tallies[parent, side], tallies[new, side]
            for column in range(len(left)):
                left[column] -= moved[column]
        for leaf in (parent, new):
            best[leaf], gains[leaf] = _best_split(tallies[leaf], smoothing, room)


def _cutoff(weights: Array, size: int) -> float:
    """Return the weight above which an example is sure to be drawn, if about `size` are to be. 0 draws them all."""
    if len(weights) <= size:
        return 0.0
    cutoff = weights.sum() / size
    for _ in range(4):  # each step comes nearer, from above
        cutoff = np.minimum(weights, cutoff).sum() / size
    return float(cutoff)


@dataclass(frozen=True)
class Boosting:
    """The defaults were chosen on the development sets."""

    classifier: ClassVar[type] = SmallTrees
    rounds: int = between(1, 10**6, default=1000)  # for a large class
    leaves: int = between(2, 256, default=16)
    rate: float = between(1e-6, 1, default=0.4)  # the share of each confidence that is added
    smoothing: float = between(1e-6, 1e6, default=0.3)  # ε, where an example on the boundary weighs 1
    sample: int = between(0, 10**9, default=20_000)  # for a large class; 0 gives every class all the examples
    least_count: int = between(1, 10**6, default=3)  # of a feature in the sample, for a tree to test it

    def _rounds_for(self, positives: int, examples: int) -> int:
        return ceil(self.rounds * min(1, sqrt(positives / min(_LARGE_CLASS, examples / 4))))

    def _boost_class(
        self, data: Dataset, label: int, scores: Array, rounds: int, generator: np.random.Generator
    ) -> SmallTrees:
        """Run some more rounds for one class, given its scores so far."""
        is_positive = data.labels == label
        weights = np.exp(np.where(is_positive, -scores, scores).clip(-_LARGEST_EXPONENT, _LARGEST_EXPONENT))
        size = min(self.sample, max(_SAMPLED_FOR_EACH_POSITIVE * int(is_positive.sum()), _SMALLEST_SAMPLE))
        # A lighter example is drawn with probability weight / cutoff, and then stands for those that were not.
        cutoff = 0.0 if self.sample == _ALL else _cutoff(weights, size)
        rows = np.flatnonzero(weights > cutoff * generator.random(data.size, np.float32))
        sample, numbers = self._sample(data.rows(rows), label, np.maximum(weights[rows], cutoff))
        smoothing = self.smoothing + cutoff  # the sample cannot tell a smaller weight from none

        parents = np.zeros((rounds, self.leaves - 1), np.uint8)
        tested = np.full((rounds, self.leaves - 1), -1, np.int32)
        confidences = np.zeros((rounds, self.leaves))
        tallies = np.zeros((self.leaves, 2, len(numbers) + 1))
        leaf_of = np.zeros(len(rows), np.uint8)
        signs = np.where(sample.is_positive, 1.0, -1.0)
        for tree in range(rounds):
            _grow(sample, smoothing, tallies, leaf_of, parents[tree], tested[tree])
            negative, positive = tallies[:, :, -1].T.clip(0) + smoothing
            confidences[tree] = self.rate * np.log(positive / negative) / 2
            sample.weights[:] *= np.exp(-signs * confidences[tree, leaf_of])

        steps = confidences[:, 1:] - np.take_along_axis(confidences, parents, axis=1)
        bias = (np.arange(data.class_count) == label) * confidences[:, 0].sum()
        tested = np.append(numbers, -1)[tested].astype(np.int32)
        classes = np.full(rounds, label, np.int32)
        return SmallTrees(classes, parents, tested, steps.astype(np.float32), bias.astype(np.float32))

    def _sample(self, drawn: Dataset, label: int, weights: Array) -> tuple[_Sample, Array]:
        """Return the drawn examples without their rare features, and the old numbers of the features that are left."""
        counts = np.bincount(drawn.features.ravel() + 1, minlength=drawn.feature_count + 1)[1:]
        kept = np.flatnonzero(counts >= self.least_count)
        new_numbers = np.full(drawn.feature_count + 1, -1, np.int32)
        new_numbers[kept] = np.arange(len(kept))
        by_example = to_sparse(new_numbers[drawn.features], len(kept), np.int8)
        by_feature = by_example.tocsc()
        lists = (by_example.indices, by_example.indptr, by_feature.indices, by_feature.indptr)
        return _Sample((drawn.labels == label).astype(np.uint8), weights.astype(np.float64), *lists), kept

    def boost(self, data: Dataset, seed: int) -> SmallTrees:
        """Return the trees, uncalibrated. With two classes, the first is the fixed point of reference."""
        generator = np.random.default_rng(seed)
        sizes = np.bincount(data.labels, minlength=data.class_count)
        learned = range(1 if data.class_count == 2 else 0, data.class_count)
        rounds = {label: max(1, self._rounds_for(sizes[label], data.size)) for label in learned}
        prior = np.log((sizes + self.smoothing) / (data.size - sizes + self.smoothing)).astype(np.float32) / 2
        prior[: learned.start] = 0
        scores = np.repeat(prior[:, None], data.size, axis=1)
        parts = []
        for done in range(0, max(rounds.values()), _ROUNDS_FOR_EACH_SAMPLE):
            due = {label: min(total - done, _ROUNDS_FOR_EACH_SAMPLE) for label, total in rounds.items() if total > done}
            grown = [self._boost_class(data, label, scores[label], count, generator) for label, count in due.items()]
            parts.append(SmallTrees.joined(grown))
            scores += parts[-1].scores(data.features).T
        trees = SmallTrees.joined(parts)
        return replace(trees, bias=trees.bias + prior)

    def fit(self, data: Dataset, seed: int) -> SmallTrees:
        trees, (slopes, offsets) = fit_calibrated(lambda rows: self.boost(rows, seed), data)
        steps = trees.steps * slopes[trees.classes, None]
        bias = trees.bias * slopes + offsets
        return replace(trees, steps=steps.astype(np.float32), bias=bias.astype(np.float32))
