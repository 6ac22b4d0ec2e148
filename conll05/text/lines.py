"""Telling a line break that ends a sentence, as in a list of titles with no stops, from one that only wraps prose."""

from collections.abc import Iterator, Sequence
from statistics import fmean

import regex

from conll05.text.sentences import SENTENCE_BREAK
from conll05.text.traced import Edit
from conll05.text.words import OPENERS, UNFINISHED

# Prose is taken to be wrapped at 40 columns or more, and to fill three quarters of a line. Both are rough guesses.
NARROWEST, FULL = 40, 0.75
_WIDEST = 130  # columns; nobody wraps at more
_LINE = regex.compile(r"\S[^\n]*+")
_STOPS, _CLOSERS = (".", "?", "!"), "\"'”’) \t\r\n"


def ends_early(lines: Sequence[str], number: int, full: float) -> bool:
    """Tell whether wrapping cannot have ended this line, since the next word would have fitted on it."""
    return len(lines[number].rstrip()) + 1 + len(lines[number + 1].strip().partition(" ")[0]) < full


def _first_letter(line: str) -> str:
    return next(filter(str.isalnum, line), "")


def _may_end(line: str) -> bool:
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
    if has_last_stop and len(lines) < 10 or fmean(map(_may_end, lines[:-1])) < 0.85:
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
        if (is_list or is_heading) and _may_end(line) and not line.rstrip(_CLOSERS).endswith(_STOPS):
            yield place
