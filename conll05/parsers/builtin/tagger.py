"""A MaxEnt tagger (after Ratnaparkhi 1996) that looks at a window of words, and not at the tags before.

It proposes a few tags for each word, and the parser picks one.
"""

import re
import zlib
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from conll05._support.arrays import Array
from conll05._support.hashing import build_table, look_up_all
from conll05._support.memo import Memo
from conll05._support.packed import packed
from conll05.core.english import FINITE_AUXILIARIES
from conll05.linear import Linear
from conll05.parsers.base import Words


class Attributes(NamedTuple):
    """What is known of a word by itself. The examples are for "Re-elected"."""

    word: str  # re-elected; every digit becomes 0
    cluster: str  # as in 12.3, or its shape if it has none
    coarse: str  # as in 12, or the start of its shape
    cased: str  # Re-elected
    shape: str  # Xx-xx
    parts: str  # what WordNet says that its tail, and the tail's stem, can be
    end1: str  # d
    end2: str
    end3: str
    end4: str
    start1: str  # r
    start3: str
    tail: str  # elected
    frames: str  # what it takes if it is a verb, by VerbNet: "o" for an object, "oo" for two
    kind: str  # what it names if it is a noun, such as a person or a time
    company: str  # the surest kind of verb in its sentence; a sentence with none must find one among its nouns


ATTRIBUTES = Attributes._fields
# word[-1]+shape[0] is the word before, joined with this word's shape. A stored tagger depends on their order.
_TEMPLATES = """
    word[0]   cased[0]   cluster[0]   coarse[0]   shape[0]   parts[0]   end1[0]   end2[0]   end3[0]   end4[0]
    start1[0]   start3[0]   tail[0]   parts[0]+shape[0]   word[-1]   word[1]   word[-2]   word[2]   cluster[-1]
    cluster[1]   coarse[-2]   coarse[2]   end3[-1]   end3[1]   parts[-1]   parts[1]   shape[-1]+shape[0]
    shape[0]+shape[1]   word[-1]+word[0]   word[0]+word[1]   word[-2]+word[-1]   word[1]+word[2]   word[-1]+word[1]
    coarse[-1]+coarse[1]   coarse[-2]+coarse[-1]   coarse[1]+coarse[2]   word[0]+coarse[1]   word[0]+coarse[-1]
    word[0]+coarse[2]   word[0]+coarse[-2]   word[-1]+parts[0]   parts[0]+word[1]   coarse[-1]+parts[0]
    parts[0]+coarse[1]   coarse[-1]+end2[0]   end2[0]+coarse[1]   word[-2]+end2[0]   word[-3]+end2[0]   end2[-1]+end2[0]
    word[-1]+shape[0]+parts[0]   parts[-1]+parts[0]+parts[1]
    frames[0]+parts[0]+shape[-1]   kind[-1]+parts[0]+end1[-1]   parts[0]+kind[1]+end1[1]   frames[0]+kind[0]+coarse[-1]
    company[0]+parts[0]+shape[-1]+shape[0]   company[0]+parts[0]+end1[-1]+end1[0]   company[0]+cluster[0]
    company[0]+word[-1]+parts[0]   company[0]+parts[0]+parts[1]+shape[-2]
"""
_TEMPLATE_PARTS = [
    [(ATTRIBUTES.index(name), int(offset)) for name, offset in re.findall(r"(\w+)\[(-?\d)\]", template)]
    for template in _TEMPLATES.split()
]
_REACH = max(abs(offset) for parts in _TEMPLATE_PARTS for _, offset in parts)
_SHAPE_LETTERS = 30  # a shape is of a word's first letters only
_BEFORE_TWO_ALIKE = re.compile(r"(.)(?=\1\1)")
_INFLECTED = re.compile(r"(.{2,}?)(s|ed|ing|er|est|ly)")
_COMPANIES = ("no verb", "only a verb", "past", "auxiliary")
_DIGIT = re.compile(r"\d")

KEY_MASK = 2**36 - 1  # shorter keys make a smaller file, and at this length hardly any two collide
_FOLD, _SCATTER = 1_000_003, 6364136223846793005  # odd multipliers, which hash a template's values into a key
_DROPPED_BITS = 24  # a product's low bits are the least mixed


def keys_from_steps(steps: Array) -> Array:
    """Return the keys. A file has the differences between its sorted keys, which compress better than the keys."""
    return np.cumsum(steps, dtype=np.int64) & KEY_MASK


def _character_class(character: str) -> str:
    if character.isupper():
        return "X"
    if character.isalpha():
        return "x"
    if character.isdigit():
        return "0"
    return character if character.isascii() else "*"


_CLASSES = Memo(lambda code: _character_class(chr(code)))


def _shape(word: str) -> str:
    """Return the classes of a word's characters, with at most two alike in a row."""
    return _BEFORE_TWO_ALIKE.sub("", word[:_SHAPE_LETTERS].translate(_CLASSES))


def _checksums(values: Sequence[str]) -> bytes:
    """Return each value's checksum, as bytes, which are quicker to join than arrays."""
    return array("q", [zlib.crc32(value.encode("utf-8", "replace")) for value in values]).tobytes()


