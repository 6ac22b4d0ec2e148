"""The parser's weights, of which there is one for a feature and an action.

A feature has weights for only a few actions, and those lie side by side in a *run* of *entries*. Waiting for memory is
most of what parsing costs, so each of these is packed into one integer:

    run   = the place of its first entry × 256 + the number of its entries
    entry = weight × 256 + action

The commonest features have weights for many actions. Those are also laid out as *rows*, with a column for each action,
which the processor adds many at a time. A run of no entries gives the number of such a row in place of its start.
"""

from typing import Any, NamedTuple

import numba
import numpy as np

from conll05._support.arrays import Array
from conll05._support.compiling import prefetch, step
from conll05.parsers.builtin.transitions import MOST_ACTIONS

SCALE = 2.0  # a stored weight is the perceptron's times this, rounded
ANY_SHIFT = MOST_ACTIONS  # not a real action: its weights are what all the shifts have in common
_LOW_BITS = 8
BYTE = 1 << _LOW_BITS
LONG_RUN = 10  # entries; from here on, adding a whole row is quicker
_USUAL_ROW, _CACHE_LINE = 160, 64  # bytes
_ROW_MULTIPLE = 32  # columns, so that none is left over to be added singly


class Model(NamedTuple):
    """All that the compiled search needs of a parser."""

    table: Array  # a hash table from a feature's key to its run
    entries: Array
    sureness: Array  # a weight for each level of the tagger's sureness
    actions: Array  # records of `transitions.ACTION`
    tag_count: int  # the actions before this one are the shifts
    rows: Array  # the last column is ANY_SHIFT's. A weight takes a byte, or two in training


@numba.extending.register_jitable
def pack(high: Any, low: Any) -> Any:
    """Pack a run from its start and count, or an entry from its weight and action. Python may call it with arrays."""
    return high * BYTE + low


@numba.njit(inline="always")
def unpack(packed: int) -> tuple[int, int]:
    """Return a run's start and count, or an entry's weight and action."""
    return packed >> _LOW_BITS, packed & (BYTE - 1)


@step
def prefetch_weights(run: int, entries: Array, rows: Array) -> None:
    """Start loading a feature's weights, wherever they are."""
    start, count = unpack(run)
    prefetch(entries, start)
    row = rows[start if count == 0 else 0]  # an `if` around the loop would often be mispredicted
    for column in range(0, _USUAL_ROW, _CACHE_LINE):
        prefetch(row, column)


@step
def sum_weights(runs: Array, entries: Array, rows: Array, of_rows: Array, scores: Array) -> None:
    """Set scores[action] = Σ weight(feature, action), over the features with these runs. An unknown one's is negative.

    The rows are first summed apart, in `of_rows`. Sixteen bits hold a byte from each template.
    """
    for action in range(len(scores)):
        scores[action] = of_rows[action] = 0
    for template in range(len(runs)):
        if runs[template] >= 0:
            start, count = unpack(runs[template])
            if count == 0:
                for action in range(np.uint64(rows.shape[1])):
                    of_rows[action] += rows[start, action]
            # With unsigned indices, numba leaves out its check for negative ones.
            for entry in range(np.uint64(start), np.uint64(start + count)):
                weight, action = unpack(entries[entry])
                scores[action] += weight
    for action in range(len(scores)):
        scores[action] += of_rows[action]
    if rows.shape[1] <= ANY_SHIFT:
        scores[ANY_SHIFT] += scores[rows.shape[1] - 1]


def row_width(action_count: int) -> int:
    """Return a row's width: room for each action, and for ANY_SHIFT."""
    return (action_count // _ROW_MULTIPLE + 1) * _ROW_MULTIPLE


def runs_and_rows(counts: Array, entries: Array, action_count: int) -> tuple[Array, Array]:
    """Return each feature's run, from the numbers of their entries; and the rows that stand in for the long ones."""
    too_large = np.flatnonzero(np.abs(entries // BYTE) > np.iinfo(np.int8).max)  # for a row, which has a byte for each
    has_row = (counts >= LONG_RUN) | (counts == 0)
    has_row[np.searchsorted(np.cumsum(counts), too_large, side="right")] = False
    width = row_width(action_count)
    rows = np.zeros((has_row.sum(), width), np.int8)
    weights, actions = np.divmod(entries[np.repeat(has_row, counts)], BYTE)
    rows[np.repeat(np.arange(len(rows)), counts[has_row]), np.minimum(actions, width - 1)] = weights
    return np.where(has_row, pack(np.cumsum(has_row) - 1, 0), pack(np.cumsum(counts) - counts, counts)), rows
