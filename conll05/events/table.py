"""Who did what: a table with a row for each frame, and a column for each common role."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from conll05.core.frames import EVENT_FIELDS, Frame
from conll05.core.roles import MODAL, NEGATION
from conll05.formats.pretty import one_line
from conll05.formats.records import Labelled, with_documents

_NUMBERED = ("A0", "A1", "A2", "A3", "A4")
_SCORE_COLUMNS = tuple(f"{role}_proto_{kind}" for role in _NUMBERED for kind in ("agent", "patient"))
ROLE_COLUMNS = (*_NUMBERED, "AM-TMP", "AM-LOC", "AM-MNR", "AM-CAU", "AM-PNC", NEGATION)
EVENT_COLUMNS = (
    *("document", "sentence", "lemma", "roleset", "negated", "modal"),
    *ROLE_COLUMNS,
    *("other", "verb", "predicate", "text", "start", "end"),
    *_SCORE_COLUMNS,
    *EVENT_FIELDS[2:],
    "pos",
)
_BETWEEN_FILLERS = " | "


def _role_cells(frame: Frame) -> dict[str, str]:
    """The fillers of a repeated role share its cell. A role with no column goes in `other`, behind its name."""
    fillers = defaultdict(list)
    for argument in frame.arguments:
        if argument.role in ROLE_COLUMNS:
            fillers[argument.role].append(one_line(argument.text))
        elif argument.role != MODAL:
            fillers["other"].append(f"{argument.role}: {one_line(argument.text)}")
    return {column: _BETWEEN_FILLERS.join(fillers[column]) for column in (*ROLE_COLUMNS, "other")}


def _score_cells(frame: Frame) -> dict[str, float | None]:
    """The two proto-role scores of each numbered role's first filler."""
    cells: dict[str, float | None] = dict.fromkeys(_SCORE_COLUMNS)
    for argument in reversed(frame.arguments):
        if argument.role in _NUMBERED:
            cells[f"{argument.role}_proto_agent"] = argument.proto_agent
            cells[f"{argument.role}_proto_patient"] = argument.proto_patient
    return cells


def to_events(sentences: Labelled, first: int = 0, *, ids: Iterable[Any] | None = None) -> Iterator[dict[str, Any]]:
    """A row for each frame, from what `to_rows` takes. `text`, `start` and `end` are the sentence's."""
    for number, (document, sentence) in enumerate(with_documents(sentences, ids), first):
        for frame in sentence.frames:
            yield {
                "document": document,
                "sentence": number,
                "lemma": frame.predicate.lemma,
                "roleset": frame.predicate.roleset,
                "negated": frame.negated,
                "modal": frame.modal,
                **_role_cells(frame),
                "verb": one_line(sentence.text_of(frame.predicate.spans)),
                "predicate": frame.predicate.index,
                "text": sentence.text,
                "start": sentence.start,
                "end": sentence.start + len(sentence.text),
                **_score_cells(frame),
                **frame.event(),
                "pos": frame.predicate.pos,
            }