class WordFacts:
    """Turns words into rows of integers: the checksum of each attribute."""

    def __init__(self, clusters: dict[str, str], parts_of_speech: dict[str, str], meanings: dict[str, str]) -> None:
        """Gather what is known of words. `meanings` has a word's `frames` and `kind`, with a colon between them."""
        self.clusters, self.parts_of_speech, self.meanings = clusters, parts_of_speech, meanings
        self._parts = lru_cache(maxsize=1000)(self._parts_of)  # a new word is asked about twice
        self._verb_rank = lru_cache(maxsize=50_000)(self._rank_as_verb)
        self._row = lru_cache(maxsize=50_000)(self._own_checksums)

    def __reduce__(self) -> tuple[Any, ...]:
        """Say how to pickle this. The cache of rows cannot be pickled, and packed tables can be mapped from disk."""
        return WordFacts, (packed(self.clusters), packed(self.parts_of_speech), packed(self.meanings))

    def _parts_of(self, word: str) -> str:
        """Return what WordNet says the word can be and, if it looks inflected, what its stem can be."""
        parts = self.parts_of_speech.get(word, "")
        if not (match := _INFLECTED.fullmatch(word)):
            return parts
        stem, ending = match.groups()
        if ending == "s":  # cats, boxes, flies
            spellings = (stem, stem[:-1], stem[:-2] + "y", stem[:-1] + "y")
        else:  # baked, walked, stopped, tried
            spellings = (stem + "e", stem, stem[:-1], stem[:-1] + "y")
        stem_parts = next(filter(None, map(self.parts_of_speech.get, spellings)), "")
        return f"{parts} {stem_parts}+{ending}"

    def _rank_as_verb(self, word: str) -> int:
        """Return how surely a word is a verb, as a position in `_COMPANIES`."""
        if word.lower() in FINITE_AUXILIARIES:
            return 3
        parts = self._parts(word.lower())
        if not parts.endswith("+ed") and "V" not in parts:
            return int(parts.strip() in ("v", "v+s"))
        return 2

    def attributes(self, word: str, company: str = "") -> Attributes:
        lower = word.lower()
        frames, _, kind = self.meanings.get(lower, "").partition(":")
        plain = _DIGIT.sub("0", lower)
        cluster = self.clusters.get(lower, "")
        shape = _shape(word)
        tail = plain.rpartition("-")[2]
        return Attributes(
            word=plain,
            cluster=cluster or shape,
            coarse=cluster.partition(".")[0] or shape[:2],
            cased=word,
            shape=shape,
            parts=self._parts(tail),
            end1=plain[-1:],
            end2=plain[-2:],
            end3=plain[-3:],
            end4=plain[-4:],
            start1=plain[:1],
            start3=plain[:3],
            tail=tail,
            frames=frames,
            kind=kind,
            company=company,
        )

    def _own_checksums(self, word: str) -> bytes:
        """Return those of all the attributes but the last, `company`, which depends on the sentence."""
        return _checksums(self.attributes(word)[:-1])

    def rows(self, words: Words) -> Array:
        """Return a row for each word, and a column for each of ATTRIBUTES."""
        company = _checksums([_COMPANIES[max(map(self._verb_rank, words))]])
        return np.frombuffer(company.join(map(self._row, words)) + company, np.int64).reshape(-1, len(ATTRIBUTES))


def _parts_in_place(place: int) -> tuple[Array, Array]:
    """Return the templates that have a first (or second…) part, and its offset from a word's first cell."""
    parts = {template: parts[place] for template, parts in enumerate(_TEMPLATE_PARTS) if place < len(parts)}
    distances = [[offset * len(ATTRIBUTES) + attribute] for attribute, offset in parts.values()]
    return np.array(list(parts)), np.array(distances)


_PARTS_IN_TURN = list(map(_parts_in_place, range(max(map(len, _TEMPLATE_PARTS)))))


def window_keys(sentences: Sequence[Array]) -> Array:
    """Return the key of each feature: a row for each word of the sentences, and a column for each template."""
    gap = np.zeros((_REACH, len(ATTRIBUTES)), np.int64)  # so that no window reaches into another sentence
    padded = [gap]
    for rows in sentences:
        padded += [rows, gap]
    rows = np.concatenate(padded)
    first_cells = np.flatnonzero(rows[:, ATTRIBUTES.index("shape")]) * len(ATTRIBUTES)  # no gap has a shape
    keys = np.repeat(np.arange(1, len(_TEMPLATE_PARTS) + 1)[:, None], len(first_cells), axis=1)
    for templates, distances in _PARTS_IN_TURN:
        folded = keys[templates]
        folded *= _FOLD  # in place, since new arrays of this size are slow to make
        folded += rows.take(distances + first_cells)
        folded *= _SCATTER
        keys[templates] = folded
    keys >>= _DROPPED_BITS
    keys &= KEY_MASK
    return keys.T.copy()


@dataclass
class Tagger:
    """A linear classifier of words, and the sorted keys of the features that it has weights for."""

    keys: Array
    classifier: Linear

    def __post_init__(self) -> None:
        self._table = build_table(self.keys)

    def probabilities(self, sentences: Sequence[Array]) -> Array:
        """Return a row for each word of the sentences, which are rows of `WordFacts`, and a column for each tag."""
        keys = window_keys(sentences)
        features = look_up_all(self._table, keys.ravel()).reshape(keys.shape)
        return self.classifier.probabilities(features)

    def to_json(self) -> dict[str, Any]:
        return {"key_steps": np.diff(self.keys, prepend=0), "arrays": self.classifier.arrays()}

    @classmethod
    def from_json(cls, content: dict[str, Any], tags: int) -> "Tagger":
        """Return the stored tagger, checked against the number of tags that its parser has."""
        tagger = cls(keys_from_steps(content["key_steps"]), Linear(**content["arrays"]))
        tagger.classifier.check(len(tagger.keys), tags)
        return tagger
