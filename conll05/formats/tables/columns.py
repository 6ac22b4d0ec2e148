"""Which column of a table holds the text, and which the id."""

from collections.abc import Sequence
from typing import NamedTuple

from conll05._support import InputError

HEAD_LINES = 100  # the columns are looked for in so many lines at the top
_OBVIOUS_NAMES = ("text", "body", "content", "sentence")
_LONGEST_NAME = 60  # in a message: with no header, the "names" are whole documents


class Columns(NamedTuple):
    """The names that the user gave."""

    text: str | None = None
    id: str | None = None


class Places(NamedTuple):
    """Where those columns are among the table's, from 0."""

    text: int
    id: int | None


class Row(NamedTuple):
    """One document. A row that could not be read has no text, and `error` says why."""

    line: int  # of the file, where the row begins
    number: int  # as a spreadsheet counts rows: a cell's line breaks add none
    id: str = ""
    text: str = ""
    error: str | None = None


def _plain(name: str) -> str:
    return " ".join(name.split()).casefold()


def places_of(name: str, names: Sequence[str]) -> list[int]:
    """The columns with exactly this name or, if there is none, with this name in another case or spacing."""
    exact = [place for place, other in enumerate(names) if other.strip() == name.strip()]
    return exact or [place for place, other in enumerate(names) if _plain(other) == _plain(name)]


def text_name(names: Sequence[str], columns: Columns) -> str | None:
    """The name that the user gave; else `text`; else the only other obvious name that the table has."""
    if columns.text is not None:
        return columns.text
    present = [name for name in _OBVIOUS_NAMES if places_of(name, names)]
    return present[0] if len(present) == 1 or "text" in present else None


def listed(names: Sequence[str]) -> str:
    """The names, for a message."""
    return ", ".join(repr(name.strip()[:_LONGEST_NAME]) for name in names if name.strip())


def _only_place(name: str, names: Sequence[str], option: str) -> int:
    places = places_of(name, names)
    if not places:
        raise InputError(f"no column is named {name!r}; give {option} one of {listed(names)}")
    if len(places) > 1:
        raise InputError(f"{len(places)} columns are named {name!r}; rename all but one")
    return places[0]


def choose_columns(names: Sequence[str], columns: Columns) -> Places:
    """Any message lists the names."""
    name = text_name(names, columns)
    if name is None:
        raise InputError(f"say which column holds the text: give --text-column one of {listed(names)}")
    text_place = _only_place(name, names, "--text-column")
    return Places(text_place, None if columns.id is None else _only_place(columns.id, names, "--id-column"))
