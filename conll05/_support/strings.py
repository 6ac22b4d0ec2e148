"""Looking up many strings at once.

A large dictionary waits for memory several times for each key. Here the strings are first hashed to 63-bit
fingerprints, which are the keys of a compiled table, so that the waits overlap.
"""

from collections.abc import Collection

import numpy as np

from conll05._support.compiling import Array, compiled
from conll05._support.hashing import build_table, replace_by_values

_BASIS, _PRIME = 0xCBF29CE484222325, 0x100000001B3  # of the Fowler–Noll–Vo hash
_END = "\0"  # follows each string
_ESCAPE = "\udfff"  # stands for that within a string: half of a character, which no text has


@compiled
def _hash_each(text: bytes, fingerprints: Array) -> None:
    hashed, number = np.uint64(_BASIS), 0
    for byte in text:
        if byte:
            hashed = (hashed ^ np.uint64(byte)) * np.uint64(_PRIME)
        else:
            fingerprints[number] = hashed >> np.uint64(1)
            hashed, number = np.uint64(_BASIS), number + 1


def _fingerprints(strings: Collection[str]) -> Array:
    text = _END.join([*strings, ""])
    if text.count(_END) > len(strings):
        return _fingerprints([string.replace(_END, _ESCAPE) for string in strings])
    fingerprints = np.empty(len(strings), np.int64)
    _hash_each(text.encode(errors="surrogatepass"), fingerprints)
    return fingerprints


class StringTable:
    """Some distinct strings, with their numbers. It is one array, and so can be mapped from disk."""

    def __init__(self, strings: Collection[str]) -> None:
        self._table = build_table(_fingerprints(strings))

    def numbers(self, strings: Collection[str]) -> Array:
        """Each string's position among the table's own, or -1."""
        found = _fingerprints(strings)
        replace_by_values(self._table, found)
        return found
