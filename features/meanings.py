"""What words mean, as far as proto-role properties turn on it. `conll05 build meanings` makes the tables."""

import re
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import chain
from typing import Any, NamedTuple

from conll05._support import archive

INTENDED, UNINTENDED, UNAWARE = "intended", "unintended", "unaware"
_FIRST_LETTERS = 5  # which people get right
_LONG_ADVERB = 9  # letters; a shorter word has the consonants of too many others


class Cue(NamedTuple):
    """What a word says of intent, and what it says after "not" or "without". Either may be "", for nothing."""

    says: str
    when_negated: str

    def denied(self) -> "Cue":
        return Cue(self.when_negated, self.says)


NO_CUE = Cue("", "")


def _outline(adverb: str) -> str:
    """Drop doubled letters and unstressed vowels, which are where a long adverb is misspelt."""
    single = re.sub(r"(.)\1", r"\1", adverb)
    return single[:_FIRST_LETTERS] + re.sub("[aeiou]", "", single[_FIRST_LETTERS:])


class VerbMeaning(NamedTuple):
    """What a verb's commonest sense means. Only `elements` and `entailments` take in several senses."""

    effect: str | None = None  # VerbNet's, as in "caused motion"
    field: str | None = None  # WordNet's lexicographer file, as in "contact"
    root: str | None = None  # its most general hypernym, as in "move"
    branch: str | None = None  # the hypernym just under that
    elements: str | None = None  # FrameNet's, each with its frame and its role, as in "Giving:Donor:A0 Giving:Theme:A1"
    entailments: str | None = None  # those of data/entailments.txt, as in "contact destruction"


@dataclass(frozen=True)
class Meanings:
    """Tables of meanings. A property model holds its own copy, so that it means the same in later releases."""

    # A word of intent has the two fields of a `Cue`.
    modifiers: dict[str, list[str]] = field(default_factory=dict)  # adverbs, adjectives and nouns
    attitudes: dict[str, list[str]] = field(default_factory=dict)  # verbs, as in "meant to" or "without noticing"
    verbs: dict[str, list[str | None]] = field(default_factory=dict)  # the fields of a `VerbMeaning`
    nouns: dict[str, str] = field(default_factory=dict)  # their classes, where WordNet's first sense misleads

    @cached_property
    def _by_outline(self) -> dict[str, list[str]]:
        return {_outline(word): cue for word, cue in self.modifiers.items() if word.endswith("ly")}

    def of_modifier(self, word: str) -> Cue | None:
        """Return a word's cue, if it has one. An adverb may be spelt as it is said: "accidently", "inadvertantly"."""
        cue = self.modifiers.get(word)
        if cue is None and len(word) >= _LONG_ADVERB and word.endswith("ly"):
            cue = self._by_outline.get(_outline(word))
        return Cue(*cue) if cue else None

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    @classmethod
    def from_json(cls, content: dict[str, Any]) -> "Meanings":
        """Read the tables, and raise ValueError, or the like, now for what would otherwise fail while labelling."""
        meanings = cls(**{name: content[name] for name in cls.__dataclass_fields__ if name in content})
        cues = [(says, when_negated) for says, when_negated in (meanings.modifiers | meanings.attitudes).values()]
        verbs = [VerbMeaning(*values) for values in meanings.verbs.values()]
        values = chain(*cues, *verbs, meanings.nouns.values())
        if set(map(type, values)) - {str, type(None)}:
            raise ValueError("the table of meanings is malformed")
        return meanings


NO_MEANINGS = Meanings()


@cache
def bundled_meanings() -> Meanings:
    with archive.opened(archive.BUNDLED / "meanings.zip", "meanings") as content:
        return Meanings.from_json(content)
