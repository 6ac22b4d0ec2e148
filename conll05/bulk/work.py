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
from conll05.core.schemes import PROPBANK, entry_of
from conll05.formats.kinds import TABLES
from conll05.formats.readers import read_sentence
from conll05.formats.tables import Columns
from conll05.output_formats import FOR_PEOPLE, OF_LATER_PROPBANK, WITHOUT_PROPERTIES, format_sentence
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
    pos: str = "verb"
    scheme: str | None = None
    least_certain_first: bool = False

    def __post_init__(self) -> None:
        for name in ("features", "predicates"):
            object.__setattr__(self, name, several(getattr(self, name)))

    @property
    def columns(self) -> Columns:
        return Columns(self.text_column, self.id_column)


class Done(NamedTuple):
    texts: list[str]  # one for each record
    certainties: list[float]
    problems: list[str]
    properties: Sequence[str]  # the names of the proto-role properties, for a table's header
    has_foreign_text: bool
    predicates: set[int | str]  # those of the job's that were found


def certainty(sentence: Sentence) -> float:
    """Return the probability of a sentence's least likely argument. A verb with none is the most doubtful."""
    if not sentence.frames:  # a verb may have been missed, unless this is a mere greeting or heading
        return 0.5 if len(sentence.tokens) > 4 else 1.0
    return min(min((argument.score for argument in frame.arguments), default=0.0) for frame in sentence.frames)


@lru_cache(maxsize=1)
def labeler_for(job: Job) -> Labeler:
    from conll05.pipeline import Labeler  # a process that only hands out work need not import the models

    is_unread = job.properties is True and job.format in WITHOUT_PROPERTIES
    is_later = job.format in OF_LATER_PROPBANK and job.system == "learned" and not job.model  # a file knows its own
    scheme = job.scheme or (PROPBANK if is_later else None)
    return Labeler(job.model, job.parser, not is_unread and job.properties, job.features, job.system, job.pos, scheme)


def read_record(record: Record, pos: str) -> tuple[Sentence, Mapping[int, str] | None]:
    """A record's sentence, and its targets if the format names them."""
    kind = record.kind
    if kind == "conllu":
        return sentence_from_tokens(record.content.tokens()), None
    if kind == "conll05":
        annotated = read_sentence(record.content).annotated()
        targets = {it.predicate.index: entry_of(it) for it in annotated.frames if pos in ("all", it.predicate.pos)}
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
                sentence, targets = read_record(record, job.pos)
        except InputError as error:
            sentence, targets, problems[number] = Sentence("", error=error.cause), None, str(error)
        sentences.append(sentence)
        if job.predicates:
            matched = find_named([sentence], job.predicates, labeler.model.lexicon, job.pos)
            targets = matched.verbs[0]
            found |= matched.found
        named.append(targets)
    properties = labeler.properties.names if labeler.properties else ()
    parts = []
    labelled = labeler.label(sentences, named)
    for number, (record, sentence) in enumerate(zip(records, labelled, strict=True)):
        # Someone who reads the output needs to be told a table's row, but knows which file was given.
        document = record.document if record.kind in TABLES or job.format not in FOR_PEOPLE else None
        named_sentence = replace(sentence, document=document)
        parts.append(format_sentence(job.format, named_sentence, first + number, properties, record.content))
        if sentence.error:
            problems.setdefault(number, str(InputError(sentence.error, record.source, record.line)))
    has_foreign_text = any(map(is_passed_over, labelled))
    in_order = [problems[number] for number in sorted(problems)]
    return Done(parts, list(map(certainty, labelled)), in_order, properties, has_foreign_text, found)
