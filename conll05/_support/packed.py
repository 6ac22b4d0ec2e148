"""Large dictionaries as flat arrays, which can be mapped from disk and so need not be rebuilt or copied.

Code that is given `packed(table)` reads it as it would the dictionary.
"""

import marshal
from collections.abc import Iterable, Iterator, Mapping
from itertools import repeat
from operator import add
from typing import Any
from zlib import crc32

import numpy as np

from conll05._support.arrays import Array
from conll05._support.compiling import compiled_in_place
from conll05._support.hashing import build_table, look_up_all
from conll05._support.memo import Memo

_FORMAT = 2  # the last of marshal's in which equal values always give equal bytes
_LARGE = 1000  # entries; a smaller dictionary is quick to rebuild
_EMPTY = -1
_BASE = 6364136223846793005  # Knuth's multiplier, whose powers are well scattered
_END = "\0"  # follows each string
_NOT_TEXT, _ESCAPED_END = "\udffe", "\udfff"  # halves of characters, which no text has
_ABSENT = object()  # stands for the value of a key that is not there


def _first_slot(checksum: Any, entries: int) -> Any:
    """Return where the search begins, for a key's checksum, or for an array of them."""
    return checksum % (2 * entries + 1)


def _hash_table(keys: list[bytes]) -> np.ndarray:
    """Put each key's number at the first free slot from its own on. The last slot is always free."""
    wanted = _first_slot(np.fromiter(map(crc32, keys), np.int64), len(keys))
    numbers, ranks = np.argsort(wanted), np.arange(len(keys))
    given = np.maximum.accumulate(wanted[numbers] - ranks) + ranks  # its own, or the one after the last key's
    slots = np.full(max(2 * len(keys), given.max(initial=0)) + 2, _EMPTY, np.int32)
    slots[given] = numbers
    return slots


class PackedTable(Mapping[Any, Any]):
    """A read-only mapping. Entry n is `content[starts[n]:starts[n + 1]]`: its key's bytes, and then its value's."""

    def __init__(self, content: np.ndarray, starts: np.ndarray, slots: np.ndarray) -> None:
        self._arrays = (content, starts, slots)
        self._content, self._starts, self._slots = (array.data for array in self._arrays)  # quicker to index
        self._recent = Memo(self._find)  # so most look-ups are as quick as a dictionary's

    @classmethod
    def of(cls, table: Mapping[Any, Any]) -> "PackedTable":
        keys, values = (list(map(marshal.dumps, part, repeat(_FORMAT))) for part in (table, table.values()))
        entries = list(map(add, keys, values))
        starts = np.cumsum([0, *map(len, entries)])
        return cls(np.frombuffer(b"".join(entries), np.uint8), starts, _hash_table(keys))

    def _find(self, key: Any) -> Any:
        wanted, slots = marshal.dumps(key, _FORMAT), self._slots
        slot = _first_slot(crc32(wanted), len(self._starts) - 1)
        while (number := slots[slot]) != _EMPTY:
            start = self._starts[number]
            end = start + len(wanted)
            if self._content[start:end] == wanted:
                return marshal.loads(self._content[end:])
            slot += 1
        return _ABSENT

    def get(self, key: Any, default: Any = None) -> Any:
        value = self._recent[key]
        return default if value is _ABSENT else value

    def __getitem__(self, key: Any) -> Any:
        if (value := self._recent[key]) is _ABSENT:
            raise KeyError(key)
        return value

    def __contains__(self, key: Any) -> bool:
        return self._recent[key] is not _ABSENT

    def _key_at(self, position: int) -> Any:
        return marshal.loads(self._content[self._starts[position] :])

    def __iter__(self) -> Iterator[Any]:
        return map(self._key_at, range(len(self)))

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __reduce__(self) -> tuple[Any, ...]:
        return PackedTable, self._arrays


@compiled_in_place
def _fill_fingerprints(text: bytes, fingerprints: Array) -> None:
    """Read each string's bytes as the digits of one number, modulo 2⁶⁴ (Karp and Rabin 1987), and keep 63 bits."""
    fingerprint, number = 0, 0
    for byte in text:
        if byte:
            fingerprint = (fingerprint + byte) * _BASE
        else:
            fingerprints[number] = (fingerprint >> 1) & (2**63 - 1)
            fingerprint, number = 0, number + 1


def _fingerprints(keys: Iterable[Any]) -> Array:
    strings = [*keys, ""]  # so that the last key has its end too
    try:
        text = _END.join(strings)
    except TypeError:
        strings = [key if isinstance(key, str) else _NOT_TEXT for key in strings]
        text = _END.join(strings)
    if text.count(_END) >= len(strings):
        return _fingerprints(string.replace(_END, _ESCAPED_END) for string in strings[:-1])
    fingerprints = np.empty(len(strings) - 1, np.int64)
    _fill_fingerprints(text.encode(errors="surrogatepass"), fingerprints)
    return fingerprints


class NumberTable(Mapping[Any, Any]):
    """A read-only mapping from strings (and None) to numbers, for looking up thousands of keys at once.

    A large dictionary waits for memory several times for each key. Here the waits overlap.
    """

    def __init__(self, table: Mapping[Any, Any]) -> None:
        self._keys = np.frombuffer(marshal.dumps(list(table)), np.uint8)
        self._positions = build_table(_fingerprints(table))
        self._values = np.array([*table.values(), 0])  # the last is that of any other key

    def numbers(self, keys: Iterable[Any]) -> Array:
        return self._values[look_up_all(self._positions, _fingerprints(keys))]

    def __getitem__(self, key: Any) -> Any:
        (position,) = look_up_all(self._positions, _fingerprints([key]))
        if position < 0:
            raise KeyError(key)
        return self._values[position].item()

    def __iter__(self) -> Iterator[Any]:
        return iter(marshal.loads(self._keys.data))

    def __len__(self) -> int:
        return len(self._values) - 1


def numbers_of(table: Mapping[Any, Any], keys: Iterable[Any], kind: type) -> Array:
    """Return each key's number in a table, packed or not, or 0 for a key that it lacks."""
    if isinstance(table, NumberTable):
        return table.numbers(keys)
    return np.fromiter(map(table.get, keys, repeat(0)), kind)


def packed(table: Mapping[Any, Any]) -> Any:
    """Return a mapping with the same entries, packed if it is a large dictionary."""
    if not isinstance(table, dict) or len(table) <= _LARGE:
        return table
    has_text_keys = set(map(type, table)) <= {str, type(None)}
    has_numbers = set(map(type, table.values())) <= {int, float}
    return NumberTable(table) if has_text_keys and has_numbers else PackedTable.of(table)
