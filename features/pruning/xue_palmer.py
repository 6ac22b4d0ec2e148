"""The pruning of Xue and Palmer (2004)."""

from conll05.core.tree import PUNCTUATION
from conll05.features.context import Candidate, Target
from conll05.features.pruning.climbing import climb


def xue_palmer(target: Target) -> list[Candidate]:
    """The sisters of the verb and of its ancestors, bar conjuncts; and the children of a sister PP."""
    candidates = []
    for level in climb(target):
        for sister in level.sisters_but_conjuncts():
            if sister.label not in PUNCTUATION:
                candidates.append(level.candidate(sister))
            if sister.label == "PP" and len(sister.children) > 1:
                candidates += [level.candidate(child, "↓PP") for child in sister.children]
    return candidates
