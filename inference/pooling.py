"""Pooling what several parses or models make of one predicate (Punyakanok et al. 2005)."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from conll05.core.frames import Piece
from conll05.inference.problem import Option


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
