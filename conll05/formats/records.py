"""Our own JSON for a labelled sentence, which holds everything that the `Sentence` does."""

import json
from collections.abc import Iterable
from typing import Any

from conll05.core.frames import EVENT_FIELDS, Argument, Frame, Predicate, PronounLink, Sentence, Span
from conll05.core.properties import Properties


def _thresholds(sentence: Sentence) -> dict[str, float]:
    """Return the properties' thresholds. One model gave all of a sentence's, so they are written once."""
    for frame in sentence.frames:
        for argument in frame.arguments:
            if argument.properties:
                return dict(argument.properties.thresholds)
    return {}


def _argument_to_json(argument: Argument) -> dict[str, Any]:
    return {
        "role": argument.role,
        "spans": argument.spans,
        "head": argument.head,
        "text": argument.text,
        "score": argument.score,
        "description": argument.description,
        "verbnet_role": argument.verbnet_role,
        "properties": argument.properties.to_dict(),
    }


def _frame_to_json(frame: Frame) -> dict[str, Any]:
    return {
        "predicate": {name: getattr(frame.predicate, name) for name in Predicate.__slots__},
        "arguments": [_argument_to_json(argument) for argument in frame.arguments],
        **frame.event(),
    }


def to_json(sentence: Sentence) -> dict[str, Any]:
    """Return a sentence as `--format jsonl` writes it."""
    always = {
        "text": sentence.text,
        "start": sentence.start,
        "tokens": sentence.tokens,
        "offsets": sentence.offsets,
        "tree": sentence.tree,
        "frames": [_frame_to_json(frame) for frame in sentence.frames],
        "pronouns": [{name: getattr(link, name) for name in PronounLink.__slots__} for link in sentence.pronouns],
    }
    if_any = {
        "thresholds": _thresholds(sentence),
        "error": sentence.error,
        "document": sentence.document,
        "lead_in": sentence.lead_in,
    }
    return always | {key: value for key, value in if_any.items() if value}


def _spans(pairs: Iterable[Iterable[int]]) -> tuple[Span, ...]:
    return tuple((start, end) for start, end in pairs)


def frame_from_json(record: dict[str, Any], thresholds: dict[str, float] | None = None) -> Frame:
    """Return one of a record's frames. The `thresholds` are its sentence's."""
    arguments = []
    for argument in record["arguments"]:
        properties = Properties(argument["properties"], thresholds)
        arguments.append(Argument(**{**argument, "spans": _spans(argument["spans"]), "properties": properties}))
    predicate = Predicate(**{**record["predicate"], "spans": _spans(record["predicate"]["spans"])})
    return Frame(predicate, tuple(arguments), **{name: record.get(name) for name in EVENT_FIELDS})


def from_json(record: dict[str, Any]) -> Sentence:
    """Return the sentence that a line of `--format jsonl` holds. This undoes `to_json`."""
    fields = {**record, "tokens": tuple(record["tokens"]), "offsets": _spans(record["offsets"])}
    thresholds = fields.pop("thresholds", None)
    fields["frames"] = tuple(frame_from_json(frame, thresholds) for frame in record["frames"])
    fields["pronouns"] = tuple(PronounLink(**link) for link in record.get("pronouns", ()))
    return Sentence(**fields)


def json_line(record: Any) -> str:
    """Return a record as one line. Unicode's own line breaks are escaped, since some readers would split at them."""
    line = json.dumps(record, ensure_ascii=False, check_circular=False)
    return line.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085") + "\n"
