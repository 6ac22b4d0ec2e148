"""Confidence intervals and significance by resampling. Each unit, such as a sentence, is (correct, excess, missed)."""

from collections.abc import Iterator, Sequence
from math import hypot
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np

Units = Sequence[Sequence[int]] | np.ndarray
SAMPLES = 2000
MIDDLE_95 = (2.5, 97.5)  # percentiles
_LEVEL = 0.05  # of significance: what a 95% interval leaves out


class Difference(NamedTuple):
    """The second system's F1 less the first's, its 95% interval, and a two-sided p-value."""

    delta_f1: float
    low: float
    high: float
    p_value: float


def f1_of(totals: np.ndarray) -> np.ndarray:
    """F1 in percent, of an array whose last axis is (correct, excess, missed)."""
    correct, excess, missed = np.moveaxis(totals, -1, 0)
    return 200 * correct / np.maximum(2 * correct + excess + missed, 1)


def resampled_totals(counts: np.ndarray, seed: int) -> Iterator[np.ndarray]:
    """Yield the totals of each sample: as many units as there are, drawn with replacement."""
    generator = np.random.default_rng(seed)
    for _ in range(SAMPLES):
        drawn = generator.integers(len(counts), size=len(counts))
        times_drawn = np.bincount(drawn, minlength=len(counts))
        yield times_drawn @ counts


def interval(units: Units, seed: int = 0) -> tuple[float, float]:
    """Return the 95% interval of F1."""
    totals = np.array(list(resampled_totals(np.array(units, float), seed)))
    low, high = np.percentile(f1_of(totals), MIDDLE_95)
    return float(low), float(high)


def paired(first: Units, second: Units, seed: int = 0) -> Difference:
    """Both systems are scored on the same resampled units (Koehn 2004)."""
    if not len(first):
        return Difference(0.0, 0.0, 0.0, 1.0)
    counts = np.hstack([first, second]).astype(float)
    totals = np.array([counts.sum(axis=0), *resampled_totals(counts, seed)])
    of_first, of_second = np.hsplit(totals, 2)
    return difference_of(f1_of(of_second) - f1_of(of_first))


def difference_of(changes: np.ndarray) -> Difference:
    """Sum up a change in F1. The first is that on the units as they are, and the others those on each resample."""
    observed, resampled = changes[0], changes[1:]
    low, high = np.percentile(resampled, MIDDLE_95)
    # Were there no difference, resampled ones would spread about zero as they do about the observed one.
    extreme = np.sum(np.abs(resampled - observed) >= abs(observed))
    return Difference(float(observed), float(low), float(high), float((extreme + 1) / (SAMPLES + 1)))


def with_seeds(of_sentences: Difference, by_seed: Sequence[float]) -> Difference:
    """Widen a difference's interval by the luck of training. `by_seed` has the difference that each seed gave.

    Each source of noise gives a margin: the bootstrap's for the sentences, and Student's for the mean of the seeds.
    They add as the sides of a right triangle do, which errs on the safe side however few seeds there are (Banerjee
    1961). The p-value is the level at which the interval would just reach zero.
    """
    from scipy.optimize import brentq
    from scipy.stats import norm, t

    delta = fmean(by_seed)
    if len(set(by_seed)) == 1:
        return of_sentences._replace(delta_f1=delta)
    sentence_error = (of_sentences.high - of_sentences.low) / 2 / norm.isf(_LEVEL / 2)
    seed_error = stdev(by_seed) / len(by_seed) ** 0.5

    def margin(level: float) -> float:
        return hypot(norm.isf(level / 2) * sentence_error, t.isf(level / 2, len(by_seed) - 1) * seed_error)

    least = 1 / (SAMPLES + 1)
    gap = max(abs(delta), margin(1))  # which is 0 but for rounding
    p_value = least if margin(least) <= gap else brentq(lambda level: margin(level) - gap, least, 1)
    return Difference(delta, delta - margin(_LEVEL), delta + margin(_LEVEL), float(p_value))


def format_p(p_value: float) -> str:
    """Three decimals, which is about all that the samples can resolve."""
    return "< 0.001" if p_value < 0.001 else f"{p_value:.3f}"
