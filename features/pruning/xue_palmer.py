"""The pruning of Xue and Palmer (2004)."""

from conll05.core.tree import PUNCTUATION
from conll05.features.context import Candidate, Target
from conll05.features.pruning.climbing import climb


def xue_palmer(target: Target) -> list[Candidate]:
    """Return the sisters of the predicate and of its ancestors, except conjuncts, and the children of a sister PP.

    In "She put it on the table", those are "it", "on the table", "on", "the table" and "She".
    """
    candidates = []
    for level in climb(target):
        for sister in level.sisters_but_conjuncts():
            if sister.label not in PUNCTUATION:
                candidates.append(level.candidate(sister))
            if sister.label == "PP" and len(sister.children) > 1:
                candidates += [level.candidate(child, "↓PP") for child in sister.children]
    return candidates
