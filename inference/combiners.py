"""Ways to make one frame of several parses' or models' votes.

A combiner is given the problem of the pooled options, the votes, a function that decodes any one list of options, and
the names of the constraints. It returns the options that it chooses.
"""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from conll05.inference.decoders.greedy import likeliest_first, take_in_order
from conll05.inference.pooling import Vote, pool
from conll05.inference.problem import Option, Problem

Decode = Callable[[list[Option]], list[Option]]
Combiner = Callable[..., list[Option]]


def average(problem: Problem, votes: Sequence[Vote], decode: Decode, constraints: Collection[str]) -> list[Option]:
    """Decode the average of the votes, which the problem's options already are (Punyakanok et al. 2005)."""
    return decode(problem.options)


def join(
    problem: Problem, votes: Sequence[Vote], decode: Decode, constraints: Collection[str], strictness: float = 0.85
) -> list[Option]:
    """Decode each vote alone, then take the arguments with most support first, while they fit (Màrquez et al. 2005).

    Of several frames, an argument's support must pass `strictness` times the threshold. At the default, one very sure
    frame of two is enough.
    """
    frames = [Vote(vote.weight, decode(vote.options)) for vote in votes]
    least = problem.threshold * (strictness if len(frames) > 1 else 1)
    supported = [option for option in pool(frames) if option.probability > least]
    return take_in_order(problem, likeliest_first(supported), constraints)


COMBINERS: dict[str, Combiner] = {"average": average, "join": join, "union": partial(join, strictness=0)}
