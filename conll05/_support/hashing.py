"""The hash table that compiled code uses, from keys that are never negative to small numbers.

Waiting for memory is most of what a look-up costs. So a table has a row for each *bucket* of eight slots, which fill
one line of the processor's cache, and a slot is one integer: as many of the key's low bits as fit, and then its value.
The whole key picks the bucket, and a full bucket spills into the next. To be mistaken for another, a key must agree
with it in both ways, which come to about 61 bits when the values are the keys' positions.
"""

import numba
import numpy as np

from conll05._support.arrays import Array
from conll05._support.compiling import compiled, compiled_in_place, prefetch, step

SLOTS = 8  # in a bucket
_USUAL_FILL = 3.5  # keys a bucket: then one bucket in forty is full
_EMPTY = -1
_SCATTER = 0x9E3779B97F4A7C15  # 2⁶⁴ over the golden ratio
_AHEAD = 32  # keys: a bucket is asked for this long before it is read


def empty_table(buckets: int, largest_value: int) -> Array:
    """Return a table with no keys. Its last row is no bucket, but says how many bits a value takes."""
    cells = np.full((buckets + 2) * SLOTS, _EMPTY, np.int64)
    aligned = -(cells.ctypes.data // cells.itemsize) % SLOTS
    table = cells[aligned : aligned + (buckets + 1) * SLOTS].reshape(-1, SLOTS)
    table[buckets] = (largest_value + 1).bit_length()  # so no value is all ones, as an empty slot is
    return table


@step
def _home(table: Array, key: int) -> int:
    """Return the first bucket to search: the key's hash, as a fraction of 2³², times the number of buckets."""
    hashed = (np.uint64(key) * np.uint64(_SCATTER)) >> np.uint64(32)
    return np.int64(hashed * np.uint64(len(table) - 1) >> np.uint64(32))  # type: ignore[return-value]


@numba.njit(inline="always")
def _next(table: Array, bucket: int) -> int:
    return bucket + 1 if bucket + 2 < len(table) else 0


@step
def prefetch_key(table: Array, key: int) -> None:
    """Start loading what `look_up` will read."""
    prefetch(table, _home(table, key))


@step
def look_up(table: Array, key: int) -> int:
    """Return the key's value, or -1. Exclusive-or with the key leaves only the value, in its own slot alone."""
    bits, bucket = table[len(table) - 1, 0], _home(table, key)
    no_value = np.uint64((1 << bits) - 1)
    while True:
        least = no_value
        for slot in range(SLOTS):  # all of them, since the processor could not guess where to stop
            least = min(least, np.uint64(table[np.uint64(bucket), slot] ^ (key << bits)))
        if table[np.uint64(bucket), SLOTS - 1] == _EMPTY or least < no_value:
            return np.int64(least) if least < no_value else -1  # type: ignore[return-value]
        bucket = _next(table, bucket)


@step
def put(table: Array, key: int, value: int) -> None:
    """Give a key its value, in place of any that it had. The table must have room."""
    bits, bucket = table[len(table) - 1, 0], _home(table, key)
    while True:
        for slot in range(SLOTS):
            if table[bucket, slot] == _EMPTY or (table[bucket, slot] ^ (key << bits)) >> bits == 0:
                table[bucket, slot] = (key << bits) | value
                return
        bucket = _next(table, bucket)


@compiled
def fill_table(table: Array, keys: Array, values: Array) -> None:
    """Put each key in the table with its value."""
    for position in range(len(keys)):
        if position + _AHEAD < len(keys):
            prefetch_key(table, keys[position + _AHEAD])
        put(table, keys[position], values[position])


def build_table(keys: Array, values: Array | None = None) -> Array:
    """Return a table of the keys, with their values or else their positions."""
    values = np.arange(len(keys), dtype=np.int64) if values is None else values
    table = empty_table(int(len(keys) / _USUAL_FILL) + 1, int(values.max(initial=0)))
    fill_table(table, keys, values)
    return table


@compiled_in_place
def replace_by_values(table: Array, keys: Array) -> None:
    """Put each key's value, or -1, in its place. A negative key has no value."""
    for position in range(-_AHEAD, len(keys)):
        if position + _AHEAD < len(keys):
            prefetch_key(table, keys[position + _AHEAD])
        if position >= 0:
            keys[position] = look_up(table, keys[position]) if keys[position] >= 0 else -1


def look_up_all(table: Array, keys: Array) -> Array:
    """Return each key's value or -1, for values that fit in 32 bits."""
    values = keys.astype(np.int64)
    replace_by_values(table, values)
    return values.astype(np.int32)
