"""The candidate for a span that is given, not found: a gold argument, or one that people rated."""

from conll05.core.tree import PUNCTUATION, Tree
from conll05.features.context import Candidate, Target


def _largest_constituent(target: Target, start: int, end: int) -> Tree:
    """Of those inside the span that do not hold the verb. The last wins a tie."""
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


def candidate_for(target: Target, start: int, end: int) -> Candidate:
    """The span need not be a constituent. The largest constituent inside it speaks for it."""
    spine, node = target.spine, _largest_constituent(target, start, end)
    down, above = "↓" + node.label, node.parent
    while above is not None and above not in spine:
        down, above = f"↓{above.label}{down}", above.parent
    level = spine.index(above) if above else 1
    return Candidate(target, target.phrase(node, "", start, end), level, target.path_up_to(level), down)
