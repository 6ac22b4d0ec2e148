"""Ways to read the ratings, each as a number for every pair (a row) and property (a column).

The first level of the property model learns them all. `conll05 protoroles ratings` measures what each is worth.
"""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from conll05._support.arrays import Array
from conll05.models.protoroles.data import HIGHEST, LOWEST, Pair, gold_labels, mean_ratings

_PRIOR_RATINGS = 10  # an annotator's mean and spread are steadied by this many of everyone's ratings


def _scaled(values: Array) -> Array:
    return (values - LOWEST) / (HIGHEST - LOWEST)


class _Column:
    """All the ratings of one property, in flat arrays."""

    def __init__(self, pairs: Sequence[Pair], name: str) -> None:
        rated = [(row, rating) for row, pair in enumerate(pairs) for rating in pair.ratings.get(name, [])]
        self.size = len(pairs)
        self.rows = np.array([row for row, _ in rated])
        self.values = _scaled(np.array([rating.value for _, rating in rated]))
        self.applies = np.array([rating.applicable for _, rating in rated])
        _, self.annotators = np.unique([rating.annotator for _, rating in rated], return_inverse=True)

    def by_pair(self, numbers: Array) -> Array:
        """Return each pair's mean, of a number for each rating."""
        return np.bincount(self.rows, numbers, self.size) / np.bincount(self.rows, minlength=self.size).clip(1)

    def by_annotator(self, numbers: Array) -> Array:
        """Return, for each rating, its annotator's mean of a number for each rating."""
        totals = np.bincount(self.annotators, numbers) + _PRIOR_RATINGS * numbers.mean()
        return (totals / (np.bincount(self.annotators) + _PRIOR_RATINGS))[self.annotators]


def _applies(column: _Column) -> Array:
    """Return the share of the annotators who said that the question makes sense."""
    return column.by_pair(column.applies)


def _likely_if_it_applies(column: _Column) -> Array:
    """Return how far the rating is above the usual applicable one.

    An inapplicable rating says nothing of that, and is 0.
    """
    usual = column.values[column.applies].sum() / max(column.applies.sum(), 1)
    return column.by_pair((column.values - usual) * column.applies)


def _normalised(column: _Column) -> Array:
    """Return each rating as a z-score among its own annotator's, with the spread of all of them."""
    deviations = column.values - column.by_annotator(column.values)
    spreads = np.sqrt(column.by_annotator(deviations**2)).clip(1e-6)
    return column.by_pair(deviations / spreads * column.values.std())


Reading = Callable[[Sequence[Pair], Sequence[str]], Array]


def _of_each_property(read: Callable[[_Column], Array]) -> Reading:
    return lambda pairs, names: np.column_stack([read(_Column(pairs, name)) for name in names])


READINGS: dict[str, Reading] = {
    "mean": lambda pairs, names: _scaled(mean_ratings(pairs, names)),
    "label": gold_labels,
    "applies": _of_each_property(_applies),
    "likely": _of_each_property(_likely_if_it_applies),
    "normalised": _of_each_property(_normalised),
}


def read_ratings(pairs: Sequence[Pair], names: Sequence[str], readings: Iterable[str] = READINGS) -> Array:
    """Return the columns of some of the `READINGS`, side by side."""
    return np.hstack([READINGS[reading](pairs, names) for reading in readings], dtype=np.float32)
