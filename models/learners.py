"""The learners. Each turns a matrix of feature numbers into a classifier that is stored as plain arrays."""

import warnings
from typing import Any, Protocol

import numpy as np

from conll05.compiled import Array
from conll05.models.adagrad import fit_adagrad
from conll05.models.linear import Linear, softmax
from conll05.models.nonlinear import Forest, Neighbours, fit_adaboost, fit_neighbours, fit_tree, to_sparse


class Classifier(Protocol):
    def probabilities(self, features: Array) -> Array: ...
    def arrays(self) -> dict[str, Any]: ...
    def check(self, features: int, templates: int, classes: int) -> None: ...


CLASSIFIERS: dict[str, Any] = {"Linear": Linear, "Forest": Forest, "Neighbours": Neighbours}
_REGULARISATION = {"maxent": 0.25, "svm": 0.02}  # scikit-learn's C


def _calibrate(scores: Array, labels: Array) -> tuple[Array, Array]:
    """Platt's scaling for many classes: a slope and an offset for each, so that the softmax gives probabilities."""
    from scipy.optimize import minimize

    truth, classes = np.eye(scores.shape[1])[labels], scores.shape[1]

    def loss(parameters: Array) -> tuple[float, Array]:
        # Each class's own slope and offset are kept small; the shared slope is free.
        slope, own, offsets = parameters[0], parameters[1 : classes + 1], parameters[classes + 1 :]
        predicted = softmax(scores * (slope + own) + offsets)
        errors = predicted - truth
        by_class = (errors * scores).sum(axis=0)
        value = -np.log(predicted[truth > 0] + 1e-12).sum() + own @ own + offsets @ offsets + 0.1 * slope**2
        return value, np.concatenate(
            [[by_class.sum() + 0.2 * slope], by_class + 2 * own, errors.sum(axis=0) + 2 * offsets]
        )

    found = minimize(loss, np.r_[1.0, np.zeros(2 * classes)], jac=True, method="L-BFGS-B", options={"maxiter": 60}).x
    return found[0] + found[1 : classes + 1], found[classes + 1 :]


def _fit_liblinear(learner: str, features: Array, labels: Array, shape: tuple[int, int], seed: int) -> Linear:
    """One classifier for each class against the rest, calibrated on a run of examples that it has not seen."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression
    from sklearn.svm import LinearSVC

    is_held_out = np.arange(len(labels)) // 200 % 25 == 24
    matrix, known = to_sparse(features[~is_held_out], shape[0], np.float64), labels[~is_held_out]
    weights, bias = np.zeros(shape, np.float32), np.full(shape[1], 0.0 if shape[1] == 2 else -3.0)
    settings: dict[str, Any] = {"C": _REGULARISATION[learner], "dual": True, "tol": 0.1, "random_state": seed}
    for label in range(1 if shape[1] == 2 else 0, shape[1]):
        is_label = known == label
        if 0 < is_label.sum() < len(known):
            # Most labels are rare, and need not see every negative example. Those that they see count for the rest.
            stride = max(1, len(known) // max(12 * is_label.sum(), 8000))
            rows = np.flatnonzero(is_label | (np.arange(len(known)) % stride == 0))
            model = LinearSVC(**settings) if learner == "svm" else LogisticRegression(solver="liblinear", **settings)
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                model.fit(matrix[rows], is_label[rows], np.where(is_label[rows], 1.0, stride))
            weights[:, label], bias[label] = model.coef_[0], model.intercept_[0]
    checked = is_held_out if is_held_out.any() else ~is_held_out
    slopes, offsets = _calibrate(to_sparse(features[checked], shape[0]) @ weights + bias, labels[checked])
    weights *= slopes.astype(np.float32)
    return Linear.from_dense(weights, bias * slopes + offsets, smallest=0.01)


def fit(learner: str, features: Array, labels: Array, shape: tuple[int, int], seed: int) -> Classifier:
    """`shape` is the number of features and the number of classes."""
    if learner in _REGULARISATION:
        return _fit_liblinear(learner, features, labels, shape, seed)
    fitters: dict[str, Any] = {
        "adagrad": fit_adagrad,
        "adaboost": fit_adaboost,
        "tree": fit_tree,
        "neighbours": fit_neighbours,
    }
    return fitters[learner](features, labels, shape, seed)
