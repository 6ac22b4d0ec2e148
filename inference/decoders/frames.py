"""Decoding by subcategorisation frames (Bharati, Venkatapathy and Reddy 2005).

Each frame that the verb is known to take, such as A0 V A2 A1, is filled with the best options that come in its order.
The best of those fillings is the verb's core. Whatever is left is then labelled greedily, with other roles.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from math import log
from typing import NamedTuple

from conll05.core.frames import Span
from conll05.core.roles import CORE, VERB
from conll05.inference.constraints import is_valid
from conll05.inference.decoders.greedy import likeliest_first, take_in_order
from conll05.inference.problem import Option, Problem, RoleOrder

FRAME_WEIGHT = 0.4  # under 1, as the local model has seen the verb too; chosen on the development sets
_LEAST_PROBABILITY = 1e-3  # of being no core argument, so that the odds stay finite


class _Filling(NamedTuple):
    """Options for the first few places of a frame, or for all of them."""

    score: float
    options: tuple[Option, ...]

    def leaves_room_for(self, option: Option) -> bool:
        return not self.options or self.options[-1].end <= option.start

    def followed_by(self, option: Option, score: float) -> "_Filling":
        return _Filling(self.score + score, (*self.options, option))


def _fillers(problem: Problem, constraints: Collection[str]) -> dict[str, dict[Option, float]]:
    """Return the options for each place, with their log-odds against being no core argument. The verb fills its own."""
    core = [option for option in problem.options if option.label in CORE and is_valid(problem, [option], constraints)]
    not_core: dict[Span, float] = defaultdict(lambda: 1.0)
    for option in core:
        not_core[option.span] -= option.probability
    fillers: dict[str, dict[Option, float]] = defaultdict(dict)
    for option in core:
        fillers[option.label][option] = log(option.probability / max(not_core[option.span], _LEAST_PROBABILITY))
    return {**fillers, VERB: {Option(problem.verb, problem.verb + 1, VERB, 1.0): 0.0}}


def _best_filling(frame: RoleOrder, head_start: float, fillers: Mapping[str, Mapping[Option, float]]) -> list[_Filling]:
    """Place by place, keep the best filling that ends with each option. The list is empty if none fits."""
    fillings = [_Filling(head_start, ())]
    for role in frame:
        longer = []
        for option, log_odds in fillers.get(role, {}).items():
            if fitting := [filling for filling in fillings if filling.leaves_room_for(option)]:
                longer.append(max(fitting).followed_by(option, log_odds))
        fillings = longer
    return sorted(fillings)[-1:]


def _core_arguments(problem: Problem, constraints: Collection[str]) -> Sequence[Option]:
    """Maximise FRAME_WEIGHT · log P(frame | verb) + Σ log-odds(filler). There are none if no frame can be filled."""
    fillers = _fillers(problem, constraints)
    fillings = [
        filling
        for frame, probability in problem.frames.items()
        for filling in _best_filling(frame, FRAME_WEIGHT * log(probability), fillers)
    ]
    return [option for option in max(fillings).options if option.label != VERB] if fillings else []


def decode(problem: Problem, constraints: Collection[str]) -> list[Option]:
    """Choose the frame and its fillers, then add the likeliest other options that fit."""
    core = _core_arguments(problem, constraints)
    filled = {option.label for option in core}
    others = [option for option in problem.options if problem.gain(option) > 0 and option.label not in filled]
    return take_in_order(problem, [*core, *likeliest_first(others)], constraints)
