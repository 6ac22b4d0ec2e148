"""What `conll05 explain` is asked about: the sentences of any input that `label` reads, with their verbs."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from conll05._support.errors import InputError, located
from conll05._support.progress import Notices, log
from conll05.bulk.inputs import Record
from conll05.bulk.reading import read_record
from conll05.core.frames import Sentence
from conll05.formats.kinds import TABLES
from conll05.models.named_predicates import Verbs, find_named
from conll05.pipeline import Labeler
from conll05.study.explanation.inquiry import Inquiry, check_length, unexplained
from conll05.study.explanation.pronouns import ContextReader, InContext
from conll05.study.explanation.records import Explanation
from conll05.study.explanation.verdicts import find_words, verdict_on
from conll05.text import split_sentences
from conll05.text.language import NOT_ENGLISH, is_foreign


class Question(NamedTuple):
    """A sentence to explain."""

    sentence: Sentence
    verbs: Verbs = None
    document: str | None = None  # a table's row
    error: str | None = None  # why it cannot be explained
    context: InContext | None = None  # its labels, and what the sentences before it show
    opens_document: bool = False


def _question(record: Record, pos: str) -> Question:
    """Read a record as a question. A bad one keeps its place, as in `label`."""
    sentence = Sentence("")
    document = record.document if record.kind in TABLES else None
    try:
        with located(record.source, record.line):
            sentence, verbs = read_record(record, pos)
            if sentence.error:
                raise InputError(sentence.error)
            check_length(sentence)
    except InputError as error:
        return Question(sentence, None, document, str(error))
    return Question(sentence, verbs, document)


def _report_unseen(flag: str, wanted: Sequence[str], seen: set[str], problem: str) -> None:
    """Warn of the names that were asked for and never seen. Raise an error if none at all was seen."""
    if unseen := [name for name in wanted if name not in seen]:
        message = f"{flag} {', '.join(map(repr, unseen))} {problem}"
        if not seen:
            raise InputError(message)
        log.warning(message)


def read_questions(
    labeler: Labeler, records: Iterable[Record], predicates: Sequence[str] = (), phrases: Sequence[str] = ()
) -> Iterator[Question]:
    """Yield a question for each sentence. If `predicates` or `phrases` are named, skip the sentences with none."""
    seen_predicates: set[str] = set()
    seen_phrases: set[str] = set()
    notices = Notices()
    reader = ContextReader(labeler)
    for record in records:
        question = _question(record, labeler.pos)._replace(opens_document=record.opens_document)
        notices.say_if(is_foreign(question.sentence.tokens), NOT_ENGLISH)
        if predicates and not question.error:
            named = find_named([question.sentence], predicates, labeler.model.lexicon, labeler.pos)
            seen_predicates.update(name for name in predicates if name.lower() in named.found)
            question = question._replace(verbs=named.verbs[0])
        reader.add(question.sentence, question.verbs, question.opens_document)
        if predicates and not question.error and not question.verbs:
            continue
        found = [words for words in phrases if find_words(question.sentence.tokens, words)]
        seen_phrases.update(found)
        if question.error:
            yield question
        elif found or not phrases:
            yield question._replace(context=reader.latest())
    _report_unseen(
        "--predicate", predicates, seen_predicates, "is nowhere a verb in the input; name a verb's word or lemma"
    )
    _report_unseen(
        "--phrase", phrases, seen_phrases, "is in no sentence that was explained; give whole words, in order"
    )


def in_context(labeler: Labeler, questions: Iterable[Question]) -> Iterator[Question]:
    """Yield the questions of whole documents, each labelled by this labeler."""
    reader = ContextReader(labeler)
    for question in questions:
        reader.add(question.sentence, question.verbs, question.opens_document)
        yield question if question.error else question._replace(context=reader.latest())


def questions_in(labeler: Labeler, text: str) -> Iterator[Question]:
    """Yield a question for each sentence of some running text."""
    sentences = list(split_sentences(text))
    for sentence in sentences:
        check_length(sentence)
    return in_context(labeler, map(Question, sentences))


def answer(labeler: Labeler, question: Question, member: int = 0, phrases: Sequence[str] = ()) -> Explanation:
    """Return the explanation.

    If `phrases` are named, each verb has the verdicts on those alone, constituents or not.
    """
    sentence = question.sentence
    if question.error:
        explanation = unexplained(sentence, f"Not explained: {question.error}")
        explanation["error"] = question.error
    else:
        explanation = Inquiry(labeler, sentence, question.verbs, member, question.context).explanation()
    if question.document:
        explanation["document"] = question.document
    if spans := [span for words in phrases for span in find_words(sentence.tokens, words)]:
        for verb in explanation["predicates"]:
            verb["phrases"] = [verdict_on(verb, span, sentence.tokens) for span in spans]
    return explanation
