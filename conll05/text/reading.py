"""Reading a line, a text, a stream of lines or a document as `Sentence`s. Each is read as blocks, and those are cut."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, starmap

from conll05._support.patterns import lazy_regex
from conll05._support.progress import Notices
from conll05.core.frames import Sentence, Span
from conll05.text.blocks import Block
from conll05.text.layout import guessed_blocks, stated_blocks
from conll05.text.lead_ins import with_lead_ins, with_unmarked_items
from conll05.text.sentences import sentence_spans
from conll05.text.stand_in import stand_in_for
from conll05.text.tokens import token_spans
from conll05.text.traced import Excerpt, TracedBlock, TracedText, traced
from conll05.text.transcripts import RUN_ON, likely_starts

_TOKEN = lazy_regex(r"\S+")
_HELD = 100_000  # characters of one paragraph that are held in memory
_TAIL = 30  # of its last lines, among which it is cut


def tokenise(line: str) -> Sentence:
    """Tokenise text that is one sentence."""
    tokens: list[str] = []
    offsets: list[Span] = []
    for block in guessed_blocks([Excerpt(line)]):
        words, places = _tokens_and_offsets(block.content, token_spans(stand_in_for(block.content.text)))
        tokens += words
        offsets += places
    return Sentence(line, tuple(tokens), tuple(offsets))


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
    return _sentences(guessed_blocks([Excerpt(text, shift)]), notices, starts)


def stream_sentences(lines: Iterable[str], notices: Notices | None = None) -> Iterator[Sentence]:
    """Split and tokenise running text of any size, as `split_sentences` does."""
    return _sentences(guessed_blocks(_excerpts(lines)), notices)


def block_sentences(blocks: Iterable[Block], notices: Notices | None = None) -> Iterator[Sentence]:
    """Split and tokenise a document's blocks. The sentences' offsets index `text_of(blocks)`."""
    return _sentences(stated_blocks(blocks), notices)


def _sentences(
    blocks: Iterable[TracedBlock], notices: Notices | None, starts: Sequence[int] | None = None
) -> Iterator[Sentence]:
    notices = notices or Notices()
    return with_lead_ins((block, _sentences_of(block, notices, starts)) for block in with_unmarked_items(blocks))


def _sentences_of(block: TracedBlock, notices: Notices, given: Sequence[int] | None) -> Iterator[Sentence]:
    stand_in = stand_in_for(block.content.text)
    for start, end in sentence_spans(stand_in) if given is None else _spans_between(given, block.content):
        if spans := token_spans(stand_in[start:end].rstrip()):
            tokens, offsets = _tokens_and_offsets(block.content, spans, start)
            starts = likely_starts(tokens) if given is None else []
            notices.say_if(starts, RUN_ON)
            for part in starmap(slice, pairwise([0, *starts, len(tokens)])):
                first, last = offsets[part][0][0], offsets[part][-1][1]
                yield Sentence(block.excerpt.between(first, last), tokens[part], offsets[part], start=first)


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


def _excerpts(lines: Iterable[str]) -> Iterator[Excerpt]:
    """Gather lines into paragraphs. One that is too long to hold is cut where a block or a sentence begins."""
    held: list[str] = []
    size, start = 0, 0
    for line in lines:
        held.append(line)
        size += len(line)
        if line.strip() and size < _HELD:
            continue
        text = "".join(held)
        done = size - _unfinished_length("".join(held[-_TAIL:])) if line.strip() else size
        yield Excerpt(text[:done], start)
        held, size, start = [text[done:]], size - done, start + done
    yield Excerpt("".join(held), start)


def _unfinished_length(tail: str) -> int:
    """Count the characters that the next line may continue: those of the last item, or else of the last sentence."""
    tail = tail[-_HELD // 2 :]
    blocks = [block for block in guessed_blocks([Excerpt(tail)]) if block.content.text]
    if not blocks:
        return 0
    *earlier, last = blocks
    line_start = tail.rfind("\n", 0, last.content.origins[0]) + 1
    if earlier and line_start:
        return len(tail) - line_start
    *_, (start, _end) = sentence_spans(stand_in_for(last.content.text).rstrip())
    return len(tail) - last.content.origins[start] if start or len(tail) < _HELD // 2 else 0
