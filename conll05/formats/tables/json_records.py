"""Documents as JSON objects, whose keys are the columns: one on each line, or all in a list."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from functools import partial
from itertools import chain, islice, tee
from typing import Any, NamedTuple

from conll05._support.errors import InputError, located
from conll05.formats.tables.header import HEAD_LINES, Columns, Row, choose_columns, listed

_REMEDY = 'write a list of objects, or one on each line, as in {"id": "1", "text": "It rained."}'


class _Number(NamedTuple):
    """A number as it was written, so that the id 1.10 does not become 1.1."""

    written: str


def _decoded(text: str) -> Any:
    try:
        # NaN is how Python writes the empty cells of a DataFrame.
        return json.loads(text, parse_int=_Number, parse_float=_Number, parse_constant=lambda _: None, strict=False)
    except json.JSONDecodeError as error:
        cause = f"not JSON ({error.msg.removesuffix(' at')} at character {error.colno}); {_REMEDY}"
        raise InputError(cause, line=error.lineno) from None
    except RecursionError:
        raise InputError(f"the JSON is nested too deeply; {_REMEDY}") from None


class _Item(NamedTuple):
    """A line of JSON Lines, or a member of a list."""

    line: int  # 0 in a list
    number: int
    read: Callable[[], Any]

    def record(self) -> dict[str, Any]:
        """Return the item as an object. Decoding waits until now, so that a bad line spoils only its own row."""
        if not isinstance(value := self.read(), dict):
            raise InputError(f"not a JSON object; {_REMEDY}")
        return value


def _items(lines: Iterator[str], source: str) -> Iterator[_Item]:
    """Stream the lines of JSON Lines. A list, or an object that takes several lines, is read whole."""
    ahead, lines = tee(lines)
    first = next((line.strip() for line in ahead if line.strip()), "")
    del ahead  # or it would keep every line
    if not (first.startswith("[") or first == "{"):
        return (_Item(number, number, partial(_decoded, line)) for number, line in enumerate(lines, 1) if line.strip())
    with located(source):
        whole = _decoded("".join(lines))
    members = whole if isinstance(whole, list) else [whole]
    records = ({"text": member} if isinstance(member, str) else member for member in members)
    return (_Item(0, number, partial(copy, record)) for number, record in enumerate(records, 1))


def _read_id(record: dict[str, Any], key: str | None) -> str:
    value = None if key is None else record.get(key)
    if isinstance(value, _Number):
        return value.written
    if not isinstance(value, str | None):
        raise InputError(f"the id {key!r} is neither a string nor a number; make it one")
    return (value or "").strip()


def _read_text(record: dict[str, Any], key: str) -> str:
    if key not in record:
        raise InputError(f"no {key!r} among {listed(list(record)) or 'the keys'}; add it, as null if there is no text")
    if not isinstance(record[key], str | None):
        raise InputError(f"{key!r} is not a string; make it one, or name another --text-column")
    return record[key] or ""


def _documents(items: Iterator[_Item], text_key: str, id_key: str | None) -> Iterator[Row]:
    for item in items:
        identifier = ""
        try:
            record = item.record()
            identifier = _read_id(record, id_key)
            yield Row(item.line, item.number, identifier, _read_text(record, text_key))
        except InputError as error:
            place = "" if item.line else f"record {item.number}: "
            yield Row(item.line, item.number, identifier, error=place + error.cause)


def read_json(lines: Iterator[str], source: str, columns: Columns) -> Iterator[Row]:
    """Check the columns, which are the keys of the first objects, and then stream the rows."""
    items = _items(lines, source)
    if not (head := list(islice(items, HEAD_LINES))):
        return iter(())
    seen: dict[str, Any] = {}
    for item in head:
        with suppress(InputError):  # reported in its turn
            seen |= item.record()
    with located(source, head[0].line):
        if not seen:
            head[0].record()  # the file holds no objects at all, and one message says so
        keys = list(seen)
        places = choose_columns(keys, columns)
    return _documents(chain(head, items), keys[places.text], None if places.id is None else keys[places.id])
