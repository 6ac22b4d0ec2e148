"""Who did what: a table with a row for each frame, and a column for each common role."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from conll05.core.english import WHOLE_MODALS
from conll05.core.frames import Argument, Frame, Sentence
from conll05.core.roles import MEANINGS, MODAL, NEGATION, is_adjunct
from conll05.formats.pretty import one_line
from conll05.formats.rows import Labelled, with_documents

_NUMBERED = ("A0", "A1", "A2", "A3", "A4")
_SCORE_COLUMNS = tuple(f"{role}_proto_{kind}" for role in _NUMBERED for kind in ("agent", "patient"))
ROLE_COLUMNS = (*_NUMBERED, "AM-TMP", "AM-LOC", "AM-MNR", "AM-CAU", "AM-PNC", NEGATION)
EVENT_COLUMNS = (
    *("document", "sentence", "lemma", "roleset", "negated", "modal"),
    *ROLE_COLUMNS,
    *("other", "verb", "predicate", "text", "start", "end"),
    *_SCORE_COLUMNS,
    *("status", "factuality", "happened", "agent", "patient", "pos", "governor", "source"),
    *("agent_referent", "patient_referent"),
)
_BETWEEN_FILLERS = " | "
_NO_FILLERS = dict.fromkeys((*ROLE_COLUMNS, "other"), "")
# Roles that mean the same share a column, whatever their scheme calls them: a purpose is AM-PNC or AM-PRP.
_COLUMN_OF_ROLE = {column: column for column in _NUMBERED} | {
    role: column for column in ROLE_COLUMNS for role, meaning in MEANINGS.items() if meaning == MEANINGS.get(column)
}


def _words(sentence: Sentence, argument: Argument) -> list[str]:
    tokens = (token for start, end in argument.spans for token in sentence.tokens[start:end])
    return [token.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'") for token in tokens]


def _negates(sentence: Sentence, argument: Argument) -> bool:
    """Tell whether an argument negates its frame. "Never" also says when, so it is often labelled AM-TMP."""
    words = _words(sentence, argument)
    is_negative = words[:1] == ["never"] or words in (["no", "longer"], ["not"], ["n't"])
    return argument.role == NEGATION or (is_adjunct(argument.role) and is_negative)


def _modal(sentence: Sentence, argument: Argument) -> str:
    return " ".join(WHOLE_MODALS.get(word, word) for word in _words(sentence, argument))


def _event_cells(sentence: Sentence, frame: Frame) -> dict[str, Any]:
    """Return the event's fields. If the frame has none, its roles still show whether it is negated, and its modal."""
    cells = frame.event()
    if frame.negated is None:
        cells["negated"] = any(_negates(sentence, argument) for argument in frame.arguments)
    if frame.modal is None:
        modals = [_modal(sentence, argument) for argument in frame.arguments if argument.role == MODAL]
        cells["modal"] = _BETWEEN_FILLERS.join(modals)
    return cells


def _role_cells(frame: Frame) -> dict[str, str]:
    """Return each role's text. A repeated role's fillers share a cell, and a role with no column goes in `other`."""
    fillers = defaultdict(list)
    for argument in frame.arguments:
        if argument.role in _COLUMN_OF_ROLE:
            fillers[_COLUMN_OF_ROLE[argument.role]].append(one_line(argument.text))
        elif argument.role != MODAL:
            fillers["other"].append(f"{argument.role}: {one_line(argument.text)}")
    return _NO_FILLERS | {column: _BETWEEN_FILLERS.join(texts) for column, texts in fillers.items()}


def _score_cells(frame: Frame) -> dict[str, float | None]:
    """Return the two proto-role scores of each numbered role's first filler."""
    cells: dict[str, float | None] = dict.fromkeys(_SCORE_COLUMNS)
    for argument in reversed(frame.arguments):
        if argument.role in _NUMBERED:
            cells[f"{argument.role}_proto_agent"] = argument.proto_agent
            cells[f"{argument.role}_proto_patient"] = argument.proto_patient
    return cells


def to_events(sentences: Labelled, first: int = 0, *, ids: Iterable[Any] | None = None) -> Iterator[dict[str, Any]]:
    """Yield a row for each frame, from what `to_rows` takes. `text`, `start` and `end` are the sentence's."""
    for number, (document, sentence) in enumerate(with_documents(sentences, ids), first):
        for frame in sentence.frames:
            cells = {
                "document": document,
                "sentence": number,
                "lemma": frame.predicate.lemma,
                "roleset": frame.predicate.roleset,
                **_role_cells(frame),
                "verb": one_line(sentence.text_of(frame.predicate.spans)),
                "predicate": frame.predicate.index,
                "text": sentence.text,
                "start": sentence.start,
                "end": sentence.start + len(sentence.text),
                **_score_cells(frame),
                **_event_cells(sentence, frame),
                "pos": frame.predicate.pos,
            }
            yield {column: cells[column] for column in EVENT_COLUMNS}
