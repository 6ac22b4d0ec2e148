"""Nested loops as numpy: the items of many lists lie end to end in one array, and `owners` says whose each is."""

from collections.abc import Sequence, Sized

import numpy as np

from conll05._support.compiling import Array


def ranges(starts: Array, stops: Array) -> tuple[Array, Array]:
    """Every number of every `range(start, stop)`: the range that owns it, and the number."""
    sizes = stops - starts
    owners = np.repeat(np.arange(len(sizes), dtype=np.int64), sizes)
    return owners, np.arange(len(owners)) + (stops - np.cumsum(sizes))[owners]


def owners_of(lists: Sequence[Sized]) -> Array:
    """For each item of some lists, the number of its list."""
    return np.repeat(np.arange(len(lists), dtype=np.int64), np.fromiter(map(len, lists), np.int64, len(lists)))


def bounds_of(owners: Array, length: int) -> Array:
    """Where each of so many owners' items begin, and lastly where they all end. `owners` never falls."""
    return np.searchsorted(owners, np.arange(length + 1))


def ranks(owners: Array) -> Array:
    """Each item's place among those of its owner. `owners` never falls."""
    places = np.arange(len(owners), dtype=np.int64)
    return places - np.maximum.accumulate(np.where(owners == owners[places - 1], 0, places))


def pairs(owners: Array, bounds: Array) -> tuple[Array, Array]:
    """Each item, with each item of another kind that has the same owner. `bounds` are those of the other kind."""
    return ranges(bounds[owners], bounds[owners + 1])


def any_of_each(is_so: Array, owners: Array, length: int) -> Array:
    """For each of so many owners, whether any of its items is so."""
    found = np.zeros(length, bool)
    found[owners[is_so]] = True
    return found


def follow(pointers: Array) -> Array:
    """Where each chain of pointers ends, which is at one that points to itself."""
    while not np.array_equal(further := pointers[pointers], pointers):
        pointers = further
    return pointers
