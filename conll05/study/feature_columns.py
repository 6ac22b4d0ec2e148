"""A study's features, looked up once and kept compactly. `firsts` has the number of each template's first feature."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from conll05._support.compiling import Array, compiled, step
from conll05.features.vectorise import FeatureIndex
from conll05.features.vocabulary import Encoded
from conll05.models.learners.interface import NO_PLACE

_BLOCK = 64  # examples: few enough to stay in the processor's cache while every template is written to them


class Columns(NamedTuple):
    """Each template's feature in every example, in under a third of the room that their numbers would take."""

    fires: Array  # a row for each template, with a bit for each example
    places: Array  # for each bit that is set, the feature's place among its template's own; then a spare
    starts: Array  # of each template's places

    @classmethod
    def of(cls, alone: Sequence[FeatureIndex], encoded: Encoded) -> "Columns":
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
def count(columns: Columns, templates: Array, firsts: Array, is_wanted: Array, counts: Array) -> None:
    """How often each feature of some templates fires in the wanted examples. `counts` has a spare."""
    for column, template in enumerate(templates):
        bits, place, own = columns.fires[template], columns.starts[template], counts[firsts[column] :]
        for example in range(len(is_wanted)):
            fires = _fires(bits, example)
            own[columns.places[place] * fires] += fires * is_wanted[example]
            place += fires


@compiled
def add_up(columns: Columns, templates: Array, firsts: Array, weights: Array, scores: Array) -> None:
    """Add its features' weights to every example's score. `weights` has a zero for no feature, and then each one's."""
    for column, template in enumerate(templates):
        bits, place, first = columns.fires[template], columns.starts[template], firsts[column] + 1
        for example in range(len(scores)):
            fires = _fires(bits, example)
            scores[example] += weights[np.uint64(first + columns.places[place]) * fires]
            place += fires


@compiled
def unpack(columns: Columns, templates: Array, firsts: Array, is_wanted: Array, as_cell: Array, cells: Array) -> None:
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
