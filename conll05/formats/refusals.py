"""Formats that people bring but that hold no spans to read. Each is refused by name, and never misread."""

import re

from conll05._support.errors import InputError
from conll05._support.files import StrPath

READABLE = "our brackets, props, CoNLL-2005 or CoNLL-2012 columns, BIO tags, our jsonl or AllenNLP's JSON"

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


def check_opening(opening: str, path: StrPath | None) -> None:
    """Refuse a file by its first few lines."""
    for pattern, cause in _OPENINGS.items():
        if pattern.match(opening):
            raise InputError(cause, path, 1)
