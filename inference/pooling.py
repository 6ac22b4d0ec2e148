"""Pooling what several parses or models make of one predicate (Punyakanok et al. 2005).

Ways to make one frame of several parses' or models' votes.

A combiner is given the problem of the pooled options, the votes, a function that decodes any one list of options, and
the names of the constraints. It returns the options that it chooses.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from conll05.core import Piece
from conll05.inference.decoders.greedy import likeliest_first, take_in_order
from conll05.inference.problem import Option, Problem


class Vote(NamedTuple):
    """What one model found in one parse, and how much that counts."""

    weight: float
    options: list[Option]


def pool(votes: Sequence[Vote]) -> list[Option]:
    """Average each labelled span's probability. A vote that lacks the span gives it 0."""
    if len(votes) == 1:
        return votes[0].options
    total = sum(vote.weight for vote in votes)
    sums: dict[Piece, float] = defaultdict(float)
    first_seen: dict[Piece, Option] = {}
    for weight, options in votes:
        for option in options:
            sums[option.piece] += weight * option.probability
            first_seen.setdefault(option.piece, option)
    return [option.with_probability(sums[piece] / total) for piece, option in first_seen.items()]


Decode = Callable[[list[Option]], list[Option]]


def average(problem: Problem, votes: Sequence[Vote], decode: Decode, constraints: Collection[str]) -> list[Option]:
    """Decode the average of the votes, which the problem's options already are (Punyakanok et al. 2005)."""
    return decode(problem.options)


def join(problem: Problem, votes: Sequence[Vote], decode: Decode, constraints: Collection[str]) -> list[Option]:
    """Decode each vote alone, then take the arguments with most support first, while they fit (Màrquez et al. 2005)."""
    frames = [Vote(vote.weight, decode(vote.options)) for vote in votes]
    return take_in_order(problem, likeliest_first(pool(frames)), constraints)


COMBINERS = {"average": average, "join": join}
