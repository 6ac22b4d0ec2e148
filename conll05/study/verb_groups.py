"""The overview's groups of verbs: by how often training has them, and by how ambiguous their senses are there."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from math import inf, log2
from typing import NamedTuple

from conll05.core.frames import Frame
from conll05.core.roles import CORE
from conll05.scoring.scorer import Counts, arguments_of

# Each group's name and upper bound.
GROUPS = {
    "frequency": {"0": 0, "1–20": 20, "21–100": 100, "101–500": 500, "501–1000": 1000, "over 1000": inf},
    "entropy": {"0": 0, "to 0.5": 0.5, "to 1": 1, "to 1.5": 1.5, "to 2": 2, "to 2.8": 2.8, "over 2.8": inf},
}


def entropy(counts: Mapping[str, int]) -> float:
    """Return the entropy of these counts, in bits."""
    total = sum(counts.values())
    return -sum(count / total * log2(count / total) for count in counts.values())


class VerbCounts(NamedTuple):
    """How often each lemma, and each of its senses, occurs in some training data."""

    verbs: Mapping[str, int]
    senses: Mapping[str, Mapping[str, int]]

    @classmethod
    def of(cls, frames: Iterable[Frame]) -> "VerbCounts":
        verbs: Counter[str] = Counter()
        senses: dict[str, Counter[str]] = defaultdict(Counter)
        for verb in (frame.predicate for frame in frames):
            verbs[verb.lemma] += 1
            if verb.roleset:
                senses[verb.lemma][verb.roleset] += 1
        return cls(verbs, senses)

    def group(self, kind: str, lemma: str) -> str:
        """Return the verb's group by "frequency" or by "entropy"."""
        value = self.verbs.get(lemma, 0) if kind == "frequency" else entropy(self.senses.get(lemma, {}))
        return next(name for name, bound in GROUPS[kind].items() if value <= bound)


def core_roles_by_group(kind: str, training: VerbCounts, pairs: Iterable[tuple[Frame, Frame]]) -> dict[str, Counts]:
    """Score the core roles of pairs of a gold frame and a predicted one, for each group of verbs."""
    counts: dict[str, Counts] = defaultdict(Counts)
    for gold, predicted in pairs:
        wanted, given = (
            {(role, spans) for role, spans in arguments_of(frame) if role in CORE} for frame in (gold, predicted)
        )
        counts[training.group(kind, gold.predicate.lemma)].add_sets(wanted, given)
    return dict(counts)
