"""A stand-in for `nbest.best_frames` under all the usual constraints, for many verbs at once.

A set of a verb's options is an integer, as it is there. `tests/models/test_stand_ins.py` shows that the two agree.
"""

from collections.abc import Collection, Sequence
from math import log
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from conll05._support.compiling import Array, compiled, step
from conll05._support.ragged import bounds_of, owners_of, pairs
from conll05._support.strings import Strings
from conll05.core.roles import CONTINUATION, CORE, REFERENCE, role_of
from conll05.inference import constraints as usual
from conll05.inference.nbest import LEAST_PROBABILITY, MARGIN, SEARCH_MARGIN
from conll05.inference.problem import Problem

MOST_OPTIONS = 62  # of one verb, so that a set of them fits in a signed integer
_USUAL = {
    usual.no_overlap,
    usual.not_over_verb,
    usual.unique_core,
    usual.reference,
    usual.continuation,
    usual.frame_roles,
}


def knows(constraints: Collection[str]) -> bool:
    """Whether these are just the constraints that are written out again here."""
    return {usual.CONSTRAINTS[name] for name in constraints} == _USUAL


class OptionArrays:
    """The options of some problems, a row for each."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        self.problems = problems
        self.options = [option for problem in problems for option in problem.options]
        self.verb = owners_of([problem.options for problem in problems])
        self.bounds = bounds_of(self.verb, len(problems))
        starts, ends, self.labels, probabilities, self.kinds = (
            list(map(attrgetter(field), self.options)) for field in ("start", "end", "label", "probability", "kind")
        )
        self.start, self.end, self.probability = np.array(starts), np.array(ends), np.array(probabilities)
        self.label = Strings.of(self.labels)
        self.bit = 1 << (np.arange(len(self.verb)) - self.bounds[self.verb])

    def sets(self, owners: Array, options: Array, is_member: Array, length: int) -> Array:
        """From pairs of an owner and an option, each owner's set of options."""
        sets = np.zeros(length, np.int64)
        np.bitwise_or.at(sets, owners[is_member], self.bit[options[is_member]])
        return sets


class Frames(NamedTuple):
    """Each verb's n-best list, end to end."""

    verb: Array
    log_odds: Array
    taken: Array  # the set of its options


def _rules(rows: OptionArrays) -> tuple[Array, Array, Array]:
    """For each option: whether it is forbidden, its rivals, and the options of which it needs one, if there are any."""
    one, other = pairs(rows.verb, rows.bounds)
    start, end, label, size = rows.start, rows.end, rows.label, len(rows.verb)
    position = np.array([problem.verb for problem in rows.problems])[rows.verb]

    overlaps = (start[one] < end[other]) & (start[other] < end[one])
    repeats_core = label.is_one_of(*CORE)[one] & label[one].is_one_of(label[other])
    refers = label[one].is_one_of((REFERENCE + label)[other])
    continues = label[one].is_one_of((CONTINUATION + label)[other]) & (end[other] <= start[one])
    supporters = rows.sets(one, other, refers | continues, size)

    is_particle = label.is_one_of("C-V")
    needs_support = label.is_one_of(*[name for name in set(rows.labels) if name.startswith((REFERENCE, CONTINUATION))])
    unlisted = [CORE - problem.allowed for problem in rows.problems]
    forbidden = np.array(
        [role_of(name) in unlisted[verb] for name, verb in zip(rows.labels, rows.verb.tolist(), strict=True)]
    )
    forbidden |= (start <= position) & (position < end)
    forbidden |= np.where(is_particle, start < position, needs_support & (supporters == 0))
    return forbidden, rows.sets(one, other, overlaps | repeats_core, size), np.where(is_particle, 0, supporters)


def _search_order(rows: OptionArrays) -> tuple[Array, Array, Array]:
    """The options span by span, each verb's surest spans first; each option's span; and its log-odds against none."""
    width = rows.end.max() + 1
    _, first, span = np.unique(
        (rows.verb * width + rows.start) * width + rows.end, return_index=True, return_inverse=True
    )
    no_argument = np.ones(len(first))
    np.subtract.at(no_argument, span, rows.probability)
    odds = rows.probability / np.maximum(no_argument[span], LEAST_PROBABILITY)
    log_odds = np.fromiter(map(log, odds.tolist()), float)  # numpy's own can differ in the last bit, and so break a tie
    return np.lexsort((first[span], no_argument[span], rows.verb)), span, log_odds


# A beam has an entry for each partial frame, the best first.
_ENTRY = np.dtype([("score", np.float64), ("taken", np.int64), ("ruled_out", np.int64)])
_OPTION = np.dtype(
    [
        ("span", np.int64),
        ("log_odds", np.float64),
        ("bit", np.int64),
        ("rivals", np.int64),
        ("supporters", np.int64),
        ("is_forbidden", np.bool_),
    ]
)


@step
def _insert(beam: Array, size: int, score: float, taken: int, ruled_out: int) -> int:
    """Put a frame in its place, and return the beam's size. The last row is spare, for whatever falls off the end."""
    place = size
    while place and (beam[place - 1].score < score or beam[place - 1].score == score and beam[place - 1].taken < taken):
        beam[place] = beam[place - 1]
        place -= 1
    beam[place].score, beam[place].taken, beam[place].ruled_out = score, taken, ruled_out
    return min(size + 1, len(beam) - 1)


@step
def _search(options: Array, first: int, last: int, beam: Array, before: Array) -> int:
    """Give each of one verb's spans each of its labels, or none. Returns the size of the final beam."""
    size, size_before = _insert(beam, 0, 0.0, 0, 0), 0
    for number in range(first, last):
        option = options[number]
        if number == first or option.span != options[number - 1].span:
            size_before = size
            for place in range(size):
                before[place] = beam[place]
        for place in range(0 if option.is_forbidden else size_before):
            frame = before[place]
            if not frame.ruled_out & option.bit:
                score = frame.score + option.log_odds
                size = _insert(beam, size, score, frame.taken | option.bit, frame.ruled_out | option.rivals)
        while beam[size - 1].score <= beam[0].score - SEARCH_MARGIN:
            size -= 1
    return size


@compiled
def _fill_lists(options: Array, bounds: Array, beam: Array, before: Array, lists: Array) -> None:
    """Each verb's row of `lists` gets the frames of its final beam in which every option has its support."""
    for verb in range(len(lists)):
        kept = 0
        for place in range(_search(options, bounds[verb], bounds[verb + 1], beam, before)):
            taken, is_supported = beam[place].taken, True
            for number in range(bounds[verb], bounds[verb + 1]):
                option = options[number]
                is_supported &= not (taken & option.bit and option.supporters and not taken & option.supporters)
            if is_supported and kept < lists.shape[1]:
                lists[verb, kept] = beam[place]
                kept += 1


def best_frames(rows: OptionArrays, size: int) -> Frames:
    """At most `size` frames for each verb, the likeliest first."""
    options = np.empty(len(rows.verb), _OPTION)
    options["is_forbidden"], options["rivals"], options["supporters"] = _rules(rows)
    order, options["span"], options["log_odds"] = _search_order(rows)
    options["bit"] = rows.bit
    lists = np.zeros((len(rows.problems), size), _ENTRY)
    lists["score"] = -np.inf
    _fill_lists(options[order], rows.bounds, *np.empty((2, 2 * size + 1), _ENTRY), lists)
    verb, _ = listed = np.nonzero(lists["score"] > lists["score"][:, :1] - MARGIN)
    return Frames(verb, lists["score"][listed], lists["taken"][listed])
