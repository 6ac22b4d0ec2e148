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
    inner: dict[int, Answers]  # by position, for the documents that lie wholly in the batch
    done: Done  # with no texts yet


class Drafted(NamedTuple):
    """What a worker gives back for one batch, if its sentences must be read in order before they are written.

    It has the clues of only the first and last documents, which may reach into other batches.
    """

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


def _inner_answers(labeler: Labeler, clues: Sequence[Clues], opens_document: Sequence[bool]) -> dict[int, Answers]:
    """Read the documents that begin and end in this batch. Most rows of a table do, and need wait for no other."""
    from conll05.events.in_order import Reader

    openings = [number for number, opens in enumerate(opens_document) if opens]
    if not openings or not labeler.pronouns:
        return {}
    inner = slice(openings[0], openings[-1])
    return dict(enumerate(Reader(labeler.pronouns).read(clues[inner], opens_document[inner]), inner.start))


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
    clues, opens_document = [draft.clues for draft in drafts], [record.opens_document for record in records]
    inner = _inner_answers(labeler, clues, opens_document)
    outer = [number for number in range(len(records)) if number not in inner]
    unwritten = Parcel(Unwritten(entries, [draft.participants for draft in drafts], inner, done))
    return Drafted([clues[number] for number in outer], [opens_document[number] for number in outer], unwritten)


def write_batch(job: Job, unwritten: Parcel[Unwritten], answers: Sequence[Answers] = ()) -> Done:
    """Format a labelled batch, with any answers to the clues that it sent out."""
    from conll05.events.drafts import Draft
    from conll05.events.in_order import with_answers

    entries, participants, inner, done = unwritten.open()
    outer, texts = iter(answers), []
    for number, entry in enumerate(entries):
        if job.needs_referents:
            its_answers = inner[number] if number in inner else next(outer)
            entry = entry._replace(sentence=with_answers(Draft(entry.sentence, participants[number]), its_answers))
        texts.append(FORMATS[job.format].write(entry))
    return done._replace(texts=texts)


def process(job: Job, first: int, records: Sequence[Record]) -> Done:
    """Label and format a batch in one go, for a job that needs no referents."""
    return write_batch(job, draft_batch(job, first, records).unwritten)
