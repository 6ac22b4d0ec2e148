"""The orders in which each verb's numbered roles came in training, such as A0 V A1."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from conll05._support.errors import InputError
from conll05.core.frames import Frame, Piece
from conll05.core.roles import CORE, VERB

Pattern = tuple[str, ...]
_BORROWED = 2.0  # each verb is given this many more examples, spread as all verbs' are, so that a new one has patterns
_RAREST = 0.001  # a pattern that is less likely than this for a verb is not one of its own


def pattern_of(verb: int, pieces: Iterable[Piece]) -> Pattern:
    """Return the numbered roles and the verb, left to right."""
    placed = [(verb, VERB), *((start, label) for start, _, label in pieces if label in CORE)]
    return tuple(label for _, label in sorted(placed))


@dataclass
class FramePatterns:
    """How often each lemma had each pattern."""

    counts: Mapping[str, Counter[Pattern]] = field(default_factory=dict)

    @classmethod
    def of(cls, frames: Iterable[Frame]) -> "FramePatterns":
        counts: dict[str, Counter[Pattern]] = defaultdict(Counter)
        for frame in frames:
            counts[frame.predicate.lemma][pattern_of(frame.predicate.index, frame.pieces())] += 1
        return cls(dict(counts))

    def of_verb(self, lemma: str) -> Counter[Pattern]:
        return self.counts.get(lemma, Counter())

    @cached_property
    def of_any_verb(self) -> Counter[Pattern]:
        """Return the patterns that any verb may use.

        A pattern that repeats a role is some verb's oddity, and no model for the others.
        """
        total: Counter[Pattern] = Counter()
        for counts in self.counts.values():
            total.update({pattern: count for pattern, count in counts.items() if len(set(pattern)) == len(pattern)})
        return total

    def probabilities(self, lemma: str) -> dict[Pattern, float]:
        """Return P(pattern | lemma), smoothed toward P(pattern), for the patterns that repeat no role."""
        own = self.of_verb(lemma)
        general = self.of_any_verb
        borrowed = _BORROWED / max(general.total(), 1)
        total = own.total() + _BORROWED
        smoothed = {pattern: (own[pattern] + borrowed * count) / total for pattern, count in general.items()}
        return {pattern: probability for pattern, probability in smoothed.items() if probability > _RAREST}

    def to_json(self) -> dict[str, dict[str, int]]:
        return {
            lemma: {" ".join(pattern): count for pattern, count in counts.items()}
            for lemma, counts in self.counts.items()
        }

    @classmethod
    def from_json(cls, content: Mapping[str, Mapping[str, int]]) -> "FramePatterns":
        counts = {
            lemma: Counter({tuple(text.split()): int(count) for text, count in stored.items()})
            for lemma, stored in content.items()
        }
        if any(pattern.count(VERB) != 1 for patterns in counts.values() for pattern in patterns):
            raise InputError("a frame's pattern does not have one verb")
        return cls(counts)
