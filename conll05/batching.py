"""Labelling any number of sentences in batches that fit in memory, so that one bad sentence costs no other."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from conll05._support.limits import MAX_TOKENS
from conll05.core.frames import Sentence
from conll05.events.drafts import Draft
from conll05.models.named_predicates import Verbs
from conll05.text.language import is_foreign

BATCH = 256  # sentences to label at once: enough to keep numpy busy
_SHORT = 50  # tokens
_ROOM = BATCH * _SHORT**2  # in a batch: candidates can grow with the square of a sentence's length

Stages = Callable[[Sequence[Sentence], Sequence[Verbs]], list[Draft]]


def label_in_batches(
    run_stages: Stages, sentences: Sequence[Sentence], named: Sequence[Verbs] | None = None
) -> list[Draft]:
    """Return the labelled sentences in order. One that is over the limit gets an `error`; a foreign one is left."""
    sentences = [_within_limit(sentence) for sentence in sentences]
    results = list(map(Draft, sentences))
    for numbers in _batches_by_length(sentences):
        batch = [sentences[number] for number in numbers]
        verbs = [named[number] if named else None for number in numbers]
        for number, draft in zip(numbers, _label_batch(run_stages, batch, verbs), strict=True):
            results[number] = draft
    return results


def _within_limit(sentence: Sentence) -> Sentence:
    if len(sentence.tokens) <= MAX_TOKENS or is_foreign(sentence.tokens):
        return sentence
    cause = f"the sentence has {len(sentence.tokens):,} tokens, and the limit is {MAX_TOKENS:,}; split it"
    return replace(sentence, tree=None, frames=(), error=cause)


def _batches_by_length(sentences: Sequence[Sentence]) -> Iterator[list[int]]:
    """Yield batches of the positions of the sentences that can be labelled. Long ones come fewer at a time."""
    batch: list[int] = []
    room = _ROOM
    for number, sentence in enumerate(sentences):
        if sentence.tokens and not sentence.error and not is_foreign(sentence.tokens):
            batch.append(number)
            room -= max(len(sentence.tokens), _SHORT) ** 2
            if room <= 0:
                yield batch
                batch, room = [], _ROOM
    if batch:
        yield batch


def _label_batch(run_stages: Stages, sentences: Sequence[Sentence], named: Sequence[Verbs]) -> list[Draft]:
    """Label a batch. If memory runs out, try its sentences one at a time, so that only the one at fault fails."""
    with suppress(MemoryError):
        return run_stages(sentences, named)
    if len(sentences) == 1:
        return [Draft(replace(sentences[0], frames=(), error="there is not enough memory for the sentence; split it"))]
    labelled = []
    for sentence, verbs in zip(sentences, named, strict=True):
        labelled += _label_batch(run_stages, [sentence], [verbs])
    return labelled
