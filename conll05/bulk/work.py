"""What a worker does with a batch of records: read, label and format them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from conll05._support.errors import InputError, located
from conll05._support.settings import several
from conll05.bulk.inputs import Record
from conll05.core.frames import Sentence, sentence_from_tokens
from conll05.formats.kinds import TABLES
from conll05.formats.output import FOR_PEOPLE, WITHOUT_PROPERTIES, format_sentence
from conll05.formats.readers import read_sentence
from conll05.formats.tables import Columns
from conll05.text import given_tokens, tokenise
from conll05.text.documents import sentence_from_brackets
from conll05.text.language import is_passed_over

if TYPE_CHECKING:
    from conll05.pipeline import Labeler


@dataclass(frozen=True)
class Job:
    """The settings of a run. Workers get these, and each loads its own labeler."""

    input: str | None = None  # by default, a table if the file is named as one, and else running text
    format: str = "pretty"
    parser: str = "builtin"
    model: str | None = None
    properties: str | bool = True
    features: tuple[str, ...] = ()
    system: str = "learned"
    predicates: tuple[str, ...] = ()
    text_column: str | None = None
    id_column: str | None = None

    def __post_init__(self) -> None:
        for name in ("features", "predicates"):
            object.__setattr__(self, name, several(getattr(self, name)))

    @property
    def columns(self) -> Columns:
        return Columns(self.text_column, self.id_column)


class Done(NamedTuple):
    text: str
    size: int
    problems: list[str]
    properties: Sequence[str]  # the names of the proto-role properties, for a table's header
    has_foreign_text: bool
    predicates: set[int | str]  # those of the job's that were found


@lru_cache(maxsize=1)
def labeler_for(job: Job) -> Labeler:
    from conll05.pipeline import Labeler  # a process that only hands out work need not import the models

    is_unread = job.properties is True and job.format in WITHOUT_PROPERTIES
    return Labeler(job.model, job.parser, False if is_unread else job.properties, job.features, job.system)


def read_record(record: Record, kind: str) -> tuple[Sentence, Mapping[int, str] | None]:
    """A record's sentence, and its targets if the format names them."""
    if kind == "conll05":
        annotated = read_sentence(record.content).annotated()
        targets = {frame.predicate.index: frame.predicate.lemma for frame in annotated.frames}
        return sentence_from_tokens(annotated.words, annotated.trees.get("given")), targets
    if kind == "trees":
        return sentence_from_brackets(record.content), None
    return {"lines": tokenise, "tokens": given_tokens}.get(kind, lambda sentence: sentence)(record.content), None


def process(job: Job, first: int, records: Sequence[Record]) -> Done:
    """`first` is the number of records that came before. A bad record keeps its place, and is reported."""
    from conll05.models.named_predicates import find_named

    labeler = labeler_for(job)
    found: set[int | str] = set()
    sentences, named, problems = [], [], {}
    for number, record in enumerate(records):
        try:
            with located(record.source, record.line):
                sentence, targets = read_record(record, record.kind)
        except InputError as error:
            sentence, targets, problems[number] = Sentence("", error=error.cause), None, str(error)
        sentences.append(sentence)
        if job.predicates:
            matched = find_named([sentence], job.predicates, labeler.model.lexicon)
            targets = matched.verbs[0]
            found |= matched.found
        named.append(targets)
    properties = labeler.properties.names if labeler.properties else ()
    parts = []
    labelled = labeler.label(sentences, named)
    for number, (record, sentence) in enumerate(zip(records, labelled, strict=True)):
        # Someone who reads the output needs to be told a table's row, but knows which file was given.
        document = record.document if record.kind in TABLES or job.format not in FOR_PEOPLE else None
        parts.append(format_sentence(job.format, replace(sentence, document=document), first + number, properties))
        if sentence.error:
            problems.setdefault(number, str(InputError(sentence.error, record.source, record.line)))
    has_foreign_text = any(map(is_passed_over, labelled))
    in_order = [problems[number] for number in sorted(problems)]
    return Done("".join(parts), len(records), in_order, properties, has_foreign_text, found)
