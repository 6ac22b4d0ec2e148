"""Labelled bracket scores for parsers, as evalb gives them with Collins' settings."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate

from conll05.core.tree import Tree
from conll05.scoring.scorer import Counts

_IGNORED = frozenset({",", ":", ".", "``", "''"})


def _brackets(tree: Tree, words_before: list[int]) -> Counter[tuple[str, int, int]]:
    """Return each phrase's label and span, in positions that pass over punctuation."""
    found: Counter[tuple[str, int, int]] = Counter()
    for node in tree.nodes():
        start, end = words_before[node.start], words_before[node.end]
        if node.children and start < end:
            found["ADVP" if node.label == "PRT" else node.label, start, end] += 1
    return found


def score_brackets(gold: Iterable[Tree], predicted: Iterable[Tree]) -> Counts:
    """Punctuation does not count towards a span, and PRT and ADVP are one label."""
    counts = Counts()
    for truth, guess in zip(gold, predicted, strict=True):
        words_before = [0, *accumulate(leaf.label not in _IGNORED for leaf in truth.leaves())]
        wanted, given = _brackets(truth, words_before), _brackets(guess, words_before)
        counts += Counts((wanted & given).total(), (given - wanted).total(), (wanted - given).total())
    return counts
