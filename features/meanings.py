"""What words mean, as far as proto-role properties turn on it. `conll05/training/meanings.py` builds the tables."""

from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

INTENDED, UNINTENDED, UNAWARE = "intended", "unintended", "unaware"
NEGATED, POSSIBLE, FUTURE = "negated", "possible", "future"


class VerbMeaning(NamedTuple):
    """Of a verb's commonest sense, but for `elements`, which is of them all."""

    effect: str | None = None  # VerbNet's, as in "caused motion"
    field: str | None = None  # WordNet's lexicographer file, as in "contact"
    root: str | None = None  # its most general hypernym, as in "move"
    branch: str | None = None  # the hypernym just under that
    elements: str | None = None  # FrameNet's, each with its frame and its role, as in "Giving:Donor:A0 Giving:Theme:A1"


@dataclass(frozen=True)
class Meanings:
    """A property model holds its own copy, so that it means the same in later releases."""

    # A word of intent has two values: what it says, and what it says after "not" or "without", which may be "".
    modifiers: dict[str, list[str]] = field(default_factory=dict)  # adverbs, adjectives and nouns
    attitudes: dict[str, list[str]] = field(default_factory=dict)  # verbs, as in "meant to" or "without noticing"
    governors: dict[str, str] = field(default_factory=dict)  # whether what follows "to" happened; fail: negated
    verbs: dict[str, list[str | None]] = field(default_factory=dict)  # the fields of a `VerbMeaning`

    @classmethod
    def from_json(cls, content: dict[str, Any]) -> "Meanings":
        """Raises ValueError, or the like, now for what would otherwise fail in the middle of labelling."""
        meanings = cls(**{name: content[name] for name in cls.__dataclass_fields__ if name in content})
        cues = [(says, when_negated) for says, when_negated in (meanings.modifiers | meanings.attitudes).values()]
        verbs = [VerbMeaning(*values) for values in meanings.verbs.values()]
        if {type(value) for value in chain(*cues, *verbs, meanings.governors.values())} - {str, type(None)}:
            raise ValueError("the table of meanings is malformed")
        return meanings


NO_MEANINGS = Meanings()
