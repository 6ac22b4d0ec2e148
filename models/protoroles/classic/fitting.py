"""Fitting the property classifiers, in two levels.

The first level is ridge regression onto everything that the annotators gave, read in the ways of `ratings.py`, once for
each view of `plans.py`; and onto the other corpus's ratings. The second is a logistic regression for each property over
all those scores, which is how the properties inform each other. Both levels are linear, so they multiply out into one
weight for each feature and property.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from conll05._support.arrays import Array
from conll05.models.protoroles.classic.plans import Plan
from conll05.models.protoroles.classic.ratings import READINGS, read_ratings
from conll05.models.protoroles.data import Pair, gold_labels, property_names
from conll05.scoring.properties import micro_and_macro, outcomes

_COMMON = 60  # rows; features that fire in more are multiplied as a dense matrix, which is many times as fast
_CERTAIN = 5.0  # the log-odds given to a property that is always true in training; negated, to one that never is

_GRID = np.arange(0.1, 0.71, 0.02)  # the thresholds that are tried
_FIRST_THRESHOLD = 0.45
_NEIGHBOURS = 3  # on each side of a threshold in the grid
_SWEEPS = 3  # over the properties, since micro F1 makes each one's best threshold depend on the others'


class Fitted(NamedTuple):
    """Both levels multiplied out."""

    weights: Array  # a row for each feature, a column for each property
    bias: Array
    left_out: Array  # each training pair's log-odds, had the first level not seen its sentence


class Ridge:
    """Ridge regression on some rows of features. With few rows and many features, it solves the dual.

    For features X and centred targets Y, let G = (XXᵀ + penalty·I)⁻¹. The weights are XᵀGY, and leaving out a group B
    of rows would predict Y[B] − G[B, B]⁻¹ (GY)[B] for them.
    """

    def __init__(self, matrix: Any, penalty: float) -> None:
        from scipy.linalg.lapack import spotrf, spotri

        is_common = matrix.getnnz(axis=0) > _COMMON
        common = matrix[:, is_common].toarray()
        rare = matrix[:, ~is_common]
        kernel = common @ common.T
        of_rare = (rare @ rare.T).tocoo()
        kernel[of_rare.row, of_rare.col] += of_rare.data
        kernel[np.diag_indices_from(kernel)] += penalty
        factor, _ = spotrf(kernel.T, overwrite_a=True)  # Cholesky's, in place
        inverse, _ = spotri(factor, overwrite_c=True)  # only the upper triangle
        for row in range(len(inverse)):
            inverse[row:, row] = inverse[row, row:]
        self.matrix, self._inverse = matrix, inverse

    def fit(self, targets: Array, groups: Sequence[Hashable]) -> tuple[Array, Array]:
        """Return the weights, and each row's prediction had its group been left out."""
        left_out = (targets - targets.mean(axis=0)).astype(np.float32)
        dual = self._inverse @ left_out
        rows_of = defaultdict(list)
        for row, group in enumerate(groups):
            rows_of[group].append(row)
        for rows in rows_of.values():
            left_out[rows] -= np.linalg.solve(self._inverse[np.ix_(rows, rows)], dual[rows])
        return self.matrix.T @ dual, left_out


def first_level(
    matrix: Any, pairs: Sequence[Pair], penalty: float, readings: Iterable[str] = READINGS
) -> tuple[Array, Array]:
    """Return weights for each reading of the ratings, and each pair's scores by a model that never saw it."""
    targets = read_ratings(pairs, property_names(pairs), readings)
    return Ridge(matrix, penalty).fit(targets, [pair.sentence.name for pair in pairs])


def second_level(scores: Array, labels: Array, stacking: float) -> tuple[Array, Array]:
    """Return a weight for each score and property, and each property's bias."""
    from sklearn.linear_model import LogisticRegression

    weights = np.zeros((scores.shape[1], labels.shape[1]))
    bias = np.zeros(labels.shape[1])
    for column, truth in enumerate(labels.T):
        if truth.all():
            bias[column] = _CERTAIN
        elif not truth.any():
            bias[column] = -_CERTAIN
        else:
            fitted = LogisticRegression(C=stacking, solver="newton-cholesky").fit(scores.astype(float), truth)
            weights[:, column], bias[column] = fitted.coef_[0], fitted.intercept_[0]
    return weights, bias


def fit_weights(
    plan: Plan, by_view: Sequence[Any], pairs: Sequence[Pair], other_matrix: Any, other_pairs: Sequence[Pair]
) -> Fitted:
    """Fit both levels.

    Each matrix, one for each view, has a row of features for each of its pairs. The other pairs may be none.
    """
    levels = [
        first_level(matrix, pairs, view.penalty, plan.readings)
        for view, matrix in zip(plan.views, by_view, strict=True)
    ]
    if other_pairs:
        shared, _ = first_level(other_matrix, other_pairs, plan.views[0].penalty)
        levels.append((shared, by_view[0] @ shared))
    first, scores = map(np.hstack, zip(*levels, strict=True))
    second, bias = second_level(scores, gold_labels(pairs, property_names(pairs)), plan.stacking)
    return Fitted(first @ second, bias, scores @ second + bias)


def _smoothed(counts: Array) -> Array:
    """Smooth the counts.

    A small development set has lucky thresholds, so each one's counts are averaged with its neighbours'.
    """
    padded = np.pad(counts, ((_NEIGHBOURS, _NEIGHBOURS), (0, 0), (0, 0)), mode="edge")
    return np.mean([padded[shift : shift + len(counts)] for shift in range(2 * _NEIGHBOURS + 1)], axis=0)


def tune_thresholds(probabilities: Array, gold: Array) -> list[float]:
    """Return a threshold for each property, found by setting one at a time.

    Micro F1 wants high thresholds for rare properties and macro F1 low ones, so their sum is raised.
    """
    by_threshold = [outcomes(gold, probabilities >= threshold).sum(axis=0) for threshold in _GRID]
    counts = _smoothed(np.array(by_threshold, float))
    columns = np.arange(gold.shape[1])
    chosen = np.full(len(columns), np.searchsorted(_GRID, _FIRST_THRESHOLD))  # each property's place in the grid
    for _ in range(_SWEEPS):
        for column in columns:
            merits = []
            for place in range(len(_GRID)):
                chosen[column] = place
                micro, macro = micro_and_macro(counts[chosen, columns])
                merits.append(micro + macro)
            chosen[column] = np.argmax(merits)
    return _GRID[chosen].round(2).tolist()
