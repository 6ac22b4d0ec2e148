"""Input is cut into records, one a sentence, with as little work as possible. Workers do the rest."""

import io
import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from conll05._support.errors import InputError
from conll05._support.files import StrPath, read_lines
from conll05._support.limits import MAX_JSON_CHARACTERS, MAX_LINE_CHARACTERS
from conll05._support.overwriting import visible_files
from conll05._support.progress import Notices
from conll05.core.frames import Sentence
from conll05.formats import heads, readers
from conll05.formats.brackets import split_trees
from conll05.formats.documents import blocks_of, read_blocks
from conll05.formats.json_sentences import stored_lead_in
from conll05.formats.kinds import DOCUMENTS, TABLES, WORKBOOKS, kind_named
from conll05.formats.prose import refuse_unless_prose
from conll05.formats.tables import Columns, Row, read_table, read_workbook
from conll05.text import block_sentences, split_sentences, stream_sentences
from conll05.text.blocks import Block

_OPENING_LINES, _OPENING_CHARACTERS = 200, 20_000  # enough to tell prose by


class Source(NamedTuple):
    """Something to read."""

    path: str  # as messages give it
    name: str  # as `document` gives it
    kind: str  # one of `kinds.INPUTS`
    is_guess: bool = False  # nothing said that it is running text, so it is checked


class Record(NamedTuple):
    """A sentence, as far as it has been read."""

    source: str
    line: int
    content: Any  # a `Sentence` of running text or of a table, a line, a tree's brackets, or a `readers.Unread`
    kind: str
    document: str  # what the sentence's offsets index: a file of running text, or one line or row of a file
    opens_document: bool = False  # it is that document's first sentence


def input_files(paths: Iterable[StrPath]) -> list[str]:
    """Return the files to read. A folder stands for those under it, in order of name, but for hidden ones."""
    files: list[str] = []
    for path in map(Path, paths):
        if path.is_dir():
            if not (inside := visible_files(path)):
                raise InputError("the folder has no files, but for hidden ones; name another", path)
            files += map(str, inside)
        elif str(path) == "-" or path.exists():
            files.append(str(path))
        else:
            raise InputError("no such file or folder", path)
    return files


def _running_text(lines: Iterable[str], notices: Notices) -> Iterator[tuple[int, Any]]:
    line_ends: deque[int] = deque()  # of the lines that were read but hold no sentence's start yet

    def measured() -> Iterator[str]:
        position = 0
        for line in lines:
            position += len(line)
            line_ends.append(position)
            yield line

    number = 1
    for sentence in stream_sentences(measured(), notices):
        while line_ends[0] <= sentence.start:
            line_ends.popleft()
            number += 1
        yield number, sentence


def _one_document(records: Iterable[Record]) -> Iterator[Record]:
    """Mark the first record of a document. Its name would not show where it begins, since two rows may share an id."""
    for number, record in enumerate(records):
        yield record if number else record._replace(opens_document=True)


def _rows_sentences(rows: Iterable[Row], source: Source, notices: Notices) -> Iterator[Record]:
    for row in rows:
        document = row.id or f"{source.name}:{row.number}"
        sentences = [Sentence("", error=row.error)] if row.error else split_sentences(row.text, 0, notices)
        yield from _one_document(Record(source.path, row.line, one, source.kind, document) for one in sentences)


def _json_lines_sentences(lines: Iterable[str], source: Source, columns: Columns, notices: Notices) -> Iterator[Record]:
    """Read JSON Lines as a table. If they are our own output, each item of a list keeps its lead-in."""
    lead_ins: dict[int, str] = {}

    def noted() -> Iterator[str]:
        for number, line in enumerate(lines, 1):
            if lead_in := stored_lead_in(line):
                lead_ins[number] = lead_in
            yield line

    for record in _rows_sentences(read_table(noted(), source.kind, source.path, columns), source, notices):
        if lead_in := lead_ins.pop(record.line, None):
            record = record._replace(content=replace(record.content, lead_in=lead_in))
        yield record


