"""The walk that every pruner makes: from the verb up to the root, looking at the sisters on the way."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from conll05.core.tree import Tree
from conll05.features.context import Candidate, Target

FARTHEST = 40  # sisters on each side: more than real phrases have, and a bound on the work for a huge flat one


@dataclass(slots=True)
class Step:
    """One step up from the verb."""

    target: Target
    level: int  # the position in the target's spine of the node that it reaches
    up: str  # the path so far, as in V↑VP↑S
    below: Tree  # the node that it leaves
    sisters: list[Tree]  # of that node

    def candidate(self, node: Tree, by_way_of: str = "") -> Candidate:
        """A sister, or a node that lies under the sister and whatever else `by_way_of` names, as in ↓PP."""
        return Candidate(self.target, self.target.phrase(node), self.level, self.up, f"{by_way_of}↓{node.label}")

    def sisters_but_conjuncts(self) -> list[Tree]:
        """In "came and saw", neither verb phrase is the other's argument."""
        labels = [sister.label for sister in self.sisters]
        if self.below.label in labels and ("CC" in labels or "CONJP" in labels):
            return [sister for sister in self.sisters if sister.label not in (self.below.label, "CC")]
        return self.sisters


def climb(target: Target) -> Iterator[Step]:
    """The steps from the verb to the root."""
    up, spine = "V", target.spine
    for level in range(1, len(spine)):
        below, parent = spine[level - 1], spine[level]
        up += "↑" + parent.label
        rank, children = below.rank, parent.children
        sisters = children[max(rank - FARTHEST, 0) : rank] + children[rank + 1 : rank + 1 + FARTHEST]
        yield Step(target, level, up, below, sisters)


def descend(target: Target, is_unit: Callable[[Tree], bool], nested: bool) -> list[Candidate]:
    """The units under all the sisters, left to right: only the largest or, if `nested`, those inside them too."""
    found = []
    for step in climb(target):
        waiting = [(sister, "", True) for sister in step.sisters]
        while waiting:
            node, by_way_of, is_new_span = waiting.pop()
            if is_new_span and is_unit(node):
                found.append(step.candidate(node, by_way_of))
                if not nested:
                    continue
            repeats_span = nested and len(node.children) == 1
            waiting += [(child, f"{by_way_of}↓{node.label}", not repeats_span) for child in node.children]
    return sorted(found, key=lambda candidate: (candidate.phrase.start, -candidate.phrase.end))
