"""Formats that people bring but that hold no spans to read. Each is refused by name, and never misread."""

import re
from collections.abc import Sequence

from conll05._support.errors import InputError
from conll05._support.files import StrPath
from conll05.formats.columns import Block

READABLE = "props, CoNLL-2005 or CoNLL-2012 columns, BIO tags, our jsonl or AllenNLP's JSON"

_WRITE_AGAIN = "label again with --format jsonl or conll05"
_OPENINGS = {
    re.compile(r"\s*<(!doctype|html)\b", re.IGNORECASE): f"this is a web page (--format html); {_WRITE_AGAIN}",
    re.compile(r'.*\blemma"?[,;\t]"?roleset\b'): f"this is a table (--format csv or events); {_WRITE_AGAIN}",
    re.compile(r"(.*\n)?  (\(no predicates\)|\(not labelled: |\S+: [^*\n]*\n(    \S|  \S+: |\n|$))"): (
        f"this is for reading in a terminal (--format pretty); {_WRITE_AGAIN}"
    ),
    re.compile(r"\s*\(\s*[A-Z0-9]*\s*\([A-Z][^\s*]*\s"): (
        "these are bracketed trees, which have no roles; to label them, use `conll05 label --input trees`"
    ),
    re.compile(r'(.*\n)*.*\{\s*"\w+"\s*:\s*["\[]'): "other text comes before the JSON; leave only the records",
}
_WORD_NUMBER = re.compile(r"[0-9]+([-.][0-9]+)?")  # CoNLL-U has 1-2 for a contraction, and 1.1 for an unspoken word
_FEWEST_DEPENDENCY_COLUMNS = 8  # up to the head and its relation
_IS_PREDICATE_2009 = 12  # the column that has Y or _


def check_opening(opening: str, path: StrPath | None) -> None:
    """Refuse a file by its first few lines."""
    for pattern, cause in _OPENINGS.items():
        if pattern.match(opening):
            raise InputError(cause, path, 1)


def _dependency_format(rows: Sequence[Sequence[str]]) -> str | None:
    """Both formats number the words from 1, and neither has brackets."""
    words = [row for row in rows if not row[0].startswith("#")]
    if not words or not all(len(row) >= _FEWEST_DEPENDENCY_COLUMNS and _WORD_NUMBER.fullmatch(row[0]) for row in words):
        return None
    if any(cell.startswith("(") and "*" in cell for row in words for cell in row):
        return None
    is_2009 = all(len(row) > _IS_PREDICATE_2009 + 1 and row[_IS_PREDICATE_2009] in ("Y", "_") for row in words)
    return "CoNLL-2009" if is_2009 and all(row[8].isdigit() or row[9].isdigit() for row in words) else "CoNLL-U"


def check_block(block: Block) -> None:
    """Refuse a sentence whose columns are those of another task."""
    if name := _dependency_format(block.rows):
        raise block.error(f"this is {name}, which marks the heads of arguments and not their spans; give {READABLE}")
