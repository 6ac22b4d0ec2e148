"""Joining, comparing and looking up many strings at once, without spelling any of them.

A string is known by its *fingerprint*: its bytes, read as the digits of one number in a large odd base, modulo 2⁶⁴
(Karp and Rabin 1987). To join two strings is to shift the first number past the digits of the second, and add.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

import numpy as np

from conll05._support.compiling import Array, compiled
from conll05._support.hashing import build_table, replace_by_values

_BASE = 6364136223846793005  # Knuth's multiplier, whose powers are well scattered
_KEY_BITS = 2**63 - 1
_END = "\0"  # follows each string
_ESCAPE = "\udfff"  # stands for that within a string: half of a character, which no text has


@compiled
def _read_each(text: bytes, fingerprints: Array, shifts: Array) -> None:
    fingerprint, shift, number = 0, 1, 0
    for byte in text:
        if byte:
            fingerprint, shift = (fingerprint + byte) * _BASE, shift * _BASE
        else:
            fingerprints[number], shifts[number] = fingerprint, shift
            fingerprint, shift, number = 0, 1, number + 1


class Strings:
    """An array of strings, some of which may be missing. `+` joins them one by one, and indexing is numpy's."""

    __slots__ = ("fingerprints", "shifts")

    def __init__(self, fingerprints: Array, shifts: Array) -> None:
        self.fingerprints = fingerprints
        self.shifts = shifts  # the base to the power of each length; 0 if it is missing, and so if any part of it is

    @classmethod
    def of(cls, strings: Collection[str]) -> Strings:
        text = _END.join([*strings, ""])
        if text.count(_END) > len(strings):
            return cls.of([string.replace(_END, _ESCAPE) for string in strings])
        fingerprints, shifts = np.empty(len(strings), np.int64), np.empty(len(strings), np.int64)
        _read_each(text.encode(errors="surrogatepass"), fingerprints, shifts)
        return cls(fingerprints, shifts)

    @classmethod
    def or_missing(cls, strings: Iterable[str | None]) -> Strings:
        """None is missing, and so is the empty string."""
        found = cls.of([string or "" for string in strings])
        return found.only(found.fingerprints != 0)

    @classmethod
    def of_numbers(cls, numbers: Array) -> Strings:
        """Some small integers, as `str` spells them."""
        least = numbers.min(initial=0)
        return cls.of([str(number) for number in range(least, numbers.max(initial=0) + 1)])[numbers - least]

    def __len__(self) -> int:
        return len(self.shifts)

    def __getitem__(self, rows: Array | slice) -> Strings:
        return Strings(self.fingerprints[rows], self.shifts[rows])

    def __setitem__(self, rows: Array, strings: Strings) -> None:
        self.fingerprints[rows], self.shifts[rows] = strings.fingerprints, strings.shifts

    def __add__(self, other: Strings | str) -> Strings:
        other = _as_strings(other)
        return Strings(self.fingerprints * other.shifts + other.fingerprints, self.shifts * other.shifts)

    def __radd__(self, other: str) -> Strings:
        return _as_strings(other) + self

    def is_one_of(self, *choices: Strings | str) -> Array:
        """Whether each string is any of the choices. Where a choice is an array, only its own row there counts."""
        return are_among(self.fingerprints, choices)

    def only(self, is_kept: Array) -> Strings:
        """The same, with the others missing."""
        return Strings(self.fingerprints * is_kept, self.shifts * is_kept)

    def followed_by(self, others: Strings) -> Strings:
        """A longer array, with the others after these."""
        return Strings(np.append(self.fingerprints, others.fingerprints), np.append(self.shifts, others.shifts))

    def is_missing(self) -> Array:
        return self.shifts == 0

    def spread(self, rows: Array, length: int) -> Strings:
        """A longer array that has these strings in those rows, and the rest missing."""
        spread = Strings(np.zeros(length, np.int64), np.zeros(length, np.int64))
        spread[rows] = self
        return spread

    def accumulated(self, owners: Array) -> Strings:
        """Each string behind all the earlier ones of the same owner. `owners` never falls."""
        whole, reach = Strings(self.fingerprints.copy(), self.shifts.copy()), 1
        while len(earlier := np.flatnonzero(owners[reach:] == owners[:-reach])):  # each round doubles what a row holds
            whole[earlier + reach] = whole[earlier] + whole[earlier + reach]
            reach *= 2
        return whole

    def joined(self, owners: Array, length: int, separator: str = "") -> Strings:
        """For each of so many owners, its own strings end to end. None may be missing, and `owners` never falls."""
        is_last = np.diff(owners, append=length) > 0
        whole = (self + choose(is_last, "", separator)).accumulated(owners)[is_last].spread(owners[is_last], length)
        return choose(whole.is_missing(), "", whole)

    def keys(self) -> Array:
        """For a hash table: 63 bits of each fingerprint, and -1 for a missing string."""
        return np.where(self.shifts, (self.fingerprints >> 1) & _KEY_BITS, -1)


@lru_cache(maxsize=1000)
def _constant(string: str) -> Strings:
    return Strings.of([string])


def _as_strings(strings: Strings | str) -> Strings:
    return _constant(strings) if isinstance(strings, str) else strings


def are_among(fingerprints: Array, choices: Iterable[Strings | str]) -> Array:
    found = np.zeros(fingerprints.shape, bool)
    for choice in choices:
        found |= fingerprints == _as_strings(choice).fingerprints
    return found


def choose(condition: Array, if_true: Strings | str, if_false: Strings | str) -> Strings:
    """What `np.where` is to numbers."""
    first, second = _as_strings(if_true), _as_strings(if_false)
    fingerprints = np.where(condition, first.fingerprints, second.fingerprints)
    return Strings(fingerprints, np.where(condition, first.shifts, second.shifts))


class StringTable:
    """Some distinct strings, with their numbers. It is one array, and so can be mapped from disk.

    A large dictionary waits for memory several times for each key. Here the waits overlap.
    """

    def __init__(self, strings: Collection[str]) -> None:
        self._table = build_table(Strings.of(strings).keys())

    def numbers(self, strings: Collection[str] | Strings) -> Array:
        """Each string's position among the table's own, or -1."""
        found = (strings if isinstance(strings, Strings) else Strings.of(strings)).keys()
        replace_by_values(self._table, found)
        return found


def numbers_in_each(tables: Sequence[StringTable], strings: Collection[str]) -> Array:
    """`numbers` for an equal share of the strings in each table: a row for each. It saves many small calls."""
    found = Strings.of(strings).keys().reshape(len(tables), -1)
    for table, keys in zip(tables, found, strict=True):
        replace_by_values(table._table, keys)
    return found
