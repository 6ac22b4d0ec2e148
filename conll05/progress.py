"""Progress and notices, on standard error."""

import logging
from collections.abc import Iterable
from typing import Any, TypeVar

Item = TypeVar("Item")
log = logging.getLogger("conll05")


def progress(items: Iterable[Item], description: str, **options: Any) -> Iterable[Item]:
    """Show a bar in a terminal, and one line in a log."""
    from tqdm import tqdm

    bar = tqdm(items, description, leave=False, disable=None, **options)
    if bar.disable:
        log.info(description)
    return bar
