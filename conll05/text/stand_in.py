"""What the rules for sentences and for tokens both read: a simplified copy of the text, and the abbreviations.

The *stand-in* is as long as the text, but has few kinds of space and quotation mark, which keeps the rules short. A
position in it is a position in the text. The list of abbreviations is the project's own, in data/abbreviations.txt.
"""

from functools import cache

import regex

from conll05._support.patterns import lazy_regex
from conll05.data import FOLDER

_SPACE = lazy_regex(r"[[\s\x00-\x1f\x7f-\x9f]--[ ]]", regex.VERSION1)
_PLAIN_QUOTES = str.maketrans({"’": "'", "ʼ": "'", "“": '"', "”": '"', "„": '"', "«": '"', "»": '"'})
_UNBROKEN = lazy_regex(
    r"""
      (?:https?://|www\.) [^\s<>"]* [^\s<>"'.,;:!?)\]]          # a web address, less the punctuation after it
    | (?<![\w.+-]) [\w.+-]{1,64} @ [\w-]+ (?:\.[\w-]+)+         # a mail address
    | (?<![\w@]) @ (?=\p{L})                                    # a handle
    | (?<=\w) & (?=\w)                                          # AT&T
    | (?<=\d) – (?=\d)                                          # 1914–18
    """,
    regex.VERBOSE,
)
_SIGNS_OF_UNBROKEN = ("://", "www.", "@", "&", "–")  # most text has none, and is spared the search


def stand_in_for(text: str) -> str:
    """Return a simpler text of the same length.

    Every space is a plain one, quotation marks are straight, and what must stay whole is a row of letters.
    """
    plain = _SPACE.sub(" ", text)
    if not plain.isascii():
        plain = plain.translate(_PLAIN_QUOTES)
    if any(sign in plain for sign in _SIGNS_OF_UNBROKEN):
        plain = _UNBROKEN.sub(lambda match: "x" * len(match[0]), plain)
    return plain


_NUMBER_WORDS = frozenset({"no.", "nos.", "vol.", "fig.", "art.", "sec.", "p.", "pp.", "ch."})


@cache
def _abbreviations() -> frozenset[str]:
    return frozenset((FOLDER / "abbreviations.txt").read_text(encoding="utf-8").split())


def is_abbreviation(word: str) -> bool:
    """Tell whether a word needs its last stop, as `Mr.` and `u.s.` do."""
    return word.endswith(".") and word[:-1].lower() in _abbreviations()


def is_number_word(word: str) -> bool:
    """Tell whether a word is an abbreviation only before a number, as `No.` and `fig.` are."""
    return word.lower() in _NUMBER_WORDS
