"""A tree as a set of labelled spans, and the CKY search for the best such set (Stern, Andreas and Klein 2017).

A span's label is its *chain*: the labels of all the phrases that cover just those words, outermost first. So in
(S (VP (VB Go) (RP away))), the span from 0 to 2 has the chain ("S", "VP").
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from conll05._support.compiling import Array, compiled
from conll05.core.frames import Span
from conll05.core.tree import Tree

Chain = tuple[str, ...]
NO_PHRASE: Chain = ()


def chains_of(tree: Tree) -> dict[Span, Chain]:
    """The chain of each span that is a phrase."""
    chains: dict[Span, Chain] = {}
    for node in tree.nodes():
        if node.children:
            span = node.start, node.end
            chains[span] = (*chains.get(span, NO_PHRASE), node.label)
    return chains


def tree_of(chains: Mapping[Span, Chain], leaves: Sequence[Tree]) -> Tree:
    """The inverse of `chains_of`. The spans must not cross, and one must cover all the words."""
    covering = list(leaves)  # at each position, the largest node so far that starts there
    for start, end in sorted(chains, key=lambda span: span[1] - span[0]):
        children = [covering[start]]
        while children[-1].end < end:
            children.append(covering[children[-1].end])
        for label in reversed(chains[start, end]):
            children = [Tree(label, children)]
            covering[start] = children[0]
    return covering[0]


@compiled
def _fill_chart(best: Array, splits: Array) -> None:
    """best[start, end] += max over the splits of best[start, split] + best[split, end], from short spans to long."""
    length = len(best) - 1
    for width in range(2, length + 1):
        for start in range(length - width + 1):
            end, most = start + width, -np.inf
            for split in range(start + 1, end):
                if best[start, split] + best[split, end] > most:
                    most, splits[start, end] = best[start, split] + best[split, end], split
            best[start, end] += most


def best_spans(scores: Array) -> Iterator[Span]:
    """The spans of the binary tree whose `scores[start, end]` have the greatest sum."""
    splits = np.zeros(scores.shape, np.int64)
    _fill_chart(scores.astype(np.float64), splits)
    waiting = [(0, len(scores) - 1)]
    while waiting:
        start, end = waiting.pop()
        yield start, end
        if split := int(splits[start, end]):
            waiting += [(start, split), (split, end)]
