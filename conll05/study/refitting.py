"""A trainer for a study, which fits many models to the same examples, and so looks their features up only once."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from conll05._support.compiling import Array, compiled, step
from conll05.features.selection import StageTemplates
from conll05.features.vectorise import FeatureIndex
from conll05.features.vocabulary import Encoded
from conll05.models.learners import NO_PLACE, Dataset
from conll05.models.settings import Member
from conll05.models.stage import Stage
from conll05.training.examples import Examples, least_count
from conll05.training.local import LocalTrainer

_BLOCK = 64  # examples: few enough to stay in the processor's cache while every template is written to them


class _Columns(NamedTuple):
    """Each template's feature in every example, in under a third of the room that their numbers would take."""

    fires: Array  # a row for each template, with a bit for each example
    places: Array  # for each bit that is set, the feature's place among its template's own; then a spare
    starts: Array  # of each template's places

    @classmethod
    def of(cls, alone: Sequence[FeatureIndex], encoded: Encoded) -> "_Columns":
        """From an index for each template."""
        kind = np.uint16 if max(map(len, alone)) <= NO_PLACE else np.int32
        # The system gives no memory to the end of `places`, which is never written.
        fires, places, starts = [], np.zeros(len(alone) * len(encoded) + 1, kind), [0]
        with ThreadPoolExecutor(2) as threads:
            for found in threads.map(lambda index: index.transform(encoded)[:, 0], alone):
                own = found[found >= 0]
                fires.append(np.packbits(found >= 0, bitorder="little"))
                places[starts[-1] : starts[-1] + len(own)] = own
                starts.append(starts[-1] + len(own))
        return cls(np.array(fires), places, np.array(starts, np.uint64))


@step
def _fires(bits: Array, example: int) -> int:
    return (bits[np.uint64(example) >> np.uint64(3)] >> (np.uint64(example) & np.uint64(7))) & np.uint64(1)


@compiled
def _count(columns: _Columns, templates: Array, firsts: Array, is_wanted: Array, counts: Array) -> None:
    """How often each feature of some templates fires in the wanted examples. `counts` has a spare."""
    for column, template in enumerate(templates):
        bits, place, own = columns.fires[template], columns.starts[template], counts[firsts[column] :]
        for example in range(len(is_wanted)):
            fires = _fires(bits, example)
            own[columns.places[place] * fires] += fires * is_wanted[example]
            place += fires


@compiled
def _unpack(columns: _Columns, templates: Array, firsts: Array, is_wanted: Array, as_cell: Array, cells: Array) -> None:
    """A row of cells for each wanted example, and a spare row, so that the loop needs no `if`.

    `as_cell` has what to write for no feature, and then for each feature.
    """
    next_places, next_row = columns.starts[templates], np.uint64(0)
    for block in range(0, len(is_wanted), _BLOCK):
        row = next_row
        for column, template in enumerate(templates):
            bits, first, place, row = columns.fires[template], firsts[column] + 1, next_places[column], next_row
            for example in range(block, min(block + _BLOCK, len(is_wanted))):
                fires = _fires(bits, example)
                cells[row, column] = as_cell[np.uint64(first + columns.places[place]) * fires]
                place, row = place + fires, row + np.uint64(is_wanted[example])
            next_places[column] = place
        next_row = row


class Refitter(LocalTrainer):
    """Gives the same models as any trainer does. The rows to learn from must be in order."""

    def __init__(self, member: Member, examples: Examples, templates: StageTemplates) -> None:
        super().__init__(member, examples, templates)
        self._with_every_template: dict[object, tuple[Stage, Array]] = {}
        self._columns: _Columns | None = None
        encoded = examples.candidates.encoded
        indexes = [index for index in (self._identifying, self._classifying) if index is not None]
        alone = {part.templates[0]: part for index in indexes for part in index.by_template()}
        if alone and not encoded.further:  # a user's atom that has several values takes more than one column
            self._numbers = {template: number for number, template in enumerate(alone)}
            self._columns = _Columns.of(list(alone.values()), encoded)
            examples.candidates.encoded = encoded[np.arange(0)]  # it is not read again

    def _wanted(self, index: FeatureIndex, rows: Array) -> tuple[Array, Array, Array]:
        is_wanted = np.zeros(len(self._truth), bool)
        is_wanted[rows] = True
        return np.array([self._numbers[template] for template in index.templates], np.int64), index.bounds(), is_wanted

    def _cells(self, index: FeatureIndex, rows: Array, as_cell: Array) -> Array:
        cells = np.empty((len(rows) + 1, len(index.templates)), as_cell.dtype)
        _unpack(self._columns, *self._wanted(index, rows), as_cell, cells)
        return cells[:-1]

    def _features(self, index: FeatureIndex, rows: Array) -> Array:
        if self._columns is None:
            return super()._features(index, rows)
        return self._cells(index, rows, np.arange(-1, len(index), dtype=np.int32))

    def _to_classify(self, index: FeatureIndex, rows: Array, member: Member) -> tuple[FeatureIndex, Dataset]:
        """This stage takes the most memory."""
        fits = self._columns is not None and self._columns.places.dtype == np.uint16
        if not (fits and getattr(member.classification_learner(), "reads_places", False)):
            return super()._to_classify(index, rows, member)
        counts, as_cell = np.zeros(len(index) + 1, np.int32), np.full(len(index) + 1, NO_PLACE, np.uint16)
        _count(self._columns, *self._wanted(index, rows), counts)
        common = np.flatnonzero(counts[:-1] >= least_count(member, len(rows)))
        kept = index.subset(common)
        firsts = kept.bounds()
        as_cell[common + 1] = np.arange(len(kept)) - np.repeat(firsts[:-1], np.diff(firsts))
        cells = self._cells(index, rows, as_cell)
        return kept, Dataset(cells, self._truth[rows], len(kept), len(self.labels), firsts=firsts[:-1])

    def _identified(self, index: FeatureIndex, rows: Array, member: Member, seed: int) -> tuple[Stage, Array]:
        """Several runs leave out only what the second stage reads."""
        if index is not self._identifying:
            return super()._identified(index, rows, member, seed)
        key = (rows.tobytes(), repr(member), seed)
        if key not in self._with_every_template:
            self._with_every_template[key] = super()._identified(index, rows, member, seed)
        return self._with_every_template[key]
