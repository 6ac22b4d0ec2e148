"""Arguments and results as JSON, so that the marker never loads an object that a student's code made."""

import reprlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from numbers import Integral
from typing import Any

from conll05.homework.toolkit import Option, Tree

_LONGEST = 2000  # items of a list or characters of a string: far more than any right answer has


@dataclass(frozen=True, repr=False)
class Other:
    """A value of a kind that no part asks for."""

    shown: str

    def __repr__(self) -> str:
        return self.shown


def encode(value: Any, nodes: Sequence[Tree]) -> Any:
    """Return a value in a form that JSON can hold.

    A node becomes its number among `nodes`. A tuple, a set or a generator becomes a list.
    """
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, float) or (isinstance(value, str) and len(value) <= _LONGEST):
        return value
    if isinstance(value, Tree) and value in nodes:
        return {"node": nodes.index(value)}
    if isinstance(value, Option):
        return {"option": encode(list(value), nodes)}
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        items = list(islice(value, _LONGEST + 1))
        if len(items) > _LONGEST:
            return {"other": f"a list of over {_LONGEST:,} items"}
        return [encode(item, nodes) for item in items]
    return {"other": reprlib.repr(value)}


def decode(message: Any, nodes: Sequence[Tree]) -> Any:
    """Undo `encode`, with this process's own copy of the tree."""
    match message:
        case {"node": number}:
            return nodes[number]
        case {"option": fields}:
            return Option(*fields)
        case {"other": shown}:
            return Other(shown)
        case list():
            return [decode(item, nodes) for item in message]
    return message
