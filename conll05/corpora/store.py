"""Prepared corpora in the cache: gzipped JSON lines, under a folder that names the format's version."""

import gzip
import hashlib
import json
import zlib
from collections.abc import Iterable
from pathlib import Path
from sys import intern
from typing import Any

from conll05._support.errors import InputError
from conll05._support.files import home, replacing
from conll05.core.frames import SHARED, Argument, Frame, Predicate, Span
from conll05.core.sentences import AnnotatedSentence

FORMAT_VERSION = 1


def path_of(name: str) -> Path:
    return home() / f"corpora-v{FORMAT_VERSION}" / f"{name}.jsonl.gz"


def is_stored(name: str) -> bool:
    """Tell whether a prepared file is there and whole. One that a crash left empty or short is prepared again."""
    try:
        return bool(gzip.decompress(path_of(name).read_bytes()))
    except (OSError, EOFError, zlib.error):
        return False


def write_records(name: str, records: Iterable[Any]) -> None:
    """Write a prepared file, a line of JSON for each record. It appears whole or not at all."""
    path = path_of(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records)
    with replacing(path) as temporary:
        temporary.write_bytes(gzip.compress(lines.encode(), 3, mtime=0))


def read_records(name: str) -> list[Any]:
    """Return the records of a prepared file, which must exist: see `prepare.require`."""
    path = path_of(name)
    try:
        return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError):
        raise InputError("the prepared corpus is damaged; delete the file to have it prepared again", path) from None


def _encode_frame(frame: Frame) -> list[Any]:
    verb = frame.predicate
    arguments = [[argument.role, argument.spans, argument.text] for argument in frame.arguments]
    record = [verb.index, verb.lemma, verb.roleset, verb.spans, arguments]
    return record if verb.pos == "verb" else [*record, verb.pos]


def _encode(sentence: AnnotatedSentence) -> dict[str, Any]:
    record = {name: getattr(sentence, name) for name in AnnotatedSentence.__slots__}
    record["frames"] = [_encode_frame(frame) for frame in sentence.frames]
    return record


def _spans(pairs: list[list[int]]) -> tuple[Span, ...]:
    return SHARED[tuple([(start, end) for start, end in pairs])]


def _decode_frame(record: list[Any]) -> Frame:
    index, lemma, roleset, verb_spans, encoded, *pos = record
    arguments = [Argument(intern(role), _spans(spans), text=text) for role, spans, text in encoded]
    predicate = Predicate(int(index), intern(lemma), roleset and intern(roleset), _spans(verb_spans), *pos)
    return Frame(predicate, tuple(arguments))


def _decode(record: dict[str, Any]) -> AnnotatedSentence:
    fields: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value for name, value in record.items()
    }
    for name in ("words", "entities"):
        fields[name] = record.get(name) and tuple(map(intern, record[name]))
    fields["trees"] = {intern(name): brackets for name, brackets in record["trees"].items()}
    fields["frames"] = tuple(map(_decode_frame, record["frames"]))
    return AnnotatedSentence(**fields)


def write_sentences(name: str, sentences: Iterable[AnnotatedSentence]) -> None:
    write_records(name, map(_encode, sentences))


def read_sentences(name: str) -> list[AnnotatedSentence]:
    return [_decode(record) for record in read_records(name)]


def digest_of(sentences: Iterable[AnnotatedSentence]) -> str:
    """Identifies data by its content, in signatures, model files and the keys of studies."""
    digest = hashlib.sha256()
    for sentence in sentences:
        digest.update(json.dumps({**_encode(sentence), "name": None}).encode())
    return digest.hexdigest()[:12]
