"""The few likeliest frames that obey the constraints, by beam search (Toutanova, Haghighi and Manning 2008).

A set of options is an integer, with bit n set if it holds option n.
"""

from collections.abc import Collection, Iterable
from math import log
from typing import NamedTuple

from conll05._support.errors import InputError
from conll05.core.frames import Span
from conll05.inference.constraints import rows_of
from conll05.inference.problem import Option, Problem

LONGEST_LIST = 100
MARGIN = 5.0  # a frame this far below the best in log-odds is 150 times less likely, and not worth scoring
SEARCH_MARGIN = MARGIN + 2  # wider, as the leader may yet break a constraint
LEAST_PROBABILITY = 1e-3  # of being no argument, so that the odds stay finite


class RankedFrame(NamedTuple):
    """One entry of an n-best list."""

    log_odds: float  # against the empty frame
    options: list[Option]  # left to right


class _Limit(NamedTuple):
    """A constraint's row, with its members and supporters as sets."""

    members: int
    limit: int
    supporters: int

    def allows(self, taken: int) -> bool:
        return (taken & self.members).bit_count() <= self.limit + (taken & self.supporters).bit_count()


class _Rules(NamedTuple):
    """The constraints' rows, sorted by when the search can apply them."""

    forbidden: int  # from the start
    rivals: list[int]  # for each option, those that taking it rules out
    others: list[_Limit]  # only once the frame is whole


def _set_of(numbers: Iterable[int]) -> int:
    bits = 0
    for number in numbers:
        bits |= 1 << number
    return bits


def _rules(problem: Problem, constraints: Collection[str]) -> _Rules:
    forbidden = 0
    rivals = [0] * len(problem.options)
    others = []
    for row in rows_of(problem, constraints):
        members = _set_of(row.members)
        if row.supporters or row.limit > 1:
            others.append(_Limit(members, row.limit, _set_of(row.supporters)))
        elif row.limit == 1:
            for number in row.members:
                rivals[number] |= members
        else:
            forbidden |= members
    return _Rules(forbidden, rivals, others)


def _log_odds_by_span(options: list[Option]) -> list[list[tuple[int, float]]]:
    """Return each span's options, as their numbers and their log-odds against no role. Surest spans come first."""
    no_argument: dict[Span, float] = {}
    numbers: dict[Span, list[int]] = {}
    for number, option in enumerate(options):
        span = option.span
        no_argument[span] = no_argument.get(span, 1.0) - option.probability
        numbers.setdefault(span, []).append(number)
    return [
        [(n, log(options[n].probability / max(no_argument[span], LEAST_PROBABILITY))) for n in numbers[span]]
        for span in sorted(no_argument, key=no_argument.__getitem__)
    ]


def best_frames(problem: Problem, constraints: Collection[str], size: int) -> list[RankedFrame]:
    """Return at most `size` frames, the likeliest first. Each step gives one span each of its labels, or none."""
    if not 1 <= size <= LONGEST_LIST:
        raise InputError(f"an n-best list holds from 1 to {LONGEST_LIST} frames, not {size}")
    options = problem.options
    rules = _rules(problem, constraints)
    beam = [(0.0, 0, rules.forbidden)]  # each partial frame's log-odds, the options it took and those ruled out
    for labels in _log_odds_by_span(options):
        grown = beam.copy()
        for number, odds in labels:
            option = 1 << number
            rivals = rules.rivals[number]
            for score, taken, ruled_out in beam:
                if not ruled_out & option:
                    grown.append((score + odds, taken | option, ruled_out | rivals))
        grown.sort(reverse=True)
        best_score, _, _ = grown[0]
        beam = grown[: 2 * size]
        while beam[-1][0] <= best_score - SEARCH_MARGIN:
            beam.pop()
    for limit in rules.others:
        beam = [(score, taken, ruled_out) for score, taken, ruled_out in beam if limit.allows(taken)]
    if not beam:
        return []
    best_score, _, _ = beam[0]
    left_to_right = sorted([(option, 1 << number) for number, option in enumerate(options)])
    return [
        RankedFrame(score, [option for option, bit in left_to_right if taken & bit])
        for score, taken, _ in beam[:size]
        if score > best_score - MARGIN
    ]
