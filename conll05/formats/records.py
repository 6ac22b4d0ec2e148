"""Sentences as JSON and as table rows: our own JSON lines, AllenNLP's output, and a flat table of arguments."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any

from conll05._support.errors import InputError
from conll05._support.loops import log
from conll05.core.frames import EVENT_FIELDS, Argument, Frame, Predicate, Sentence, Span
from conll05.core.properties import Properties
from conll05.core.roles import to_propbank
from conll05.formats.bio import tags_of

Labelled = Iterable[Sentence] | Iterable[Iterable[Sentence]]  # one document's sentences, or what `pipe` yields
_RAN_OUT: Any = object()
_LIKE_A_FORMULA = re.compile(r"(?![+-](\d+\.?\d*|\.\d+)([eE][+-]?\d+)?\Z)[=+\-@\t\r]", re.ASCII)

TABLE_COLUMNS = (
    "sentence",
    "predicate",
    "lemma",
    "roleset",
    "role",
    "text",
    "start",
    "end",
    "head",
    "score",
    "description",
)


def _thresholds(sentence: Sentence) -> dict[str, float]:
    """One model gave all of a sentence's properties, so their thresholds are written once."""
    for frame in sentence.frames:
        for argument in frame.arguments:
            if argument.properties:
                return dict(argument.properties.thresholds)
    return {}


def to_json(sentence: Sentence) -> dict[str, Any]:
    frames = [
        {
            "predicate": {name: getattr(frame.predicate, name) for name in Predicate.__slots__},
            "arguments": [
                {
                    "role": argument.role,
                    "spans": argument.spans,
                    "head": argument.head,
                    "text": argument.text,
                    "score": argument.score,
                    "description": argument.description,
                    "verbnet_role": argument.verbnet_role,
                    "properties": argument.properties.to_dict(),
                }
                for argument in frame.arguments
            ],
            **frame.event(),
        }
        for frame in sentence.frames
    ]
    record = {"text": sentence.text, "start": sentence.start, "tokens": sentence.tokens, "offsets": sentence.offsets}
    if_any = {name: getattr(sentence, name) for name in ("error", "document", "lead_in")}
    if_any = {"thresholds": _thresholds(sentence), **if_any}
    return {**record, "tree": sentence.tree, "frames": frames, **{key: value for key, value in if_any.items() if value}}


def _spans(pairs: Iterable[Iterable[int]]) -> tuple[Span, ...]:
    return tuple((start, end) for start, end in pairs)


def frame_from_json(record: dict[str, Any], thresholds: dict[str, float] | None = None) -> Frame:
    arguments = []
    for argument in record["arguments"]:
        properties = Properties(argument["properties"], thresholds)
        arguments.append(Argument(**{**argument, "spans": _spans(argument["spans"]), "properties": properties}))
    predicate = Predicate(**{**record["predicate"], "spans": _spans(record["predicate"]["spans"])})
    return Frame(predicate, tuple(arguments), **{name: record.get(name) for name in EVENT_FIELDS})


def from_json(record: dict[str, Any]) -> Sentence:
    fields = {**record, "tokens": tuple(record["tokens"]), "offsets": _spans(record["offsets"])}
    thresholds = fields.pop("thresholds", None)
    return Sentence(**{**fields, "frames": tuple(frame_from_json(frame, thresholds) for frame in record["frames"])})


def json_line(record: Any) -> str:
    """Unicode's own line breaks are escaped, since some readers of JSON lines would split at them."""
    line = json.dumps(record, ensure_ascii=False, check_circular=False)
    return line.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085") + "\n"


def to_allennlp(sentence: Sentence) -> dict[str, Any]:
    """Return a sentence as AllenNLP's predictor gave it. A noun or an adjective also has its `pos` and `lemma`."""
    verbs = []
    for frame in sentence.frames:
        pieces = [(start, end, to_propbank(label)) for start, end, label in frame.pieces()]
        tags, words = tags_of(pieces, len(sentence.tokens)), list(sentence.tokens)
        for start, end, name in pieces:
            words[start] = f"[{name}: {words[start]}"
            words[end - 1] += "]"
        verb = {"verb": sentence.tokens[frame.predicate.index], "description": " ".join(words), "tags": tags}
        if frame.predicate.pos != "verb":
            verb |= {"pos": frame.predicate.pos, "lemma": frame.predicate.lemma}
        verbs.append(verb)
    return {"words": list(sentence.tokens), "verbs": verbs}


