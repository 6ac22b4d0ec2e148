"""Footnote marks after punctuation, which hide the end of a sentence: `fell.¹`, `fell.[3]`, `fell.12`, `fell.*`."""

from collections.abc import Iterator

import regex

from conll05.text.stand_in import is_abbreviation, is_number_word
from conll05.text.traced import Edit

_CLOSERS = r"""["'”’»)\]]"""
_RAISED = r"[⁰¹²³⁴-⁹]++(?:[,˒–⁻-][⁰¹²³⁴-⁹]++)*+|[†‡]++"
_NUMBERS = r"[1-9]\d{0,2}(?:[,–-]\d{1,2})*+"
_BRACKETED = r"\[(?:(?:\^|note\ )?\d{1,3}(?:[,–-]\ ?\d{1,3})*+|[a-z]|(?:citation|clarification)\ needed)\]"
_NEW_SENTENCE = r"""(?=\s*+$|\s++["'“‘(\[•*-]?\s?\p{Lu}|[^\S\n]*+\n\s*+\d+[.)])"""
_FOOTNOTE = regex.compile(
    rf"""
    [.?!,;:] (?<=[^\s.].|\.\.\.) {_CLOSERS}{{0,3}}+
    (?: (?P<mark> (?:{_RAISED}|{_BRACKETED})++ )                        # These can be nothing else.
      | (?<![,;:]) (?P<mark> (?:\ ?{_BRACKETED})++ | \*{{1,3}} | (?P<number>{_NUMBERS}) ) {_NEW_SENTENCE}
    )
    """,
    regex.VERBOSE,
)
# What a full stop follows when it is not part of a decimal, a version or a file's name.
_PLAIN_WORD = regex.compile(r"""(?r)(?<![^\s"“‘(–—-])[\p{L}'’]{2,}\.|[%"”’)\]]\.""")
_VERSIONS_AND_PRICES = frozenset({"ver.", "rel.", "rs.", "pt.", "para.", "chap.", "op."})  # ver.2, Rs.500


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
