"""Hyphens that are no part of a word: that of `fin-ished` at the end of a line, and one that is typed for a dash."""

from collections.abc import Iterator

from conll05._support.patterns import lazy_regex
from conll05.core.english import COORDINATORS, FINITE_AUXILIARIES
from conll05.core.spelling import BRACKETS
from conll05.text.traced import Edit
from conll05.text.words import INFLECTIONS, OPENERS, is_word

_HYPHEN_AND_GAP = lazy_regex(r"[-‐‑](?<=(?P<left>[\p{L}\p{M}\d]+).)(?P<gap>\s+)(?=(?P<right>[\p{L}\p{M}\d]+))")
_POSSIBLE_DASH = lazy_regex(r"(?P<hyphen>-)(?<=(?<![\w./@-])(?P<left>\p{L}{2,}).)(?=(?P<right>\p{Ll}++|I) )")
_LITTLE_WORDS = "but because by from including not or such than to which who whose with without yet even especially"
_ENDS_A_COMPOUND = frozenset({"in", "on", "it", "most", "do", "have"})  # built-in, add-on, must-have
_AFTER_A_DASH = (OPENERS | FINITE_AUXILIARIES).union(_LITTLE_WORDS.split(), ["I"]) - _ENDS_A_COMPOUND
_LINE_BREAK = lazy_regex(r"[\n\r\f\u2028]")
_AFTER_A_HANGING_HYPHEN = (COORDINATORS - {"but"}) | {"to"}  # pre- and post-war
_SUFFIXES = frozenset({*INFLECTIONS, "able", "al", "ers", "ful", "ism", "ist", "less", "ment", "ness"})


def mended_words(text: str) -> Iterator[Edit]:
    """Close the gap after each hyphen that breaks a word, and drop the hyphen unless it is the word's own."""
    for match in _HYPHEN_AND_GAP.finditer(text):
        left, right = match["left"], match["right"]
        if f"-{left}-" in BRACKETS.values():  # -RRB- is whole
            continue
        hangs = right in _AFTER_A_HANGING_HYPHEN and not text.startswith("-", match.end("right"))
        if not _LINE_BREAK.search(match["gap"]):
            # Some programs paste a line break as a space. Only a piece that is no word shows that this was one.
            if not hangs and right.isalpha() and is_word(left + right) and not _are_two_words(left, right):
                yield Edit(*match.span())
        elif not _has_own_hyphen(left, right):
            if not hangs or is_word(left + right):
                yield Edit(*match.span())
        elif not hangs:
            yield Edit(*match.span("gap"))


def _are_two_words(left: str, right: str) -> bool:
    return is_word(left) and is_word(right) and right.lower() not in _SUFFIXES


def _has_own_hyphen(left: str, right: str) -> bool:
    if left[-1].isdigit() or right[0].isdigit():  # 62-year, COVID-19
        return True
    if is_word(left + right):
        return False
    if right[0].isupper() and not (left + right).isupper():  # anti-American
        return True
    return len(left) == 1 or is_word(f"{left}-{right}") or _are_two_words(left, right)


def dashes(text: str) -> Iterator[Edit]:
    """Read a hyphen as a dash if a little word follows that makes no compound: "It rose-after taxes-by half"."""
    for match in _POSSIBLE_DASH.finditer(text):
        left, right = match["left"], match["right"]
        is_compound = is_word(f"{left}-{right}") or (right == "for" and left.endswith(("ed", "paid")))  # hoped-for
        if right in _AFTER_A_DASH and is_word(left) and not is_compound:
            yield Edit(*match.span("hyphen"), "—")
