"""Helpers for long loops: progress and notices on standard error, and batching."""

import logging
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from conll05._support.errors import InputError

Item = TypeVar("Item")
log = logging.getLogger("conll05")


@cache
def explain_the_pause() -> None:
    """Say why this run is slow: once, however many things are compiled or unpacked."""
    log.warning("Compiling for this machine, and unpacking the models. Later runs will start faster.")


class Notices:
    """Warnings that one run or call gives once, however often their cause comes up."""

    def __init__(self) -> None:
        self._given: set[str] = set()

    def say_if(self, has_cause: object, message: str) -> None:
        if has_cause and message not in self._given:
            self._given.add(message)
            log.warning(message)


def progress(items: Iterable[Item], description: str, **options: Any) -> Iterable[Item]:
    """Show a bar in a terminal, and one line in a log."""
    from tqdm import tqdm

    if log.level > logging.INFO:
        return items
    bar = tqdm(items, description, leave=False, disable=None, **options)
    if bar.disable:
        log.info(description)
    return bar


def batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    """Yield lists of `size` items, but for the last. Only one is held at a time."""
    if size is not None and size < 1:
        raise InputError(f"batch_size must be 1 or more, not {size}")
    iterator = iter(items)
    return iter(lambda: list(islice(iterator, size)), [])
