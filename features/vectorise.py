"""The second step from candidates to integers, and the way back to names.

A feature's key is its atoms' numbers and its template's number, read as the digits of one integer. Nothing is hashed
away, so every feature can say what it is. A template fires at most once, so a batch of candidates is a matrix with a
column for each template, holding a feature's number or -1. An atom with several values adds columns after those.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import compress, islice, product
from math import prod
from typing import Any

import numpy as np

from conll05._support.arrays import Array
from conll05._support.compiling import compiled, compiled_in_place, step
from conll05._support.errors import InputError
from conll05._support.hashing import build_table, look_up, look_up_all, prefetch_key
from conll05.features.templates import Template
from conll05.features.vocabulary import Encoded, Vocabulary

_LARGEST_KEY = 2**63
_USUAL_RADIX = 256  # of a key's last digit, which is its template's number, unless there are more templates than this
_CACHED_ROWS = 256  # few enough to stay in the processor's cache while every template reads them


@step
def _fill_keys(by_atom: Array, first: int, layout: Array, radices: Array, template: int, keys: Array) -> None:
    """Write one template's key for each row from the `first`, or -1 where an atom has no value. -1 pads `layout`.

    `by_atom` has each atom's values side by side, so that the processor can work on several rows at once.
    """
    for row in range(len(keys)):
        keys[row] = 0
    for column in layout[template]:
        if column >= 0:
            values, radix = by_atom[column, first:], radices[column]
            for row in range(len(keys)):
                keys[row] = keys[row] * radix + values[row] if (values[row] > 0) & (keys[row] >= 0) else -1
    last_radix = max(len(layout), _USUAL_RADIX)
    for row in range(len(keys)):
        keys[row] = keys[row] * last_radix + template if keys[row] >= 0 else -1


@compiled
def _keys(by_atom: Array, layout: Array, radices: Array, template: int) -> Array:
    keys = np.empty(by_atom.shape[1], np.int64)
    _fill_keys(by_atom, 0, layout, radices, template, keys)
    return keys


@compiled_in_place
def _fill_features(by_atom: Array, layout: Array, radices: Array, table: Array, room: Array, features: Array) -> None:
    """Look up each template's keys, for as many rows at a time as there is `room` for."""
    for first in range(0, len(features), len(room)):
        keys, found = room[: len(features) - first], features[first:]
        for template in range(len(layout)):
            _fill_keys(by_atom, first, layout, radices, template, keys)
            for row in range(len(keys)):
                prefetch_key(table, keys[row])
            for row in range(len(keys)):
                found[row, template] = look_up(table, keys[row]) if keys[row] >= 0 else -1


@compiled
def _drop_rare(features: Array, size: int, least: int) -> Array:
    """Renumber in place the features that occur `least` times, and return their old numbers."""
    cells = features.reshape(-1)
    counts = np.zeros(size + 1, np.int32)  # the last is that of -1
    for feature in cells:
        counts[feature] += 1
    kept = np.flatnonzero(counts[:-1] >= least)
    new_numbers = np.full(size + 1, -1, np.int32)
    for number, feature in enumerate(kept):
        new_numbers[feature] = number
    for cell, feature in enumerate(cells):
        cells[cell] = new_numbers[feature]
    return kept


def to_sparse(features: Array, width: int, dtype: Any = np.float32) -> Any:
    """Return feature numbers as scikit-learn takes them: a column for each feature, with 1 where it fires."""
    from scipy.sparse import csr_matrix

    fires = features >= 0
    starts = np.concatenate([[0], np.cumsum(fires.sum(axis=1))])
    return csr_matrix((np.ones(starts[-1], dtype), features[fires], starts), (len(features), width))


