"""Ways to choose among a sentence's parses by the roles that each one leads to, in place of pooling them.

A chooser is given a score for each parse, and each predicate's `role_score` in each parse. It returns the number of
each predicate's parse.
"""

from collections.abc import Callable, Sequence
from math import log

from conll05.core.frames import Span
from conll05.inference.choosers.each_verb import for_each_predicate, for_whole_sentence
from conll05.inference.problem import Option

Chooser = Callable[[Sequence[float], Sequence[Sequence[float]]], list[int]]
CHOOSERS: dict[str, Chooser] = {"each-verb": for_each_predicate, "whole-sentence": for_whole_sentence}

_LEAST_PROBABILITY = 1e-3  # of being no argument, so that its logarithm stays finite


def role_score(options: Sequence[Option], frame: Sequence[Option]) -> float:
    """Return log P(frame | parse): the sum over the spans of log P(its label in the frame, or its having none)."""
    probabilities: dict[Span, float] = {}
    for option in options:
        probabilities[option.span] = probabilities.get(option.span, 1.0) - option.probability
    probabilities.update((option.span, option.probability) for option in frame)
    return sum(log(max(probability, _LEAST_PROBABILITY)) for probability in probabilities.values())
