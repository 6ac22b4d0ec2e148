"""Taking a long stream a batch at a time."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from conll05._support.errors import InputError

Item = TypeVar("Item")


def batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    """Yield lists of `size` items, but for the last. Only one is held at a time."""
    if size is not None and size < 1:
        raise InputError(f"batch_size must be 1 or more, not {size}")
    iterator = iter(items)
    return iter(lambda: list(islice(iterator, size)), [])
