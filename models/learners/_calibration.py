"""Turning a classifier's scores into probabilities that mean what they say (Platt 1999).

A classifier is too sure of the examples that it learned from, so it is always calibrated on others.
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeVar

import numpy as np

from conll05._support.arrays import Array
from conll05.linear import softmax
from conll05.models.learners.interface import Dataset

_RUN = 200  # neighbouring examples are held out together, so that a sentence is seldom on both sides
_RUNS_FOR_EACH_HELD_OUT = 25
_FOLDS = 5
_SHARED_SLOPE_PENALTY = 0.1  # against 1 for each class's own slope and offset, which few examples may have to set


class Scorer(Protocol):
    def scores(self, features: Array) -> Array:
        """Return a row for each example, and a column for each class."""


Fitted = TypeVar("Fitted", bound=Scorer)


class Calibration(NamedTuple):
    """P(class) = softmax(slopes · scores + offsets)."""

    slopes: Array
    offsets: Array


def calibrate(scores: Array, labels: Array) -> Calibration:
    """Fit Platt's scaling for many classes: a slope that all share, and each class's own small slope and offset."""
    from scipy.optimize import minimize

    classes = scores.shape[1]
    truth = np.eye(classes)[labels]

    def loss_and_gradient(parameters: Array) -> tuple[float, Array]:
        (shared,), own, offsets = np.split(parameters, [1, classes + 1])
        predicted = softmax(scores * (shared + own) + offsets)
        loss = -np.log(predicted[truth > 0] + 1e-12).sum()
        loss = loss + own @ own + offsets @ offsets + _SHARED_SLOPE_PENALTY * shared**2
        errors = predicted - truth
        by_slope = (errors * scores).sum(axis=0)
        by_shared = by_slope.sum() + 2 * _SHARED_SLOPE_PENALTY * shared
        return loss, np.concatenate([[by_shared], by_slope + 2 * own, errors.sum(axis=0) + 2 * offsets])

    unchanged = np.r_[1.0, np.zeros(2 * classes)]
    found = minimize(loss_and_gradient, unchanged, jac=True, method="L-BFGS-B", options={"maxiter": 60})
    shared, own, offsets = np.split(found.x, [1, classes + 1])
    return Calibration(shared + own, offsets)


def fit_calibrated(fit: Callable[[Dataset], Fitted], data: Dataset) -> tuple[Fitted, Calibration]:
    """Hold out 4% of the examples or, where they are too few to spare any, cross-validate."""
    if data.size >= _RUN * _RUNS_FOR_EACH_HELD_OUT:
        is_held_out = (np.arange(data.size) // _RUN + 1) % _RUNS_FOR_EACH_HELD_OUT == 0
        fitted = fit(data.rows(~is_held_out))
        held_out = data.rows(is_held_out)
        return fitted, calibrate(fitted.scores(held_out.features), held_out.labels)
    if data.size < _FOLDS:
        return fit(data), Calibration(np.ones(data.class_count), np.zeros(data.class_count))
    folds = np.arange(data.size) * _RUNS_FOR_EACH_HELD_OUT // data.size % _FOLDS
    scores = np.zeros((data.size, data.class_count))
    for fold in np.unique(folds):
        if (folds != fold).any():
            scores[folds == fold] = fit(data.rows(folds != fold)).scores(data.features[folds == fold])
    return fit(data), calibrate(scores, data.labels)
