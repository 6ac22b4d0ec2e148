"""Reading sentences from JSON: our own records and AllenNLP's, a line each, indented, or in one list."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from conll05._support.errors import InputError, located
from conll05._support.files import StrPath
from conll05.core.frames import Argument, Frame, Predicate, Span
from conll05.core.schemes import SUFFIXES
from conll05.core.spelling import escape
from conll05.core.tree import flat_tree, read_tree
from conll05.formats.bio import pieces_from_tags, verb_positions
from conll05.formats.written import PLACEHOLDER, Layers, Proposition, WrittenSentence

Kind = TypeVar("Kind")
_OPENING = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_BETWEEN_RECORDS = re.compile(r"[\s,\[\]]*")
_KIND_NAMES = {str: "a string", int: "a whole number", list: "a list", dict: "an object"}


class JsonText(NamedTuple):
    """One sentence's JSON, not yet decoded."""

    text: str
    path: StrPath | None
    line: int


def is_json(opening: str) -> bool:
    return bool(_OPENING.match(opening))


def stored_lead_in(line: str) -> str | None:
    """Return the lead-in of a line of our own jsonl. Any other line has none."""
    if '"lead_in"' in line:
        with suppress(InputError):
            record, _ = _decode(line.strip())
            if isinstance(record, dict) and {"tokens", "frames"} <= record.keys():
                return _optional_text(record, "lead_in")
    return None


def _decode(text: str, start: int = 0) -> tuple[Any, int]:
    """Return the value at `start`, and where it ends."""
    try:
        return json.JSONDecoder().raw_decode(text, start)
    except json.JSONDecodeError as error:
        line = error.lineno if "\n" in text else None
        raise InputError(f"not valid JSON ({error.msg}, at column {error.colno})", line=line) from None
    except (ValueError, RecursionError):
        raise InputError("the JSON is nested too deeply, or has too long a number") from None


def _records_in(text: str, path: StrPath | None) -> Iterator[JsonText]:
    """Yield the records of a whole file, whether they are in a list or one after another."""
    line, last_start, end = 1, 0, 0
    while (gap := _BETWEEN_RECORDS.match(text, end)) and (start := gap.end()) < len(text):
        line += text.count("\n", last_start, start)
        with located(path, line):
            _, end = _decode(text, start)
        yield JsonText(text[start:end], path, line)
        last_start = start


def split_sentences(lines: Iterable[str], path: StrPath | None) -> Iterator[JsonText]:
    """Cut a file into its sentences' JSON. JSON Lines are streamed. Any other layout is read whole."""
    rest = iter(lines)
    opening = []
    for line in rest:
        opening.append(line)
        if line.strip():
            break
    first, everything = "".join(opening).strip(), chain(opening, rest)
    if first.startswith("{") and first.endswith("}"):
        return (JsonText(line.strip(), path, number) for number, line in enumerate(everything, 1) if line.strip())
    return _records_in("".join(everything), path)


def _field(record: dict[str, Any], key: str, kind: type[Kind]) -> Kind:
    value = record.get(key)
    if type(value) is not kind:
        raise InputError(f'expected "{key}" to be {_KIND_NAMES[kind]}')
    return value


def _optional_text(record: dict[str, Any], key: str) -> str | None:
    return None if record.get(key) is None else _field(record, key, str)


def _items(record: dict[str, Any], key: str, kind: type[Kind]) -> list[Kind]:
    items = _field(record, key, list)
    if any(type(item) is not kind for item in items):
        raise InputError(f'expected each item of "{key}" to be {_KIND_NAMES[kind]}')
    return items


def _spans(record: dict[str, Any], length: int) -> tuple[Span, ...]:
    pairs = _items(record, "spans", list)
    for pair in pairs:
        if list(map(type, pair)) != [int, int] or not 0 <= pair[0] < pair[1] <= length:
            raise InputError(f"the span {json.dumps(pair)[:40]} is not a [start, end] within the {length} tokens")
    return tuple(sorted((start, end) for start, end in pairs))


