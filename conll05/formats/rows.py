"""Sentences as a flat table, with a row for each argument."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

from conll05._support.errors import InputError
from conll05._support.progress import log
from conll05.core.frames import Argument, Sentence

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


def _with_ids(documents: Labelled, ids: Iterable[Any]) -> Iterator[tuple[Any, Any]]:
    if isinstance(ids, str):
        raise InputError(f"`ids` holds an id for each document, and is not one name; try ids=table[{ids!r}]")
    for number, (identifier, document) in enumerate(zip_longest(ids, documents, fillvalue=_RAN_OUT)):
        if identifier is _RAN_OUT or document is _RAN_OUT:
            fewer = "ids" if identifier is _RAN_OUT else "documents"
            raise InputError(f"the {fewer} ran out after {number:,}; give one id for each list that `pipe` yields")
        yield identifier, document


def with_documents(labelled: Labelled, ids: Iterable[Any] | None) -> Iterator[tuple[Any, Sentence]]:
    """Yield each sentence behind its document: the id that is given, else its own, else its list's position."""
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


def all_columns(properties: Sequence[str]) -> list[str]:
    """Return the header of `--format csv`, given the names of the proto-role properties, if any."""
    decided = [f"{name}_{what}" for name in properties for what in ("threshold", "decision")]
    proto_roles = ["proto_agent", "proto_patient", *decided] if properties else []
    return [*TABLE_COLUMNS, *properties, "document", "verbnet_role", *proto_roles, "head_word"]


def _proto_role_cells(argument: Argument) -> dict[str, Any]:
    if not argument.properties:
        return {}
    cells: dict[str, Any] = {"proto_agent": argument.proto_agent, "proto_patient": argument.proto_patient}
    thresholds = argument.properties.thresholds
    for name, decision in argument.properties.decisions.items():
        cells[f"{name}_threshold"], cells[f"{name}_decision"] = thresholds[name], decision
    return cells


def to_rows(sentences: Labelled, first: int = 0, *, ids: Iterable[Any] | None = None) -> Iterator[dict[str, Any]]:
    """Yield a row for each argument, as `pandas.DataFrame` takes them. `start` and `end` are character offsets.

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
                row = {**dict(zip(TABLE_COLUMNS, cells, strict=True)), **argument.properties.to_dict(), **if_known}
                row |= {"verbnet_role": argument.verbnet_role, **_proto_role_cells(argument)}
                yield {**row, "head_word": None if argument.head is None else sentence.tokens[argument.head]}


def csv_lines(rows: Iterable[Iterable[Any]]) -> str:
    """Return rows as CSV. Text that begins like a formula gets an apostrophe, or a spreadsheet would run it."""
    stream = io.StringIO()
    writer = csv.writer(stream)
    for row in rows:
        cells = [f"'{cell}" if cell and isinstance(cell, str) and _LIKE_A_FORMULA.match(cell) else cell for cell in row]
        writer.writerow(cells)
    return stream.getvalue()
