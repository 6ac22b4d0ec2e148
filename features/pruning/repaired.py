"""Xue and Palmer's candidates, and the spans that would be constituents but for a common parsing error.

The repairs are the project's own. Each kind was found by counting on section 24.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from conll05.core.frames import Span
from conll05.core.tree import PUNCTUATION, Tree
from conll05.features.context import Candidate, Target
from conll05.features.pruning.climbing import Level, climb

NEVER_ARGUMENTS = PUNCTUATION | {"TO", "POS", "DT", "$", "HYPH", "VB", "VBZ", "VBP", "VBD"}
DETACHABLE = frozenset({"PP", "SBAR", "S", "ADVP"})
JOINABLE = frozenset({"PP", "SBAR", "S", "NP", "VP", "ADJP", "PRN"})
STOPS = frozenset({",", ":", ".", "``"})
DEEPEST_ATTACHMENT = 4  # levels down a sister's right edge
NEAR = 2  # levels above the verb's own clause


class Repair(NamedTuple):
    """A span that Xue and Palmer's pruning would lose."""

    node: Tree  # speaks for the span in its features
    by_way_of: str  # the path down to that node's parent
    kind: str  # how the span differs from the node, as in +PP; empty if it does not
    start: int
    end: int

    def candidate(self, target: Target, level: int, up: str) -> Candidate:
        """Make a candidate of the span, which meets the target at a level of its spine, by the path `up`."""
        node, by_way_of, kind, start, end = self
        return Candidate(target, target.phrase(node, kind, start, end), level, up, f"{by_way_of}↓{node.label}{kind}")


def _trimmed(tags: list[str], start: int, end: int) -> int:
    """Return where a span ends without its final punctuation."""
    while end - 1 > start and tags[end - 1] in STOPS:
        end -= 1
    return end


def _children(sister: Tree) -> Iterator[Repair]:
    """Yield a sister's children, in case the parser built a needless phrase around an argument."""
    if len(sister.children) > 1:
        for child in sister.children:
            if child.children:
                yield Repair(child, "↓" + sister.label, "", child.start, child.end)


def _attached_too_low(sister: Tree, tags: list[str]) -> Iterator[Repair]:
    """Yield a phrase at a sister's right edge, and the sister without it: "put [a tax] [on cars]"."""
    node, above = sister, ""
    for _ in range(DEEPEST_ATTACHMENT):
        if not node.children:
            return
        above += "↓" + node.label
        last = node.children[-1]
        if node.label in ("NP", "ADJP", "ADVP", "VP") and last.label in DETACHABLE and last.start > sister.start:
            yield Repair(last, above, "", last.start, last.end)
            end = _trimmed(tags, sister.start, last.start)
            yield Repair(sister, "", f"−{node.label}.{last.label}", sister.start, end)
        node = last


def _attached_too_high(phrases: list[Tree], verb: int) -> Iterator[Repair]:
    """Yield each two neighbours as one span, in case they are one argument: "read [a book] [about dogs]"."""
    for first, second in pairwise(phrases):
        if first.children and second.label in JOINABLE and not first.start < verb < second.end:
            yield Repair(first, "", f"+{second.label}", first.start, second.end)


def _whole_side(side: list[Tree], parent: Tree) -> Iterator[Repair]:
    """Yield all the sisters on one side as one span.

    A flat phrase has no node for the "old rules" of "revised old rules", nor for each side of ", he said,".
    """
    if len(side) < 2:
        return
    if parent.head_child in side:
        speaker = parent.head_child
    elif parent.label == "NP":
        speaker = side[-1]
    else:
        speaker = side[0]
    yield Repair(speaker, "", "+all", side[0].start, side[-1].end)


def _punctuation(sister: Tree, tags: list[str], has_quotes: bool) -> Iterator[Repair]:
    """Yield a sister with a quotation mark, comma or stop moved to the other side of its boundary."""
    start, end = sister.start, sister.end
    if (trimmed := _trimmed(tags, start, end)) < end:
        yield Repair(sister, "", "−stop", start, trimmed)
    elif sister.label == "NP" and tags[end : end + 1] == [","] and "," in tags[start:end]:
        yield Repair(sister, "", "+comma", start, end + 1)
    if has_quotes and end - start > 1:
        inside = tags[start:end]
        unclosed = inside.count("``") - inside.count("''")
        if unclosed < 0 and start and tags[start - 1] == "``":
            yield Repair(sister, "", "+quote", start - 1, end)
        if unclosed > 0 and tags[end : end + 1] == ["''"]:
            yield Repair(sister, "", "+unquote", start, end + 1)
        if inside[0] in ("``", "''"):
            yield Repair(sister, "", "−quote", start + 1, end)


def _particle(sister: Tree, target: Target) -> Iterator[Repair]:
    """Yield a particle that the parser took for a preposition: "ran (up the bill)"."""
    first = sister.children[0]
    is_preposition = sister.label == "PP" and not first.children and len(sister.children) > 1
    if is_preposition and target.parse.words[first.start] in target.parse.lexicon.particles_of(target.lemma):
        yield Repair(first, "↓PP", "", first.start, first.end)


def _repairs(level: Level, sisters: list[Tree]) -> Iterator[Repair]:
    """Yield the repairs at one level of the spine. The farther from the predicate, the fewer are worth trying."""
    target, height, below = level.target, level.number, level.below
    parse, verb = target.parse, target.index
    parent = target.spine[height]
    phrases = [sister for sister in sisters if sister.label not in PUNCTUATION]
    is_near = height <= target.clause_level + NEAR
    for sister in phrases:
        if not sister.children:
            continue
        yield from _punctuation(sister, parse.tags, parse.has_quotes)
        if height == 1 and sister.start > verb:
            yield from _children(sister)
            yield from _attached_too_low(sister, parse.tags)
            yield from _particle(sister, target)
        elif sister.label in ("PP", "PRN") or (height <= target.clause_level and sister.label in ("NP", "S")):
            yield from _children(sister)
    if height == 1 or (is_near and parent.label in ("S", "SINV")):
        yield from _attached_too_high(phrases, verb)
    if height == 1 or (is_near and (parent.label == "NP" or below.label == "PRN")):
        yield from _whole_side([sister for sister in phrases if sister.start < verb], parent)
        yield from _whole_side([sister for sister in phrases if sister.start > verb], parent)


def repaired(target: Target) -> list[Candidate]:
    """Return the sisters that could be arguments, and the repairs around them. Each span comes once."""
    candidates: dict[Span, Candidate] = {}
    for level in climb(target):
        sisters = level.sisters_but_conjuncts() if level.number > 1 else level.sisters
        for sister in sisters:
            if sister.label not in NEVER_ARGUMENTS:
                candidates[sister.start, sister.end] = level.candidate(sister)
        if not sisters or (len(sisters) == 1 and not sisters[0].children):  # most levels have at most one word
            continue
        for repair in _repairs(level, sisters):
            start, end = repair.start, repair.end
            if (start, end) not in candidates and not start <= target.index < end:
                candidates[start, end] = repair.candidate(target, level.number, level.up)
    return list(candidates.values())
