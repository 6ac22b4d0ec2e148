"""A trainer for a study, which fits many models to the same examples, and so looks their features up only once."""

from itertools import chain

import numpy as np

from conll05._support.compiling import Array, compiled
from conll05.features.selection import StageTemplates
from conll05.features.vectorise import FeatureIndex
from conll05.models.settings import Member
from conll05.training.examples import Examples
from conll05.training.local import LocalTrainer

_CACHED_ROWS = 64  # few enough to stay in the processor's cache while every template is written to them


@compiled
def _gather(places: Array, templates: Array, firsts: Array, rows: Array, features: Array) -> None:
    for block in range(0, len(rows), _CACHED_ROWS):
        wanted, found = rows[block : block + _CACHED_ROWS], features[block:]
        for column in range(len(templates)):
            of_template, before_first = places[templates[column]], firsts[column] - 1
            for row in range(len(wanted)):
                place = of_template[np.uint64(wanted[row])]
                found[row, column] = before_first + place if place else -1


class Refitter(LocalTrainer):
    """Keeps the place of each example's feature among those of its template, from 1. Most fit in two bytes."""

    def __init__(self, member: Member, examples: Examples, templates: StageTemplates) -> None:
        super().__init__(member, examples, templates)
        indexes = [index for index in (self._identifying, self._classifying) if index is not None]
        alone = {part.templates[0]: part for part in chain(*(index.by_template() for index in indexes))}
        encoded, most = examples.candidates.encoded, max(map(len, alone.values()), default=0)
        self._has_further = bool(encoded.further)  # a user's atom has several values, and so more columns
        self._numbers = {template: number for number, template in enumerate(alone)}
        self._places = np.empty((len(alone), len(encoded)), np.uint16 if most < 2**16 else np.int32)
        for places, part in zip(self._places, alone.values(), strict=True):
            places[:] = part.transform(encoded)[:, 0] + 1
        if not self._has_further:
            examples.candidates.encoded = encoded[np.arange(0)]  # is not read again

    def _features(self, index: FeatureIndex, rows: Array) -> Array:
        if self._has_further:
            return super()._features(index, rows)
        templates = np.array([self._numbers[template] for template in index.templates], np.int64)
        features = np.empty((len(rows), len(templates)), np.int32)
        _gather(self._places, templates, index.bounds(), rows, features)
        return features
