"""The blocks whose sentences are to be cut: those that a document states, or those that plain text seems to have."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from conll05._support.patterns import lazy_regex
from conll05.text.blocks import BETWEEN_BLOCKS, Block
from conll05.text.broken_words import mended_words
from conll05.text.cleaning import as_prose, as_seen, edited_by
from conll05.text.lead_ins import with_items_in_a_line
from conll05.text.lines import asked_breaks, headlines, sentence_lines
from conll05.text.lists import Cut, Nesting, list_cuts, typed_cuts
from conll05.text.markup import emphasis, links, tags
from conll05.text.sentences import SENTENCE_BREAK
from conll05.text.traced import Excerpt, TracedBlock, TracedText, traced

_PARAGRAPH_BREAK = lazy_regex(rf"\n[^\S\n]*\n|{SENTENCE_BREAK}")


def guessed_blocks(excerpts: Iterable[Excerpt]) -> Iterator[TracedBlock]:
    """Find the blocks of plain text from its blank lines, list markers and line lengths, and take out any markup."""
    nesting = Nesting()
    for excerpt in excerpts:
        seen = as_seen(edited_by(traced(*excerpt), tags))
        for written in seen.split(_PARAGRAPH_BREAK):
            if not written.text.strip():
                continue
            paragraph = edited_by(written, links, emphasis)
            for block in _cut_at_items(TracedBlock(paragraph, excerpt), list_cuts(paragraph.text), nesting):
                prose = as_prose(edited_by(block.content, headlines, mended_words))
                yield from _cut_at_breaks(block, edited_by(prose, sentence_lines))


def stated_blocks(blocks: Iterable[Block]) -> Iterator[TracedBlock]:
    """Trace a document's blocks to its `text_of`. Only a list that its author typed by hand adds to them."""
    nesting, start, is_item_due = Nesting(), 0, False
    for text, kind, depth, opens_list in blocks:
        stated = TracedBlock(as_seen(traced(text, start)), Excerpt(text, start), kind, depth, opens_list)
        cuts = list(typed_cuts(stated.content.text, is_item_due))
        if kind != "paragraph":  # what opens an item or a heading is its text
            cuts = [cut for cut in cuts if cut.start]
        for block in _cut_at_items(stated, cuts, nesting):
            yield from _cut_at_breaks(block, edited_by(as_prose(block.content), asked_breaks))
        is_item_due = bool(cuts) or text.rstrip().endswith(":")
        start += len(text) + len(BETWEEN_BLOCKS)


def _cut_at_items(block: TracedBlock, cuts: Iterable[Cut], nesting: Nesting) -> Iterator[TracedBlock]:
    """Cut a block at its typed markers, and then at the items that run on inside a sentence."""
    size = len(block.content.text)
    for cut, following in pairwise([Cut(0, 0), *cuts, Cut(size, size)]):
        content = block.content.part(cut.end, following.start)
        if cut.marker:
            yield from with_items_in_a_line(block.item(content, *nesting.place(cut.marker)))
        elif content.text.strip():
            depth = block.depth + nesting.close(_indent_in_list(content.text))
            yield from with_items_in_a_line(block._replace(content=content, depth=depth))


def _indent_in_list(paragraph: str) -> int:
    """Return how far a paragraph is indented. One that leads up to a list of its own is in no other."""
    text = paragraph.lstrip("\r\n")
    return 0 if text.rstrip().endswith(":") else len(text) - len(text.lstrip())


def _cut_at_breaks(block: TracedBlock, prose: TracedText) -> Iterator[TracedBlock]:
    """Give a block its cleaned text. What follows a `SENTENCE_BREAK` there is a paragraph of its own."""
    passages = (passage for passage in prose.split(_PARAGRAPH_BREAK) if passage.text.strip())
    yield block._replace(content=next(passages, traced("")))
    yield from map(block.paragraph, passages)
