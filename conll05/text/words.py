"""What the rules for reading text know of English words, before any is tagged."""

from functools import cache
from typing import Any

from conll05._support import archive
from conll05.core.english import (
    ARTICLES,
    DEMONSTRATIVES,
    FINITE_AUXILIARIES,
    POSSESSIVE_DETERMINERS,
    SUBJECT_PRONOUNS,
)

INFLECTIONS = ("s", "es", "ed", "ing", "er", "est", "ly")

# Words that are seldom capitalised except at the start of a sentence. "Your" also opens a title: Your Honour.
_OTHER_OPENERS = """after although and as at but for however if in many most now on since so some then there what when
while"""
_DETERMINERS = ARTICLES | DEMONSTRATIVES | (POSSESSIVE_DETERMINERS - {"your"})
OPENERS = SUBJECT_PRONOUNS | _DETERMINERS | frozenset(_OTHER_OPENERS.split())

# Words that seldom end a sentence. "Her" often does, as an object.
_CONNECTIVES = """about after against and as at because before between but by during for from if in into nor of on or
than that through to under until via when where whether which while who whose with"""
UNFINISHED = FINITE_AUXILIARIES | ARTICLES | (POSSESSIVE_DETERMINERS - {"her"}) | frozenset(_CONNECTIVES.split())


@cache
def _lists() -> dict[str, Any]:
    """Read the word lists when they are first asked for, since most texts never need them."""
    with archive.opened(archive.BUNDLED / "words.zip", "words") as lists:
        return lists


def _stems(word: str, endings: tuple[str, ...], shortest: int) -> list[str]:
    stems = [word.removesuffix(ending) for ending in endings if word.endswith(ending)]
    return [spelling for stem in stems if len(stem) >= shortest for spelling in (stem, stem + "e")]


def is_word(spelling: str) -> bool:
    """Tell whether WordNet, or the common words of plain text, have a word or the stem that it inflects."""
    word, lists = spelling.lower(), _lists()
    spellings = (word, *_stems(word, INFLECTIONS, 4))
    return any(spelling in lists["parts_of_speech"] or spelling in lists["clusters"] for spelling in spellings)


def may_be_verb(word: str) -> bool:
    """Tell whether a lower-case word is a verb's plain form, such as "sell"."""
    return word in _lists()["verb_classes"]


def may_be_finite(word: str) -> bool:
    """Tell whether a lower-case word could be the verb after a singular subject: "is", "sells" or "sold"."""
    is_irregular = word in _lists()["irregular"] and not word.endswith("ing")
    return word in FINITE_AUXILIARIES or is_irregular or any(map(may_be_verb, _stems(word, ("s", "es", "ed"), 2)))