class FeatureIndex:
    """The features that one classifier knows, numbered in the order of `keys`."""

    def __init__(self, vocabulary: Vocabulary, templates: Sequence[Sequence[str]], keys: Array) -> None:
        self.vocabulary = vocabulary
        self.keys = keys
        self.templates: list[Template] = [tuple(template) for template in templates]
        self.atoms = list(dict.fromkeys(name for template in templates for name in template))
        self._radices = np.array([len(numbers) for numbers in vocabulary.numbers.values()], np.int64)
        self._layout = np.full((len(templates), max(map(len, templates), default=1)), -1, np.int64)
        for row, template in enumerate(templates):
            self._layout[row, : len(template)] = [vocabulary.column[name] for name in template]
            if prod(len(vocabulary.numbers[name]) for name in template) * self._last_radix >= _LARGEST_KEY:
                raise InputError(f"{'+'.join(template)} has too many values; join fewer features")
        self._table: Array | None = None

    @property
    def _last_radix(self) -> int:
        return max(len(self.templates), _USUAL_RADIX)

    def template_numbers(self) -> Array:
        """Return the number of each feature's template."""
        return self.keys % self._last_radix

    def __getstate__(self) -> dict[str, Any]:
        """Include the hash table, so that the cache keeps that too."""
        return {**vars(self), "_table": self.hash_table()}

    def hash_table(self) -> Array:
        """Return the table from a feature's key to its number. It is built when it is first needed."""
        if self._table is None:
            self._table = build_table(self.keys)
        return self._table

    @classmethod
    def fit(cls, vocabulary: Vocabulary, templates: Sequence[Template], encoded: Encoded, least: int) -> "FeatureIndex":
        """Keep the features that occur at least `least` times."""
        empty = cls(vocabulary, templates, np.zeros(0, np.int64))
        by_atom = np.ascontiguousarray(encoded.first.T)

        def kept_keys(number: int) -> Array:
            first = _keys(by_atom, empty._layout, empty._radices, number)
            found = [first, *empty._further_keys(encoded, number)]
            keys, counts = np.unique(np.concatenate([keys[keys >= 0] for keys in found]), return_counts=True)
            return keys[counts >= least]

        with ThreadPoolExecutor(2) as threads:  # sorting runs outside Python's lock
            kept = list(threads.map(kept_keys, range(len(templates))))
        return cls(vocabulary, templates, np.concatenate([empty.keys, *kept]))

    def __len__(self) -> int:
        return len(self.keys)

    def _further_keys(self, encoded: Encoded, number: int) -> Iterator[Array]:
        """Yield a template's keys for each way to choose its atoms' values, but the first."""
        template = self.templates[number]
        columns = [self.vocabulary.column[name] for name in template]
        choices = [
            [encoded.first[:, column], *(encoded.further[name].T if name in encoded.further else ())]
            for name, column in zip(template, columns, strict=True)
        ]
        layout = np.tile(np.arange(len(template)), (len(self.templates), 1))  # the chosen values are in this order
        for chosen in islice(product(*choices), 1, None):
            yield _keys(np.array(chosen), layout, self._radices[columns], number)

    def transform(self, encoded: Encoded) -> Array:
        """Return the numbers of each candidate's features, with -1 for a template that does not fire."""
        table = self.hash_table()
        features = np.empty((len(encoded), len(self.templates)), np.int32)
        room = np.empty(_CACHED_ROWS, np.int64)
        _fill_features(np.ascontiguousarray(encoded.first.T), self._layout, self._radices, table, room, features)
        if not encoded.further:
            return features
        further = (keys for number in range(len(self.templates)) for keys in self._further_keys(encoded, number))
        return np.column_stack([features, *(look_up_all(table, keys) for keys in further)])

    def mask(self, features: Array, keep: Callable[[Template], bool]) -> Array:
        """Silence, in place, the features of the templates that are not kept."""
        is_dropped = np.array([not keep(template) for template in self.templates])
        features[:, np.flatnonzero(is_dropped)] = -1
        further = features[:, len(self.templates) :]
        fires = further >= 0
        further[fires] = np.where(is_dropped[self.keys[further[fires]] % self._last_radix], -1, further[fires])
        return features

    def only(self, keep: Callable[[Template], bool]) -> "FeatureIndex":
        """Return the index that fitting only the templates that are kept would have given."""
        is_kept = np.array([keep(template) for template in self.templates], bool)
        if is_kept.all():
            return self
        digits, templates = np.divmod(self.keys, self._last_radix)
        keys = digits * max(is_kept.sum(), _USUAL_RADIX) + (np.cumsum(is_kept) - 1)[templates]
        return FeatureIndex(self.vocabulary, list(compress(self.templates, is_kept)), keys[is_kept[templates]])

    def extended(self, vocabulary: Vocabulary, encoded: Encoded) -> "FeatureIndex":
        """Return an index for a vocabulary with more values. Its features keep their numbers, and the rows' follow."""
        added = FeatureIndex.fit(vocabulary, self.templates, encoded, 1)
        digits, templates = np.divmod(self.keys, self._last_radix)
        respelt = np.zeros_like(digits)
        place_value = np.ones_like(digits)
        for columns in self._layout.T[::-1]:  # each key's digits, from the last, go into the larger radices
            digits, digit = np.divmod(digits, self._radices_of(columns)[templates])
            respelt += digit * place_value
            place_value *= added._radices_of(columns)[templates]
        keys = respelt * self._last_radix + templates
        return FeatureIndex(vocabulary, self.templates, np.concatenate([keys, np.setdiff1d(added.keys, keys)]))

    def _radices_of(self, columns: Array) -> Array:
        """Return how many values each of these atoms has. The -1 that pads a short template has one."""
        return np.where(columns >= 0, self._radices[columns], 1)

    def subset(self, kept: Array) -> "FeatureIndex":
        """Return an index of only these features, numbered anew."""
        return FeatureIndex(self.vocabulary, self.templates, self.keys[kept])

    def without_rare(self, features: Array, least: int) -> "FeatureIndex":
        """Drop the features that are rare in these rows, and renumber the rows in place."""
        return self.subset(_drop_rare(features, len(self), least))

    def names(self, features: Iterable[int]) -> list[str]:
        """Spell some features, as in "lemma=throw & position=before"."""
        numbers = self.vocabulary.numbers
        values = {name: list(numbers[name]) for name in self.atoms}
        names = []
        for feature in features:
            digits, template = divmod(int(self.keys[feature]), self._last_radix)
            parts = []
            for name in reversed(self.templates[template]):
                digits, number = divmod(digits, len(numbers[name]))
                parts.append(f"{name}={values[name][number]}")
            names.append(" & ".join(reversed(parts)))
        return names

    def to_json(self) -> dict[str, Any]:
        # Keys rise within a template, so their differences compress well.
        return {"templates": self.templates, "key_steps": np.diff(self.keys, prepend=0)}

    @classmethod
    def from_json(cls, content: dict[str, Any], vocabulary: Vocabulary) -> "FeatureIndex":
        keys = np.cumsum(content["key_steps"], dtype=np.int64)
        if (keys < 0).any():
            raise InputError("a feature's key is out of range")
        return cls(vocabulary, content["templates"], keys)
