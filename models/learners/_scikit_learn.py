"""Any of scikit-learn's classifiers as a learner, for `conll05.estimators`. What it makes lives in memory only."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np

from conll05._support.arrays import Array
from conll05._support.errors import Conll05Error
from conll05.features.vectorise import to_sparse
from conll05.linear import softmax
from conll05.models.learners._calibration import Calibration, fit_calibrated
from conll05.models.learners._forest import commonest_features
from conll05.models.learners.interface import Dataset

_MOST_DENSE_FEATURES = 1000  # for a classifier that takes no sparse matrix: 4 kB an example


@dataclass
class FittedEstimator:
    """A fitted scikit-learn classifier, behind our own interface."""

    estimator: Any
    feature_count: int
    class_count: int
    dense_columns: Array | None = None
    calibration: Calibration | None = None

    def matrix(self, features: Array) -> Any:
        """Return the examples as the estimator takes them."""
        matrix = to_sparse(features, self.feature_count, np.float64)
        matrix.sort_indices()
        return matrix if self.dense_columns is None else matrix[:, self.dense_columns].astype(np.float32).toarray()

    def scores(self, features: Array) -> Array:
        """Return the estimator's log-probabilities if it has them, else its margins, else a vote for its prediction."""
        matrix = self.matrix(features)
        seen = self.estimator.classes_
        if hasattr(self.estimator, "predict_proba"):
            known = np.log(np.nan_to_num(self.estimator.predict_proba(matrix)) + 1e-12)
        elif hasattr(self.estimator, "decision_function"):
            known = self.estimator.decision_function(matrix)
            known = known if known.ndim == 2 else np.column_stack([np.zeros(len(known)), known])
        else:
            known = (self.estimator.predict(matrix)[:, None] == seen).astype(float)
        # A class that it never saw is well behind the others.
        scores = np.repeat(known.min(axis=1, keepdims=True) - 10, self.class_count, axis=1)
        scores[:, seen] = known
        return scores

    def probabilities(self, features: Array) -> Array:
        if not len(features):
            return np.zeros((0, self.class_count))
        slopes, offsets = self.calibration or (1, 0)
        return softmax(self.scores(features) * slopes + offsets)

    def arrays(self) -> dict[str, Any]:
        raise Conll05Error("a model file holds no pickle, and so no scikit-learn classifier; use joblib.dump")

    def check(self, features: int, classes: int) -> None:
        """Accept it, since it never comes from a file."""


@dataclass(frozen=True)
class ScikitLearner:
    """Fits a clone of the estimator. One that gives no probabilities is calibrated on held-out examples."""

    classifier: ClassVar[type] = FittedEstimator
    estimator: Any

    def _fit(self, data: Dataset) -> FittedEstimator:
        from sklearn.base import clone
        from sklearn.dummy import DummyClassifier
        from sklearn.utils import get_tags

        estimator = clone(self.estimator) if len(np.unique(data.labels)) > 1 else DummyClassifier()
        fitted = FittedEstimator(estimator, data.feature_count, data.class_count)
        if not get_tags(estimator).input_tags.sparse:
            _, fitted.dense_columns = commonest_features(data, _MOST_DENSE_FEATURES)
        estimator.fit(fitted.matrix(data.features), data.labels)
        return fitted

    def fit(self, data: Dataset, seed: int) -> FittedEstimator:
        if hasattr(self.estimator, "predict_proba"):
            return self._fit(data)
        fitted, calibration = fit_calibrated(self._fit, data)
        return replace(fitted, calibration=calibration)
