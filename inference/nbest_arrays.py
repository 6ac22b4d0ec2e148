"""A stand-in for `nbest.best_frames` under all the usual constraints, for many verbs at once.

A set of a verb's options is an integer, as it is there. `tests/models/test_stand_ins.py` shows that the two agree.
"""

from collections.abc import Collection, Sequence
from math import log
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from conll05._support.compiling import Array
from conll05._support.ragged import any_of_each, bounds_of, owners_of, pairs, ranks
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
        self.bit = 1 << ranks(self.verb)

    def sets(self, owners: Array, options: Array, is_member: Array, length: int) -> Array:
        """From pairs of an owner and an option, each owner's set of options."""
        sets = np.zeros(length, np.int64)
        np.bitwise_or.at(sets, owners[is_member], self.bit[options[is_member]])
        return sets


class Frames(NamedTuple):
    """Each verb's beam or n-best list, end to end."""

    verb: Array
    log_odds: Array
    taken: Array  # the set of its options
    ruled_out: Array

    def only(self, rows: Array) -> "Frames":
        return Frames(*(column[rows] for column in self))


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


def _turns(rows: OptionArrays) -> tuple[Array, Array]:
    """When the search comes to each option, which is to a verb's surest span first; and its log-odds against none."""
    width = rows.end.max() + 1
    spans = (rows.verb * width + rows.start) * width + rows.end
    _, first, span = np.unique(spans, return_index=True, return_inverse=True)
    no_argument, verb = np.ones(len(first)), rows.verb[first]
    np.subtract.at(no_argument, span, rows.probability)
    turn = np.empty(len(first), np.int64)
    turn[np.lexsort((first, no_argument, verb))] = ranks(verb)
    odds = rows.probability / np.maximum(no_argument[span], LEAST_PROBABILITY)
    # numpy's own logarithm can differ in the last bit, and so break a tie the other way.
    return turn[span], np.fromiter(map(log, odds.tolist()), float)


def _best(frames: Frames, most: int, margin: float) -> Frames:
    """Of frames that are in order, each verb's first few, less those that are far behind its best."""
    rank = ranks(frames.verb)
    return frames.only((rank < most) & (frames.log_odds > frames.log_odds[np.arange(len(rank)) - rank] - margin))


def _joined(*several: Frames) -> Frames:
    return Frames(*map(np.concatenate, zip(*several, strict=True)))


def _grown(beam: Frames, rows: OptionArrays, options: Array, log_odds: Array, rivals: Array) -> Frames:
    """Each partial frame with each of its verb's options among these, unless it has ruled that out."""
    frame, number = pairs(beam.verb, bounds_of(rows.verb[options], len(rows.problems)))
    is_allowed = (beam.ruled_out[frame] & rows.bit[options[number]]) == 0
    (verb, so_far, taken, ruled_out), option = beam.only(frame[is_allowed]), options[number[is_allowed]]
    return Frames(verb, so_far + log_odds[option], taken | rows.bit[option], ruled_out | rivals[option])


def _are_supported(rows: OptionArrays, frames: Frames, supporters: Array) -> Array:
    """Whether each frame has a supporter for every option of its own that needs one."""
    needy = np.flatnonzero(supporters)
    frame, number = pairs(frames.verb, bounds_of(rows.verb[needy], len(rows.problems)))
    taken, option = frames.taken[frame], needy[number]
    lacks_one = ((taken & rows.bit[option]) > 0) & ((taken & supporters[option]) == 0)
    return ~any_of_each(lacks_one, frame, len(frames.verb))


def best_frames(rows: OptionArrays, size: int) -> Frames:
    """At most `size` frames for each verb, the likeliest first. Each turn gives one span of each verb its labels."""
    is_forbidden, rivals, supporters = _rules(rows)
    turn, log_odds = _turns(rows)
    verbs = len(rows.problems)
    forbidden = rows.sets(rows.verb, np.arange(len(rows.verb)), is_forbidden, verbs)
    beam, finished = Frames(np.arange(verbs), np.zeros(verbs), np.zeros(verbs, np.int64), forbidden), []
    for now in range(turn.max() + 1):
        goes_on = any_of_each(turn == now, rows.verb, verbs)[beam.verb]
        finished.append(beam.only(~goes_on))
        beam = _joined(beam.only(goes_on), _grown(beam, rows, np.flatnonzero(turn == now), log_odds, rivals))
        beam = _best(beam.only(np.lexsort((-beam.taken, -beam.log_odds, beam.verb))), 2 * size, SEARCH_MARGIN)
    beam = _joined(*finished, beam)
    beam = beam.only(np.argsort(beam.verb, kind="stable"))
    return _best(beam.only(_are_supported(rows, beam, supporters)), size, MARGIN)
