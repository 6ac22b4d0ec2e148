"""The other pruners of the systems of 2005. Each returns a target's candidates."""

from itertools import islice

from conll05.core.tree import PUNCTUATION, Tree
from conll05.features.context import Candidate, Target
from conll05.features.pruning.climbing import Level, climb, descend
from conll05.features.pruning.repaired import repaired
from conll05.features.pruning.xue_palmer import xue_palmer

_CLAUSES = frozenset({"S", "SINV", "SQ"})  # an SBAR is only its clause with a complementiser


def all_constituents(target: Target) -> list[Candidate]:
    """Every constituent that does not hold the verb.

    No pruning, as in Gildea and Jurafsky (2002).
    """
    return descend(target, lambda node: node.label not in PUNCTUATION, nested=True)


def _is_in_base_phrase(node: Tree) -> bool:
    return node.parent is not None and not any(sister.children for sister in node.parent.children)


def collapsed(target: Target) -> list[Candidate]:
    """Every constituent that does not hold the verb, less the words of a phrase that has only words for children.

    Base phrases are collapsed, so "the fine" is a candidate and "fine" is not (Ponzetto and Strube 2005). The verb's
    own sisters stay, since their phrase is no candidate.
    """
    return [
        candidate
        for candidate in all_constituents(target)
        if candidate.phrase.parent is target.spine[1] or not _is_in_base_phrase(candidate.phrase.node)
    ]


def in_clause_or_before(target: Target) -> list[Candidate]:
    """Every constituent of the verb's smallest clause, and every one to the left of the verb.

    Over 98% of the arguments are among them (Surdeanu and Turmo 2005).
    """
    clause = next((node for node in target.spine[1:] if node.label in _CLAUSES), target.spine[-1])
    return [candidate for candidate in all_constituents(target) if candidate.phrase.end <= clause.end]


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

    Words as the units, as in a chunker (Kudo and Matsumoto 2001).
    """
    return descend(target, lambda node: not node.children, nested=False)


_HIGHEST = 8  # levels: the verb's parent, and seven above it


def nearby(target: Target) -> list[Candidate]:
    """The sisters of the verb and of its nearer ancestors, and the children of the verb's own sisters.

    Pruning by distance in the tree: at most seven steps up, or one down (Park and Rim 2005). A phrase that has only
    words for children is not opened.
    """
    candidates = []
    for level in islice(climb(target), _HIGHEST):
        for sister in level.sisters:
            candidates.append(level.candidate(sister))
            if level.number == 1 and len(sister.children) > 1 and any(child.children for child in sister.children):
                candidates += [level.candidate(child, "↓" + sister.label) for child in sister.children]
    return candidates


def with_attachments(target: Target) -> list[Candidate]:
    """Xue and Palmer's candidates, and those that a prepositional phrase would make if it were attached otherwise.

    A noun phrase is joined to the one after it, or parted from the one inside it (Koomen et al. 2005).
    """
    repairs = ("↓NP+PP", "↓NP↓NP", "↓NP−NP.PP", "↓NP↓PP")
    return xue_palmer(target) + [candidate for candidate in repaired(target) if candidate.down in repairs]


def softly_pruned(target: Target) -> list[Candidate]:
    """The sisters of the verb and of its ancestors, conjuncts too; and the phrases that are their children.

    They stand in for all the constituents where a learner is slow: on section 24, those are nearly four times as many,
    and hold only 3% more of the arguments. The feature `survives_pruning` tells which Xue and Palmer would keep.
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
    is_in_place = sister.start < level.below.start or parent.label != "S"  # in SINV and SQ, a subject follows its verb
    return sister.label == "NP" and parent.label in _CLAUSES and is_in_place


def _fills_a_gap(sister: Tree, level: Level, has_subject: bool) -> bool:
    """Tell whether a phrase outside the verb's clause stands for an argument that is missing inside it."""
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
        if level.number <= target.clause_level:
            matched = [sister for sister in level.sisters_but_conjuncts() if sister.label not in _GRAMMATICAL]
        elif has_subject and parent.label not in ("SBAR", "SBARQ") and level.below.label != "SBAR":
            break
        else:
            matched = [sister for sister in level.sisters if _fills_a_gap(sister, level, has_subject)]
        candidates += map(level.candidate, matched)
        has_subject |= any(_is_subject(sister, level) for sister in matched)
    return sorted(candidates, key=lambda candidate: candidate.phrase.start)
