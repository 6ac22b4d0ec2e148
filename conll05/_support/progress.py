"""Progress and notices, on standard error."""

import logging
from collections.abc import Iterable
from functools import cache
from typing import Any, TypeVar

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
