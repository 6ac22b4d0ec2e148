"""Reading a line, a text or a stream of lines as `Sentence`s."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, starmap

import regex

from conll05._support.progress import Notices
from conll05.core.frames import Sentence, Span
from conll05.text.cleaning import as_read, as_seen
from conll05.text.lead_ins import with_lead_ins
from conll05.text.sentences import SENTENCE_BREAK, sentence_spans
from conll05.text.stand_in import stand_in_for
from conll05.text.tokens import token_spans
from conll05.text.traced import TracedText, traced
from conll05.text.transcripts import RUN_ON, likely_starts

_TOKEN = regex.compile(r"\S+")
_PARAGRAPH_BREAK = regex.compile(rf"\n[^\S\n]*\n|{SENTENCE_BREAK}")
_BLOCK = 100_000  # characters of one paragraph that are held in memory


def tokenise(line: str) -> Sentence:
    """Tokenise text that is one sentence."""
    read = as_read(as_seen(traced(line)))
    return Sentence(line, *_tokens_and_offsets(read, token_spans(stand_in_for(read.text))))


def given_tokens(line: str) -> Sentence:
    """Take the spaces of a line as its tokenisation."""
    return Sentence(line, *_tokens_and_offsets(traced(line), [match.span() for match in _TOKEN.finditer(line)]))


def split_sentences(
    text: str, shift: int = 0, notices: Notices | None = None, starts: Sequence[int] | None = None
) -> Iterator[Sentence]:
    """Split and tokenise running text, which begins at position `shift` of the input.

    A blank line always ends a sentence. A single line break is a space, unless the lines are plainly not wrapped prose.
    If another tool has found where sentences begin, those `starts` are taken in place of our reading of full stops.
    """
    return with_lead_ins(_with_gaps(text, shift, _sentences(text, shift, notices or Notices(), starts)))


def _with_gaps(text: str, shift: int, sentences: Iterable[Sentence]) -> Iterator[tuple[str, Sentence]]:
    """Put before each sentence the text between it and the last, such as a line break and a list's marker."""
    end = 0
    for sentence in sentences:
        yield "\n" * (not end) + text[end : sentence.start - shift], sentence
        end = sentence.offsets[-1][1] - shift


def _sentences(text: str, shift: int, notices: Notices, given: Sequence[int] | None = None) -> Iterator[Sentence]:
    for paragraph in as_seen(traced(text, shift)).split(_PARAGRAPH_BREAK):
        for passage in as_read(paragraph).split(_PARAGRAPH_BREAK):
            stand_in = stand_in_for(passage.text)
            for start, end in sentence_spans(stand_in) if given is None else _spans_between(given, passage):
                if spans := token_spans(stand_in[start:end].rstrip()):
                    tokens, offsets = _tokens_and_offsets(passage, spans, start)
                    starts = likely_starts(tokens) if given is None else []
                    notices.say_if(starts, RUN_ON)
                    for part in starmap(slice, pairwise([0, *starts, len(tokens)])):
                        first, last = offsets[part][0][0], offsets[part][-1][1]
                        yield Sentence(text[first - shift : last - shift], tokens[part], offsets[part], start=first)


def _spans_between(starts: Sequence[int], passage: TracedText) -> Iterable[Span]:
    """Cut a passage at those positions of the input that lie inside it."""
    if not passage.text:
        return []
    inside = starts[bisect_right(starts, passage.origins[0]) : bisect_right(starts, passage.origins[-1])]
    return pairwise([0, *(bisect_left(passage.origins, start) for start in inside), len(passage.text)])


def _tokens_and_offsets(
    read: TracedText, spans: list[Span], shift: int = 0
) -> tuple[tuple[str, ...], tuple[Span, ...]]:
    """Each token as it is read, and where it was written. The spans count from `shift`."""
    text, origins, ends = read
    tokens = [text[shift + start : shift + end] for start, end in spans]
    offsets = [(origins[shift + start], ends[shift + end - 1]) for start, end in spans]
    return tuple(tokens), tuple(offsets)


def stream_sentences(lines: Iterable[str], notices: Notices | None = None) -> Iterator[Sentence]:
    """`split_sentences` for a file of any size."""
    return with_lead_ins(_streamed(lines, notices or Notices()))


def _streamed(lines: Iterable[str], notices: Notices) -> Iterator[tuple[str, Sentence]]:
    held: list[str] = []
    size, shift = 0, 0
    for line in lines:
        held.append(line)
        size += len(line)
        if line.strip() and size < _BLOCK:
            continue
        text = "".join(held)
        sentences = list(_sentences(text, shift, notices))
        done = len(text)
        if sentences and line.strip():  # the last sentence may go on in the next line, so it is read again
            restart = _restart(text, sentences, shift)
            if len(text) - restart < _BLOCK // 2:
                done = restart
                sentences.pop()
        yield from _with_gaps(text, shift, sentences)
        held, size, shift = [text[done:]], len(text) - done, shift + done
    text = "".join(held)
    yield from _with_gaps(text, shift, _sentences(text, shift, notices))


def _restart(text: str, sentences: list[Sentence], shift: int) -> int:
    """Where the last sentence begins in the text, with any list marker before it."""
    start = sentences[-1].start - shift
    line_start = text.rfind("\n", 0, start) + 1
    shares_line = len(sentences) > 1 and sentences[-2].offsets[-1][1] - shift > line_start
    return start if shares_line else line_start
