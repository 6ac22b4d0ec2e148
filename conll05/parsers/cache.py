"""Parses of corpora, kept by parser and sentence, so that slow parsing is done once and can be resumed."""

import json
import math
import sqlite3
import zlib
from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from conll05._support.errors import InputError
from conll05._support.files import home
from conll05._support.progress import progress
from conll05.core.tree import read_tree
from conll05.parsers.base import Parser, Ranked, Verbs, Words, with_words

_BATCH = 100
_TABLE = "CREATE TABLE IF NOT EXISTS parses (parser TEXT, sentence TEXT, parses BLOB, PRIMARY KEY (parser, sentence))"


class _Request(NamedTuple):
    """A sentence to parse, and the positions in it that are known to be verbs."""

    words: Words
    verbs: Sequence[int]

    def key(self) -> str:
        return "\t".join([" ".join(self.words), *map(str, self.verbs)])


def _encode(ranked: Ranked) -> bytes:
    return zlib.compress(json.dumps([(score, str(tree)) for score, tree in ranked]).encode())


def _decode(stored: bytes, words: Words, most: int) -> Ranked:
    rows = json.loads(zlib.decompress(stored))[:most]
    return [(score, with_words(read_tree(brackets, deepest=math.inf), words)) for score, *_, brackets in rows]


def _find_or_parse(parser: Parser, wanted: dict[str, _Request], database: sqlite3.Connection) -> dict[str, bytes]:
    """Return the encoded parses for each key.

    New ones are stored a batch at a time, so that an interruption loses little.
    """
    database.execute(_TABLE)
    query = "SELECT parses FROM parses WHERE parser = ? AND sentence = ?"
    found = {key: row[0] for key in wanted if (row := database.execute(query, (parser.name, key)).fetchone())}
    missing = [key for key in wanted if key not in found]
    if not missing:
        return found
    starts = range(0, len(missing), _BATCH)
    for start in progress(starts, f"Parsing {len(missing):,} sentences with {parser.name}", unit="batch"):
        batch = missing[start : start + _BATCH]
        parsed = parser.parse([wanted[key].words for key in batch], [wanted[key].verbs for key in batch])
        found.update(zip(batch, map(_encode, parsed), strict=True))
        rows = [(parser.name, key, found[key]) for key in batch]
        with database:
            database.executemany("REPLACE INTO parses VALUES (?, ?, ?)", rows)
    return found


def cached_parses(parser: Parser, sentences: Sequence[Words], most: int, verbs: Verbs = ()) -> list[Ranked]:
    """Return at most `most` parses of each sentence. Only the sentences that the cache lacks are parsed."""
    verbs = verbs if verbs and parser.heeds_verbs else [()] * len(sentences)
    requests = [_Request(words, known) for words, known in zip(sentences, verbs, strict=True)]
    path = home() / "parses.sqlite"
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path, timeout=600)) as database:
            found = _find_or_parse(parser, {request.key(): request for request in requests}, database)
    except sqlite3.DatabaseError as error:
        raise InputError(f"the cache of parses cannot be used ({error}); if it is damaged, delete it", path) from None
    return [_decode(found[request.key()], request.words, most) for request in requests]
