"""From records to the sentences that a labeler takes, with any predicates that the input names."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from conll05._support.errors import InputError, located
from conll05.bulk.inputs import Record
from conll05.core.frames import Sentence, sentence_from_tokens
from conll05.core.schemes import SUFFIXES
from conll05.formats.readers import read_sentence
from conll05.formats.written import WrittenSentence
from conll05.text import given_tokens, tokenise
from conll05.text.documents import sentence_from_brackets


class Read(NamedTuple):
    """A record's sentence. If it could not be read, it has an `error`."""

    sentence: Sentence
    predicates: Mapping[int, str] | None = None  # their entries by position, if the format names them
    problem: str | None = None  # the error, with its file and line
    has_other_predicates: bool = False  # the file names some that `pos` does not take in


def _content(record: Record) -> Sentence | WrittenSentence:
    if record.kind == "conll05":
        written = read_sentence(record.content)
        written.annotated()  # so that a fault is found while it can still be laid to this record alone
        return written
    if record.kind == "conllu":
        return sentence_from_tokens(record.content.tokens())
    if record.kind == "trees":
        return sentence_from_brackets(record.content)
    if record.kind == "lines":
        return tokenise(record.content)
    if record.kind == "tokens":
        return given_tokens(record.content)
    return record.content


def _with_its_predicates(written: WrittenSentence, parts_of_speech: Mapping[int, str], pos: str) -> Read:
    """Return an annotated sentence, with those of its predicates that `pos` takes in."""
    annotated = written.annotated()
    sentence = sentence_from_tokens(annotated.words, annotated.trees.get("given"))
    predicates = {}
    for frame in annotated.frames:
        part = parts_of_speech[frame.predicate.index]
        if pos in ("all", part):
            predicates[frame.predicate.index] = SUFFIXES.get(part, frame.predicate.lemma)
    return Read(
        replace(sentence, lead_in=written.lead_in),
        predicates,
        has_other_predicates=len(predicates) < len(annotated.frames),
    )


def _read_from_one_file(records: Iterable[Record], pos: str) -> list[Read]:
    """Read records together, since a file's other sentences help to tell its nouns from its verbs."""
    results: list[Read] = []
    annotated: dict[int, WrittenSentence] = {}
    for number, record in enumerate(records):
        try:
            with located(record.source, record.line):
                content = _content(record)
        except InputError as error:
            results.append(Read(Sentence("", error=error.cause), problem=str(error)))
            continue
        if isinstance(content, WrittenSentence):
            annotated[number] = content
        results.append(Read(content if isinstance(content, Sentence) else Sentence("")))
    if annotated:
        from conll05.corpora.predicates import parts_of_speech

        for number, parts in zip(annotated, parts_of_speech(list(annotated.values())), strict=True):
            results[number] = _with_its_predicates(annotated[number], parts, pos)
    return results


def read_batch(records: Iterable[Record], pos: str) -> list[Read]:
    """Return what each record holds. A bad one keeps its place."""
    by_file = groupby(records, key=lambda record: record.source)
    return [read for _, of_one_file in by_file for read in _read_from_one_file(of_one_file, pos)]


def read_record(record: Record, pos: str) -> tuple[Sentence, Mapping[int, str] | None]:
    """Return one record's sentence, and its predicates if the format names them. A bad record is an `InputError`."""
    content = _content(record)
    if isinstance(content, Sentence):
        return content, None
    (read,) = read_batch([record], pos)
    return read.sentence, read.predicates
