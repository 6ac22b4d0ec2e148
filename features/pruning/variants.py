"""The other pruners of the systems of 2005. Each returns a target's candidates."""

from conll05.core.tree import PUNCTUATION, Tree
from conll05.features.context import Candidate, Target
from conll05.features.pruning.climbing import Level, climb, descend


def all_constituents(target: Target) -> list[Candidate]:
    """Every constituent that does not hold the verb.

    No pruning, as in Gildea and Jurafsky (2002).
    """
    return descend(target, lambda node: node.label not in PUNCTUATION, nested=True)


def sisters(target: Target) -> list[Candidate]:
    """The largest constituents that do not hold the verb, in order.

    The sentence as a sequence of parse nodes (Màrquez et al. 2005).
    """
    return descend(target, lambda node: True, nested=False)


def chunks(target: Target) -> list[Candidate]:
    """The chunks of a shallow tree in order, with the words outside any chunk and those of the verb's own.

    Chunks as the units, for labelling with no full parse (Hacioglu et al. 2004).
    """
    return descend(target, lambda node: node.label != "S", nested=False)


def words(target: Target) -> list[Candidate]:
    """The words of a shallow tree in order, bar the verb.

    Words as the units, as in a chunker (Mitsumori et al. 2005).
    """
    return descend(target, lambda node: not node.children, nested=False)


_CLAUSES = frozenset({"S", "SINV", "SQ"})  # an SBAR is only its clause with a complementiser
# How many clauses the path may leave. A subject is often shared with a higher verb, but what follows is seldom.
_CLAUSES_TO_THE_LEFT, _CLAUSES_TO_THE_RIGHT = 2, 1


def nearby(target: Target) -> list[Candidate]:
    """Within the clause limits, the sisters of the verb's ancestors and, in its own clause, their child phrases.

    Pruning by clause boundaries and by distance in the tree, after Park and Rim (2005).

    The limits are ours, from counting arguments on section 24.
    """
    candidates, clauses_left = [], 0
    for level in climb(target):
        clauses_left += level.below.label in _CLAUSES
        for sister in level.sisters:
            limit = _CLAUSES_TO_THE_LEFT if sister.start < target.index else _CLAUSES_TO_THE_RIGHT
            if clauses_left > limit or sister.label in PUNCTUATION:
                continue
            candidates.append(level.candidate(sister))
            if clauses_left == 0 and len(sister.children) > 1:
                candidates += [
                    level.candidate(child, "↓" + sister.label) for child in sister.children if child.children
                ]
    return candidates


def softly_pruned(target: Target) -> list[Candidate]:
    """The sisters of the verb and of its ancestors, conjuncts too; and the phrases that are their children.

    Soft pruning, after Johansson and Nugues (2005): the learner may overrule the pruning.

    Xue and Palmer's rule is a feature, `survives_pruning`, and the candidates go beyond those that it keeps. They stop
    one level further down: on section 24, all the constituents are nearly four times as many, and hold only 3% more of
    the arguments.
    """
    candidates = []
    for level in climb(target):
        for sister in level.sisters:
            if sister.label not in PUNCTUATION:
                candidates.append(level.candidate(sister))
            if len(sister.children) > 1:
                kept = [child for child in sister.children if child.children or sister.label == "PP"]
                candidates += [level.candidate(child, "↓" + sister.label) for child in kept]
    return candidates


_GRAMMATICAL = PUNCTUATION | {"TO", "DT", "POS", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ"}


def _is_subject(sister: Tree, level: Level) -> bool:
    parent = level.target.spine[level.number]
    return (
        sister.label == "NP" and parent.label in _CLAUSES and (sister.start < level.below.start or parent.label != "S")
    )


def _fills_a_gap(sister: Tree, level: Level, has_subject: bool) -> bool:
    """Whether a phrase outside the verb's clause stands for an argument that is missing inside it."""
    if sister.start > level.below.start:
        return False
    is_relative_pronoun = sister.label.startswith("WH")
    is_modified_noun = sister.label == "NP" and level.target.spine[level.number].label == "NP"
    return is_relative_pronoun or is_modified_noun or (sister.label == "NP" and not has_subject)


def tree_matching(target: Target) -> list[Candidate]:
    """The phrases of the verb's own clause; then, from above, a relative pronoun, its noun, or a shared subject.

    Finding the arguments' boundaries by rules over the tree, after Lin and Smith (2005).

    The result is a flat list, in which no phrase overlaps another and most are arguments. The rules are ours.
    """
    candidates: list[Candidate] = []
    has_subject = False
    for level in climb(target):
        parent = target.spine[level.number]
        if level.number <= target.group:
            matched = [sister for sister in level.sisters_but_conjuncts() if sister.label not in _GRAMMATICAL]
        elif has_subject and parent.label not in ("SBAR", "SBARQ") and level.below.label != "SBAR":
            break
        else:
            matched = [sister for sister in level.sisters if _fills_a_gap(sister, level, has_subject)]
        candidates += map(level.candidate, matched)
        has_subject |= any(_is_subject(sister, level) for sister in matched)
    return sorted(candidates, key=lambda candidate: candidate.phrase.start)
