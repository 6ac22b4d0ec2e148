"""Keeping what is scored apart from what is trained on: telling sentences by their content, and finding quotations."""

import re
import zlib
from collections.abc import Iterable

from xxhash import xxh3_64_intdigest

from conll05.core.sentences import AnnotatedSentence
from conll05.core.spelling import unescape

_QUOTATION = 7  # words in a row
_SPLITS = ("test", "dev", *["train"] * 8)


def plain_words(text: str) -> list[str]:
    """Keep only letters and digits, in lower case, so that no difference of tokenisation hides a quotation."""
    return re.findall(r"[a-z0-9]+", text.lower())


def _runs(words: list[str]) -> set[str]:
    """Return every run of seven words, or the whole of a shorter text."""
    return {" ".join(words[start : start + _QUOTATION]) for start in range(max(len(words) - _QUOTATION, 0) + 1)}


class HeldOutText:
    """The sentences that nothing may be trained on."""

    def __init__(self, sentences: Iterable[AnnotatedSentence]) -> None:
        self._runs: set[str] = set()
        for sentence in sentences:
            self._runs |= _runs(plain_words(unescape(" ".join(sentence.words))))

    def is_quoted_in(self, text: str) -> bool:
        return not self._runs.isdisjoint(_runs(plain_words(text)))


def split_of(text: str) -> str:
    """Choose a text's split: a tenth are `test` and a tenth `dev`. A text that comes twice gets the same one."""
    return _SPLITS[zlib.crc32(" ".join(plain_words(text)).encode()) % len(_SPLITS)]


def fingerprint(sentence: AnnotatedSentence) -> int:
    """Return a number that stands for a sentence's text, whatever its file, tokens, capitals and punctuation.

    A sentence whose words are not public is known by its parse.
    """
    letters = "".join(filter(str.isalnum, unescape("".join(sentence.words)).casefold()))
    content = sentence.trees.get("charniak", sentence.name) if sentence.wordless else letters
    return xxh3_64_intdigest(content.encode(errors="replace")) >> 16  # 48 bits tell billions of pairs apart