def _split_records(lines: Iterable[str], source: Source, columns: Columns, notices: Notices) -> Iterator[Record]:
    """Cut a file's lines into records."""
    path, name, kind, is_guess = source
    if is_guess:
        opening = list(islice(lines := iter(lines), _OPENING_LINES))
        refuse_unless_prose("".join(opening)[:_OPENING_CHARACTERS], path)
        lines = chain(opening, lines)
    if kind == "jsonl":
        return _json_lines_sentences(lines, source, columns, notices)
    if kind in TABLES:
        return _rows_sentences(read_table(lines, kind, path, columns), source, notices)
    if kind == "text":
        sentences = _running_text(lines, notices)
        return _one_document(Record(path, number, sentence, kind, name) for number, sentence in sentences)
    found: Iterable[tuple[int, Any]]
    if kind == "trees":
        found = split_trees(lines)
    elif kind == "conllu":
        found = ((sentence.line, sentence) for sentence in heads.read_sentences(lines, path))
    elif kind == "conll05":
        found = ((unread.line, unread) for unread in readers.split_sentences(lines, path))
    else:
        found = ((number, line.removesuffix("\n")) for number, line in enumerate(lines, 1) if line.strip())
    return (Record(path, number, content, kind, f"{name}:{number}", opens_document=True) for number, content in found)


def _document_records(blocks: Iterable[Block], source: Source, notices: Notices) -> Iterator[Record]:
    """Cut a document's blocks into records. They have no line, since a line of its text is none of the file's."""
    sentences = block_sentences(blocks, notices)
    return _one_document(Record(source.path, 0, sentence, source.kind, source.name) for sentence in sentences)


def check_columns_apply(sources: Sequence[Source], columns: Columns) -> None:
    """Refuse named columns if no input is a table, since a table that was read as prose would give nonsense."""
    if columns != Columns() and sources and not any(source.kind in TABLES for source in sources):
        cause = f"this is read as {sources[0].kind}, which has no --text-column or --id-column"
        raise InputError(f"{cause}; for a table, give --input csv, xlsx or json", sources[0].path)


def text_records(text: str, kind: str | None, columns: Columns) -> Iterator[Record]:
    """Read a string as a file of that kind would be. With no `kind`, it is running text, whatever it looks like."""
    source = Source("the text", "text", kind or "text")
    if kind in ("docx", "pdf", *WORKBOOKS):
        raise InputError(f"--input {kind} needs a file; give it with -i")
    check_columns_apply([source], columns)
    if source.kind in DOCUMENTS:
        return _document_records(blocks_of(text, source.kind), source, Notices())
    lines = io.StringIO(text, newline="" if source.kind in ("text", *TABLES) else None)  # offsets count it as given
    return _split_records(lines, source, columns, Notices())


def _sources(files: Sequence[str], kind: str | None) -> Iterator[Source]:
    """Name each file from the deepest folder that holds them all, so that no two files share a name."""
    folders = [os.path.dirname(os.path.abspath(file)) for file in files if file != "-"]
    shared_folder = os.path.commonpath(folders) if folders else ""
    for file in files:
        if file == "-":
            yield Source("standard input", "stdin", kind or "text", is_guess=not kind)
        else:
            name = Path(os.path.relpath(file, shared_folder)).as_posix()
            known = kind or kind_named(file)
            yield Source(file, name, known or "text", is_guess=not known)


def _records_of(
    file: str, source: Source, encoding: str | None, columns: Columns, notices: Notices
) -> Iterator[Record]:
    if source.kind in WORKBOOKS:
        for sheet, rows in read_workbook(file, columns):
            name = f"{source.name}:{sheet}" if sheet else source.name
            yield from _rows_sentences(rows, source._replace(name=name), notices)
    elif source.kind in DOCUMENTS:
        yield from _document_records(read_blocks(file, source.kind, encoding), source, notices)
    else:
        newline = "" if source.kind in TABLES else None  # a cell's CRLF is part of its document
        longest = MAX_JSON_CHARACTERS if source.kind == "json" else MAX_LINE_CHARACTERS
        lines = read_lines(file, encoding, newline, longest)
        yield from _split_records(lines, source, columns, notices)


def read_records(files: Sequence[str], kind: str | None, encoding: str | None, columns: Columns) -> Iterator[Record]:
    """Read files as `kind`, or else as their names say. Of several, an unreadable one gives a record of why."""
    sources, notices = list(_sources(files, kind)), Notices()
    check_columns_apply(sources, columns)
    for file, source in zip(files, sources, strict=True):
        record = None
        try:
            for record in _records_of(file, source, encoding, columns, notices):
                yield record
            notices.say_if(record is None and file != "-", f"Warning: {source.path} has no text")
        except (InputError, OSError) as error:
            if len(files) == 1:
                raise
            fault = error if isinstance(error, InputError) else InputError(error.strerror or str(error))
            unread = Sentence("", error=fault.cause)
            yield Record(str(fault.path or file), fault.line or 0, unread, "text", source.name, record is None)
