"""MaxEnt and SVMs by liblinear: one classifier for each class against the rest, and then calibration."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, NamedTuple

import numpy as np

from conll05._support.arrays import Array
from conll05._support.settings import between
from conll05.features.vectorise import to_sparse
from conll05.linear import Linear
from conll05.models.learners._calibration import fit_calibrated
from conll05.models.learners.interface import Dataset

# Most labels are rare, and need not see every negative example. These bound the work, not the accuracy.
_EXAMPLES_FOR_EACH_POSITIVE = 12
_LEAST_EXAMPLES = 8000
_UNSEEN_CLASS_SCORE = -3.0
_SMALLEST_WEIGHT = 0.01


class _Weights(NamedTuple):
    weights: Array
    bias: Array

    def scores(self, features: Array) -> Array:
        return to_sparse(features, len(self.weights)) @ self.weights + self.bias


def _fit_each_class(binary_model: Callable[[], Any], data: Dataset) -> _Weights:
    from sklearn.exceptions import ConvergenceWarning

    is_binary = data.class_count == 2  # then the first class is the fixed point of reference
    matrix = data.sparse(np.float64)
    weights = np.zeros((data.feature_count, data.class_count), np.float32)
    bias = np.full(data.class_count, 0.0 if is_binary else _UNSEEN_CLASS_SCORE)
    for label in range(1 if is_binary else 0, data.class_count):
        is_positive = data.labels == label
        if is_positive.all() or not is_positive.any():
            continue
        # One negative example in `stride` is seen, and counts for the others.
        stride = max(1, data.size // max(_EXAMPLES_FOR_EACH_POSITIVE * is_positive.sum(), _LEAST_EXAMPLES))
        rows = np.flatnonzero(is_positive | (np.arange(data.size) % stride == 0))
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            model = binary_model().fit(matrix[rows], is_positive[rows], np.where(is_positive[rows], 1.0, stride))
        weights[:, label], bias[label] = model.coef_[0], model.intercept_[0]
    return _Weights(weights, bias)


def fit_one_against_rest(binary_model: Callable[[], Any], data: Dataset) -> Linear:
    """Fit each class against the rest.

    `binary_model` makes one of scikit-learn's linear classifiers. The calibration is folded into the weights.
    """
    (weights, bias), (slopes, offsets) = fit_calibrated(partial(_fit_each_class, binary_model), data)
    weights *= slopes.astype(np.float32)
    return Linear.from_dense(weights, bias * slopes + offsets, _SMALLEST_WEIGHT)


@dataclass(frozen=True)
class MaxEnt:
    """MaxEnt (Berger et al. 1996) as logistic regression. The default C was chosen on the development sets."""

    classifier: ClassVar[type] = Linear
    C: float = between(1e-9, 1e9, default=0.25)  # the cost of an error, against that of large weights
    tolerance: float = between(1e-9, 10, default=0.1)

    def fit(self, data: Dataset, seed: int) -> Linear:
        from sklearn.linear_model import LogisticRegression

        binary = partial(
            LogisticRegression, solver="liblinear", C=self.C, dual=True, tol=self.tolerance, random_state=seed
        )
        return fit_one_against_rest(binary, data)


@dataclass(frozen=True)
class SupportVectorMachine:
    """A linear SVM (Pradhan et al. 2005). The default C was chosen on the development sets."""

    classifier: ClassVar[type] = Linear
    C: float = between(1e-9, 1e9, default=0.02)  # the cost of an error, against that of large weights
    tolerance: float = between(1e-9, 10, default=0.1)

    def fit(self, data: Dataset, seed: int) -> Linear:
        from sklearn.svm import LinearSVC

        binary = partial(LinearSVC, C=self.C, dual=True, tol=self.tolerance, random_state=seed)
        return fit_one_against_rest(binary, data)
