"""Telling a line break that ends a sentence, as in a list of titles with no stops, from one that only wraps prose."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean

import regex

from conll05._support.patterns import lazy_regex
from conll05.text.sentences import SENTENCE_BREAK
from conll05.text.traced import Edit
from conll05.text.words import OPENERS, UNFINISHED

# Prose is taken to be wrapped at 40 columns or more, and to fill three quarters of a line. Both are rough guesses.
NARROWEST, FULL = 40, 0.75
_WIDEST = 130  # columns; nobody wraps at more
_ASIDE_OF_HEADLINE = lazy_regex(r"<[^<>]*+>|\bMa?c(?=\p{Lu})|\bvs?\b|(?<=\p{Lu})['’]?s\b")  # <Acme>, McLEAN, CDs
_LINE = lazy_regex(r"\S[^\n]*+")
_STOPS, _CLOSERS = (".", "?", "!"), "\"'”’) \t\r\n"


def ends_early(lines: Sequence[str], number: int, full: float) -> bool:
    """Tell whether wrapping cannot have ended this line, since the next word would have fitted on it."""
    return len(lines[number].rstrip()) + 1 + len(lines[number + 1].strip().partition(" ")[0]) < full


def _first_letter(line: str) -> str:
    return next(filter(str.isalnum, line), "")


def may_end(line: str) -> bool:
    """Tell whether a sentence could end with this line, as it cannot with "signed by"."""
    last = line.split()[-1]
    return last.lower() not in UNFINISHED and not last.endswith((",", "-", "–", "—", "/", "&"))


def _is_a_sentence_a_line(lines: Sequence[str]) -> bool:
    """Tell whether each line is a sentence.

    Nearly all such lines begin with a capital, or else they are of any length and few have stops.
    """
    breaks = range(len(lines) - 1)
    longest = max(len(line.rstrip()) for line in lines)
    has_last_stop = lines[-1].rstrip(_CLOSERS).endswith(_STOPS)
    capitalised = fmean(not _first_letter(line).islower() and not line.isupper() for line in lines[1:])
    if capitalised >= 0.75 and len(lines) > 3:
        return True
    if has_last_stop and len(lines) < 10 or fmean(map(may_end, lines[:-1])) < 0.85:
        return False
    has_even_starts = capitalised == 1 or _first_letter(lines[0]).islower()
    full = FULL * (max(NARROWEST, longest) if has_even_starts else longest)
    return fmean(ends_early(lines, number, full) for number in breaks) >= 0.4


def sentence_lines(paragraph: str) -> Iterator[Edit]:
    """Put a sentence break after each line that is a sentence or a heading, though it has no full stop."""
    position = 0
    for passage in paragraph.split(SENTENCE_BREAK) if "\n" in paragraph.strip() else ():
        matches = list(_LINE.finditer(passage))
        for number in _last_lines([match[0] for match in matches]):
            yield Edit(position + matches[number].end(), position + matches[number].end() + 1, SENTENCE_BREAK)
        position += len(passage) + 1


def _last_lines(lines: Sequence[str]) -> Iterator[int]:
    """Yield the numbers of the lines that end a sentence without a stop."""
    if len(lines) < 2:
        return
    is_list, width = _is_a_sentence_a_line(lines), max(len(line.rstrip()) for line in lines)
    for place, (line, following) in enumerate(zip(lines, lines[1:], strict=False)):
        first = following.split()[0]
        is_short = ends_early(lines, place, FULL * max(NARROWEST, width) if first.lower() in OPENERS else width / 2)
        is_heading = first[0].isupper() and first != "I" and (is_short or len(line) > _WIDEST)
        if (is_list or is_heading) and may_end(line) and not line.rstrip(_CLOSERS).endswith(_STOPS):
            yield place


def _is_in_capitals(line: str) -> bool:
    return line.isupper() or (not line[-3:].islower() and _ASIDE_OF_HEADLINE.sub("", line).isupper())


def headlines(paragraph: str) -> Iterator[Edit]:
    """Put a sentence break after each headline in capitals, of one line or two, that has its text right under it.

    A longer run of capitals, or one that stops in mid-sentence, is wrapped prose, as in a licence. Of NLTK's 2,141
    Reuters articles on acquisitions, this leaves 9 with the first line inside a longer sentence, in place of 1,967.
    """
    lines = list(_LINE.finditer(paragraph))
    capitals: int | None = 0  # lines in capitals since a sentence ended; None inside an ordinary sentence
    for line, following in pairwise(lines):
        text = line[0].rstrip()
        capitals = capitals + 1 if capitals is not None and _is_in_capitals(text) else None
        if capitals in (1, 2) and _is_headline(paragraph, line, following):
            yield Edit(line.end(), line.end() + 1, SENTENCE_BREAK)
        if text.rstrip(_CLOSERS).endswith(_STOPS):
            capitals = 0


def _indent(paragraph: str, line: regex.Match[str]) -> int:
    return line.start() - paragraph.rfind("\n", 0, line.start()) - 1


def _is_headline(paragraph: str, line: regex.Match[str], following: regex.Match[str]) -> bool:
    """Tell whether a line in capitals is set off from the next: by an indent, by ending early, or by a new sentence."""
    text, first = following[0].rstrip(), following[0].split()[0]
    if text.isupper() or _first_letter(text).islower() or not may_end(line[0]):
        return False
    if _indent(paragraph, following) > _indent(paragraph, line) or (first.istitle() and first.lower() in OPENERS):
        return True
    return len(line[0].split()) > 1 and len(line[0]) + 1 + len(first) <= len(text)


def asked_breaks(text: str) -> Iterator[Edit]:
    """Put a sentence break at each line break that an author asked for, unless the sentence plainly goes on."""
    for line, following in pairwise(_LINE.finditer(text)) if "\n" in text else ():
        goes_on = not may_end(line[0]) or _first_letter(following[0]).islower()
        if not goes_on or line[0].rstrip().endswith((":", ";")):
            yield Edit(line.end(), line.end() + 1, SENTENCE_BREAK)
