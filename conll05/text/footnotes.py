"""Footnote marks after punctuation, which hide the end of a sentence: `fell.¹`, `fell.[3]`, `fell.12`, `fell.*`.

Citations in square brackets, which would become part of a name, are here too: `Ruiz et al. [6, 11]`.
"""

from collections.abc import Iterator

import regex

from conll05._support.patterns import lazy_regex
from conll05.core.english import MODALS
from conll05.text.stand_in import is_abbreviation, is_number_word
from conll05.text.traced import Edit
from conll05.text.words import UNFINISHED, awaits_object, words_before

_CLOSERS = r"""["'”’»)\]]"""
_RAISED = r"[⁰¹²³⁴-⁹]++(?:[,˒–⁻-][⁰¹²³⁴-⁹]++)*+|[†‡]++"
_NUMBERS = r"[1-9]\d{0,2}(?:[,–-]\d{1,2})*+"
_BRACKETED = r"\[(?:(?:\^|note\ )?\d{1,3}(?:[,–-]\ ?\d{1,3})*+|[a-z]|(?:citation|clarification)\ needed)\]"
_NEW_SENTENCE = r"""(?=\s*+$|\s++["'“‘(\[•*-]?\s?\p{Lu}|[^\S\n]*+\n\s*+\d+[.)])"""
_FOOTNOTE = lazy_regex(
    rf"""
    [.?!,;:] (?<=[^\s.].|\.\.\.) {_CLOSERS}{{0,3}}+
    (?: (?P<mark> (?:{_RAISED}|{_BRACKETED})++ )                        # These can be nothing else.
      | (?<![,;:]) (?P<mark> (?:\ ?{_BRACKETED})++ | \*{{1,3}} | (?P<number>{_NUMBERS}) ) {_NEW_SENTENCE}
    )
    """,
    regex.VERBOSE,
)
# What a full stop follows when it is not part of a decimal, a version or a file's name.
_PLAIN_WORD = lazy_regex(r"""(?r)(?<![^\s"“‘(–—-])[\p{L}'’]{2,}\.|[%"”’)\]]\.""")
_VERSIONS_AND_PRICES = frozenset({"ver.", "rel.", "rs.", "pt.", "para.", "chap.", "op."})  # ver.2, Rs.500

_SOURCE = r"(?:[1-9]\d{0,2}|(?:\p{Lu}[\p{L}.&,'’\s-]{1,60})?(?:1[5-9]|20)\d\d[a-z]?)"  # 6, 2004 or Ruiz et al., 2004
_ONE_CITATION = rf"\[{_SOURCE}(?:\s?[,;–-]\s?{_SOURCE})*+(?:,\ pp?\.\ ?[\d–-]++)?\]"
_CITATION = lazy_regex(
    rf"""
    (?<= (?:[\w%)”"]|\bal\.)\s | (?<![\w.])\p{{Lu}}\p{{Ll}}{{2,30}} | \bal\. )  # after a word, but not as in data[1]
    {_ONE_CITATION} (?:[,–-]?\ ?{_ONE_CITATION})*+ (?![\w(\[]|\ ?=)
    """,
    regex.VERBOSE,
)
_BEFORE_VALUE = frozenset({"see", "including", "returns", "interval", "range", "list", "array", "vector", "reference"})
_BEFORE_VERB = MODALS | {"i", "we"}


def citations(text: str) -> Iterator[Edit]:
    """Take out each citation, unless the sentence needs it, as in "shown in [6]" and "we follow [6]"."""
    for match in _CITATION.finditer(text) if "[" in text else ():
        words = words_before(text, match.start())
        last = words[-1] if words else ""
        # Only a plain sign of a verb counts, since "prices rose [6]" and "earlier studies [6]" are far more common.
        is_object = last in _BEFORE_VALUE or (len(words) > 1 and words[-2] in _BEFORE_VERB and awaits_object(words))
        if last not in UNFINISHED and not is_object:
            yield Edit(*match.span())


def footnote_marks(text: str) -> Iterator[Edit]:
    """Put a space in place of each mark."""
    for match in _FOOTNOTE.finditer(text):
        if not match["number"] or _is_footnote_number(text, match.start("number")):
            yield Edit(*match.span("mark"), " ")


def _is_footnote_number(text: str, position: int) -> bool:
    """Tell whether a number marks a footnote: after `fell.` or `fell."`, but not `3.`, `libc.so.` or `Fig.`."""
    if text[position - 1] != ".":
        return True
    if not (match := _PLAIN_WORD.match(text, 0, position)):  # (?r) matches backwards from `position`
        return False
    word = match[0].lower()
    return not (is_abbreviation(word) or is_number_word(word) or word in _VERSIONS_AND_PRICES)
