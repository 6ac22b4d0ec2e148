"""Pasted text as a person reads it, without what terminals, typesetting and web pages leave in it.

Each step gives edits to a `TracedText`, so every token can still be found in the text as it was written.
"""

from collections.abc import Callable, Iterable, Iterator

from conll05._support.patterns import lazy_regex
from conll05.core.spelling import LIGATURES, UNSEEN
from conll05.text.broken_words import dashes
from conll05.text.damage import apostrophes, missing_spaces, mojibake
from conll05.text.datelines import datelines
from conll05.text.footnotes import citations, footnote_marks
from conll05.text.markup import addressees, emoji, hashes, trailers
from conll05.text.sentences import SENTENCE_BREAK
from conll05.text.traced import Edit, TracedText
from conll05.text.words import is_word

_LIGATURE = lazy_regex(f"[{''.join(LIGATURES)}]")
_OTHER_SPACE = lazy_regex(r"[^\P{Zs} ]")
_SOFT_BREAK = lazy_regex(r"\u00ad[^\S\n]*+\n[^\S\n]*+(?=\p{L})")
_ZERO_WIDTH_WORDS = lazy_regex(
    r"(?<!\p{L})\p{L}++(?:(?P<gap>\u200b++)\p{L}++)+|(?<=\p{Ll}[.?!])(?P<gap>\u200b)(?=\p{Lu})"
)
_SPACED_ELLIPSIS = lazy_regex(r"\.(?<!\.\.)(?P<inside>(?:\s\.)+\s)\.(?![.\d])(?P<next>\s+(?=\p{Lu}))?")


def edited_by(text: TracedText, *steps: Callable[[str], Iterable[Edit]]) -> TracedText:
    """Apply the edits of each step in turn."""
    for step in steps:
        text = text.edited(step(text.text))
    return text


def as_seen(written: TracedText) -> TracedText:
    """Return the characters that a reader sees."""
    if written.text.isascii() and "\x1b" not in written.text:
        return written
    return edited_by(written, mojibake, _spaces, _ligatures, _soft_breaks, _zero_width_spaces, _unseen)


def as_prose(block: TracedText) -> TracedText:
    """Return the words that a reader takes from any block, with a `SENTENCE_BREAK` where no stop ends a sentence."""
    mended = edited_by(block, apostrophes, datelines, footnote_marks, citations, missing_spaces)
    return edited_by(mended, emoji, addressees, trailers, hashes, dashes, _spaced_ellipses)


def _spaces(text: str) -> Iterator[Edit]:
    """Make a plain space of each no-break or thin one."""
    return (Edit(*match.span(), " ") for match in _OTHER_SPACE.finditer(text))


def _ligatures(text: str) -> Iterator[Edit]:
    return (Edit(*match.span(), LIGATURES[match[0]]) for match in _LIGATURE.finditer(text))


def _soft_breaks(text: str) -> Iterator[Edit]:
    """Drop each soft hyphen at the end of a line, since it is never the word's own."""
    return (Edit(*match.span()) for match in _SOFT_BREAK.finditer(text))


def _zero_width_spaces(text: str) -> Iterator[Edit]:
    """Make a space of each one that parts two words or sentences. Most only offer a place to wrap a long word."""
    if "\u200b" not in text:
        return
    for match in _ZERO_WIDTH_WORDS.finditer(text):
        pieces = match[0].replace("\u200b", " ").split()
        if not pieces or (all(map(is_word, pieces)) and not is_word("".join(pieces))):
            yield from (Edit(*gap, " ") for gap in match.spans("gap"))


def _unseen(text: str) -> Iterator[Edit]:
    return (Edit(*match.span()) for match in UNSEEN.finditer(text))


def _spaced_ellipses(text: str) -> Iterator[Edit]:
    """Read `. . .` as `...`. A fourth dot before a capital is a full stop."""
    for match in _SPACED_ELLIPSIS.finditer(text):
        yield Edit(*match.span("inside"), ".")
        if match["next"] and match[0].count(".") == 4:
            yield Edit(*match.span("next"), SENTENCE_BREAK)
