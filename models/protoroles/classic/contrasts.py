"""Correcting a few weights so that minimal pairs come out right.

"Accidentally" is too rare in the rated corpus to be learned from it. So a last logistic regression starts from the
fitted scores, and learns from the pairs and the corpus together. It may move only the features that are shared by
whole classes of words, so that it cannot learn the pairs by heart.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from conll05._support.arrays import Array
from conll05.features.templates import parse_templates
from conll05.linear import sigmoid
from conll05.models.protoroles.minimal_pairs import SAME, MinimalPair

CORRECTED = frozenset(
    parse_templates("intent whole_modal role role+factuality role+verb_effect role+verb_field role+animacy")
)
# A pair's sentence counts for this many rated arguments. More would widen the contrasts, at a cost in the corpus's F1.
PAIR_WEIGHT = 4.0
_PENALTY = 3.0  # on half the sum of the squared corrections


class Judged(NamedTuple):
    """Some arguments. Each array has a row for each, and a column for each property."""

    features: Any  # but here a column for each feature, of those that may be corrected
    scores: Array  # in log-odds, before any correction
    labels: Array
    weights: Array


def pair_labels(pairs: Sequence[MinimalPair], names: Sequence[str]) -> tuple[Array, Array]:
    """Return the labels and the weights of each pair's two sentences.

    A property that the pair is not about has no weight.
    """
    is_about = np.repeat([[name in pair.properties for name in names] for pair in pairs], 2, axis=0)
    has_them = np.array([(True, pair.kind == SAME) for pair in pairs]).reshape(-1, 1)
    return is_about & has_them, PAIR_WEIGHT * is_about


def fit_corrections(rated: Judged, contrasted: Judged) -> Array:
    """Return what to add to each feature's weight for each property. One that no pair is about is left as it is."""
    from scipy.optimize import minimize
    from scipy.sparse import vstack

    features = vstack([rated.features, contrasted.features], "csr")
    scores, labels, weights = (np.vstack(arrays) for arrays in zip(rated[1:], contrasted[1:], strict=True))
    weights = weights * contrasted.weights.any(axis=0)
    used = np.unique(features.indices)
    corrections = np.zeros((features.shape[1], labels.shape[1]))
    features = features[:, used]

    def loss_and_gradient(flat: Array) -> tuple[float, Array]:
        corrected = scores + features @ flat.reshape(len(used), -1)
        loss = (weights * (np.logaddexp(0, corrected) - labels * corrected)).sum()
        gradient = features.T @ (weights * (sigmoid(corrected) - labels))
        return loss + _PENALTY * (flat @ flat) / 2, gradient.ravel() + _PENALTY * flat

    if len(used):
        best = minimize(loss_and_gradient, corrections[used].ravel(), jac=True, method="L-BFGS-B", tol=1e-7)
        corrections[used] = best.x.reshape(len(used), -1)
    return corrections