def _pos(record: dict[str, Any]) -> str | None:
    pos = _optional_text(record, "pos")
    if pos not in (None, "verb", *SUFFIXES):
        raise InputError(f'expected "pos" to be verb, noun or adjective, not {json.dumps(pos)[:40]}')
    return pos


def _our_proposition(record: dict[str, Any], length: int) -> Proposition:
    verb = _field(record, "predicate", dict)
    index = _field(verb, "index", int)
    if not 0 <= index < length:
        raise InputError(f"the predicate's index is {index}, but the {length} tokens count from 0")
    predicate = Predicate(index, _optional_text(verb, "lemma") or "", None, _spans(verb, length))
    arguments = [
        Argument(_field(item, "role", str), _spans(item, length)) for item in _items(record, "arguments", dict)
    ]
    pieces = Frame(predicate, tuple(arguments)).pieces()
    return Proposition(index, predicate.lemma, _optional_text(verb, "roleset"), pieces, _pos(verb))


def _allennlp_propositions(verbs: list[dict[str, Any]], words: tuple[str, ...]) -> list[Proposition]:
    """Read AllenNLP's verbs. It gives no positions, and its models sometimes leave out or misplace the V."""
    propositions: list[Proposition] = []
    for verb in verbs:
        tags = _items(verb, "tags", str)
        if len(tags) != len(words):
            raise InputError(f"{len(words)} words but {len(tags)} tags; give each word one tag")
        pieces, word = pieces_from_tags(tags), _optional_text(verb, "verb")
        last = propositions[-1].position if propositions else -1
        tagged = verb_positions(pieces)
        spelt_alike = [index for index, other in enumerate(words) if other == word]
        likeliest_first = [
            *(index for index in tagged if index in spelt_alike),
            *(index for index in spelt_alike if index > last),  # the verbs come in order
            *tagged,
        ]
        if not likeliest_first:
            raise InputError(f"the verb {word!r} is not among the words, and none is tagged B-V")
        lemma = _optional_text(verb, "lemma") or ""
        propositions.append(Proposition(likeliest_first[0], lemma, None, pieces, _pos(verb)))
    return propositions


def _layers(sentence: WrittenSentence, record: dict[str, Any]) -> Layers:
    words = sentence.words or ()
    with located(sentence.path, sentence.line):
        brackets = _optional_text(record, "tree")
        if brackets:
            tree = read_tree(brackets)
            if tree.end != len(words):
                raise InputError(f"the tree has {tree.end} words, but there are {len(words)} tokens")
            brackets = str(tree)
        elif "tree" in record and not sentence.propositions:
            # As in our column files, one sentence that failed does not cost the others their parses.
            brackets = str(flat_tree(map(escape, words), ["XX"] * len(words)))
    return Layers(sentence.frames(), brackets)


def _words_and_propositions(record: Any) -> tuple[tuple[str, ...], list[Proposition]]:
    keys = record.keys() if isinstance(record, dict) else set()
    if {"tokens", "frames"} <= keys:
        words = tuple(_items(record, "tokens", str))
        return words, [_our_proposition(frame, len(words)) for frame in _items(record, "frames", dict)]
    if {"words", "verbs"} <= keys:
        words = tuple(_items(record, "words", str))
        return words, _allennlp_propositions(_items(record, "verbs", dict), words)
    raise InputError('expected an object with "tokens" and "frames" (our jsonl), or "words" and "verbs" (AllenNLP)')


def read_sentence(found: JsonText) -> WrittenSentence:
    try:
        record, end = _decode(found.text)
        if end < len(found.text):
            raise InputError("more follows the record; put each on a line of its own")
        words, propositions = _words_and_propositions(record)
        if len({proposition.position for proposition in propositions}) < len(propositions):
            raise InputError("one word is the verb of two frames; keep one of them")
        lead_in = _optional_text(record, "lead_in")
    except InputError as error:
        raise InputError(error.cause, found.path, found.line) from None
    words = words or PLACEHOLDER
    propositions.sort(key=lambda proposition: proposition.position)
    sentence = WrittenSentence(found.path, found.line, len(words), words, propositions, lead_in=lead_in)
    return replace(sentence, read_layers=lambda: _layers(sentence, record))
