"""A table's header, below any title, with its delimiter and the columns that hold the text and the id.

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
    """Return the columns with exactly this name or, if there is none, with it in another case or spacing."""
    exact = [place for place, other in enumerate(names) if other.strip() == name.strip()]
    return exact or [place for place, other in enumerate(names) if _plain(other) == _plain(name)]


def text_name(names: Sequence[str], columns: Columns) -> str | None:
    """Return the name of the text's column: the user's, else `text`, else the table's only other obvious name."""
    if columns.text is not None:
        return columns.text
    present = [name for name in _OBVIOUS_NAMES if places_of(name, names)]
    return present[0] if len(present) == 1 or "text" in present else None


def listed(names: Sequence[str]) -> str:
    """Return the names as a message lists them: 'id', 'text'."""
    return ", ".join(repr(name.strip()[:_LONGEST_NAME]) for name in names if name.strip())


def _only_place(name: str, names: Sequence[str], option: str) -> int:
    places = places_of(name, names)
    if not places:
        raise InputError(f"no column is named {name!r}; give {option} one of {listed(names)}")
    if len(places) > 1:
        raise InputError(f"{len(places)} columns are named {name!r}; rename all but one")
    return places[0]


def choose_columns(names: Sequence[str], columns: Columns) -> Places:
    """Return where the text and the id are. If that is unclear, the error lists the names to choose from."""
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
    delimiter: str  # empty in a workbook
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
    """Count the cells that hold more than spaces."""
    return sum(1 for cell in cells if cell.strip())


def _rows_cut_at(delimiter: str, head: Sequence[str], hidden_lines: int) -> list[Header]:
    """Return the rows of a file's first lines, as one delimiter cuts them."""
    reader = csv.reader(head[hidden_lines:], delimiter=delimiter, skipinitialspace=True)
    rows = []
    with long_cells(), suppress(csv.Error):  # an endless cell is reported when its row is read
        for number, cells in enumerate(reader, 1):
            rows.append(Header(cells, delimiter, hidden_lines + reader.line_num, number, below=[]))
    return rows


def possible_headers(rows: Sequence[Header]) -> list[Header]:
    """Return the rows that are not blank, each with those `below` it."""
    rows = [row for row in rows if filled(row.names)]
    return [row._replace(below=[later.names for later in rows[index + 1 :]]) for index, row in enumerate(rows)]


def _text_places(row: Header, columns: Columns) -> list[int]:
    name = text_name(row.names, columns)
    return [] if name is None else places_of(name, row.names)


def _fits_the_table(row: Header) -> bool:
    """Tell whether a row, unlike a title, has several names, and as many cells as most rows below it."""
    as_wide = [cells for cells in row.below if len(cells) == len(row.names)]
    return filled(row.names) > 1 and len(as_wide) > len(row.below) / 2


def find_header(head: Sequence[str], columns: Columns) -> Header | None:
    """Return the header among a file's first lines, trying each delimiter."""
    declared = _DECLARATION.match(head[0]) if head else None
    delimiters, hidden_lines = (declared[1], 1) if declared else (_DELIMITERS, 0)
    rows = []
    for delimiter in delimiters:
        rows += possible_headers(_rows_cut_at(delimiter, head, hidden_lines))
    rows.sort(key=lambda row: (row.line, -len(row.names)))
    return choose_header(rows, columns)


def choose_header(rows: Sequence[Header], columns: Columns) -> Header | None:
    """Return the row that names the text's column. If none does, return the likeliest header, for a message."""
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
    """Ask the user if the cell that reads "text" may be a value: a row about as full has a name above it."""
    place, size = _text_places(header, columns)[0], filled(header.names)
    fewest_names = size - 1 if size > 2 else size  # a header may leave one column unnamed, but one name is a title
    for row in earlier:
        is_as_full = filled(row.names) >= fewest_names
        if row.delimiter == header.delimiter and is_as_full and filled(row.names[place : place + 1]):
            remedy = f"give --text-column one of {listed(row.names)} or, if row {header.number} is the header"
            raise InputError(f"say which column holds the text: {remedy}, delete the rows above it", line=row.line)
