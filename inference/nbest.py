"""The few likeliest frames that obey the constraints."""

from collections.abc import Collection, Sequence
from math import log

from conll05.inference.constraints import rows_of
from conll05.inference.problem import Problem

Hypothesis = tuple[float, tuple[int, ...]]  # log-odds against the empty frame, and its options' numbers left to right
_MARGIN = 5.0  # frames this far below the best, in log-odds, are not worth scoring


def _mask(numbers: Sequence[int]) -> int:
    mask = 0
    for number in numbers:
        mask |= 1 << number
    return mask


def best_frames(problem: Problem, constraints: Collection[str], size: int) -> list[Hypothesis]:
    """Beam search, one span at a time and surest spans first. Sets of options are the bits of an integer."""
    options = problem.options
    excludes = [0] * len(options)
    needs: list[tuple[int, int]] = []
    forbidden = 0
    for row in rows_of(problem, constraints):
        members = _mask(row.members)
        if row.limit:
            for number in row.members:
                excludes[number] |= members
        elif row.supporters:
            needs.append((members, _mask(row.supporters)))
        else:
            forbidden |= members
    nothing: dict[tuple[int, int], float] = {}  # the probability that each span is no argument
    numbers: dict[tuple[int, int], list[int]] = {}
    for number, option in enumerate(options):
        span = option[:2]
        nothing[span] = nothing.get(span, 1.0) - option.probability
        numbers.setdefault(span, []).append(number)
    beam = [(0.0, 0, forbidden)]  # score, options taken, options ruled out
    for span in sorted(nothing, key=nothing.__getitem__):
        grown = beam.copy()
        for number in numbers[span]:
            bit, ruled_out = 1 << number, excludes[number]
            odds = log(options[number].probability / max(nothing[span], 1e-3))
            grown += [(score + odds, taken | bit, out | ruled_out) for score, taken, out in beam if not out & bit]
        grown.sort(reverse=True)
        floor = grown[0][0] - _MARGIN - 2
        beam = [entry for entry in grown[: 2 * size] if entry[0] > floor]
    for member, supporters in needs:
        beam = [entry for entry in beam if not entry[1] & member or entry[1] & supporters]
    order = sorted(range(len(options)), key=options.__getitem__)
    return [
        (score, tuple([number for number in order if taken >> number & 1]))
        for score, taken, _ in beam[:size]
        if score > beam[0][0] - _MARGIN
    ]
