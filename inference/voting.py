"""Combining whole systems: each votes for its arguments, and the ILP picks the frame with the most support.

After Punyakanok et al. 2005, and Màrquez et al. 2005, who combined the shared task's systems.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from math import ceil

from conll05._support.errors import InputError
from conll05.core.frames import Piece
from conll05.core.roles import VERB, role_of
from conll05.inference.decoders.ilp import decode
from conll05.inference.problem import Option, Problem

HALF = 0.5
_SENIORITY = 0.01  # of one vote: only enough to give a tie to the earlier system


def votes_needed(voters: int, share: float) -> int:
    """Return how many votes make up this share: half of five voters is 3."""
    if not 0 <= share <= 1:
        raise InputError(f"the share of votes must lie between 0 and 1, not {share}")
    return max(1, ceil(round(share * voters, 9)))


def _verb_pieces(proposal: Collection[Piece]) -> tuple[Piece, ...]:
    return tuple(sorted(piece for piece in proposal if role_of(piece[2]) == VERB))


def vote(verb: int, proposals: Sequence[Collection[Piece]], share: float = HALF) -> list[Piece]:
    """Return one predicate's pieces, given each system's. A piece needs the votes of this `share` of the systems."""
    voters = len(proposals)
    [(of_verb, _)] = Counter(map(_verb_pieces, proposals)).most_common(1)  # with its particles, as most have it
    support: dict[Piece, float] = {}
    for rank, proposal in enumerate(proposals):
        for piece in dict.fromkeys(proposal):
            support.setdefault(piece, _SENIORITY * (voters - rank) / voters)
            support[piece] += 1
    # The constraints know A0, and not ARG0. Each option carries its label as it was written.
    options = [
        Option(start, end, label.replace("ARG", "A"), votes / voters, kind=label)
        for (start, end, label), votes in support.items()
        if role_of(label) != VERB and not any(start < last and first < end for first, last, _ in of_verb)
    ]
    # Midway between enough votes and one too few.
    threshold = (votes_needed(voters, share) - 0.5) / voters
    chosen = decode(Problem(verb, options, threshold=threshold))
    return sorted([*of_verb, *((option.start, option.end, option.kind) for option in chosen)])
