"""What the rules for reading text know of English words, before any is tagged."""

from functools import cache
from typing import Any

from conll05._support import archive

INFLECTIONS = ("s", "es", "ed", "ing", "er", "est", "ly")
SUBJECTS = frozenset({"i", "we", "you", "he", "she", "it", "they"})
_AUXILIARIES = "am is are was were has have had do does did will would can could shall should may might must"
AUXILIARIES = frozenset(_AUXILIARIES.split())
_OPENERS = """a after although an and as at but for her his however if in its many most my now on our since so some
that the their then there these this those what when while"""
OPENERS = SUBJECTS.union(_OPENERS.split())  # seldom capitalised except at the start of a sentence
_UNFINISHED = """a about after against an and as at because before between but by during for from his if in into its my
nor of on or our than that the their through to under until via when where whether which while who whose with your"""
UNFINISHED = AUXILIARIES.union(_UNFINISHED.split())  # a sentence seldom ends with one of these


@cache
def _lists() -> dict[str, Any]:
    """Most texts never need them."""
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
    return word in AUXILIARIES or is_irregular or any(map(may_be_verb, _stems(word, ("s", "es", "ed"), 2)))
