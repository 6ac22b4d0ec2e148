"""What a worker does with a batch of records: read and label them, and then format them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from conll05._support.errors import InputError
from conll05._support.workers import Parcel
from conll05.bulk.inputs import Record
from conll05.bulk.job import Job
from conll05.bulk.reading import read_batch
from conll05.core.frames import Sentence
from conll05.core.schemes import PROPBANK
from conll05.formats.kinds import TABLES
from conll05.output_formats import FORMATS, Entry
from conll05.text.language import is_passed_over

if TYPE_CHECKING:
    from conll05.events.drafts import Clues
    from conll05.events.in_order import Answers
    from conll05.events.referents.mentions import Participants
    from conll05.pipeline import Labeler


class Done(NamedTuple):
    """What a worker gives back for one batch."""

    texts: list[str]  # one for each record
    certainties: list[float]
    problems: list[str]
    properties: Sequence[str]  # the names of the proto-role properties, for a table's header
    has_foreign_text: bool
    predicates: set[int | str]  # those of the job's that were found
    has_other_predicates: bool  # the input names some that the job's `pos` leaves out


class Unwritten(NamedTuple):
    """A labelled batch, as it waits for its referents."""

    entries: list[Entry]
    participants: list[tuple[Participants, ...]]  # as each sentence's `Draft` has them
    done: Done  # with no texts yet


class Drafted(NamedTuple):
    """What a worker gives back for one batch, if its sentences must be read in order before they are written."""

    clues: list[Clues]
    opens_document: list[bool]
    unwritten: Parcel[Unwritten]


def certainty(sentence: Sentence) -> float:
    """Return the probability of a sentence's least likely argument. A verb with none is the most doubtful."""
    if not sentence.frames:  # a verb may have been missed, unless this is a mere greeting or heading
        return 0.5 if len(sentence.tokens) > 4 else 1.0
    return min(min((argument.score for argument in frame.arguments), default=0.0) for frame in sentence.frames)


@lru_cache(maxsize=1)
def labeler_for(job: Job) -> Labeler:
    """Return the labeler that a job asks for. Each process loads it once."""
    from conll05.pipeline import Labeler  # a process that only hands out work need not import the models

    is_unread = job.properties is True and not FORMATS[job.format].has_properties
    is_bundled = job.system == "learned" and not job.model  # a model's file knows its own scheme
    is_later = is_bundled and FORMATS[job.format].is_of_later_propbank
    scheme = job.scheme or (PROPBANK if is_later else None)
    properties = not is_unread and job.properties
    return Labeler(job.model, job.parser, properties, job.features, job.system, job.pos, scheme, job.needs_referents)


def _entry(job: Job, record: Record, sentence: Sentence, number: int, properties: Sequence[str]) -> Entry:
    # Someone at a terminal needs to be told a table's row, but knows which file was given.
    is_obvious = FORMATS[job.format].is_for_terminal and record.kind not in TABLES
    sentence = replace(sentence, document=None if is_obvious else record.document)
    opens_document = record.opens_document or job.least_certain_first  # sorting parts a document's sentences
    read_from = record.content if record.kind == "conllu" else None
    return Entry(sentence, number, properties, read_from, opens_document)


def draft_batch(job: Job, first: int, records: Sequence[Record]) -> Drafted:
    """Read and label the records, after the `first` that came before. A bad one keeps its place."""
    from conll05.models.named_predicates import find_named

    labeler = labeler_for(job)
    batch = read_batch(records, job.pos)
    sentences, named = [read.sentence for read in batch], [read.predicates for read in batch]
    found: set[int | str] = set()
    if job.predicates:
        for number, sentence in enumerate(sentences):
            matched = find_named([sentence], job.predicates, labeler.model.lexicon, job.pos)
            named[number] = matched.verbs[0]
            found |= matched.found
    drafts = labeler.draft(sentences, named)
    labelled = [draft.sentence for draft in drafts]

    properties = labeler.properties.names if labeler.properties else ()
    entries, problems = [], []
    for number, (record, read, sentence) in enumerate(zip(records, batch, labelled, strict=True), first):
        entries.append(_entry(job, record, sentence, number, properties))
        if sentence.error:
            problems.append(read.problem or str(InputError(sentence.error, record.source, record.line)))
    has_foreign_text = any(map(is_passed_over, labelled))
    has_others = not job.predicates and any(read.has_other_predicates for read in batch)
    done = Done([], list(map(certainty, labelled)), problems, properties, has_foreign_text, found, has_others)
    unwritten = Unwritten(entries, [draft.participants for draft in drafts], done)
    opens_document = [record.opens_document for record in records]
    return Drafted([draft.clues for draft in drafts], opens_document, Parcel(unwritten))


def write_batch(job: Job, unwritten: Parcel[Unwritten], answers: Sequence[Answers] = ()) -> Done:
    """Format a labelled batch, with any answers that its documents gave."""
    from conll05.events.drafts import Draft
    from conll05.events.in_order import with_answers

    entries, participants, done = unwritten.open()
    for number, its_answers in enumerate(answers):
        draft = Draft(entries[number].sentence, participants[number])
        entries[number] = entries[number]._replace(sentence=with_answers(draft, its_answers))
    return done._replace(texts=list(map(FORMATS[job.format].write, entries)))


def process(job: Job, first: int, records: Sequence[Record]) -> Done:
    """Label and format a batch in one go, for a job that needs no referents."""
    return write_batch(job, draft_batch(job, first, records).unwritten)
