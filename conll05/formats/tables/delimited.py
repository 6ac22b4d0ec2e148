"""The rows of a CSV or TSV file, quoted as in RFC 4180. A row that does not fit the header is never guessed at."""

import csv
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from conll05._support.errors import InputError, located
from conll05._support.limits import MAX_CELL_CHARACTERS
from conll05._support.progress import log
from conll05.formats.tables.header import (
    HEAD_LINES,
    Columns,
    Header,
    Places,
    Row,
    choose_columns,
    filled,
    find_header,
    long_cells,
)

_NO_DELIMITER = "\x1f"  # for a table of one column, where a comma or a semicolon is only text
_MEND_QUOTES = 'put quotes round the whole cell, and write a quote inside it as ""'


class _Cells(NamedTuple):
    line: int
    cells: list[str]


class _Splitter:
    """Cuts the lines below a header into rows of cells."""

    def __init__(self, lines: Iterator[str], header: Header, is_padded: bool, source: str) -> None:
        self.lines, self.is_padded, self.source = lines, is_padded, source
        self.line, self.width = header.line + 1, len(header.names)
        self.delimiter = header.delimiter if self.width > 1 else _NO_DELIMITER
        # Programs often write such files with no quoting at all, so that a text may begin with a quote of its own.
        self.may_be_unquoted = self.delimiter in ("\t", _NO_DELIMITER)
        self.taken: list[str] = []  # the lines of the row that is being read
        self.put_back: deque[str] = deque()

    def __iter__(self) -> Iterator[_Cells]:
        while (cells := self._next_row()) is not None:
            yield _Cells(self.line, cells)
            self.line += len(self.taken)

    def _take_lines(self) -> Iterator[str]:
        self.taken = []
        while line := self._next_line():
            self.taken.append(line)
            yield line

    def _next_line(self) -> str:
        return self.put_back.popleft() if self.put_back else next(self.lines, "")

    def _next_row(self) -> list[str] | None:
        """Return the next row's cells, or None at the end of the file."""
        reader = csv.reader(self._take_lines(), delimiter=self.delimiter, skipinitialspace=self.is_padded, strict=True)
        try:
            with long_cells():
                cells = next(reader, None)
        except csv.Error as error:
            if self.may_be_unquoted and self._is_whole_row(self.taken[0]):
                return self._first_line_unquoted()
            raise InputError(_cause(error), self.source, self.line) from None
        if self.delimiter == "\t" and len(self.taken) > 1 and all(map(self._is_whole_row, self.taken)):
            return self._first_line_unquoted()  # one row's opening quote and a later row's closing one
        return cells

    def _is_whole_row(self, line: str) -> bool:
        return line.count(self.delimiter) + 1 == self.width

    def _first_line_unquoted(self) -> list[str]:
        """Cut the row's first line with its quotes as mere text, and put the later lines back."""
        first, *later = self.taken
        self.put_back.extendleft(reversed(later))
        self.taken = [first]
        return first.rstrip("\r\n").split(self.delimiter)


def _cause(error: csv.Error) -> str:
    if "field limit" in str(error):
        return f"a cell has over {MAX_CELL_CHARACTERS:,} characters; close its quote, or split it into several rows"
    return f"a quote in this row is never closed, or closes before its cell ends; {_MEND_QUOTES}"


def _misfit(cells: list[str], header: Header, places: Places) -> str | None:
    """Return why a row cannot be trusted, if so. An unquoted delimiter makes it long, and a line break short."""
    width = len(header.names)
    if len(cells) > width:
        # Empty cells at the end are harmless if every row has them, or if no part of the text can have moved.
        is_usual = all(len(other) == len(cells) for other in header.below)
        fits = not filled(cells[width:]) and (is_usual or places.text == width - 1)
    else:
        fits = len(cells) > max(places.text, places.id or 0)
    if fits:
        return None
    remedy = f"give it one for each column, and quote any with {header.delimiter!r} or a line break"
    return f"the header has {width} cells, and this row has {len(cells)}; {remedy}"


def _documents(rows: _Splitter, header: Header, places: Places) -> Iterator[Row]:
    """Yield a document for each row that is not blank, or else why the row does not fit."""
    has_warned = False
    last_named = max(place for place, name in enumerate(header.names) if name.strip())
    for number, (line, cells) in enumerate(rows, header.number + 1):
        if not filled(cells) or cells == header.names:  # files that were joined repeat their header
            continue
        if error := _misfit(cells, header, places):
            yield Row(line, number, error=error)
            continue
        if len(cells) <= last_named and not has_warned:
            log.warning(
                f"{rows.source}, line {line}: fewer cells than the header; a row's last ones are taken as empty"
            )
            has_warned = True
        yield Row(line, number, "" if places.id is None else cells[places.id].strip(), cells[places.text])


def read_delimited(lines: Iterator[str], source: str, columns: Columns) -> Iterator[Row]:
    """Check the columns at once, and then stream the rows. The delimiter is the header's, whatever the file's name."""
    head = list(islice(lines, HEAD_LINES))
    with located(source):
        header = find_header(head, columns)
    if header is None:
        return iter(())
    with located(source, header.line):
        places = choose_columns(header.names, columns)
    written = head[header.line - 1]
    is_padded = written.count(header.delimiter + " ") == written.count(header.delimiter) > 0  # id, outlet, text
    return _documents(_Splitter(chain(head[header.line :], lines), header, is_padded, source), header, places)