def _with_ids(documents: Labelled, ids: Iterable[Any]) -> Iterator[tuple[Any, Any]]:
    if isinstance(ids, str):
        raise InputError(f"`ids` holds an id for each document, and is not one name; try ids=table[{ids!r}]")
    for number, (identifier, document) in enumerate(zip_longest(ids, documents, fillvalue=_RAN_OUT)):
        if identifier is _RAN_OUT or document is _RAN_OUT:
            fewer = "ids" if identifier is _RAN_OUT else "documents"
            raise InputError(f"the {fewer} ran out after {number:,}; give one id for each list that `pipe` yields")
        yield identifier, document


def with_documents(labelled: Labelled, ids: Iterable[Any] | None) -> Iterator[tuple[Any, Sentence]]:
    """Each sentence behind its document: the id that is given, else its own, else its list's position from 0."""
    pairs: Iterable[tuple[Any, Any]] = enumerate(labelled) if ids is None else _with_ids(labelled, ids)
    for identifier, item in pairs:
        is_alone = isinstance(item, Sentence)
        for sentence in [item] if is_alone else item:
            if not isinstance(sentence, Sentence):
                raise TypeError(f"expected labelled sentences, not {type(sentence).__name__}; try labeler.pipe(texts)")
            has_own = ids is None and (is_alone or sentence.document is not None)
            document = sentence.document if has_own else identifier
            if sentence.error:
                place = "a sentence" if document is None else f"a sentence of document {document!r}"
                log.warning(f"Warning: {place} has no rows, as it could not be labelled: {sentence.error}")
            yield document, sentence


def proto_role_columns(properties: Iterable[str]) -> list[str]:
    """The columns that follow from the probabilities of these properties. With no properties, there are none."""
    decided = [f"{name}_{what}" for name in properties for what in ("threshold", "decision")]
    return ["proto_agent", "proto_patient", *decided] if decided else []


def _proto_role_cells(argument: Argument) -> dict[str, Any]:
    if not argument.properties:
        return {}
    cells: dict[str, Any] = {"proto_agent": argument.proto_agent, "proto_patient": argument.proto_patient}
    thresholds = argument.properties.thresholds
    for name, decision in argument.properties.decisions.items():
        cells[f"{name}_threshold"], cells[f"{name}_decision"] = thresholds[name], decision
    return cells


def to_rows(sentences: Labelled, first: int = 0, *, ids: Iterable[Any] | None = None) -> Iterator[dict[str, Any]]:
    """A row for each argument, as `pandas.DataFrame` takes them. `start` and `end` are character offsets.

    Given what `pipe` yields, each row also has `document`: the document's entry in `ids`, or its position from 0.
    `first` is the number of the first sentence.
    """
    for number, (document, sentence) in enumerate(with_documents(sentences, ids), first):
        if_known = {} if document is None else {"document": document}
        for frame in sentence.frames:
            verb = frame.predicate
            for argument in frame.arguments:
                start, end = sentence.offsets[argument.spans[0][0]][0], sentence.offsets[argument.spans[-1][1] - 1][1]
                values = (number, verb.index, verb.lemma, verb.roleset, argument.role, argument.text, start, end)
                cells = (*values, argument.head, argument.score, argument.description)
                row = {**dict(zip(TABLE_COLUMNS, cells, strict=True)), **argument.properties, **if_known}
                row |= {"verbnet_role": argument.verbnet_role, **_proto_role_cells(argument)}
                yield {**row, "head_word": None if argument.head is None else sentence.tokens[argument.head]}


def csv_lines(rows: Iterable[Iterable[Any]]) -> str:
    """A spreadsheet would run text that begins like a formula, so such text gets an apostrophe. A number is none."""
    stream = io.StringIO()
    for row in rows:
        cells = [f"'{cell}" if isinstance(cell, str) and _LIKE_A_FORMULA.match(cell) else cell for cell in row]
        csv.writer(stream).writerow(cells)
    return stream.getvalue()
