"""Which column of a table holds the text, and which the id.

Finding a spreadsheet's header, below any title, and with it the delimiter.

The header is the first row that names the text's column, unless that may be a row of data. `csv.Sniffer` cannot do
this: it counts characters, and prose is full of commas.
"""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from conll05._support.errors import InputError
from conll05._support.limits import MAX_CELL_CHARACTERS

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


_DELIMITERS = ",;\t|"
_DECLARATION = re.compile(r'"?sep=([^"\r\n])')  # Excel takes such a first line as the delimiter, and hides it


class Header(NamedTuple):
    """A row at the top of the file, as one delimiter cuts it."""

    names: list[str]
    delimiter: str
    line: int  # its last, from 1
    number: int  # as a spreadsheet counts rows
    below: list[list[str]]  # the later rows of the top of the file, except blank ones


@contextmanager
def long_cells() -> Iterator[None]:
    """Raise the csv module's limit on a cell, which the whole process shares, and put it back."""
    before = csv.field_size_limit(MAX_CELL_CHARACTERS)
    try:
        yield
    finally:
        csv.field_size_limit(before)


def filled(cells: Sequence[str]) -> int:
    """The number of cells that hold more than spaces."""
    return sum(bool(cell.strip()) for cell in cells)


def _possible_headers(head: Sequence[str], delimiter: str, hidden_lines: int) -> Iterator[Header]:
    reader = csv.reader(head[hidden_lines:], delimiter=delimiter, skipinitialspace=True)
    rows, last_lines = [], []
    with long_cells(), suppress(csv.Error):  # an endless cell is reported when its row is read
        for cells in reader:
            rows.append(cells)
            last_lines.append(hidden_lines + reader.line_num)
    for number, (cells, line) in enumerate(zip(rows, last_lines, strict=True), 1):
        if filled(cells):
            yield Header(cells, delimiter, line, number, list(filter(filled, rows[number:])))


def _text_places(row: Header, columns: Columns) -> list[int]:
    name = text_name(row.names, columns)
    return [] if name is None else places_of(name, row.names)


def _fits_the_table(row: Header) -> bool:
    """Unlike a title, a header has several names, and as many cells as most rows below it."""
    return filled(row.names) > 1 and sum(len(cells) == len(row.names) for cells in row.below) > len(row.below) / 2


def find_header(head: Sequence[str], columns: Columns) -> Header | None:
    """Return the header among a file's first lines. If no row names the text, return the likeliest, for a message."""
    declared = _DECLARATION.match(head[0]) if head else None
    delimiters, hidden_lines = (declared[1], 1) if declared else (_DELIMITERS, 0)
    rows = [row for delimiter in delimiters for row in _possible_headers(head, delimiter, hidden_lines)]
    rows.sort(key=lambda row: (row.line, -len(row.names)))
    naming = [row for row in rows if _text_places(row, columns)]
    if not naming:
        return next(filter(_fits_the_table, rows), rows[0] if rows else None)
    header = naming[0]
    if filled(header.names) == 1:  # it may be a title: "Text" above "id,text"
        header = next((row for row in naming if row.number == header.number + 1 and _fits_the_table(row)), header)
    if not (columns.id and places_of(columns.id, header.names)):
        _check_that_it_is_no_data(header, [row for row in rows if row.line < header.line], columns)
    return header


def _check_that_it_is_no_data(header: Header, earlier: Sequence[Header], columns: Columns) -> None:
    """A cell that reads "text" may be a value, if a row about as full has a name above it. Then the user must say."""
    place, size = _text_places(header, columns)[0], filled(header.names)
    for row in earlier:
        is_as_full = filled(row.names) >= max(size - 1, min(size, 2))
        if row.delimiter == header.delimiter and is_as_full and filled(row.names[place : place + 1]):
            remedy = f"give --text-column one of {listed(row.names)} or, if row {header.number} is the header"
            raise InputError(f"say which column holds the text: {remedy}, delete the rows above it", line=row.line)
