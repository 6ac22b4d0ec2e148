"""`inference/nbest.py` under all the usual constraints. A set of a verb's options is an integer, as it is there."""

from math import log
from typing import NamedTuple

import numpy as np

from conll05._support.compiling import Array
from conll05._support.ragged import any_of_each, bounds_of, pairs, ranks
from conll05.inference.nbest import LEAST_PROBABILITY, MARGIN, SEARCH_MARGIN
from conll05.models.arrays.constraints import rules
from conll05.models.arrays.options import OptionArrays


class Frames(NamedTuple):
    """Each verb's beam or n-best list, end to end."""

    verb: Array
    log_odds: Array
    taken: Array  # the set of its options
    ruled_out: Array

    def only(self, rows: Array) -> "Frames":
        return Frames(*(column[rows] for column in self))


def _turns(rows: OptionArrays) -> tuple[Array, Array]:
    """When the search comes to each option, which is to a verb's surest span first; and its log-odds against none."""
    first, span = rows.spans()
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


def _within_reach(frames: Frames, verbs: int) -> Frames:
    """Most are far behind, and need not be sorted."""
    best = np.full(verbs, -np.inf)
    np.maximum.at(best, frames.verb, frames.log_odds)
    return frames.only(frames.log_odds > best[frames.verb] - SEARCH_MARGIN)


def _joined(*several: Frames) -> Frames:
    return Frames(*map(np.concatenate, zip(*several, strict=True)))


def _grown(beam: Frames, rows: OptionArrays, options: Array, log_odds: Array, rivals: Array) -> Frames:
    """Each partial frame with each of its verb's options among these, unless it has ruled that out."""
    frame, number = pairs(beam.verb, bounds_of(rows.verb[options], len(rows.verbs)))
    is_allowed = (beam.ruled_out[frame] & rows.bit[options[number]]) == 0
    (verb, so_far, taken, ruled_out), option = beam.only(frame[is_allowed]), options[number[is_allowed]]
    return Frames(verb, so_far + log_odds[option], taken | rows.bit[option], ruled_out | rivals[option])


def _are_supported(rows: OptionArrays, frames: Frames, supporters: Array) -> Array:
    """Whether each frame has a supporter for every option of its own that needs one."""
    needy = np.flatnonzero(supporters)
    frame, number = pairs(frames.verb, bounds_of(rows.verb[needy], len(rows.verbs)))
    taken, option = frames.taken[frame], needy[number]
    lacks_one = ((taken & rows.bit[option]) > 0) & ((taken & supporters[option]) == 0)
    return ~any_of_each(lacks_one, frame, len(frames.verb))


def best_frames(rows: OptionArrays, size: int) -> Frames:
    """At most `size` frames for each verb, the likeliest first. Each turn gives one span of each verb its labels."""
    is_forbidden, rivals, supporters = rules(rows)
    turn, log_odds = _turns(rows)
    verbs = len(rows.verbs)
    forbidden = rows.sets(rows.verb, np.arange(len(rows.verb)), is_forbidden, verbs)
    beam, finished = Frames(np.arange(verbs), np.zeros(verbs), np.zeros(verbs, np.int64), forbidden), []
    for now in range(turn.max(initial=-1) + 1):
        goes_on = any_of_each(turn == now, rows.verb, verbs)[beam.verb]
        finished.append(beam.only(~goes_on))
        beam = _joined(beam.only(goes_on), _grown(beam, rows, np.flatnonzero(turn == now), log_odds, rivals))
        beam = _within_reach(beam, verbs)
        beam = _best(beam.only(np.lexsort((-beam.taken, -beam.log_odds, beam.verb))), 2 * size, SEARCH_MARGIN)
    beam = _joined(*finished, beam)
    beam = beam.only(np.argsort(beam.verb, kind="stable"))
    return _best(beam.only(_are_supported(rows, beam, supporters)), size, MARGIN)
