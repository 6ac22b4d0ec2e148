"""Tokens as the Penn Treebank cuts them (Marcus, Santorini and Marcinkiewicz, 1993).

Punctuation is set apart, but a word keeps its hyphens and inner stops, and a number its commas. Contractions are cut
into their parts: `ca n't`, `Kim 's`, `gon na`.
"""

from collections.abc import Iterator
from itertools import pairwise

import regex

from conll05._support.patterns import lazy_regex
from conll05.core.english import CLITICS
from conll05.core.frames import Span
from conll05.text.stand_in import is_abbreviation

_EMOJI = r"\p{Extended_Pictographic}\p{Regional_Indicator}"
_ALWAYS_ALONE = r"""?!;"‘()\[\]{}<>@\#$£€¥%&*•…‒–—―"""
_WORD_OR_MARK = lazy_regex(
    rf"""
      (?:                                           # A word is a row of
          [^ .,:'`\-{_ALWAYS_ALONE}{_EMOJI}]++      #   ordinary characters,
        | \.(?!\.) | -(?!-) | '(?!')                #   single stops, hyphens and apostrophes,
        | [,:](?=\d)                                #   and the marks in 1,000 and 9:30.
      )++
    | \.\.+ | -- | '' | ``                          # Marks of several characters.
    | \p{{Regional_Indicator}}{{1,2}}               # A flag.
    | (?=[{_EMOJI}])\X                              # An emoji, with its modifiers and joiners.
    | [^ ]                                          # Any other mark.
    """,
    regex.VERBOSE,
)
_CLOSERS = " \"')]}>"  # may follow a sentence's last stop
_OPENING_QUOTE = lazy_regex(r""" "(?! )| ''""")  # after a space, so it closes nothing
_OPENING_APOSTROPHE = lazy_regex(r"'(?=\w)(?!(?:s|m|d|ll|re|ve|t|n)\b)", regex.IGNORECASE)
_NEGATED = "do does did is are was were has have had ca could wo would should ai must need might sha"
BEFORE_NT = frozenset(_NEGATED.split())  # what is left of a verb when "n't" is cut from it
_FUSED: tuple[str, ...] = ("can not", "gim me", "gon na", "got ta", "lem me", "wan na", "d 'ye", "more 'n")
# Contractions typed without their apostrophes, of those that are no other common word.
_FUSED += tuple(f"{verb} nt" for verb in _NEGATED.split())
_FUSED += ("i m", "i ve", "you re", "you ve", "they re", "they ve", "we ve", "he s", "she s", "that s", "what s")
_FIRST_PART = {parts.replace(" ", ""): parts.split()[0] for parts in _FUSED}


def token_spans(sentence: str) -> list[Span]:
    """Return the tokens of a sentence's stand-in."""
    spans: list[Span] = []
    for start, end in pairwise([0, *_last_stop(sentence), len(sentence)]):
        for match in _WORD_OR_MARK.finditer(sentence, start, end):
            word = match[0]
            if "'" in word or word.lower() in _FIRST_PART:
                position = match.start()
                for part in _parts(word):
                    spans.append((position, position + len(part)))
                    position += len(part)
            else:
                spans.append(match.span())
    return spans


def _last_stop(sentence: str) -> Span | tuple[()]:
    """Find the stop that ends the sentence, if it has one. It is the only stop that is cut from its word."""
    body = sentence.rstrip(_CLOSERS)
    if not body.endswith(".") or body.endswith(".."):
        return ()
    if _OPENING_QUOTE.search(sentence, len(body)):
        return ()
    if is_abbreviation(sentence.rstrip().rpartition(" ")[2]):  # "in the U.S." keeps its stop
        return ()
    return len(body) - 1, len(body)


def _parts(word: str) -> Iterator[str]:
    """Cut quotation marks and clitics from a word: `'Kim's'` gives `'`, `Kim`, `'s` and `'`."""
    if _OPENING_APOSTROPHE.match(word):
        yield "'"
        word = word[1:]
    endings: list[str] = []
    for choices in (("'",), CLITICS):
        for ending in choices:
            stem = word[: -len(ending)]
            if stem.strip("'") and word[len(stem) :].lower() == ending:
                endings.insert(0, word[len(stem) :])
                word = stem
                break
    if first := _FIRST_PART.get(word.lower()):
        yield word[: len(first)]
        word = word[len(first) :]
    yield word
    yield from endings
