"""Sparse Bayesian learning (Tipping 2001), by the fast algorithm of Tipping and Faul (2003).

P(positive) = sigmoid(Σ weight · basis function). Each weight has a Gaussian prior with a variance of its own, and the
variances maximise the *evidence*: the likelihood with the weights integrated out. Most come out as exactly 0, which
removes their basis functions. The first basis function is the constant, whose variance is fixed.
"""

from typing import NamedTuple

import numpy as np

from conll05._support.arrays import Array
from conll05.linear import sigmoid

CONSTANT_VARIANCE = 100.0  # wide enough for any class's log-odds
_JITTER = 1e-4  # outweighs the rounding of single precision, which could make a duplicate basis function look useful
_LEAST_GAIN = 0.05  # in log evidence: a smaller change is not worth its time
# Where the model is sure and wrong the likelihood is nearly straight, and a quadratic would ask for a huge step.
_LONGEST_PULL = 4.0  # in log-odds; LogitBoost has the same guard (Friedman, Hastie and Tibshirani 2000)
_NEWTON_STEPS, _HALVINGS = 3, 10


class Sample(NamedTuple):
    """The examples that one round learns from."""

    basis: Array  # Φ: a row for each example, and a column for each basis function
    is_positive: Array
    counts: Array  # how many examples each stands for


def _curvature_and_slope(sample: Sample, weights: Array) -> tuple[Array, Array]:
    """Return the curvature and the slope.

    Laplace's approximation takes the log-likelihood for a quadratic: ΦᵀBΦ with B = p(1 − p), and Φᵀ(t − p).
    """
    predicted = sigmoid(sample.basis @ weights.astype(np.float32))
    errors = sample.is_positive - predicted
    bends = np.maximum(predicted * (1 - predicted), np.abs(errors) / _LONGEST_PULL)
    scaled = sample.basis * np.sqrt(sample.counts * bends)[:, None]
    curvature = (scaled.T @ scaled).astype(np.float64)
    curvature[np.diag_indices_from(curvature)] *= 1 + _JITTER
    return curvature, (sample.counts * errors) @ sample.basis


class Evidence:
    """The paper's sparsity S and quality Q of every basis function, kept up to date as the variances change."""

    def __init__(self, curvature: Array, targets: Array) -> None:
        self.variances = np.zeros(len(targets))
        self._overlap = np.asfortranarray(curvature)  # ΦᵀC⁻¹Φ, whose diagonal is S
        self._quality = targets.astype(np.float64)  # ΦᵀC⁻¹t

    @property
    def weights(self) -> Array:
        """Return the posterior's mean."""
        return self.variances * self._quality

    def set_variance(self, function: int, variance: float) -> None:
        """Set one function's variance.

        Adding, re-estimating and deleting all change C by rank one, so one formula updates its inverse.
        """
        from scipy.linalg.blas import dger

        change = variance - self.variances[function]
        column = self._overlap[:, function].copy()
        factor = change / (1 + change * column[function])
        self._quality -= factor * self._quality[function] * column
        self._overlap = dger(-factor, column, column, a=self._overlap, overwrite_a=True)  # −= factor · column columnᵀ
        self.variances[function] = variance

    def best_variances(self) -> tuple[Array, Array]:
        """Return each function's best variance, (q² − s) / s² or 0, and what the log evidence would gain by it."""
        all_in = self._overlap.diagonal()
        own_part = np.maximum(1 - self.variances * all_in, 1e-12)  # s and q are S and Q with the function left out
        sparsity = np.maximum(all_in / own_part, 1e-12)
        quality = self._quality / own_part

        def log_evidence(variances: Array) -> Array:
            fit = quality**2 * variances / (1 + variances * sparsity)
            return (fit - np.log1p(variances * sparsity)) / 2

        best = np.maximum(quality**2 - sparsity, 0) / sparsity**2
        return best, log_evidence(best) - log_evidence(self.variances)


def maximise_evidence(sample: Sample, weights: Array, variances: Array) -> Evidence:
    """Make the change that gains most, again and again."""
    curvature, slope = _curvature_and_slope(sample, weights)
    evidence = Evidence(curvature, curvature @ weights + slope)
    for function in np.flatnonzero(variances).tolist():
        evidence.set_variance(function, variances[function])
    for _ in range(2 * len(variances)):  # a bound that is seldom reached
        best, gains = evidence.best_variances()
        gains[0] = 0
        function = int(gains.argmax())
        if gains[function] < _LEAST_GAIN:
            break
        evidence.set_variance(function, best[function])
    return evidence


def likeliest_weights(sample: Sample, weights: Array, variances: Array) -> Array:
    """Return the posterior's mode, by Newton's method from the given weights. No variance may be 0."""

    def cost(weights: Array) -> float:
        scores = sample.basis @ weights.astype(np.float32)
        losses = np.logaddexp(0, np.where(sample.is_positive, -scores, scores), dtype=np.float64)
        return float(sample.counts @ losses + (weights**2 / variances).sum() / 2)

    for _ in range(_NEWTON_STEPS):
        curvature, slope = _curvature_and_slope(sample, weights)
        step = np.linalg.solve(curvature + np.diag(1 / variances), slope - weights / variances)
        before = cost(weights)
        tries = (weights + step / 2**halvings for halvings in range(_HALVINGS))
        weights = next((tried for tried in tries if cost(tried) < before), weights)
    return weights
