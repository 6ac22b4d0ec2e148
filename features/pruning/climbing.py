"""The walk that every pruner makes: from the predicate up to the root, looking at the sisters on the way.

A node's *sisters* are its parent's other children: in (VP (VBD threw) (NP a rock)), the NP is the verb's sister.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from conll05.core.tree import PUNCTUATION, Tree
from conll05.features.context import Candidate, Phrase, Target

FARTHEST = 40  # sisters on each side: more than real phrases have, and a bound on the work for a huge flat one


@dataclass(slots=True)
class Level:
    """One of the predicate's ancestors, as it is reached from below."""

    target: Target
    number: int  # its position in the target's spine
    up: str  # the path so far, as in V↑VP↑S
    below: Tree  # its child that holds the predicate
    sisters: list[Tree]  # of that node

    def candidate(self, node: Tree, by_way_of: str = "") -> Candidate:
        """Make a candidate of a sister, or of a node under one. `by_way_of` leads down to its parent, as in ↓PP."""
        return Candidate(self.target, self.target.phrase(node), self.number, self.up, f"{by_way_of}↓{node.label}")

    def sisters_but_conjuncts(self) -> list[Tree]:
        """Return the sisters, less conjuncts. In "came and saw", neither verb phrase is the other's argument."""
        labels = [sister.label for sister in self.sisters]
        if self.below.label in labels and ("CC" in labels or "CONJP" in labels):
            return [sister for sister in self.sisters if sister.label not in (self.below.label, "CC")]
        return self.sisters


def climb(target: Target) -> Iterator[Level]:
    """Yield each level, from the predicate's parent up to the root."""
    up, spine = "V", target.spine
    for level in range(1, len(spine)):
        below, parent = spine[level - 1], spine[level]
        up += "↑" + parent.label
        rank, children = below.rank, parent.children
        sisters = children[max(rank - FARTHEST, 0) : rank] + children[rank + 1 : rank + 1 + FARTHEST]
        yield Level(target, level, up, below, sisters)


def descend(target: Target, is_unit: Callable[[Tree], bool], nested: bool) -> list[Candidate]:
    """Return the nodes under the sisters that pass `is_unit`, in order: the largest or, if `nested`, all of them."""
    candidates = []
    for level in climb(target):
        waiting = [(sister, "", True) for sister in level.sisters]
        while waiting:
            node, by_way_of, is_new_span = waiting.pop()
            if is_new_span and is_unit(node):
                candidates.append(level.candidate(node, by_way_of))
                if not nested:
                    continue
            repeats_span = nested and len(node.children) == 1
            waiting += [(child, f"{by_way_of}↓{node.label}", not repeats_span) for child in node.children]
    candidates.sort(key=lambda candidate: (candidate.phrase.start, -candidate.phrase.end))
    if not nested:
        for candidate in candidates:
            candidate.sequence = candidates
    return candidates


def _largest_constituent(target: Target, start: int, end: int) -> Tree:
    """Return the largest node inside the span that does not hold the predicate. The last wins a tie."""
    leaves = target.parse.leaves
    largest, position = leaves[start], start
    while position < end:
        node = leaves[position]
        while (parent := node.parent) and start <= parent.start and parent.end <= end and parent not in target.spine:
            node = parent
        if node.end - node.start >= largest.end - largest.start and node.label not in PUNCTUATION:
            largest = node
        position = node.end
    return largest


def candidate_at(target: Target, phrase: Phrase) -> Candidate:
    """Make a candidate of any phrase, by climbing from it to the predicate's spine."""
    down = "↓" + phrase.label
    above = phrase.node.parent
    while above is not None and above not in target.spine:
        down = f"↓{above.label}{down}"
        above = above.parent
    level = target.spine.index(above) if above else 1
    return Candidate(target, phrase, level, target.path_up_to(level), down)


def candidate_for(target: Target, start: int, end: int) -> Candidate:
    """Make a candidate of a given span, such as a gold argument. If it is no node, the largest inside it stands in."""
    return candidate_at(target, target.phrase(_largest_constituent(target, start, end), "", start, end))
