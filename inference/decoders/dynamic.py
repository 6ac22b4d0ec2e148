"""Decoding by dynamic programming over the tree (Haghighi, Toutanova and Manning 2005)."""

from bisect import bisect_right
from collections.abc import Collection
from typing import NamedTuple

from conll05.inference.decoders.greedy import likeliest_first, take_in_order
from conll05.inference.problem import Option, Problem


class _Choice(NamedTuple):
    gain: float
    options: list[Option]


def _best_without_overlaps(problem: Problem, options: list[Option]) -> list[Option]:
    """Return the options that earn most without overlapping. They must be sorted by their ends.

    Over a tree, that weighs each node against the best of what lies under it, children before parents. It also copes
    with the crossing spans that come of pooling parses.
    """
    ends = [option.end for option in options]
    best = [_Choice(0.0, [])]  # over the first 0, 1, 2… options
    for option in options:
        before = best[bisect_right(ends, option.start)]
        taken = _Choice(before.gain + problem.gain(option), [*before.options, option])
        skipped = best[-1]
        best.append(taken if taken.gain > skipped.gain else skipped)
    return best[-1].options


def decode(problem: Problem, constraints: Collection[str]) -> list[Option]:
    """Return the best arguments that do not overlap, less any that break another constraint."""
    options = sorted(problem.unconstrained_best(), key=lambda option: (option.end, -option.start))
    if "no_overlap" in constraints:
        options = _best_without_overlaps(problem, options)
    return take_in_order(problem, likeliest_first(options), constraints)
